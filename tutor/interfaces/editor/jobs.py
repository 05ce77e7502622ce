"""The editor's heavy work. It runs in a process of its own, which is ended if it takes too long."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import BoundedSemaphore
from typing import TYPE_CHECKING, Any

from tutor import limits
from tutor.documents.tree.notation import marks_text
from tutor.errors import InputError, TutorError, counted, for_the_form
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.files.confinement import confined_to
from tutor.interfaces.editor.askable import askable
from tutor.interfaces.editor.checking import checked
from tutor.interfaces.editor.findings import findings
from tutor.interfaces.editor.places import SOURCE, described
from tutor.loading.load import parse_problem
from tutor.pages.documents import DOCUMENTS, UNSTAMPED
from tutor.pages.files import Files, as_files
from tutor.parallel import Result, worker
from tutor.problem.model import Problem

if TYPE_CHECKING:
    from pebble import ProcessPool

LESSON = "lesson"

_job_slots = BoundedSemaphore(limits.EDITOR_JOBS)


def _confined(folder: Path | None) -> AbstractContextManager[None]:
    return nullcontext() if folder is None else confined_to(folder, Path(str(files("tutor.problems"))))


def problem_in(text: str, folder: Path | None, name: str = SOURCE) -> Problem:
    """The problem that the text states. It may name files in the folder and no others, and with no folder none."""
    with _confined(folder):
        return parse_problem(text, name=name, source=name, folder=folder)


def preview(text: str, folder: Path | None, shown: str, is_for_the_form: bool = False) -> dict[str, Any]:
    """What each question could ask, as far as that is known; and either the faults or the page."""
    with for_the_form() if is_for_the_form else nullcontext():
        with _confined(folder):
            found = checked(text, folder)
        derivation, faults = found.derivation, found.faults
        known = {"askable": list(map(askable, derivation.each if derivation else ()))}
        if derivation and not faults:
            try:
                return known | _shown(derivation, shown) | {"findings": described(findings(derivation), found.document)}
            except InputError as error:
                faults = list(error.faults)
        return known | {"faults": described(faults, found.document)}


def _shown(derivation: Derivation, shown: str) -> dict[str, Any]:
    pages, _ = as_files({shown: DOCUMENTS[shown](derivation, UNSTAMPED)}, ["html"])
    answers, total = counted(len(derivation.questions), "answer"), marks_text(derivation.total)
    return {
        "summary": f"It asks for {answers}, marked out of {total}.",
        "marks": [marks_text(one.total) for one in derivation.each],
        "page": pages[f"{shown}.html"],
    }


def documents(text: str, folder: Path | None, name: str, format: str) -> Files:
    derivation = derive(problem_in(text, folder), None)
    if name == LESSON:
        from tutor.pages.lesson.page import lesson_files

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

    if not _job_slots.acquire(timeout=1):
        raise TutorError("Other previews are being made. Try again in a moment.")
    try:
        result: Result = _worker().schedule(job, arguments, timeout=limits.EDITOR_SECONDS).result()
    except (TimeoutError, ProcessExpired):
        cause = f"this was stopped: it needs over {limits.EDITOR_SECONDS} seconds, or more memory than is free."
        raise InputError(f"{cause} Make it smaller.") from None
    finally:
        _job_slots.release()
    return result
