"""The one kind of record: who decided what, of which student and part, and what it replaced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

Subject = (
    Literal["mark", "comment", "deduction", "script", "choice", "discarded", "settled", "policy"]
    | Literal["page", "owner", "reading", "row", "marker"]
)
"""The kinds of decision. The value of each is JSON:

- mark: `marks` as typed, what they were out `of`, and digests of the `work` and the `written` answers that were marked
- comment: its `text`, and `written` as for a mark. Either has the id of any scanned `script` that it was given on
- deduction: the `amount` as typed, and the `reason`
- script: see `scripts`
- choice: the key of the `submission` that counts, its `place`, and the keys that it was chosen `among`
- discarded: the submission's `place`
- settled: true
- policy: the whole `marking` key
- page: the `script` that a scanned page is in, or none if it is set aside; its `page` there; and its quarter `turns`
- owner: the key of the `student` whose scanned script it is, or none if it is set aside with its `pages`. Either
  of these two may instead say that the page or the script `waits` to be placed
- reading: a scanned part's `answers` and any `row`, with the marks then `given` by that; and what the marker had
  before them: its `pages`, the `extras`, the answers that were `expected`, and a digest of their `basis`
- row: its `part`, `marks`, what they are out `of`, its `comment`, and the number of the change that `made` it
- marker: their `name`, their `questions`, and the `secret` that their link is made from
"""

DESK = "desk"
MARKER = "marker:"
"""Opens the `who` of a change that a marker made. Their name follows."""


class Slot(NamedTuple):
    """What a decision is about. A later decision for the same slot replaces it."""

    subject: Subject
    student: str = ""
    """A student's key, `EVERYONE`, a scanned script's id, or nothing."""
    part: str = ""
    """The question of a mark, comment or reading; or the key of whatever else is decided, such as a page."""


class Decision(NamedTuple):
    slot: Slot
    before: Any
    after: Any
    """The slot's new value. Like `before`, it is None where the slot has no value."""


@dataclass(frozen=True)
class Change:
    """Decisions that were made together, and are undone together."""

    number: int
    """Its position in the log, counted from 1."""
    time: str
    who: str
    """Where the decisions came from: `DESK`, a `MARKER`, or a file."""
    decisions: tuple[Decision, ...]
    undoes: int | None = None


@dataclass(frozen=True, eq=False)
class Decisions:
    """A set's decisions at one moment: every change so far, and the value in force for each slot."""

    changes: tuple[Change, ...] = ()
    in_force: Mapping[Slot, Any] = field(default_factory=dict)

    def after(self, later: Sequence[Change]) -> "Decisions":
        if not later:
            return self
        in_force = dict(self.in_force)
        for slot, _, value in (decision for change in later for decision in change.decisions):
            in_force.pop(slot, None)
            if value is not None:
                in_force[slot] = value
        return Decisions((*self.changes, *later), in_force)

    def supposing(self, values: Mapping[Slot, Any]) -> "Decisions":
        """The decisions as they would be with these values."""
        return self.after([Change(0, "", "", tuple(Decision(slot, None, value) for slot, value in values.items()))])

    def of(self, *subjects: Subject) -> Iterator[tuple[Slot, Any]]:
        """The slots and values in force for these subjects, the earliest first."""
        return (pair for pair in self.in_force.items() if pair[0].subject in subjects)

    @cached_property
    def discarded(self) -> frozenset[str]:
        """The keys of the submissions that the lecturer has discarded."""
        return frozenset(slot.part for slot, _ in self.of("discarded"))

    @cached_property
    def made_by(self) -> dict[Slot, str]:
        """Who gave each slot its value. Undo gives a slot back to whoever had it before."""
        makers: dict[Slot, str] = {}
        displaced: dict[int, dict[Slot, str]] = {}
        for change in self.changes:
            slots = [decision.slot for decision in change.decisions]
            displaced[change.number] = {slot: makers.get(slot, "") for slot in slots}
            makers |= displaced[change.undoes] if change.undoes else dict.fromkeys(slots, change.who)
        return makers

    @cached_property
    def undone(self) -> frozenset[int]:
        numbers: set[int] = set()
        for change in reversed(self.changes):
            if change.undoes and change.number not in numbers:
                numbers.add(change.undoes)
        return frozenset(numbers)
