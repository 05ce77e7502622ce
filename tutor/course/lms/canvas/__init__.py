"""A quiz in QTI 1.2."""
