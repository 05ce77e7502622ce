"""Scanned scripts as the gradebook takes them, with a notice of every page that is not where it should be."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.course.decisions.record import Decisions
from tutor.course.scans.record import ScannedPage
from tutor.course.scripts.assembling import ClassScans, ScannedScript
from tutor.course.scripts.readings import read_whole
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import SCANNED, Found, Notice, Submission, notice_from
from tutor.errors import counted


def found_in(scans: ClassScans, sheet_index: SheetIndex, decisions: Decisions) -> Iterator[Found]:
    yield from (_submission(script, sheet_index, decisions) for script in scans.by_owner.values())
    for page in scans.unplaced:
        owner = scans.scripts[page.copy].owner if page.copy in scans.scripts else None
        senders = [sheet for key in ([owner.key] if owner else page.senders) for sheet in sheet_index.with_id(key)]
        place = f"page {page.number} " * (page.kind != "unreadable")
        yield replace(notice_from(senders, place + why_unplaced(page, scans), page.source, None), is_of_scans=True)
    if scans.unowned:
        cause = f"{counted(len(scans.unowned), 'scanned script')} must be given to a student, on the desk's Scans page."
        yield Notice(cause, "", is_of_scans=True)


def why_unplaced(page: ScannedPage, scans: ClassScans) -> str:
    """A sentence that follows the page's name or, if it is unreadable, its file's."""
    if page.kind == "unreadable":
        return page.cause + f" That is its page {page.number}." * (page.number > 1)
    if page.kind == "loose":
        return "has writing but no code that could be read, so it is in no script yet."
    if page.kind == "foreign":
        return "is from another class set, so it is in no script. If the sheets were drawn again, mark the earlier set."
    if (other := scans.repeated_by(page)) and other.scanned.kind == page.kind:
        return f"repeats page {page.page} of script {page.copy} with other writing. The other scan stands for now."
    return (
        f"has the codes of page {page.page} of script {page.copy}, but is in no script."
        if page.copy
        else "is in no script."
    )


def _submission(script: ScannedScript, sheet_index: SheetIndex, decisions: Decisions) -> Submission:
    readings = read_whole(script, sheet_index, decisions)
    waiting = (part for part, reading in readings.items() if not reading.is_done)
    return Submission(
        script.sheet.code,
        {box: text for reading in readings.values() for box, text in reading.answers.items()},
        SCANNED,
        student=script.owner,
        remarks=tuple(f"has no page {number}." for number in script.missing),
        paper=script.id,
        unconfirmed=tuple(box for part in waiting for box in sheet_index.parts[part].boxes),
        by_hand={part: one.row for part, one in readings.items() if one.row and one.is_done},
        is_scanned=True,
    )
