"""Deciding whose a scanned script is, and where a scanned page goes. Each action is one change, as in `editing`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tutor.course.decisions.record import Change, Decisions
from tutor.course.grades.anonymity import Naming
from tutor.course.grades.editing import Conflict, Values, last_marked, save
from tutor.course.grades.markbook import Markbook
from tutor.course.scans.record import ScannedPage
from tutor.course.scripts.assembling import EXTRA, WAITS, ScannedScript, copy_of, owner_slot, page_slot
from tutor.errors import InputError, quoted

_NO_PLACE = {"script": "", "page": EXTRA, "turns": 0}
_NO_OWNER: dict[str, object] = {"student": ""}
_WAITING = {WAITS: True}


class Destination(NamedTuple):
    """A script by its id, or else a student by their key."""

    script: str = ""
    student: str = ""
    code: str = ""
    """The sheet that the student answered, in case they have no script and that cannot be told."""


class PageMove(NamedTuple):
    key: str
    to: Destination
    number: int = EXTRA
    turns: int = 0


def place(book: Markbook, action: Callable[["Placer"], Values], ask: Callable[[str], None], seen: int) -> Change | None:
    """Save an action, worked out from the decisions as they now stand. `ask` raises to stop what was not meant."""
    naming = last_marked(book).naming

    def decide(decisions: Decisions) -> Values:
        values = action(Placer(book, decisions, naming, ask))
        return values | _marks_that_follow(book, decisions, values)

    return save(book, decide, seen)


def _marks_that_follow(book: Markbook, decisions: Decisions, placed: Values) -> Values:
    """Move the lecturer's marks and comments on each script to its owner, or under its own id while it has none."""
    given_on = {slot: value["script"] for slot, value in decisions.of("mark", "comment") if "script" in value}
    if not given_on:
        return {}
    scans = book.scans(decisions.supposing(placed))
    holders = {slot: scans.holder_of(id) for slot, id in given_on.items()}
    moving = {slot: slot._replace(student=holder) for slot, holder in holders.items() if holder != slot.student}
    # One that would displace a mark that the new owner was given without a script stays, and the report says so.
    moves = {old: new for old, new in moving.items() if new in moving or new not in decisions.in_force}
    return dict.fromkeys(moves) | {new: decisions.in_force[old] for old, new in moves.items()}


