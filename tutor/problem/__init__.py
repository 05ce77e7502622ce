"""The model of a valid problem, and the keys and data that it is made from. It knows no task."""
