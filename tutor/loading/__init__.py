"""Reading a problem file into a `Problem`, with the keys of whichever task it names, and writing one back."""
