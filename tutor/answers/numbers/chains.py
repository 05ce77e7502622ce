"""A number or a point as an answer, typed as a chain such as `(1+2)/2 = 1.5`: its verdict, and its value."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tutor.answers.answer import ONE_ANSWER, Answer, Verdict
from tutor.answers.numbers.claims import Claim, is_misrounded, is_right
from tutor.answers.numbers.comparing import Undecided, approximation
from tutor.answers.numbers.evaluating import Vector
from tutor.answers.numbers.showing import shown_claim
from tutor.answers.precision import Precision
from tutor.documents.language import gettext
from tutor.maths.exact.real import ZERO, Irrational, Real, RootSum
from tutor.maths.exact.values import Value

_ROOTS_CARRIED = 2


class TypedChain(NamedTuple):
    parts: tuple[tuple[Vector, ...], ...]
    """What stands between the equals signs, each in all of its readings."""
    advice: str
    """How to retype the chain so that it has one reading."""


@dataclass(frozen=True)
class Quantity(Answer):
    chains: tuple[TypedChain, ...]
    """A chain for each meaning of the typed commas. The answer is right if any of them is."""
    is_point: bool
    offers_a_choice: bool
    """Whether the parts are joined by "or", which is harmless only if all of them are right."""

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        targets = [_coordinates(value) for value in accepted]
        try:
            verdicts = {_verdict(chain, targets, precision) for chain in self.chains}
        except Undecided:
            return "unreadable"
        if "correct" in verdicts:
            return "correct"
        return "unreadable" if "unreadable" in verdicts or self.offers_a_choice else "incorrect"

    @property
    def ambiguity(self) -> str:
        if self.offers_a_choice:
            return gettext(ONE_ANSWER)
        return next((gettext(chain.advice) for chain in self.chains if chain.advice), str(Undecided()))

    @property
    def working(self) -> Answer | None:
        worked = (chain for chain in self.chains if chain.parts[1:] and not all(x.plain for x in chain.parts[0][0]))
        openings = tuple(chain._replace(parts=chain.parts[:1]) for chain in worked)
        return Quantity(openings, self.is_point, False) if openings and not self.offers_a_choice else None

    @property
    def places(self) -> int | None:
        result = self.chains[0].parts[-1][0]
        return max(claim.places or 0 for claim in result) if all(claim.plain for claim in result) else None

    def value(self, near: Value) -> Value:
        vector = self._nearest(near)
        return tuple(_coordinate(claim.value) for claim in vector) if self.is_point else vector[0].value

    def shown(self, near: Value) -> str:
        coordinates = ", ".join(map(shown_claim, self._nearest(near)))
        return f"({coordinates})" if ", " in coordinates else coordinates

    def misrounded(self, expected: Value, precision: Precision) -> bool:
        if self.judge([expected], precision) != "incorrect":
            return False
        target = _coordinates(expected)

        def is_close(vector: Vector, result: Vector) -> bool:
            vector = _to_places_of(result, vector) or vector
            return len(vector) == len(target) and all(
                is_misrounded(claim, value) or is_right(claim, value, precision) for claim, value in zip(vector, target)
            )

        try:
            return any(
                all(any(is_close(vector, chain.parts[-1][0]) for vector in part) for part in chain.parts)
                for chain in self.chains
            )
        except Undecided:
            return False

    def _nearest(self, near: Value) -> Vector:
        vectors = [vector for chain in self.chains for vector in chain.parts[-1]]
        if len(vectors) == 1:
            return vectors[0]
        target = [approximation(value) for value in _coordinates(near)]

        def distance(vector: Vector) -> Fraction:
            return sum((abs(approximation(claim.value) - value) for claim, value in zip(vector, target)), ZERO)

        return min(vectors, key=distance)


def _coordinate(value: Real) -> Real:
    """A coordinate to go on from. Later steps square it, so one with many roots becomes a decimal very near it."""
    return value if isinstance(value, RootSum) and len(value.terms) <= _ROOTS_CARRIED else approximation(value)


def _coordinates(value: Value) -> tuple[Real, ...]:
    if isinstance(value, tuple):
        return value
    assert isinstance(value, int | Fraction | Irrational)
    return (Fraction(value) if isinstance(value, int) else value,)


def _verdict(chain: TypedChain, targets: list[tuple[Real, ...]], precision: Precision) -> Verdict:
    """A chain's verdict. A part that is right in only one reading counts as right if another part is plainly right."""
    result = chain.parts[-1][0]
    settled = False
    for part in chain.parts:
        rights = [
            _fits(vector, targets, precision) or _fits(_to_places_of(result, vector), targets, precision)
            for vector in part
        ]
        if not any(rights):
            return "incorrect"
        settled = settled or all(rights)
    return "correct" if settled else "unreadable"


def _fits(vector: Vector | None, targets: list[tuple[Real, ...]], precision: Precision) -> bool:
    return vector is not None and any(
        len(vector) == len(target) and all(is_right(claim, value, precision) for claim, value in zip(vector, target))
        for target in targets
    )


def _to_places_of(result: Vector, working: Vector) -> Vector | None:
    """Working cut to its result's places, as it need be no finer (2.667 + 2.667 = 5.33); None if none of it can be."""

    def coarsened(claim: Claim, last: Claim) -> Claim:
        if claim.plain or not last.plain or last.places is None:
            return claim
        if claim.places is None:
            # Its whole numbers may be rounded ones, as 120 is in (171 − 120)/(286 − 120) = 0.31.
            return claim._replace(places=last.places) if last.places else claim
        return claim._replace(places=min(claim.places, last.places))

    coarser = tuple(map(coarsened, working, result))
    return coarser if any(new is not old for new, old in zip(coarser, working)) else None
