"""What a task supplies to the rest of the product."""
