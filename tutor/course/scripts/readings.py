"""What is known of each part of a scanned script, from its ticks and from what markers have read in it."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from tutor.course.decisions.record import Decisions, Slot
from tutor.course.scans.record import DOUBTFUL
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.following_on import expected
from tutor.course.scripts.mark_rows import row_named
from tutor.course.sets.questions import PartAsked
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import HandMark, digest

PartStatus = Literal["new", "returned", "missing", "ticked", "marked"]
"""A part is `returned` when it must be looked at again, and `missing` while a page of it is."""


class PartReading(NamedTuple):
    status: PartStatus
    earlier: Mapping[str, str]
    """The answers that have been read in the parts before it in its question."""
    answers: Mapping[str, str]
    row: HandMark | None = None
    why: str = ""
    """Why it was returned."""

    @property
    def is_done(self) -> bool:
        return self.status in ("ticked", "marked")


def reading_slot(script: ScannedScript, part: str) -> Slot:
    return Slot("reading", script.id, part)


def paper_of(script: ScannedScript, part: str) -> dict[str, list[str]]:
    """The keys of the pages that a marker has before them for a part."""
    own = [script.pages[number].key for number in script.pages_of(part) if number in script.pages]
    return {"pages": own, "extras": [page.key for page in script.extras]}


def basis_of(part: PartAsked, earlier: Mapping[str, str]) -> str:
    """A digest of all that the expected answers rest on, which is far quicker to find than they are."""
    return digest(part.own_answer, sorted(earlier.items()))


def read_question(
    script: ScannedScript, question: str, sheet_index: SheetIndex, decisions: Decisions
) -> Iterator[tuple[str, PartReading]]:
    earlier: Mapping[str, str] = {}
    for part in sheet_index.parts_by_question[question]:
        stored = decisions.in_force.get(reading_slot(script, part))
        if any(number not in script.pages for number in script.pages_of(part)):
            reading = PartReading("missing", earlier, {})
        elif stored:
            row = row_named(stored["row"], part, sheet_index.parts[part].marks, decisions)
            why = _why_returned(script, part, stored, earlier, row, sheet_index)
            answers = sheet_index.in_present_words(stored["answers"])
            reading = PartReading("returned" if why else "marked", earlier, answers, row, why)
        else:
            ticks, boxes = ticks_in(script, part), sheet_index.parts[part].boxes
            answers = {box: ticks[box] for box in boxes if ticks.get(box, "") not in ("", DOUBTFUL)}
            reading = PartReading("ticked" if len(answers) == len(boxes) else "new", earlier, answers)
        yield part, reading
        earlier = {**earlier, **reading.answers}


def read_part(script: ScannedScript, part: str, sheet_index: SheetIndex, decisions: Decisions) -> PartReading:
    readings = read_question(script, sheet_index.question_with[part], sheet_index, decisions)
    return next(reading for id, reading in readings if id == part)


def read_whole(script: ScannedScript, sheet_index: SheetIndex, decisions: Decisions) -> dict[str, PartReading]:
    questions = (read_question(script, question, sheet_index, decisions) for question in sheet_index.parts_by_question)
    return {part: reading for question in questions for part, reading in question}


def _why_returned(
    script: ScannedScript,
    part: str,
    stored: Mapping[str, Any],
    earlier: Mapping[str, str],
    row: HandMark | None,
    sheet_index: SheetIndex,
) -> str:
    paper = paper_of(script, part)
    if paper["pages"] != stored["pages"]:
        return "Its page has been replaced."
    if paper["extras"] != stored["extras"]:
        return "The script's extra sheets have changed."
    if stored["row"] and not row:
        return "Its row has been removed, or the part is now worth other marks."
    may_have_moved = stored["expected"] and stored["basis"] != basis_of(sheet_index.parts[part], earlier)
    if may_have_moved and expected(sheet_index.keys.derivation(script.sheet.code), part, earlier) != stored["expected"]:
        return "An earlier answer that it rests on has changed, or the key has."
    return ""


def ticks_in(script: ScannedScript, part: str) -> dict[str, str]:
    """What was read in the tick boxes on a part's pages, by the id of their question."""
    pages = (script.pages[number] for number in script.pages_of(part))
    return {box: letter for page in pages if page.is_aligned for box, letter in page.scanned.ticks.items()}


def looks_blank(script: ScannedScript, part: str) -> bool:
    pages = (script.pages[number] for number in script.pages_of(part))
    return not script.further_pages and all(page.is_aligned and part in page.scanned.unwritten for page in pages)
