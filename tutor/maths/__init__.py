"""Exact numbers, and clustering with them. Nothing here knows of problems or pages."""
