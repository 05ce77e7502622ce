"""The documents of a class set, and ways to get each to its student."""
