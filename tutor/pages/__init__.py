"""The pages of any task, each told as a document."""
