"""Wrong options for the members of a cluster, or for a pair of clusters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice
from random import Random
from typing import Any

from tutor.exercise.parts.alike import WRONG
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step


def wrong_sets(
    worked: Derivation, step: Step, named: list[Any], is_wrong: Callable[[Any], bool], random: Random
) -> list[Any]:
    """The wrong options. They and the right one are each one exchange of points from a fifth, which is not offered."""
    problem, key = worked.problem, step.value
    # The first point heads a list, and a starting point is likely to stay, so every option agrees on those.
    own = [] if step.point is None else [problem.labels[step.point]]
    is_merge = bool(step.shape.merged(key))
    recognisable = set() if is_merge else {*own, *(problem.labels[at] for at in (0, *problem.start.picks))}
    for found in (
        _merges_at_hand(worked, step, random) if is_merge else iter(()),
        *(_exchanges(key, [x for x in problem.labels if x not in fixed], random) for fixed in (recognisable, own)),
    ):
        if len(wrong := list(islice(filter(is_wrong, _distinct(found)), WRONG))) == WRONG:
            break
    further = chain(wrong, named, _one_point_off(key, random.sample(problem.labels, len(problem.labels))))
    wrong = list(islice(filter(is_wrong, _distinct(further)), WRONG))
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
    made = filter(None, (other.shape.merged(other.value) for other in worked.steps.values()))
    pairs = map(frozenset, combinations([*made, *(frozenset([label]) for label in worked.problem.labels)], 2))
    return [pair for pair in pairs if step.possible(worked.values, pair)]


def _merges_at_hand(worked: Derivation, step: Step, random: Random) -> Iterator[Any]:
    """The pairs of clusters, of the same sizes as the right pair, that could be merged."""
    alike = [pair for pair in mergeable(worked, step) if sorted(map(len, pair)) == sorted(map(len, step.value))]
    return iter(random.sample(alike, len(alike)))


def _one_point_off(key: Any, labels: Sequence[str]) -> Iterator[Any]:
    if not any(isinstance(side, frozenset) for side in key):
        return (key ^ {label} for label in labels)
    moved = (frozenset(side ^ {label} for side in key) for label in labels)
    return (pair for pair in moved if all(pair) and frozenset.isdisjoint(*pair))
