"""The variants of a problem or a paper, each certified on its own derivation."""

from collections.abc import Container, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from tutor.errors import InputError
from tutor.exercise.audit import is_shown_by_another
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import NO_TASK, derive
from tutor.problem.model import Paper, Problem
from tutor.variants.exposure import reach
from tutor.variants.fingerprints import fingerprint
from tutor.variants.pool import Pools
from tutor.variants.relabelling import with_own_options, with_plain_labels
from tutor.variants.versions import matched

_SHORTLIST = 4
_SHORTLIST_WORK = 4_000
"""The cost of deriving a shortlist past which it is halved."""
_TRIES = 30


@dataclass(frozen=True)
class Variant:
    problem: Problem
    fingerprint: str


class Family:
    """The variants of one problem or paper. Raises InputError if it cannot be varied as it demands."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        questions, shared = problem.each, problem.shared if isinstance(problem, Paper) else ()
        in_words = [question for question in (problem, *questions) if question.task == NO_TASK]
        groups = [shared, *((at,) for at, one in enumerate(questions) if at not in shared and one.task != NO_TASK)]
        self._pools: dict[tuple[int, ...], Pools] = {}
        """The pools of each group of questions that vary together, by their positions."""
        for group in filter(None, groups):
            problems = tuple(replace(with_plain_labels(questions[at]), notes=()) for at in group)
            self._pools[group] = Pools(problems, in_words)
        if not self._pools:
            raise InputError("this has no numbers, so it has no variants.", problem.source)

    def __reduce__(self) -> tuple[type, tuple[Problem]]:
        # Steps do not pickle, and the problem alone decides every draw.
        return Family, (self.problem,)

    @property
    def mistakes(self) -> frozenset[str]:
        """The common mistakes that every variant exposes."""
        return frozenset(mistake for pools in self._pools.values() for likely in pools.likely for mistake in likely)

    def draw(
        self, key: str, taken: Container[str] = (), exposing: Set[str] = frozenset(), like: Sequence[Problem] = ()
    ) -> Variant:
        """The variant for `key` whose fingerprint is not `taken`; of a few, the best at `exposing` those mistakes.

        `like` lists the earlier versions of one exam, whose arithmetic this one is to match step by step.
        """
        random = Random(ascii((self.problem.seed, key)))
        for _ in range(_TRIES):
            questions = {at: with_own_options(one, random) for at, one in enumerate(self.problem.each)}
            drawn: list[Derivation] = []
            for group, pools in self._pools.items():
                certified = pools.certified(random, taken)
                count = _SHORTLIST // (1 if _SHORTLIST * pools.model.derivation_work <= _SHORTLIST_WORK else 2)
                if exposing:
                    found = max(islice(certified, count), key=lambda found: reach(found.derivations, exposing))
                else:
                    found = next(certified)
                if earlier := [[derive(version.each[at]) for at in group] for version in like]:
                    found = matched(pools, found, earlier, taken, random)
                questions |= zip(group, (derivation.problem.as_set for derivation in found.derivations))
                drawn += found.derivations
            if not isinstance(self.problem, Paper):
                return Variant(questions[0], found.fingerprint)
            paper = replace(self.problem, questions=tuple(questions.values()), notes=())
            is_leaky = len(self._pools) > 1 and not paper.is_earlier_edition and is_shown_by_another(drawn)
            if (name := fingerprint(paper)) not in taken and not is_leaky:
                return Variant(paper, name)
        raise InputError(pools.shortage(), self.problem.source)
