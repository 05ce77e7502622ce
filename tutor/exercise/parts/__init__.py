"""The parts of a question: which steps each asks, for what marks, and in what manner."""
