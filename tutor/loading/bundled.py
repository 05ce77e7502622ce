"""The problems and papers that come with the package."""

from collections.abc import Mapping
from importlib.resources import files
from os import PathLike
from pathlib import Path

from tutor.errors import InputError, suggestion, worded
from tutor.files.confinement import refuse_outside
from tutor.files.yaml_text import parse_yaml


def _bundled_in(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(str(files("tutor.problems")), folder).glob("*.yaml"))}


def bundled_problems() -> dict[str, Path]:
    return _bundled_in("")


def bundled_papers() -> dict[str, Path]:
    return _bundled_in("papers")


def what_each_teaches(bundled: Mapping[str, Path]) -> dict[str, str]:
    return {name: parse_yaml(path.read_text(encoding="utf-8"), name).value["teaches"] for name, path in bundled.items()}


def problem_file(name: str | PathLike[str], folder: Path | None = Path()) -> Path:
    """The path of the named file in the folder, or else of the bundled problem. With no folder, only the latter."""
    if folder is not None:
        refuse_outside(folder / name)
    if folder is not None and (folder / name).is_file():
        return folder / name
    bundled = bundled_problems() | bundled_papers()
    if str(name).casefold() not in bundled:
        beside = () if folder is None else (folder / name).parent.glob("*.y*ml")
        near = suggestion(str(name), [*bundled, *map(str, beside)])
        raise InputError(f"no such file or bundled problem.{near or worded(' `tutor list` shows them.', '')}", name)
    return bundled[str(name).casefold()]
