"""The people who mark some of a set's questions, each by a link of their own."""

from hashlib import sha256
from secrets import compare_digest, token_hex
from typing import Any, NamedTuple

from tutor.course.decisions.record import MARKER, Decisions, Slot


class InvitedMarker(NamedTuple):
    id: str
    name: str
    questions: list[str]
    secret: str

    @property
    def who(self) -> str:
        return MARKER + self.name

    def token(self, set_name: str) -> str:
        """The secret of their link. It rests on the set's name, so that it opens no copy of the set."""
        return sha256(ascii((self.secret, set_name)).encode()).hexdigest()[:32]


def marker_slot(id: str) -> Slot:
    return Slot("marker", "", id)


def marker_value(name: str, questions: list[str], secret: str = "") -> dict[str, Any]:
    return {"name": name, "questions": questions, "secret": secret or token_hex(16)}


def markers_in(decisions: Decisions) -> list[InvitedMarker]:
    found = (InvitedMarker(slot.part, **value) for slot, value in decisions.of("marker"))
    return sorted(found, key=lambda one: one.name.casefold())


def marker_with(token: str, set_name: str, decisions: Decisions) -> InvitedMarker | None:
    given = token.encode(errors="replace")
    return next((one for one in markers_in(decisions) if compare_digest(one.token(set_name).encode(), given)), None)
