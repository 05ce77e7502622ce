"""The options of a step that is set as a multiple choice.

Wrong options that are each a small change to the right one point to it, as the one most like the rest. So the four
are drawn to stand alike to one another, and a named mistake takes the place of one only where it keeps that so.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations, islice
from math import floor
from random import Random
from typing import Any

from tutor.exact.decimals import rounded
from tutor.exact.real import ONE, ZERO, Real
from tutor.parts.alike import form_of, least_gap, looks_alike, of_like_form
from tutor.parts.leaks import Answers, shown_as
from tutor.steps.derivation import Derivation
from tutor.steps.mistakes import is_frequent
from tutor.steps.step import Rival, Step

_WRONG = 3
_PLAUSIBLE = Fraction(5, 2)
"""The greatest factor between a wrong number and the right one."""
_SIMPLE = 12
"""The greatest denominator of a fraction that is taken in at a glance."""
_TRIES = 40

Bounds = tuple[Fraction, Fraction]


def with_choices(worked: Derivation, step: Step, right: Sequence[Any], others: Answers, random: Random) -> Step:
    """`right` are all its right values. No wrong option is one of those, or the answer to another box."""
    places = worked.problem.rules.places

    def is_wrong(value: Any) -> bool:
        is_right = any(looks_alike(value, each, places) for each in right)
        return not is_right and (is_few or not any(map(others.given_away_by, shown_as(step, value))))

    is_few = step.shape in ("cluster", "k", "label", "option")
    rivals = sorted(step.rivals(worked.values), key=lambda rival: (not rival.common, random.random()))
    named = list(filter(is_wrong, (rival.working.evaluate() for rival in rivals)))
    draw = _from_a_list if is_few else _numbers if step.shape in ("number", "point") else _sets
    offered = [step.value, *draw(worked, step, named, is_wrong, random)]
    random.shuffle(offered)
    is_ordinal = step.shape in ("cluster", "k")
    return replace(step, offered=tuple(sorted(offered, key=lambda value: value or 0) if is_ordinal else offered))


def _from_a_list(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    problem = worked.problem
    most = problem.k or min(len(problem.labels), _WRONG + 1)
    ks = problem.ks if len(problem.ks) > 1 else range(1, len(problem.labels) + 1)
    known = {"label": problem.labels, "cluster": range(most), "k": ks}
    others = list(filter(is_wrong, known.get(step.shape, step.options)))
    if step.shape != "k" or step.value is None:
        return list(dict.fromkeys([*named[:1], *random.sample(others, len(others))]))[:_WRONG]
    below = sum(k < step.value for k in others)
    first = random.randint(max(0, below - _WRONG), max(0, min(below, len(others) - _WRONG)))
    return others[first : first + _WRONG]


def _numbers(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    """In each coordinate the right value is as likely to be the least, the greatest or any between."""
    is_point, places = step.shape == "point", worked.problem.rules.places
    key = step.value if is_point else (step.value,)
    bounds = _bounds(worked, step)

    def as_answer(numbers: Sequence[Real]) -> Any:
        return tuple(numbers) if is_point else numbers[0]

    def fits(numbers: Sequence[Real], among: Sequence[Sequence[Real]]) -> bool:
        return is_wrong(as_answer(numbers)) and not any(looks_alike(tuple(numbers), each, places) for each in among)

    wrong: list[tuple[Real, ...]] = []
    for attempt in range(_TRIES):
        if attempt == _TRIES // 2:
            bounds = [(low - (5 if low < 0 else 0), high + 10) for low, high in bounds]
        columns = [_around(x, each, places, len(key) > 1, random) for x, each in zip(key, bounds)]
        wrong = wrong if attempt >= _TRIES // 2 else []
        for numbers in zip(*columns):
            wrong += [numbers] * fits(numbers, wrong)
        if len(wrong) >= _WRONG:
            break
    # One option that stands out can be ruled out, so there is at most one, and only half the time.
    wrong, stands_out, replaced = wrong[:_WRONG], bool(random.randrange(2)), set()
    reach = [max((abs(_near(each[at] - x)) for each in wrong), default=ZERO) for at, x in enumerate(key)]
    for numbers in (value if is_point else (value,) for value in named):
        is_odd = any(form_of(x) != form_of(y) or abs(_near(x - y)) > most for x, y, most in zip(numbers, key, reach))
        if (is_odd and stands_out) or not _is_plausible(numbers, key, bounds):
            continue
        for at, other in enumerate(wrong):
            is_same_side = all((x > y) == (z > y) for x, y, z in zip(numbers, key, other))
            if at not in replaced and is_same_side and fits(numbers, [*wrong[:at], *wrong[at + 1 :]]):
                wrong[at], stands_out = numbers, stands_out or is_odd
                replaced.add(at)
                break
    return list(map(as_answer, wrong))


def _near(value: Real) -> Fraction:
    return value if isinstance(value, Fraction) else rounded(value, 9)


def _bounds(worked: Derivation, step: Step) -> list[Bounds]:
    """A point lies among the data. A number keeps its sign, and stays within 1 if all of its kind do."""
    if step.shape == "point":
        columns = (list(map(_near, column)) for column in zip(step.value, *worked.problem.points))
        return [(min(column), max(column)) for column in columns]
    value = _near(step.value)
    alike = [_near(other.value) for other in worked.steps.values() if other.kind is step.kind]
    if max(map(abs, alike)) <= 1:
        return [(-ONE if min(alike) < 0 else ZERO, ONE)]
    size = max(abs(value) * _PLAUSIBLE, abs(value) + _WRONG) if value else max(alike) + _WRONG
    return [(-size if value < 0 else min(*alike, ONE, value / _PLAUSIBLE), size)]


def _is_plausible(numbers: Sequence[Real], key: Sequence[Real], bounds: Sequence[Bounds]) -> bool:
    """Not if it is far out, or has the right value in it: as a coordinate, a square or a root."""
    if not all(low <= _near(x) <= high for x, (low, high) in zip(numbers, bounds)) or any(x in key for x in numbers):
        return False
    (one, *more), other = map(_near, numbers), _near(key[0])
    if more:
        return True
    is_squared = looks_alike(one * one, other, 2) or looks_alike(one, other * other, 2)
    return not is_squared and one * other > 0 and max(one / other, other / one) <= _PLAUSIBLE


def _around(value: Real, bounds: Bounds, places: int, is_coordinate: bool, random: Random) -> list[Real]:
    """Three numbers like the value, of which any count is as likely to lie below it, where there is room."""
    (low, high), middle = bounds, _near(value)
    stride = min((high - low) / 10, *(room / 4 for room in (middle - low, high - middle) if room), high - low)

    def walk(direction: int) -> Iterator[Real]:
        last = value
        while True:
            start = _near(last) + direction * max(stride * Fraction(random.randint(3, 12), 10), least_gap(places))
            beyond = (
                x
                for x in of_like_form(value, start, direction, is_coordinate)
                if (_near(x) - _near(last)) * direction > 0
            )
            last = next(x for x in beyond if not looks_alike(x, last, places))
            if not low <= _near(last) <= high:
                return
            yield last

    below = random.randint(0, _WRONG)
    sides = [list(islice(walk(direction), _WRONG)) for direction in (-1, 1)]
    is_cramped = len(sides[0]) < below or len(sides[1]) < _WRONG - below
    if is_cramped and is_coordinate:
        other = random.choice([side[0] for side in sides if side] or [value])
        return random.sample([value, other, other], _WRONG)
    if is_cramped and value == middle and middle.denominator <= _SIMPLE and (high <= 1 or middle.denominator > 1):
        sides = [_simple_fractions(middle, bounds, direction) for direction in (-1, 1)]
    below = min(max(below, _WRONG - len(sides[1])), len(sides[0]))
    chosen = [*sides[0][:below], *sides[1][: _WRONG - below]]
    return random.sample(chosen, len(chosen))


def _simple_fractions(value: Fraction, bounds: Bounds, direction: int) -> list[Real]:
    """The nearest on one side that are about as simple, where too few have the same denominator."""
    bottoms = range(2, value.denominator + 3)
    near = {Fraction(floor(value * bottom) + more, bottom) for bottom in bottoms for more in range(-3, 5)}
    side = (x for x in near if (x - value) * direction > Fraction(1, 40) and bounds[0] < x <= bounds[1])
    return [*sorted(side, key=lambda x: abs(x - value))[:_WRONG]]


def _sets(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    """All four are one exchange of points away from a fifth, which is not offered."""
    problem, key = worked.problem, step.value
    # The first point heads a list, and a starting point is likely to stay, so every option agrees on those.
    own = [] if step.point is None else [problem.labels[step.point]]
    telling = {*own, *(problem.labels[at] for at in (0, *problem.start.picks))} if step.shape == "members" else set()
    for found in (
        _clusters_at_hand(worked, step, random),
        *(_exchanges(key, [x for x in problem.labels if x not in fixed], random) for fixed in (telling, own)),
    ):
        if len(wrong := list(islice(filter(is_wrong, _distinct(found)), _WRONG))) == _WRONG:
            break
    further = chain(wrong, named, _one_point_off(key, random.sample(problem.labels, len(problem.labels))))
    wrong = list(islice(filter(is_wrong, _distinct(further)), _WRONG))
    if named and named[0] not in wrong and random.randrange(6) == 0:
        wrong[0] = named[0]
    return wrong


def _distinct(values: Iterator[Any]) -> Iterator[Any]:
    seen = set()
    for value in values:
        if value not in seen:
            seen.add(value)
            yield value


def _exchanged(value: Any, one: str, other: str) -> Any:
    if isinstance(value, frozenset):
        return frozenset(_exchanged(each, one, other) for each in value)
    return {one: other, other: one}.get(value, value)


def _exchanges(key: Any, labels: Sequence[str], random: Random) -> Iterator[Any]:
    def neighbours(value: Any) -> Iterator[Any]:
        pairs = list(combinations(labels, 2))
        moved = (_exchanged(value, *pair) for pair in random.sample(pairs, len(pairs)))
        return (each for each in moved if each != value)

    centre = next(neighbours(key), key)
    return chain(neighbours(centre), [centre])


def mergeable(worked: Derivation, step: Step) -> list[Any]:
    """The pairs of clusters that are there to be merged at this step."""
    made = [frozenset().union(*other.value) for other in worked.steps.values() if other.shape == "pair"]
    pairs = map(frozenset, combinations([*made, *(frozenset([label]) for label in worked.problem.labels)], 2))
    return [pair for pair in pairs if step.possible(worked.values, pair)]


def _clusters_at_hand(worked: Derivation, step: Step, random: Random) -> Iterator[Any]:
    """For a pair, the others of the same sizes that could be merged."""
    pairs = mergeable(worked, step) if step.shape == "pair" else []
    alike = [pair for pair in pairs if sorted(map(len, pair)) == sorted(map(len, step.value))]
    return iter(random.sample(alike, len(alike)))


def _one_point_off(key: Any, labels: Sequence[str]) -> Iterator[Any]:
    if not any(isinstance(side, frozenset) for side in key):
        return (key ^ {label} for label in labels)
    moved = (frozenset(side ^ {label} for side in key) for label in labels)
    return (pair for pair in moved if all(pair) and frozenset.isdisjoint(*pair))


def distractors(step: Step, derivation: Derivation) -> list[tuple[Any, Rival]]:
    """Each wrong option that a named mistake gives, with the likeliest such mistake."""
    rivals = (
        sorted(step.rivals(derivation.values), key=lambda rival: (rival.common, is_frequent(rival.mistake)))
        if step.offered
        else []
    )
    named = {rival.working.evaluate(): rival for rival in rivals}
    return [(value, named[value]) for value in step.offered if value in named and value != step.value]
