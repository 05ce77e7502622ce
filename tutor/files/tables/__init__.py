"""Tables as people save and publish them, which `table.read_table` reads."""
