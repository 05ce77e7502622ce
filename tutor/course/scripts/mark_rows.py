"""A mark with its comment, which markers give to one script after another. To change it changes all who have it."""

from fractions import Fraction

from tutor.course.decisions.record import Decisions, Slot
from tutor.course.submissions.submission import HandMark
from tutor.maths.exact.real import ZERO

NO_MARKS, FULL_MARKS = "none", "full"
"""The ids of the two rows that every part has."""


def row_slot(id: str) -> Slot:
    return Slot("row", "", id)


def row_named(id: str, part: str, worth: Fraction, decisions: Decisions) -> HandMark | None:
    """The part's row, unless it has been removed, or the part has had another worth since it was last saved."""
    if id in (NO_MARKS, FULL_MARKS):
        return HandMark(worth if id == FULL_MARKS else ZERO)
    value = decisions.in_force.get(row_slot(id))
    is_usable = value and (value["part"], Fraction(value["of"])) == (part, worth)
    return HandMark(Fraction(value["marks"]), value["comment"]) if value and is_usable else None


def rows_of(part: str, decisions: Decisions) -> dict[str, HandMark]:
    """The rows that markers have made for a part, by id, the oldest first, so that each keeps its number."""
    made = sorted((value["made"], slot.part, value) for slot, value in decisions.of("row") if value["part"] == part)
    return {id: HandMark(Fraction(value["marks"]), value["comment"]) for _, id, value in made}
