"""A bank of Cloze questions, and the responses to it."""
