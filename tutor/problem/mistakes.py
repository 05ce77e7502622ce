"""The named mistakes of every task."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from tutor.files.yaml_text import parse_yaml


@cache
def wording() -> dict[str, dict[str, str]]:
    """Each mistake's `title`, `weight` and what it `says`, from every `mistakes.yaml`.

    With `quotes: terms`, feedback quotes its working from after the substitution.
    """
    paths = Path(str(files("tutor.templates"))).rglob("mistakes.yaml")
    tables = (parse_yaml(path.read_text(encoding="utf-8"), path.name) for path in paths)
    return {name: words for table in tables for name, words in table.value.items()}


def is_frequent(mistake: str) -> bool:
    return "frequent" in wording()[mistake]


def is_absurd(mistake: str) -> bool:
    """Whether a mistake's results are on the wrong scale, as a sum is for a mean."""
    return "absurd" in wording()[mistake]
