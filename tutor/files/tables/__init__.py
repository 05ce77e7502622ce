"""Tables as people save and publish them. `table.read_table` is the way in."""
