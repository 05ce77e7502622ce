"""`tutor desk`: the lecturer's pages, over the same files and functions as the commands."""
