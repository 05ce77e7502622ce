"""Telling a class set from a problem. Every command asks, so this imports nothing of ours."""

from pathlib import Path

CLASS_FILE = "class.json"


def is_set(folder: Path) -> bool:
    return (folder / CLASS_FILE).is_file()
