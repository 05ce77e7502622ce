"""Reading a typed number or point, with any working before it."""
