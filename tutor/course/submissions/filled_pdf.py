"""Reading back a worksheet PDF, whichever program filled it in."""

import io
import logging
import re
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, Any

from tutor import limits
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import attribute_file
from tutor.course.submissions.pdf_fields import CODE_KEY, field_id
from tutor.course.submissions.submission import Found, Notice, Upload
from tutor.course.submissions.typed_sheet import TypedSheet
from tutor.errors import InputError

if TYPE_CHECKING:
    from pypdf import PdfReader

NOT_FILLED = (
    "has nothing in its form fields, so it was not marked. If it was written on, scanned or printed to PDF, "
    "mark it by eye: only pages with the corner codes of print.pdf are read as scans."
)
_PRINTED_CODE = re.compile(r"(?=([A-Z]\s?\d(?:\s?[A-Z\d]){4}))")
"""A sheet's code in a page's text, where a viewer may put spaces within it, or none around it."""
_WHOLE_CODE = re.compile(r"\b[A-Z]\d[A-Z\d]{4}\b")
_DEEPEST_FIELD = 100


def parse_filled_pdf(data: bytes, source: str, sheet_index: SheetIndex | None = None) -> TypedSheet:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("is locked with a password. Save a copy without one.", source)
        if len(reader.pages) > limits.PDF_PAGES:
            raise InputError(f"has more than the limit of {limits.PDF_PAGES} pages.", source)
        return TypedSheet(_answers(reader, source), {}, _code(reader, sheet_index.by_code if sheet_index else ()))
    except InputError:
        raise
    # On a damaged file the library raises errors of nearly every type.
    except Exception as error:
        raise InputError("is a PDF that cannot be read: it is damaged, cut short or encrypted.", source) from error


def _answers(reader: "PdfReader", source: str) -> dict[str, str]:
    """The answers by id, read from the pages' boxes, since some viewers save a form without its list of fields."""
    answers: dict[str, str] = {}
    for page in reader.pages:
        for reference in page.annotations or ():
            box = reference.get_object()
            if box.get("/Subtype") == "/Widget":
                family = list(_with_ancestors(box))
                id = _text(field_id(str(field["/T"]) for field in reversed(family) if "/T" in field))
                answer = next((_text(field["/V"]) for field in family if "/V" in field), "")
                if answer and answers.setdefault(id, answer) != answer:
                    raise InputError("holds more than one filled worksheet. Split it into a file for each.", source)
    return answers


def _with_ancestors(field: Any) -> Iterator[Any]:
    for _ in range(_DEEPEST_FIELD):
        yield field
        if "/Parent" not in field:
            return
        field = field["/Parent"]


def _text(value: Any) -> str:
    from pypdf.generic import StreamObject, create_string_object

    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, bytes):
        return value.decode(errors="replace").removeprefix("\ufeff").strip()
    lines = value.encode(errors="replace").decode().splitlines() if isinstance(value, str) else []
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _code(reader: "PdfReader", known: Container[str]) -> str:
    """The sheet's code, from the file's properties or, where a viewer has dropped them, from the first page."""
    if (properties := reader.metadata) and f"/{CODE_KEY}" in properties:
        return _text(properties[f"/{CODE_KEY}"])
    page = reader.pages[0].extract_text()
    printed = ("".join(found.split()) for found in _PRINTED_CODE.findall(page))
    # One of another set is still reported, so that its answers are not marked against this one.
    other = _WHOLE_CODE.search(page)
    return next((code for code in printed if code in known), other[0] if other else "")


def read_filled_pdf(upload: Upload, sheet_index: SheetIndex) -> list[Found] | None:
    if not upload.is_pdf and upload.suffix != ".pdf":
        return None
    filled = parse_filled_pdf(upload.data, upload.source, sheet_index)
    found = attribute_file(filled.answers, filled.code, (), upload, sheet_index)
    if filled.answers or isinstance(found, Notice):
        return [found]
    suspects = found.suspects if found.is_strangers else ()
    student = found.student or sheet_index.by_code[found.code].student
    return [Notice(NOT_FILLED, upload.source, None, student, suspects)]
