"""Marking: turns a student's typed answers into a `Report`."""
