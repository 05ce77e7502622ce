"""Exact numbers: reading them, rounding them, and the tree that holds a line of working."""
