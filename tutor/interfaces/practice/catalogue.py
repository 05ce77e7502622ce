"""The problems that the site serves."""

import re
from collections.abc import Sequence
from pathlib import Path

from tutor.course.sets.manifest import CLASS_FILE
from tutor.errors import InputError, quoted
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import load
from tutor.problem.model import Problem

_TO_BEGIN_WITH = ("students", "first-steps", "number-line")


def catalogue(given: Sequence[str]) -> dict[str, Problem]:
    """The given problems, or else the bundled ones, each under the name that its links use."""
    problems: dict[str, Problem] = {}
    bundled = bundled_problems()
    for source in dict.fromkeys(given or (str(bundled[name]) for name in [*_TO_BEGIN_WITH, *bundled])):
        if given:
            _refuse_class_set(Path(source))
        problem = load(source)
        name = re.sub(r"[^\w-]+", "-", problem.name)
        if name in problems:
            raise InputError(f"{problems[name].source} is also called {quoted(name)}. Rename one of them.", source)
        problems[name] = problem
    return problems


def _refuse_class_set(path: Path) -> None:
    folders = [path, *path.resolve().parents[:2]] if path.exists() else []
    if any((folder / CLASS_FILE).is_file() for folder in folders):
        cause = (
            f"this is a class set or a part of one (it has a {CLASS_FILE}), and the practice site shows solutions. "
            "Serve a problem file that is not graded."
        )
        raise InputError(cause, path)
