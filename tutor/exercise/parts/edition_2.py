"""The options and planted errors of edition 2. They were never stored, so its sheets are read by drawing them again.

Any change to what this draws would change the marks of answers already given.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

from tutor.answers import shapes
from tutor.exercise.parts.alike import looks_alike
from tutor.exercise.steps.derivation import Derivation, Planted
from tutor.exercise.steps.step import Step

_OPTIONS = 4
_OFFERED_FIRST = {
    "unsquared-probability",
    "counted-itself",
    "pairs-counted-twice",
    "sum-not-mean",
    "average-of-averages",
    "largest-drop",
    "complete-linkage",
    "exactly-eps-left-out",
    "largest-in-each-class",
    "manhattan",
    "last-iteration-left-out",
    "left-itself-out",
    "no-root",
    "stopped-early",
    "pairs-apart-left-out",
    "not-reassigned",
    "ignored-weights",
    "divided-by-n",
    "unsquared-wcss",
    "ward-without-sizes",
    "squared-cost",
    "single-linkage",
}


def random_for(worked: Derivation, letter: str, steps: Sequence[Step]) -> Random:
    problem, key = worked.problem, [step.value for step in steps if step.shape is shapes.NUMBER]
    return Random(repr((problem.points, problem.start, problem.seed, problem.prefix, letter, key)))


def with_choices(worked: Derivation, step: Step, answers: Sequence[Step], random: Random) -> Step:
    """The step with options, none another box's answer. Named mistakes come first, so a wrong choice is diagnosed."""
    places, values = worked.problem.rules.places, worked.values
    rivals = sorted(step.rivals(values), key=lambda rival: (not rival.common, rival.mistake not in _OFFERED_FIRST))
    barred = [working.evaluate() for working in step.alternatives(values)]
    barred += [
        other.value for other in answers if other.shape == step.shape and step.shape in (shapes.NUMBER, shapes.POINT)
    ]
    offered = [step.value]
    for value in (*(rival.working.evaluate() for rival in rivals), *_near(worked, step, random)):
        if len(offered) < _OPTIONS and not any(looks_alike(value, taken, places) for taken in (*offered, *barred)):
            offered.append(value)
    is_ordinal = step.shape in (shapes.CLUSTER, shapes.K)
    return replace(
        step,
        offered=tuple(sorted(offered, key=(lambda value: value or 0) if is_ordinal else lambda _: random.random())),
    )


def _near(worked: Derivation, step: Step, random: Random) -> Iterator[Any]:
    """Values that no named mistake gives, for a step that has too few of those."""
    problem, value = worked.problem, step.value
    if step.shape in (shapes.NUMBER, shapes.POINT):
        numbers = value if isinstance(value, tuple) else (value,)
        for shift in (*random.sample([-2, -1, 1, 2], 4), 3, 4, 5):
            at = random.randrange(len(numbers))
            moved = numbers[at] + (shift if abs(numbers[at]) >= 1 else Fraction(shift, 8))
            if moved > 0 or numbers[at] < 0:
                yield (*numbers[:at], moved, *numbers[at + 1 :]) if isinstance(value, tuple) else moved
        return
    labels = random.sample(problem.labels, len(problem.labels))
    if step.shape is shapes.MEMBERS:
        yield from (value ^ {label} for label in labels)
    elif step.shape is shapes.PAIR:
        yield from _other_pairs(worked, step, labels, random)
    else:
        most = problem.k or min(len(labels), _OPTIONS)
        known = {"label": labels, "cluster": range(most), "k": problem.ks or range(1, most + 1)}
        others = list(known.get(step.shape.name, step.options))
        yield from random.sample(others, len(others))


def _other_pairs(worked: Derivation, step: Step, labels: Sequence[str], random: Random) -> Iterator[Any]:
    """Two clusters that are there to be merged, or else the right two with one point moved."""
    made = [frozenset().union(*other.value) for other in worked.steps.values() if other.shape is shapes.PAIR]
    pairs = map(frozenset, combinations([*made, *(frozenset([label]) for label in labels)], 2))
    present = [pair for pair in pairs if step.possible(worked.values, pair)]
    yield from random.sample(present, len(present))
    moved = (frozenset(side ^ {label} for side in step.value) for label in labels)
    yield from (pair for pair in moved if all(pair) and frozenset.isdisjoint(*pair))


def plant(worked: Derivation, steps: Sequence[Step], random: Random) -> Planted | None:
    """A planted error, in a line of the same shape as the first that can go wrong, so its box does not betray it."""
    places, values = worked.problem.rules.places, worked.values
    slips = [
        (step, rival)
        for step in steps
        for rival in step.rivals(values)
        if not any(
            looks_alike(rival.working.evaluate(), right.evaluate(), places)
            for right in (step.working, *step.alternatives(values))
        )
    ]
    slips = [slip for slip in slips if slip[0].shape == slips[0][0].shape]
    if not slips:
        return None
    wrong, rival = random.choice([slip for slip in slips if slip[1].common] or slips)
    carried = worked.reworked(lambda step, values: rival.working if step.id == wrong.id else None)
    return Planted(
        wrong, rival.mistake, {step.id: carried[step.id] for step in steps}, tuple(step.id for step in steps)
    )
