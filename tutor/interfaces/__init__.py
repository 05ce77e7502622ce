"""The ways in: commands, Python, the desk, the editor and the practice site."""
