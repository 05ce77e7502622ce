"""What the lecturer has decided about a class. The gradebook, History, Undo and feedback are views of these records."""
