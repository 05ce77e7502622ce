"""A problem's variants, each certified on its own derivation."""

from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from tutor.problem.model import Problem
from tutor.tasks import derive, task_named
from tutor.tasks.variation import CLOSE_CALL, TIE
from tutor.variants.dealing import named_points, with_plain_labels
from tutor.variants.exposure import reach
from tutor.variants.hazards import hazards_of
from tutor.variants.pool import Pools
from tutor.variants.versions import matched

_SHORTLIST = 4
_SHORTLIST_WORK = 4_000
"""Past this cost the shortlist is halved."""


@dataclass(frozen=True)
class Variant:
    problem: Problem
    fingerprint: str


class Family:
    """Raises InputError if the problem cannot be varied as it demands."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        problems = (replace(with_plain_labels(problem), notes=()),)
        self._pools = Pools(problems, named_points(problems, "") or None)

    def __reduce__(self) -> tuple[type, tuple[Problem]]:
        """Steps do not pickle, and the problem alone decides every draw."""
        return Family, (self.problem,)

    @property
    def mistakes(self) -> frozenset[str]:
        """The common mistakes that every variant exposes."""
        return frozenset().union(*self._pools.likely)

    def draw(
        self, key: str, taken: Container[str] = (), exposing: Set[str] = frozenset(), like: Sequence[Problem] = ()
    ) -> Variant:
        """The variant for `key` whose fingerprint is not `taken`; of a few, the best at `exposing` those mistakes.

        `like` lists the earlier versions of one exam, whose arithmetic this one is to match step by step.
        """
        pools, random = self._pools, Random(ascii((self.problem.seed, key)))
        certified = pools.certified(random, taken)
        if exposing:
            count = _SHORTLIST // (1 if _SHORTLIST * pools.model.derivation_work <= _SHORTLIST_WORK else 2)
            found = max(islice(certified, count), key=lambda found: reach(found.derivations, exposing))
        else:
            found = next(certified)
        if like:
            found = matched(pools, found, [[derive(one)] for one in like], taken, random)
        return Variant(found.derivations[0].problem, found.fingerprint)


def shared_hazards(problem: Problem) -> list[str]:
    """Any tie or empty cluster in the problem, in words. Every variant is drawn to have the same."""
    derivation = derive(problem)
    found = [*hazards_of(derivation), *task_named(problem.task).variation(derivation).hazards(derivation)]
    return sorted({TIE if what.startswith(TIE) else what for _, what in found} - {CLOSE_CALL})
