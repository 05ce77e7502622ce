"""Reading the answers that name points or clusters."""
