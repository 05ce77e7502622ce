"""A few versions of one exam, whose arithmetic must match step by step."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any

from tutor.errors import InputError
from tutor.exercise.steps.derivation import Derivation
from tutor.maths.exact.real import ZERO, RootSum
from tutor.variants.fingerprints import fingerprint_of
from tutor.variants.hazards import UNITS, in_units
from tutor.variants.likeness import denominators, worked_steps
from tutor.variants.points import Problems
from tutor.variants.pool import FoundVariant, Pools
from tutor.variants.search import Derivations, Draft

_WORK = 20_000
_ROUNDS, _DEALS, _PATIENCE, _MOST_FURTHER = 3, 5, 4, 200
_CENTRES_DIFFER, _UNSOUND = 1_000, 2_000
_POINT_WEIGHT = 10
"""What an unmatched point counts for, as a centroid's denominators enter every line that is worked from it."""
_SHARED_WEIGHT = 12
_FEW_ANSWERS = 3
_LONG = 150
"""The denominator past which all are equally awkward."""
_SIZE_STEP = Fraction(6, 5)


def matched(
    pools: Pools, found: FoundVariant, earlier: Sequence[Derivations], taken: Container[str], random: Random
) -> FoundVariant:
    """`found`, changed until its arithmetic is that of the first of `earlier` and its answers are none of theirs."""
    search, model = found.search, pools.model
    versions = [tuple(one.problem.as_set for one in each) for each in (*earlier, model.derivations)]
    barred, others = set(map(fingerprint_of, versions)), [one for each in earlier for one in each]

    def centres(problems: Problems) -> Counter[Hashable]:
        return Counter(
            (question, stage, tuple(sorted(denominators([centre], search.numbers.scale))))
            for question, outline in enumerate(model.outlined(problems))
            for stage, worked in enumerate(outline.centres if outline else ())
            for centre in worked
        )

    def unlikeness(derivations: Derivations) -> int:
        return sum(map(mismatch, derivations, earlier[0])) + _SHARED_WEIGHT * len(shared_results(derivations, others))

    wanted = centres(versions[0])

    def cost(draft: Draft) -> int:
        if search.screened(draft) or (name := fingerprint_of(draft.problems)) in barred or name in taken:
            return _UNSOUND
        if differing := (centres(draft.problems) - wanted).total():
            return _CENTRES_DIFFER + differing
        derivations, faults = search.derived(draft)
        return _CENTRES_DIFFER if faults else min(unlikeness(derivations), _CENTRES_DIFFER - 1)

    candidates, draft = [found], found.draft
    for _ in range(_ROUNDS):
        draft = search.mended(draft, random, cost, _WORK)[0]
        for dealt in (pools.dealt(search, draft, random) for _ in range(_DEALS)):
            name = fingerprint_of(dealt.problems)
            if name not in barred and name not in taken and (derivations := pools.certificate(search, dealt)):
                candidates.append(FoundVariant(derivations, name, search, draft))
        if any(unlikeness(candidate.derivations) < _POINT_WEIGHT for candidate in candidates[1:]):
            break
        draft = search.jumped(draft, random)

    def rank(one: FoundVariant) -> tuple[int, ...]:
        ours = one.derivations
        return len(shared_results(ours, others)), unlikeness(ours), _shared_answers(ours, others)

    # An answer that can be copied matters more than arithmetic that matches, so any fair variant will then do.
    best, further = min(candidates, key=rank), islice(pools.certified(random, taken, patience=_PATIENCE), _MOST_FURTHER)
    with suppress(InputError):
        while shared_results(best.derivations, others) and (other := next(further, None)):
            best = best if other.fingerprint in barred else min(best, other, key=rank)
    return best


def mismatch(one: Derivation, other: Derivation) -> int:
    """A score of unlikeness: the steps with no like of their stage and kind, and how far the numbers differ in size."""
    count, theirs = 0, worked_steps(other)
    for place, steps in worked_steps(one).items():
        if steps[0].shape.is_measured:
            sides = [[step.value for step in each] for each in (steps, theirs.get(place, steps))]
            unmatched = (Counter(map(_form, sides[0])) - Counter(map(_form, sides[1]))).total()
            count += unmatched * (1 if steps[0].is_number else _POINT_WEIGHT)
            small, large = sorted(map(_size, sides)) if steps[0].is_number else (1, 1)
            count += sum(large > small * _SIZE_STEP**power for power in (1, 2, 3))
    return count


def _form(value: Any) -> Hashable:
    """What makes a number awkward to reach: its denominator, and whether it is a root."""
    if isinstance(value, tuple):
        return frozenset(Counter(map(_form, value)).items())
    if isinstance(value, RootSum) and len(value.terms) == 1:
        return "root", _form(value.terms[0][1])
    return min(value.denominator, _LONG) if isinstance(value, Fraction | int) else "roots"


def _size(values: Iterable[Any]) -> int:
    return sum(abs(in_units(value)) + UNITS // 10 for value in values)


def _results(derivation: Derivation) -> dict[Hashable, str]:
    """The id of each worked centroid and total, by its value; or with none of those, of each of a few points' own."""
    measured = [step for step in derivation.questions if step.shape.is_measured]
    steps = [step for step in measured if step.point is None] or measured * (len(measured) <= _FEW_ANSWERS)
    worked = (step for step in steps if step.value and not (step.kind and step.kind.counts_rounds))
    return {(derivation.problem.number, step.kind_name, step.tag, step.value): step.id for step in worked}


def shared_results(ours: Derivations, others: Derivations) -> list[str]:
    """The ids of the results that are another version's too."""
    theirs = set[Hashable]().union(*map(_results, others))
    return [id for one in ours for result, id in _results(one).items() if result in theirs]


def shared_marks(ours: Derivations, others: Derivations) -> Fraction:
    """What the boxes are worth that have one answer on both, apart from those that a person marks."""
    steps = ((step, other) for one, other in zip(ours, others) for step in one.questions if not step.shape.is_written)
    return sum((step.marks for step, other in steps if other.values.get(step.id) == step.value), ZERO)


def _shared_answers(ours: Derivations, others: Derivations) -> int:
    steps = (step for one in ours for step in one.questions)
    return sum(other.values.get(step.id) == step.value for step in steps for other in others)
