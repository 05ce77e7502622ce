"""The editor's heavy work. It runs in a process of its own, which is ended if it takes too long."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import BoundedSemaphore
from typing import TYPE_CHECKING, Any

from tutor import limits
from tutor.audit import audit
from tutor.document.notation import marks_text
from tutor.editor.askable import askable
from tutor.editor.findings import findings
from tutor.errors import InputError, TutorError, counted
from tutor.files.confinement import confined_to
from tutor.pages.documents import DOCUMENTS, UNSTAMPED
from tutor.pages.files import Files, as_files
from tutor.pages.remarks import remarks_on
from tutor.parallel import Result, worker
from tutor.problem.load import parse_problem
from tutor.problem.model import Problem
from tutor.tasks import derive

if TYPE_CHECKING:
    from pebble import ProcessPool

LESSON = "lesson"

_turns = BoundedSemaphore(limits.EDITOR_JOBS)


def problem_in(text: str, folder: Path | None, name: str = "problem") -> Problem:
    """It may name files in the folder and no others. With no folder it may name none."""
    if folder is None:
        return parse_problem(text, name=name, source=name)
    with confined_to(folder, Path(str(files("tutor.problems")))):
        return parse_problem(text, name=name, source=name, folder=folder)


def preview(text: str, folder: Path | None, shown: str) -> dict[str, Any]:
    problem = problem_in(text, folder)
    derivation = derive(problem, None)
    audit(derivation, (), stages=())
    pages, _ = as_files({shown: DOCUMENTS[shown](derivation, UNSTAMPED)}, ["html"])
    return {
        "summary": f"It asks for {counted(len(derivation.questions), 'answer')}, marked out of "
        f"{marks_text(derivation.total)}.",
        "findings": [*findings(derivation), *remarks_on(problem), *problem.notes],
        "askable": list(map(askable, derivation.each)),
        "page": pages[f"{shown}.html"],
    }


def documents(text: str, folder: Path | None, name: str, format: str) -> Files:
    derivation = derive(problem_in(text, folder), None)
    if name == LESSON:
        from tutor.lesson.page import lesson_files

        return dict(lesson_files(derivation))
    made, missing = as_files({name: DOCUMENTS[name](derivation, UNSTAMPED)}, [format])
    if missing:
        raise missing
    return made


@cache
def _worker() -> "ProcessPool":
    return worker(urgent=True)


def run(job: Callable[..., Result], *arguments: Any) -> Result:
    from pebble import ProcessExpired

    if not _turns.acquire(timeout=1):
        raise TutorError("Other previews are being made. Try again in a moment.")
    try:
        result: Result = _worker().schedule(job, arguments, timeout=limits.EDITOR_SECONDS).result()
    except (TimeoutError, ProcessExpired):
        cause = f"this was stopped: it needs over {limits.EDITOR_SECONDS} seconds, or more memory than is free."
        raise InputError(f"{cause} Make it smaller, or use `tutor build`.") from None
    finally:
        _turns.release()
    return result
