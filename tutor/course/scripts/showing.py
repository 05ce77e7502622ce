"""What a marker is shown beside one part of one script. Every mark in it is what the judge gives to some answers."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tutor.course.decisions.record import Decisions
from tutor.course.scripts.assembling import ScannedScript
from tutor.course.scripts.following_on import expected, expected_values, question_with
from tutor.course.scripts.readings import paper_of, read_part, reading_slot
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import digest
from tutor.documents.language import speaking
from tutor.documents.printers.text import plain
from tutor.documents.tree.markdown import read_inline
from tutor.documents.tree.nodes import Table, walk
from tutor.errors import quoted
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names
from tutor.exercise.steps.step import Step
from tutor.marking.marker import mark
from tutor.marking.report import Report
from tutor.maths.exact.working import Expr
from tutor.pages.layout import lay_out
from tutor.pages.maths import ProblemMaths
from tutor.pages.mistakes import mistake_title

_KEPT = 256
_MOST_WORKED = 6
_MOST_LISTED = 8


class ShownBox(NamedTuple):
    id: str
    expected: str
    """The answer that follows from the student's others, as it is printed. Empty where their run needs none."""
    is_key: bool
    """Whether that is also the key's answer."""
    working: str
    verdict: str
    mistake: str | None
    advice: str


class Judged(NamedTuple):
    boxes: list[ShownBox]
    earned: Fraction


class OfferedRow(NamedTuple):
    """Answers that one key enters."""

    title: str
    written: str
    """The answers as they are printed or, where they are many, the first that differ from those expected."""
    typed: Mapping[str, str]
    earned: Fraction


def state_of(script: ScannedScript, part: str, sheet_index: SheetIndex, decisions: Decisions) -> str:
    """A digest of all that a marker goes by. While it stays the same, their entry overwrites nothing unseen."""
    sheet = sheet_index.keys.derivation(script.sheet.code)
    shown = expected(sheet, part, read_part(script, part, sheet_index, decisions).earlier)
    return digest(decisions.in_force.get(reading_slot(script, part)), paper_of(script, part), shown)


