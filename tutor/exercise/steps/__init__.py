"""The steps of a solved problem, in terms that hold for every task."""
