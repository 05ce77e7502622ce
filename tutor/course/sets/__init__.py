"""The sheets of a class, and the folder that stores them."""
