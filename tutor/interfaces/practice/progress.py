"""A student's work on one variant. Their browser keeps it, in a cookie, and the server keeps nothing.

It is not signed: it earns no grade, and forging it shows only what the hint button would.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field, TypeAdapter

from tutor import limits

_COOKIE_BYTES = 2_800
"""The most bytes in a cookie before base 64, which brings it to just under the 4 kB that browsers allow."""
_MOST_SLIPS = 12

Place = Annotated[int, Field(ge=0)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9_+-]{1,120}$")]


class BoxState(StrEnum):
    OPEN = "."
    SLIPPED = "x"
    """Still open, after a wrong answer."""
    UNAIDED = "u"
    HINTED = "h"
    RETRIED = "r"
    SHOWN = "s"
    FILLED = "f"
    """Filled in, as its kind of step was mastered."""
    WRITTEN = "w"
    NOT_NEEDED = "n"


_OPEN = (BoxState.OPEN, BoxState.SLIPPED)


class Attempt(NamedTuple):
    place: Place
    typed: str


class MistakeTally(NamedTuple):
    times: Annotated[int, Field(ge=1, le=10**6)]
    first: Attempt


@dataclass(frozen=True)
class SavedWork:
    digest: Annotated[str, Field(pattern="^[0-9a-f]{0,12}$")] = ""
    """The digest of the exercise that this work belongs to."""
    outcomes: Annotated[str, Field(pattern=f"^[{''.join(BoxState)}]*$")] = ""
    """A `BoxState` for each question, as far as any has been tried."""
    hints: Annotated[int, Field(ge=0, le=9)] = 0
    """How many hints were taken on the present question."""
    last: dict[Place, str] = field(default_factory=dict)
    """What the latest move typed."""
    slips: Annotated[dict[Name, MistakeTally], Field(max_length=_MOST_SLIPS)] = field(default_factory=dict)
    """The tally of each mistake, by its name, or by those of equally likely ones joined by `+`."""
    carried: dict[Place, str] = field(default_factory=dict)
    """Accepted decimals as they were typed, since later answers may be worked from them."""
    own: dict[Place, str] = field(default_factory=dict)
    """Right answers that are not the key's, from which the work goes on."""
    mastered: Annotated[tuple[Name, ...], Field(max_length=24)] = ()
    """The kinds of step that the student has asked to have filled in."""
    focus: Annotated[tuple[Name, ...], Field(max_length=limits.PRACTICE_FOCUS)] = ()
    """The mistakes that the variant was chosen to expose."""

    @property
    def place(self) -> int:
        """The place of the first open question."""
        return min(f"{self.outcomes}{sign}".index(sign) for sign in _OPEN)

    @property
    def finished(self) -> int:
        return len(self.outcomes) - sum(map(self.outcomes.count, _OPEN))

    @property
    def turn(self) -> str:
        """A token for each form, so that one from a tab that is behind is not taken for the present question."""
        return f"{self.digest}.{self.place}.{self.finished}"

    def outcome(self, place: int) -> BoxState:
        return BoxState(self.outcomes[place : place + 1] or BoxState.OPEN)

    def is_open(self, place: int) -> bool:
        return self.outcome(place) in _OPEN

    def with_outcomes(self, changes: Mapping[int, BoxState]) -> "SavedWork":
        signs = list(self.outcomes.ljust(max(changes, default=-1) + 1, BoxState.OPEN))
        for place, outcome in changes.items():
            signs[place] = outcome
        changed = replace(self, outcomes="".join(signs))
        return changed if changed.place == self.place else replace(changed, hints=0)

    def with_slip(self, mistake: str, attempt: Attempt) -> "SavedWork":
        if mistake not in self.slips and len(self.slips) == _MOST_SLIPS:
            return self
        times, first = self.slips.get(mistake, (0, attempt))
        return replace(self, slips=self.slips | {mistake: MistakeTally(times + 1, first)})

    def fits(self, questions: int) -> bool:
        places = [*self.last, *self.carried, *self.own, *(slip.first.place for slip in self.slips.values())]
        return len(self.outcomes) <= questions and all(place < questions for place in places)


_JSON = TypeAdapter(SavedWork)


def to_cookie(progress: SavedWork) -> str:
    forms = (_JSON.dump_json(each, exclude_defaults=True) for each in _ever_smaller(progress))
    return urlsafe_b64encode(next(form for form in forms if len(form) <= _COOKIE_BYTES)).decode()


def _ever_smaller(progress: SavedWork) -> Iterator[SavedWork]:
    """The progress, then ever smaller forms of it, dropping first what is least missed. The last always fits."""
    yield progress
    if len(repr(progress.last).encode()) > _COOKIE_BYTES // 4:
        yield (progress := replace(progress, last={}))
    while progress.carried:
        newer = list(progress.carried.items())[len(progress.carried) // 4 + 1 :]
        yield (progress := replace(progress, carried=dict(newer)))
    while progress.slips:
        shorter = sorted(progress.slips.items(), key=lambda pair: len(pair[1].first.typed))[:-1]
        yield (progress := replace(progress, slips=dict(shorter)))
    yield SavedWork(progress.digest, progress.outcomes)


def from_cookie(cookie: str) -> SavedWork | None:
    """The progress in a cookie, or None if the cookie is missing or damaged."""
    try:
        return _JSON.validate_json(urlsafe_b64decode(cookie))
    except ValueError:
        return None
