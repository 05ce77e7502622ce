"""One printer of the document tree for each format."""
