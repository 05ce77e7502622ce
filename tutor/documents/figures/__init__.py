"""The still figures, made from plain points and words."""
