"""Explaining a sheet as a whole, by the fewest slips and habits that account for it.

A `Method` is a guess at how the student worked. `following` judges every box on that guess, `proposals` makes further
guesses from what is still wrong, and `search` keeps the one that leaves the fewest faults.
"""
