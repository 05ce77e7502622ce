"""Gathering scanned pages into scripts, by their codes and the lecturer's decisions. Every page ends up somewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from tutor.course.decisions.record import Decisions, Slot
from tutor.course.rosters.student import Student
from tutor.course.scans.record import ScannedPage, ScanRecord
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.copies import PrintedCopies, PrintLayout
from tutor.course.sets.sheet_index import SheetIndex

EXTRA = 0
"""The page number of an extra sheet."""
WAITS = "waits"
"""Is true in a decision that leaves a page in no script, or a script with no owner, without setting it aside."""


class PlacedPage(NamedTuple):
    scanned: ScannedPage
    is_aligned: bool
    """Whether the layout's regions can be cut from it, and its ticks trusted."""
    turns: int = 0
    """The quarter turns clockwise that set its picture upright."""

    @property
    def key(self) -> str:
        return self.scanned.key


@dataclass
class ScannedScript:
    """One paper that was handed in. Its marks stay with it, whoever it turns out to belong to."""

    id: str
    """Its copy's id, with a suffix after `-` for a photocopy or a paper whose codes were not read."""
    sheet: Sheet
    layout: PrintLayout
    printed_for: Student | None
    owner: Student | None = None
    is_set_aside: bool = False
    pages: dict[int, PlacedPage] = field(default_factory=dict)
    extras: list[PlacedPage] = field(default_factory=list)

    @property
    def missing(self) -> list[int]:
        return [number for number in range(1, self.layout.needed + 1) if number not in self.pages]

    @property
    def in_order(self) -> list[PlacedPage]:
        return [*(self.pages[number] for number in sorted(self.pages)), *self.extras]

    def pages_of(self, part: str) -> list[int]:
        """The pages that a part is answered on. Where that is in an answer book, the first page stands for it."""
        return [region.page for region in self.layout.parts.get(part, ())] or [1]

    @property
    def further_pages(self) -> list[PlacedPage]:
        """Where any part's answer may go on: the pages with writing on their empty paper, and the extra sheets."""
        return [*(page for _, page in sorted(self.pages.items()) if page.scanned.runs_on), *self.extras]


@dataclass(frozen=True, eq=False)
class ClassScans:
    record: ScanRecord
    copies: PrintedCopies
    scripts: Mapping[str, ScannedScript]
    """By id, in the order in which they were scanned, with those that were set aside."""
    unplaced: Sequence[ScannedPage]
    """The pages that a person must place or set aside."""
    left_out: Sequence[ScannedPage]
    """The pages that are blank, were scanned before, or were set aside."""

    @cached_property
    def to_mark(self) -> list[ScannedScript]:
        return [script for script in self.scripts.values() if not script.is_set_aside]

    @cached_property
    def unowned(self) -> list[ScannedScript]:
        return [script for script in self.to_mark if not script.owner]

    @cached_property
    def lacking(self) -> list[ScannedScript]:
        return [script for script in self.to_mark if script.missing]

    @cached_property
    def by_owner(self) -> dict[str, ScannedScript]:
        return {script.owner.key: script for script in self.to_mark if script.owner}

    @cached_property
    def by_page(self) -> dict[str, ScannedScript]:
        return {page.key: script for script in self.scripts.values() for page in script.in_order}

    @cached_property
    def pages(self) -> dict[str, ScannedPage]:
        return {page.key: page for page in self.record.pages}

    def holder_of(self, id: str) -> str:
        """The key of a script's owner, or its own id if it has none."""
        script = self.scripts.get(id)
        return script.owner.key if script and script.owner else id

    def repeated_by(self, page: ScannedPage) -> PlacedPage | None:
        """The other page that stands where this one's codes would put it."""
        other = self.scripts[page.copy].pages.get(page.page) if page.copy in self.scripts else None
        return other if other and other.key != page.key else None


def copy_of(script_id: str) -> str:
    return script_id.partition("-")[0]


def assembled(record: ScanRecord, copies: PrintedCopies, sheet_index: SheetIndex, decisions: Decisions) -> ClassScans:
    students = {sheet.student.key: sheet.student for sheet in sheet_index.class_set.sheets}
    by_hand = {slot.part: value for slot, value in decisions.of("page")}
    scripts: dict[str, ScannedScript] = {}
    taken = {(value["script"], value["page"]): key for key, value in by_hand.items()}
    unplaced, left_out, known = [], [], {page.key for page in record.pages}
    # A later page with the same codes may be another student's photocopy, so only a person puts it in a script.
    firsts = {(page.copy, page.page): page for page in reversed(record.pages) if page.kind == "coded"}
    for page in record.pages:
        is_first = firsts.get((page.copy, page.page)) is page
        where = by_hand.get(page.key) or {"script": page.copy * is_first, "page": page.page, "turns": 0}
        id, number, copy = where["script"], where["page"], copies.by_id.get(copy_of(where["script"]))
        if not id and not where.get(WAITS) and (page.key in by_hand or page.kind in ("blank", "repeated")):
            left_out.append(page)
            continue
        holder = taken.get((id, number)) if number != EXTRA else None
        if not (copy and copy.code in sheet_index.by_code) or (holder in known and holder != page.key):
            unplaced.append(page)
            continue
        if id not in scripts:
            printed_for = students.get(copy.student) if id == copy_of(id) else None
            scripts[id] = ScannedScript(id, sheet_index.by_code[copy.code], copies.layouts[copy.layout], printed_for)
        own = copies.by_id.get(page.copy)
        is_aligned = bool(own and page.is_straight and (own.layout, page.page) == (copy.layout, number))
        if number == EXTRA:
            scripts[id].extras.append(PlacedPage(page, False, where["turns"]))
        else:
            scripts[id].pages[number] = PlacedPage(page, is_aligned, 0 if is_aligned else where["turns"])
            taken[id, number] = page.key
    for script in scripts.values():
        script.extras.sort(key=lambda extra: (extra.scanned.copy, extra.scanned.page))
    _give_owners(scripts, students, decisions)
    return ClassScans(record, copies, scripts, unplaced, left_out)


def _give_owners(scripts: Mapping[str, ScannedScript], students: Mapping[str, Student], decisions: Decisions) -> None:
    """A student has one script: the one that the lecturer last gave them, or else the first printed with their name."""
    decided = {
        slot.student: value
        for slot, value in decisions.of("owner")
        if slot.student in scripts and _still_holds(value, scripts[slot.student])
    }
    printed = {id: {"student": x.printed_for.key} for id, x in scripts.items() if x.printed_for and id not in decided}
    owned = set()
    for id, value in [*reversed(decided.items()), *printed.items()]:
        key = value["student"]
        scripts[id].is_set_aside = not (key or value.get(WAITS))
        if key and key not in owned:
            scripts[id].owner = students.get(key)
            owned.add(key)


def _still_holds(owner: Mapping[str, Any], script: ScannedScript) -> bool:
    """A script is set aside only for the pages that it then had, so that no later page goes unseen."""
    return bool(owner["student"] or owner.get(WAITS)) or {page.key for page in script.in_order} <= {*owner["pages"]}


def page_slot(key: str) -> Slot:
    return Slot("page", "", key)


def owner_slot(script_id: str) -> Slot:
    return Slot("owner", script_id)