class Placer:
    """Gives the values that carry out each action."""

    def __init__(self, book: Markbook, decisions: Decisions, naming: Naming, ask: Callable[[str], None]) -> None:
        self.scans, self._sheet_index = book.scans(decisions), book.index_under(decisions)
        self._decisions, self._ask, self._name = decisions, ask, naming.with_key

    def script(self, id: str) -> ScannedScript:
        if id not in self.scans.scripts:
            raise Conflict("That script is no longer there. Reload the page.")
        return self.scans.scripts[id]

    def _page(self, key: str) -> ScannedPage:
        if key not in self.scans.pages:
            raise Conflict("That page is no longer there. Reload the page.")
        return self.scans.pages[key]

    def give(self, id: str, student: str) -> Values:
        script, other = self.script(id), self.scans.by_owner.get(student)
        if other and other is not script:
            self._ask(
                f"{self._name(student)} already has script {other.id}. If they are given this one, that one loses its "
                "owner. To keep both, add this one's pages to theirs as extra sheets."
            )
        return {} if other is script else self._owning(id, student)

    def _owning(self, id: str, student: str) -> Values:
        if not any(sheet.student.key == student for sheet in self._sheet_index.class_set.sheets):
            raise InputError(f"{self._name(student)} is not on the roster.")
        others = [slot for slot, value in self._decisions.of("owner") if value["student"] == student]
        others += [owner_slot(self.scans.by_owner[student].id)] if student in self.scans.by_owner else []
        released = {slot: _NO_OWNER | _WAITING for slot in others if slot != owner_slot(id)}
        return {owner_slot(id): {"student": student}} | released

    def set_scripts_aside(self, ids: Sequence[str]) -> Values:
        return {owner_slot(id): _NO_OWNER | {"pages": [page.key for page in self.script(id).in_order]} for id in ids}

    def bring_back(self, id: str) -> Values:
        return {owner_slot(id): _NO_OWNER | _WAITING} if self.script(id).is_set_aside else {}

    def join(self, id: str, to: Destination) -> Values:
        """Make a script's pages extra sheets of another, which takes its owner if it has none."""
        script, target = self.script(id), self._found(to)
        if not target:
            raise InputError(f"{self._name(to.student)} has no script to add these pages to. Give them this one.")
        if target is script:
            raise InputError("choose another script than this one.")
        losses = [f"{self._name(script.owner.key)} will have no script."] if script.owner and target.owner else []
        if any(slot.student == id for slot, _ in self._decisions.of("reading")):
            losses.append("What has been marked on this script will no longer count.")
        if losses:
            self._ask(" ".join(losses))
        values = self.move([PageMove(page.key, to, EXTRA, page.turns) for page in script.in_order])
        if script.owner and not target.owner:
            return values | self._owning(target.id, script.owner.key)
        return values | ({owner_slot(id): _NO_OWNER | _WAITING} if script.owner or script.is_set_aside else {})

    def set_pages_aside(self, keys: Sequence[str]) -> Values:
        return {page_slot(self._page(key).key): _NO_PLACE for key in keys}

    def take_out(self, key: str) -> Values:
        """Put a script's page among those to be placed."""
        return {page_slot(key): _NO_PLACE | _WAITING} if self._page(key).key in self.scans.by_page else {}

    def move(self, moves: Sequence[PageMove]) -> Values:
        """Place pages. One that stood in the way is set aside, and a student with no script is given one."""
        if len(moves) > 1 and any(move.number != EXTRA for move in moves):
            raise InputError("several pages can be placed at once only as extra sheets.")
        values: Values = {}
        begun: dict[str, str] = {}
        for key, to, number, turns in moves:
            page, script = self._page(key), self._found(to)
            if page.kind == "unreadable":
                raise InputError("that page could not be read, so it cannot be placed. Scan it again.")
            if not script and to.student not in begun:
                begun[to.student] = self._new_script(page, to)
            id = script.id if script else begun[to.student]
            if not 0 <= number <= self.scans.copies.layout_of(copy_of(id)).pages:
                raise InputError(f"that script has no page {number}.")
            values[page_slot(key)] = {"script": id, "page": number, "turns": turns % 4}
            if script and number != EXTRA:
                values |= self._making_room(page, script, number)
        for student, id in begun.items():
            values |= self._owning(id, student)
        return values

    def _found(self, to: Destination) -> ScannedScript | None:
        script = self.script(to.script) if to.script else self.scans.by_owner.get(to.student)
        if script and script.is_set_aside:
            raise InputError(f"script {script.id} is set aside. Bring it back first.")
        return script

    def _making_room(self, page: ScannedPage, script: ScannedScript, number: int) -> Values:
        own, other = self.scans.copies.by_id.get(page.copy), script.pages.get(number)
        if other and other.key == page.key:
            return {}
        if own and own.code != script.sheet.code:
            self._ask(f"This page is of sheet {own.code}, but that script is marked as sheet {script.sheet.code}.")
        if other:
            self._ask(f"That script already has a page {number}. It will be set aside, and this one marked instead.")
        return self.set_pages_aside([other.key] if other else [])

    def _new_script(self, page: ScannedPage, to: Destination) -> str:
        """The id for a student's first script: their own printed copy if that is free, and fits the page."""
        copies = {id: x for id, x in self.scans.copies.by_id.items() if x.code in self._sheet_index.by_code}
        own, code = copies.get(page.copy), to.code.strip().upper()
        if own and code in ("", own.code):
            fitting = [page.copy, *(id for id, x in copies.items() if (x.code, x.layout) == (own.code, own.layout))]
        else:
            fitting = [id for id in reversed(copies) if code in ("", copies[id].code)]
        if not fitting:
            raise InputError(f"this set has printed no sheet {quoted(code)}.")
        theirs = [id for id in fitting if copies[id].student == to.student]
        if theirs and theirs[0] not in self.scans.scripts:
            return theirs[0]
        versions = self._sheet_index.class_set.versions
        fitting = theirs if theirs and not (versions or own) else fitting
        if len({copies[id].code for id in fitting}) > 1:
            asked = "version" if versions else "sheet"
            raise InputError(f"{self._name(to.student)} has no script yet. Say which {asked} they answered.")
        return f"{fitting[0]}-{len(self._decisions.changes) + 1}"
