"""The document tree, the wording and figures that fill it, and a printer for each format."""
