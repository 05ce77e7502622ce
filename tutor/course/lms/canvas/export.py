"""A QTI 1.2 zip for Canvas: one quiz, with a group for each box that draws one sheet's item."""

import io
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import chain, cycle
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from tutor.course.lms.boxes import LmsBoxes
from tutor.course.lms.canvas import qti
from tutor.course.lms.canvas.items import Place, Printer, box_title, make_items
from tutor.course.lms.canvas.plan import kinds_of_question, shares_for
from tutor.course.lms.printer import marks_field, short_title
from tutor.course.sets.class_set import Sheet
from tutor.documents.language import gettext, in_its_language
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.tasks import derive
from tutor.pages.template_context import setting
from tutor.parallel import Progress, in_parallel, unwatched


def question_bank(sheets: Sequence[Sheet], progress: Progress = unwatched) -> Iterator[bytes]:
    yield _quiz(derive(sheets[0].problem), sheets, progress)


@in_its_language
def _quiz(first: Derivation, sheets: Sequence[Sheet], progress: Progress) -> bytes:
    # Canvas updates a quiz whose identifier it has seen, so different quizzes must not share one.
    described = [gettext(first.problem.title), *(sheet.code for sheet in sheets)]
    ident = "quiz" + sha256(repr(described).encode()).hexdigest()[:16]
    groups: dict[Place, qti.Element] = {}
    for one in first.each:
        for box in chain.from_iterable(LmsBoxes(one).by_id.values()):
            group = qti.group(f"{ident}_{len(groups) + 1}", box_title(Names(one.problem), box), marks_field(box.marks))
            groups[box.step.id, box.coordinate] = group
    images: dict[str, bytes] = {}
    for made in in_parallel(make_items, zip(sheets, cycle(shares_for(first, len(sheets)))), len(sheets), progress):
        images |= made.images
        for place, item in made.items.items():
            groups[place].append(etree.fromstring(item))
    title = short_title(gettext(first.problem.title))
    description = Printer().html(setting(first, "lms").canvas_description())
    quiz, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    documents = {
        "imsmanifest.xml": qti.manifest(ident, quiz, meta, images),
        quiz: qti.assessment(ident, title, groups.values()),
        meta: qti.settings(ident, title, description, marks_field(first.total)),
    }
    files = {path: etree.tostring(root, encoding="UTF-8", xml_declaration=True) for path, root in documents.items()}
    return _zipped(files | images)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The files as a zip, whose entries carry no date and no mark of the system that wrote them."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            entry = ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def advice(sheets: Sequence[Sheet], first: Derivation, folder: Path) -> list[str]:
    count, kinds = len(sheets), len(kinds_of_question(first))
    if count >= 2 * kinds:
        return [f"Each question is drawn from at least {count // kinds} sheets."]
    return [
        f"Students will share some or all of their questions. With {2 * kinds} variants or more, each one is drawn."
    ]
