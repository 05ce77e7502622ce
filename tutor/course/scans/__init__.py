"""Reading scanned pages: which page of which copy each is, set straight, with its ticks."""
