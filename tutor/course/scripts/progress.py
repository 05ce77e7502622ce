"""Which scripts still wait for a part to be marked, and which of them can be looked at together."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tutor.course.decisions.overrides import Override, overrides_in
from tutor.course.decisions.record import Decisions
from tutor.course.decisions.targets import EVERYONE, Targets
from tutor.course.scripts.assembling import ClassScans, ScannedScript
from tutor.course.scripts.following_on import expected
from tutor.course.scripts.readings import PartReading, looks_blank, read_question
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import SCANNED, Submission


class ScriptPart(NamedTuple):
    script: ScannedScript
    part: str
    reading: PartReading
    is_overridden: bool
    """Whether the lecturer has given a mark that covers it, which outranks whatever is read."""
    is_ready: bool
    """Whether the parts before it have been marked."""

    @property
    def is_waiting(self) -> bool:
        return self.reading.status in ("new", "returned") and not self.is_overridden

    @property
    def looks_blank(self) -> bool:
        return self.is_waiting and self.reading.status == "new" and looks_blank(self.script, self.part)


def parts_in(
    question: str, scans: ClassScans, sheet_index: SheetIndex, decisions: Decisions
) -> dict[str, list[ScriptPart]]:
    """Each part of a question in every script. They go by the script's id, which says nothing of its owner."""
    found: dict[str, list[ScriptPart]] = {part: [] for part in sheet_index.parts_by_question[question]}
    given = _marks_given(sheet_index, decisions)
    for script in sorted(scans.to_mark, key=lambda script: (script.sheet.code, script.id)):
        overrides = [*given.get(EVERYONE, ()), *given.get(scans.holder_of(script.id), ())]
        paper = Submission(script.sheet.code, {}, SCANNED, paper=script.id)
        covered, is_ready = {box for one in overrides if one.is_about(paper) for box in one.target.boxes}, True
        for part, reading in read_question(script, question, sheet_index, decisions):
            one = ScriptPart(script, part, reading, covered >= sheet_index.parts[part].boxes.keys(), is_ready)
            found[part].append(one)
            is_ready = is_ready and not one.is_waiting
    return found


def _marks_given(sheet_index: SheetIndex, decisions: Decisions) -> dict[str, list[Override]]:
    given: dict[str, list[Override]] = {}
    for one in overrides_in(decisions, Targets(sheet_index)):
        if isinstance(one, Override) and one.marks is not None:
            given.setdefault(one.slot.student, []).append(one)
    return given


def alike(parts: Sequence[ScriptPart], sheet_index: SheetIndex) -> list[list[ScriptPart]]:
    """The unread answers that can be held against one key, in groups of several, the largest first."""
    holders, groups = Counter(one.script.sheet.code for one in parts), dict[object, list[ScriptPart]]()
    for one in (one for one in parts if _is_plain(one, sheet_index)):
        if sheet_index.parts[one.part].written:
            groups.setdefault("", []).append(one)
        elif holders[code := one.script.sheet.code] > 1:
            answers = expected(sheet_index.keys.derivation(code), one.part, one.reading.earlier)
            groups.setdefault((code, *answers.items()), []).append(one)
    return sorted((group for group in groups.values() if group[1:]), key=len, reverse=True)


def _is_plain(one: ScriptPart, sheet_index: SheetIndex) -> bool:
    """Whether a small picture of the part shows all that there is to know of it."""
    script, is_unread = one.script, one.is_waiting and one.reading.status == "new" and not one.looks_blank
    is_cut_out = is_unread and all(script.pages[page].is_aligned for page in script.pages_of(one.part))
    is_ticked = not script.layout.ticks.keys().isdisjoint(sheet_index.parts[one.part].boxes)
    return is_cut_out and bool(script.layout.parts.get(one.part)) and not (script.further_pages or is_ticked)


def tally(parts: Sequence[ScriptPart], sheet_index: SheetIndex) -> Counter[str]:
    """How many there are in `all`, and how many are `waiting`, `returned`, `missing`, `blank` and `alike`."""
    return Counter(
        all=len(parts),
        waiting=sum(one.is_waiting for one in parts),
        returned=sum(one.is_waiting and one.reading.status == "returned" for one in parts),
        missing=sum(one.reading.status == "missing" and not one.is_overridden for one in parts),
        blank=sum(one.looks_blank for one in parts),
        alike=sum(map(len, alike(parts, sheet_index))),
    )
