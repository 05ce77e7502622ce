"""The papers for a hall: `print.pdf`, whose every page has its codes, and each version's paper to photocopy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from tutor.course.scans.page_codes import COPY_LETTERS, SET_LETTERS, PageCode, code_operators, short_digest
from tutor.course.sets.allocation import sheet_code
from tutor.course.sets.class_set import ClassSet, Sheet
from tutor.course.sets.copies import PrintedCopies, PrintedCopy, PrintLayout, layout_digest
from tutor.course.sets.folders import TEACHER
from tutor.documents.language import gettext, speaking
from tutor.exercise.tasks import derive
from tutor.files.output import write_into
from tutor.pages.documents import Stamp, worksheet
from tutor.parallel import Progress, in_parallel

PRINT, PAPERS = f"{TEACHER}/print.pdf", f"{TEACHER}/papers"


class _Copy(NamedTuple):
    sheet: Sheet
    stamp: Stamp
    student: str
    """The key of the one student who may be handed it, if there is one."""
    ordinal: tuple[str, int]
    """What tells it from the others where it has no student. Spares count apart, so newcomers take none's place."""


def paper_of(sheet: Sheet) -> str:
    return f"{PAPERS}/{sheet.file_name}.pdf"


def write_print_run(class_set: ClassSet, printed: PrintedCopies, scratch: Path, progress: Progress) -> PrintedCopies:
    """Write the papers into `scratch`. Returns the copies that were `printed` before, and these."""
    copies = list(_copies(class_set, printed.spares))
    masters = {Stamp(sheet.code): sheet for sheet in class_set.distinct if sheet.version or not class_set.has_roster}
    sheets = masters | {copy.stamp: copy.sheet for copy in copies}
    files = {stamp: paper_of(masters[stamp]) if stamp in masters else f"{at}.part" for at, stamp in enumerate(sheets)}
    jobs = [(sheet, stamp, files[stamp]) for stamp, sheet in sheets.items()]
    layout_for = dict(zip(sheets, list(in_parallel(partial(_write_paper, scratch), jobs, len(jobs), progress))))
    digests = {stamp: layout_digest(layout) for stamp, layout in layout_for.items()}

    set_id = printed.set_id or short_digest(SET_LETTERS, class_set.seed, sheet_code(class_set.problem))
    ids = [
        short_digest(COPY_LETTERS, set_id, copy.student or copy.ordinal, copy.sheet.code, digests[copy.stamp])
        for copy in copies
    ]
    _join(set_id, [(id, scratch / files[c.stamp], layout_for[c.stamp]) for id, c in zip(ids, copies)], scratch / PRINT)
    for part in scratch.glob("*.part"):
        part.unlink()
    layouts = {digests[copy.stamp]: layout_for[copy.stamp] for copy in copies}
    by_id = {id: PrintedCopy(copy.sheet.code, copy.student, digests[copy.stamp]) for id, copy in zip(ids, copies)}
    return replace(printed, set_id=set_id, layouts={**printed.layouts, **layouts}, by_id={**printed.by_id, **by_id})


def _copies(class_set: ClassSet, spares: int) -> Iterator[_Copy]:
    for number, sheet in enumerate(class_set.enrolled, 1):
        is_named = bool(sheet.student.name) and not class_set.problem.front.anonymous
        student = sheet.student.key if is_named or not class_set.has_roster else ""
        yield _Copy(sheet, Stamp(sheet.code, sheet.student.label if is_named else ""), student, ("copy", number))
    dealt = islice(cycle(sorted(class_set.distinct, key=lambda sheet: sheet.version)), spares)
    yield from (_Copy(sheet, Stamp(sheet.code), "", ("spare", number)) for number, sheet in enumerate(dealt, 1))


def _write_paper(scratch: Path, job: tuple[Sheet, Stamp, str]) -> PrintLayout:
    """Write a paper with an even number of pages, for printing on both sides."""
    from tutor.course.handouts.print_layout import layout_of
    from tutor.documents.printers.pdf import printed

    sheet, stamp, name = job
    derivation = derive(sheet.problem)
    with speaking(derivation.language):
        pdf = printed(worksheet(derivation, stamp), on_blank_back=gettext("This page is blank on purpose."))
    write_into(scratch, {name: pdf.data})
    return layout_of(pdf, derivation.boxes_by_part, has_boxes=not sheet.problem.front.answer_book)


def _join(set_id: str, copies: Sequence[tuple[str, Path, PrintLayout]], target: Path) -> None:
    """Join the copies into one PDF. Those of one paper share its pages' content, and each adds only its codes."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import ArrayObject, DecodedStreamObject, NameObject

    def stream(operators: bytes) -> Any:
        content = DecodedStreamObject()
        content.set_data(operators)
        # pypdf's public ways of adding to a page parse all its content, and copy it.
        return writer._add_object(content.flate_encode(level=1))

    writer, readers = PdfWriter(), dict[Path, PdfReader]()
    opening, last_use = stream(b"q\n"), {path: id for id, path, _ in copies}
    for id, path, layout in copies:
        reader = readers[path] = readers.get(path) or PdfReader(path)
        for number, page in enumerate(map(writer.add_page, reader.pages), 1):
            codes = stream(b"\nQ\n" + code_operators(PageCode(set_id, id, number), layout.width, layout.height))
            page[NameObject("/Contents")] = ArrayObject([opening, page.raw_get("/Contents"), codes])
        if last_use[path] == id:
            writer.reset_translation(readers.pop(path))
    target.parent.mkdir(exist_ok=True)
    writer.write(target)
