"""A QTI 1.2 zip for Canvas: one quiz, with a group for each box that draws one sheet's item."""

import io
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import cycle
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from tutor.course.sets.class_set import Sheet
from tutor.document.notation import marks_text
from tutor.lms import qti
from tutor.lms.boxes import boxes_of
from tutor.lms.canvas_items import box_title, make_items
from tutor.lms.canvas_plan import kinds_of_question, parts_for
from tutor.lms.markup import context_for, fragment, short_title, xml_bytes
from tutor.parallel import Progress, in_parallel, unwatched
from tutor.steps.derivation import Derivation
from tutor.tasks import derive


def question_bank(sheets: Sequence[Sheet], progress: Progress = unwatched) -> Iterator[bytes]:
    first = derive(sheets[0].problem)
    context = context_for(first, sheets[0].code)
    # Canvas updates a quiz whose identifier it has seen, so different quizzes must not share one.
    ident = "quiz" + sha256(repr([first.problem.title, *(sheet.code for sheet in sheets)]).encode()).hexdigest()[:16]
    boxes = [box for step in first.questions for box in boxes_of(step)]
    groups = {
        (box.step.id, box.coordinate): qti.group(
            f"{ident}_{number}", box_title(context["names"], box), marks_text(box.marks)
        )
        for number, box in enumerate(boxes, 1)
    }
    images: dict[str, bytes] = {}
    for made in in_parallel(make_items, zip(sheets, cycle(parts_for(first, len(sheets)))), len(sheets), progress):
        images |= made.images
        for place, item in made.items.items():
            groups[place].append(etree.fromstring(item))
    title, description = short_title(first.problem.title), fragment("canvas_description.html", context)
    quiz, meta = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    documents = {
        "imsmanifest.xml": qti.manifest(ident, quiz, meta, images),
        quiz: qti.assessment(ident, title, groups.values()),
        meta: qti.settings(ident, title, description, marks_text(context["total"])),
    }
    yield _zipped({path: xml_bytes(root) for path, root in documents.items()} | images)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Entries carry no date and no mark of the system that wrote them."""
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
