"""Scanned pages gathered into scripts, and what markers have read in each part of them."""
