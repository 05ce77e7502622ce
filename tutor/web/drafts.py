"""The editor's jobs. Each runs in a process of its own, on text that can name no file."""

from typing import NamedTuple

from tutor.pages.documents import DOCUMENTS, UNSTAMPED
from tutor.pages.files import as_files
from tutor.printers.html import to_html
from tutor.problem.load import parse_problem
from tutor.steps.derivation import Derivation
from tutor.tasks import derive

PREVIEWED = {"worksheet": "Worksheet", "key": "Answer key", "solution": "Worked solution"}
FORMATS = ("pdf", "html")


class Preview(NamedTuple):
    questions: int
    pages: dict[str, str]


def _solved(text: str) -> Derivation:
    return derive(parse_problem(text, name="problem", source="problem"))


def preview(text: str) -> Preview:
    derivation = _solved(text)
    pages = {name: to_html(DOCUMENTS[name](derivation, UNSTAMPED)) for name in PREVIEWED}
    return Preview(len(derivation.questions), pages)


def document(text: str, name: str, format: str) -> str | bytes:
    files, missing = as_files({name: DOCUMENTS[name](_solved(text), UNSTAMPED)}, [format])
    if missing:
        raise missing
    return files[f"{name}.{format}"]