def answers_with(sheet: Derivation, part: str, earlier: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """The part's answers: those typed, and what follows in its other boxes. Any typed as empty is left out."""
    is_all_typed = all(box.id in typed for box in sheet.boxes_by_part[part])
    answers = typed if is_all_typed else expected(sheet, part, {**earlier, **typed}) | dict(typed)
    return {id: text for id, text in answers.items() if text}


def differences(sheet: Derivation, part: str, earlier: Mapping[str, str], answers: Mapping[str, str]) -> dict[str, str]:
    """What must be typed for `answers_with` to give these answers."""
    typed: dict[str, str] = {}
    while moved := [
        id
        for id, text in expected(sheet, part, {**earlier, **typed}).items()
        if id not in typed and text != answers.get(id, "")
    ]:
        typed[moved[0]] = answers.get(moved[0], "")
    following = answers_with(sheet, part, earlier, typed)
    return typed | {id: text for id, text in answers.items() if id not in following}


def _marked(sheet: Derivation, answers: Mapping[str, str]) -> Report:
    return _report(sheet, tuple(answers.items()))


@lru_cache(maxsize=_KEPT)
def _report(sheet: Derivation, answers: tuple[tuple[str, str], ...]) -> Report:
    return mark(sheet, dict(answers))


def unreadable_in(sheet: Derivation, part: str, answers: Mapping[str, str]) -> str:
    """Why the first of the part's answers that cannot be read cannot be, if there is one."""
    marks = map(_marked(question_with(sheet, part), answers).marks.get, (x.id for x in sheet.boxes_by_part[part]))
    return next((f"{quoted(x.typed)} cannot be read. {x.advice}" for x in marks if x and x.verdict == "unreadable"), "")


def tables_of_boxes(sheet: Derivation, part: str, is_key: bool) -> list[Table]:
    """The part's boxes in the paper's own tables. Headings that a student writes are filled in only if `is_key`."""
    first = sheet.boxes_by_part[part][0].id
    with speaking(sheet.language):
        sections = lay_out(question_with(sheet, part), is_key)
    (section,) = (one for one in sections if any(gap.id == first for gap in one.gaps))
    return [block for block in walk(section.blocks) if isinstance(block, Table)]


def _box_names(sheet: Derivation, part: str) -> dict[str, str]:
    """What each of the part's boxes asks, by its id."""
    with speaking(sheet.language):
        names = Names(question_with(sheet, part).problem)
        return {box.id: names.in_question(box) for box in sheet.boxes_by_part[part]}


def judged(
    sheet: Derivation, part: str, earlier: Mapping[str, str], typed: Mapping[str, str], others: Mapping[str, str]
) -> Judged:
    """The part with these answers typed. `others` are those of the other questions, where a habit may be charged."""
    answers, boxes = answers_with(sheet, part, earlier, typed), sheet.boxes_by_part[part]
    report, shown = _marked(sheet, {**others, **earlier, **answers}), []
    for box in boxes:
        before = {one.id: typed[one.id] for one in boxes if one.id in typed and one is not box}
        values, given = expected_values(sheet, part, {**earlier, **before}), report.marks[box.id]
        working = given.own_working or box.working
        is_worked = len(boxes) <= _MOST_WORKED and isinstance(working, Expr) and working.parts and not box.offered
        with speaking(sheet.language):
            maths = ProblemMaths(sheet.holding(box).problem)
            is_its_working = is_worked and box.id in values and working.evaluate() == values[box.id]
            lines = plain((maths.working(box, working),)) if is_its_working else ""
        answer = printed(sheet, box, values[box.id]) if box.id in values else ""
        is_key = values.get(box.id, box.value) == box.value
        shown.append(ShownBox(box.id, answer, is_key, lines, given.verdict, given.mistake, given.advice))
    return Judged(shown, report.parts[part].earned)


def offered(
    sheet: Derivation, part: str, earlier: Mapping[str, str], others: Mapping[str, str], mistakes: Sequence[str]
) -> Iterator[OfferedRow]:
    """For a choice, each option. Otherwise what this student would write after each of the scheme's `mistakes`."""
    (first, *more), right = (boxes := sheet.boxes_by_part[part]), expected(sheet, part, earlier)

    def row(title: str, written: str, typed: Mapping[str, str]) -> OfferedRow:
        answers = {**others, **earlier, **(typed or right)}
        return OfferedRow(title, written, typed, _marked(sheet, answers).parts[part].earned)

    if first.letters and not more:
        yield from (row(printed(sheet, first, value), "", {first.id: x}) for x, value in first.letters.items())
        return
    for mistake in mistakes:
        texts, values = (find(sheet, part, earlier, mistake) for find in (expected, expected_values))
        typed = {box.id: texts.get(box.id, "") for box in boxes if texts != right}
        written = {id: printed(sheet, sheet.steps[id], values[id]) if text else "–" for id, text in typed.items()}
        if len(boxes) > _MOST_LISTED:
            names, differing = _box_names(sheet, part), [id for id in typed if typed[id] != right.get(id, "")]
            written = {id: f"{names[id]}: {written[id]}" for id in differing[:2]} | dict.fromkeys(differing[2:3], "…")
        yield row(mistake_title(mistake), "; ".join(written.values()), typed)


def printed(sheet: Derivation, box: Step, value: object) -> str:
    """An answer as the key prints it, after its letter if it has one."""
    letter = next((f"{letter}: " for letter, offered in box.letters.items() if offered == value), "")
    with speaking(sheet.language):
        answer = ProblemMaths(sheet.holding(box).problem).answer(box, value)
    return letter + plain(read_inline(answer) if box.shape.is_markdown and isinstance(answer, str) else (answer,))
