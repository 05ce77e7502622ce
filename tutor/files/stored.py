"""Reading back a JSON file that the program wrote for itself."""

from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from tutor.errors import InputError
from tutor.files.text import read_bytes

Stored = TypeVar("Stored")


def read_stored(path: Path, form: TypeAdapter[Stored], limit: int, remedy: str) -> Stored:
    """What the file holds or, if there is none, the form's defaults. `remedy` says what to do about a damaged one."""
    try:
        return form.validate_json(read_bytes(path, limit) if path.exists() else b"{}")
    except ValidationError as error:
        raise InputError(f"is damaged, or from a later release. {remedy}", path) from error
