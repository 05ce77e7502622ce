"""From a `Problem` to its steps and the boxes that ask them, with an audit of the sheet."""
