"""Which mistakes a sheet catches and can name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import filterfalse
from typing import Any

from tutor.answers import shapes
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Stated, Step, Values
from tutor.maths.exact.real import Irrational
from tutor.variants.hazards import HUNDREDTH, in_units

_ENOUGH_BOXES = 4


def exposed(derivation: Derivation) -> frozenset[str]:
    """The mistakes whose answer to some question differs from the key and from every other common mistake's."""
    return frozenset(mistake for step in derivation.questions for mistake in _exposed_by(step, derivation.values))


def reach(derivations: Iterable[Derivation], mistakes: Set[str]) -> tuple[int, int]:
    """How many of the mistakes are exposed, and how many times in all."""
    hits = [hit for one in derivations for step in one.questions for hit in _exposed_by(step, one.values) & mistakes]
    return len(set(hits)), len(hits)


def is_given(step: Step) -> bool:
    """Whether a step is worked from nothing, as the boxes of a lecturer's choice or of a planted error are."""
    return isinstance(step.working, Stated) and not step.inputs


def _is_left_to_vary(derivation: Derivation) -> Callable[[Step], bool]:
    """A test for boxes that need expose no mistake: given ones, and nearly lone options, whose answer it would fix."""
    counts = Counter(step.kind for step in derivation.questions)
    return lambda step: is_given(step) or (step.shape is shapes.OPTION and counts[step.kind] < _ENOUGH_BOXES)


def usual_mistakes(trials: Sequence[Derivation]) -> dict[str, list[str]]:
    """The common mistakes that a quarter of the trials expose together, rarest first, each with the ids to look at."""
    places: defaultdict[str, Counter[str]] = defaultdict(Counter)
    exposers: defaultdict[str, set[int]] = defaultdict(set)
    for number, trial in enumerate(trials):
        for step in filterfalse(_is_left_to_vary(trial), trial.questions):
            for mistake in _exposed_by(step, trial.values, common_only=True):
                places[mistake][step.id] += 1
                exposers[mistake].add(number)
    usual, agreeing, kinds = {}, set(range(len(trials))), {step.id: step.kind for step in trials[0].questions}
    for mistake in sorted(exposers, key=lambda mistake: (-len(exposers[mistake]), mistake)):
        if 4 * len(agreeing & exposers[mistake]) >= len(trials):
            showing = {kinds.get(id) for id in places[mistake]}
            ids = [id for id, kind in kinds.items() if kind in showing]
            usual[mistake] = sorted(ids, key=places[mistake].__getitem__, reverse=True)
            agreeing &= exposers[mistake]
    return dict(reversed(usual.items()))


def exposes_all(derivation: Derivation, likely: Mapping[str, Iterable[str]]) -> bool:
    """Whether every mistake in `likely` is exposed. It gives each one's ids of questions to look at, best first."""
    found: set[str] = set()
    seen: set[str] = set()
    for mistake, ids in likely.items():
        for id in ids:
            if mistake in found:
                break
            if id not in seen:
                seen.add(id)
                found |= _exposed_by(derivation.steps[id], derivation.values, common_only=True)
        if mistake not in found:
            return False
    return True


def _exposed_by(step: Step, values: Values, *, common_only: bool = False) -> set[str]:
    rivals = [rival for rival in step.rivals(values) if rival.common or not common_only]
    answers = [(rival, _coarse(rival.working.evaluate())) for rival in rivals]
    taken = [("", _coarse(step.value)), *((rival.mistake, answer) for rival, answer in answers if rival.common)]
    return {
        rival.mistake
        for rival, answer in answers
        if all(mistake == rival.mistake or _differ(answer, other) for mistake, other in taken)
    }


def _coarse(value: Any) -> Any:
    """Numbers and points as tuples of whole units; clusters, labels and sets as they are."""
    if isinstance(value, tuple):
        return tuple(map(in_units, value))
    return (in_units(value),) if isinstance(value, Fraction | Irrational) else value


def _differ(one: Any, other: Any) -> bool:
    """Whether two answers differ. Numbers must be over a hundredth apart, so as to differ at 2 places too."""
    if isinstance(one, tuple):
        return any(abs(x - y) > HUNDREDTH + 2 for x, y in zip(one, other))
    return bool(one != other)
