"""Clustering: the one loop, its rules, the two arithmetics under it, optima and the elbow."""
