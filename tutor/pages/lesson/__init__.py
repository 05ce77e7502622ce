"""The player of the interactive lesson. It knows no task."""
