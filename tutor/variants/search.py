"""Random walks among the problems that are like a model."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple

from tutor.errors import InputError
from tutor.steps.derivation import Derivation
from tutor.tasks import task_named, worked
from tutor.tasks.variation import Outline, Variation
from tutor.variants import likeness
from tutor.variants.distances import Distances
from tutor.variants.likeness import Profile, Tolerance
from tutor.variants.points import Points, Problems, Rows

Derivations = Sequence[Derivation]

_FEW_POINTS = 7
_SCREENS_A_DERIVATION = 12
_PATIENCE = 300
_UPHILL_ODDS = 25
_JUMP_CHECKS = 30
_OWN_NUMBERS = "the task's own"


class Draft(NamedTuple):
    rows: Rows
    problems: Problems
    """With `rows` written into them, and the model's labels."""


class Freedom(NamedTuple):
    """How far variants may depart from their model."""

    reach: Fraction = Fraction(1)
    """The share of the range by which a number may move."""
    spread: int = 2
    """The factor by which the clusters may be tighter or looser, where the points are few."""
    extra_steps: int = 0
    """By how much a narrow range widens."""
    frees_centroids: bool = False
    """Whether a given centroid that lies on a point may leave it."""
    fractions: Literal["each stage", "decimals", "any"] = "each stage"


class Model:
    """The solved problems that variants must resemble, and the faults of those that do not."""

    def __init__(self, derivations: Derivations, named: frozenset[int] | None) -> None:
        self.problems = tuple(derivation.problem.as_set for derivation in derivations)
        self.derivations, self.named = derivations, named
        self.variations = [task_named(one.problem.task).variation(one) for one in derivations]
        self._profiles, self._compared = self._profiled(derivations)
        self._outlines, self._outlines_compared = self._outlined(self.problems)
        self.has_screen = all(self._outlines)
        self.iterations = [(quick or full).iterations for quick, full in zip(self._outlines, self._profiles)]
        numbers = self.numbers(Freedom())
        self.scale, self._count = numbers.scale, len(self.problems[0].points)
        self.has_outlier = not self.problems[0].scale and likeness.has_outlier(numbers.rows[: self._count])
        self.screen_work = numbers.size * sum(variation.slowness for variation in self.variations)
        steps = sum(len(derivation.steps) for derivation in derivations)
        self.derivation_work = max(2 * steps, _SCREENS_A_DERIVATION * self.screen_work)

    def numbers(self, freedom: Freedom, problems: Problems = ()) -> Points | Distances:
        kind = Points if self.problems[0].points else Distances
        return kind(problems or self.problems, freedom.reach, freedom.extra_steps, freedom.frees_centroids)

    def outlines(self, problems: Problems) -> list[Outline | None]:
        return [variation.outline(problem) for variation, problem in zip(self.variations, problems)]

    def screened(self, draft: Draft, tolerance: Tolerance) -> list[str]:
        """The faults that show before any step is worked."""
        found = self._faults(*self._outlined(draft.problems), tolerance, is_outline=True)
        return found + ["outlier"] * (self.has_outlier and not likeness.has_outlier(draft.rows[: self._count]))

    def faults(self, derivations: Derivations, tolerance: Tolerance) -> list[str]:
        return self._faults(*self._profiled(derivations), tolerance, is_outline=False)

    def _faults(
        self, profiles: Sequence[Profile | None], compared: object, tolerance: Tolerance, *, is_outline: bool
    ) -> list[str]:
        models = self._outlines if is_outline else self._profiles
        found = ["comparison"] * (compared != (self._outlines_compared if is_outline else self._compared))
        for profile, model, problem in zip(profiles, models, self.problems):
            if profile and model:
                found += likeness.faults(profile, model, problem.vary, self.scale, tolerance)
        return found

    def _profiled(self, derivations: Derivations) -> tuple[list[Profile], object]:
        profiles = [likeness.profile_of(*pair, self.named) for pair in zip(derivations, self.variations)]
        return profiles, len(profiles) > 1 and likeness.comparisons(list(map(likeness.ending_of, derivations)))

    def _outlined(self, problems: Problems) -> tuple[list[Profile | None], object]:
        outlines = self.outlines(problems)
        profiles = [outline and likeness.outline_profile(outline, one) for outline, one in zip(outlines, problems)]
        endings = [likeness.outline_ending(outline) for outline in outlines if outline and len(outlines) > 1]
        return profiles, likeness.comparisons(endings)


class Search:
    """Its `work` counts the cost so far, roughly in points handled, so that it ends alike on every machine."""

    def __init__(self, model: Model, freedom: Freedom, problems: Problems = ()) -> None:
        self.model, self.work = model, 0
        self.numbers = model.numbers(freedom, problems)
        self.start = Draft(self.numbers.rows, problems or model.problems)
        # The more points there are, the more ways they have to differ without changing how plain the clusters are.
        factor = 1 + (freedom.spread - 1) * Fraction(_FEW_POINTS, max(_FEW_POINTS, self.numbers.size))
        self.tolerance = Tolerance(factor, freedom.spread * self.numbers.widening**2, freedom.fractions)
        has_own = any(type(variation).changed is not Variation.changed for variation in model.variations)
        self._ways = [*self.numbers.ways, *[_OWN_NUMBERS] * (has_own or not self.numbers.ways)]
        self._tried: Counter[str] = Counter()
        self._kept: Counter[str] = Counter()
        self.is_learning = True
        """Must be false before any draw, which would otherwise depend on the draws before it."""

    def with_rows(self, draft: Draft, rows: Rows) -> Draft:
        return draft if rows is draft.rows else Draft(rows, self.numbers.written(draft.problems, rows))

    def way(self, random: Random) -> str:
        """A way to change a draft, the likelier the more often it has left one like the model."""
        odds = [(self._kept[way] + 1) / (self._tried[way] + 2) for way in self._ways]
        return random.choices(self._ways, [each * each for each in odds])[0]

    def changed(self, draft: Draft, way: str, random: Random, changes: int = 1) -> Draft:
        rows, problems = draft
        for _ in range(changes):
            if way == _OWN_NUMBERS:
                problems = tuple(each.changed(one, random) for each, one in zip(self.model.variations, problems))
            else:
                rows = self.numbers.changed(rows, way, random)
        return self.with_rows(Draft(draft.rows, problems), rows)

    def screened(self, draft: Draft) -> list[str]:
        self.work += self.model.screen_work
        return self.model.screened(draft, self.tolerance)

    def derived(self, draft: Draft) -> tuple[Derivations, list[str]]:
        """The steps of a draft, and its faults."""
        self.work += self.model.derivation_work
        try:
            derivations = [worked(problem) for problem in draft.problems]
        except InputError:
            return (), ["course", "hazards"]
        return derivations, self.model.faults(derivations, self.tolerance)

    def checked(self, draft: Draft) -> list[str]:
        """The faults that the quickest thorough check finds."""
        return self.screened(draft) or ([] if self.model.has_screen else self.derived(draft)[1])

    def wandered(self, start: Draft, random: Random, changes: int, checks: int) -> Draft:
        """A like draft some changes away, where one is found. More are made at a time while they succeed."""
        now, made, at_once = start, 0, max(1, changes // 4)
        for _ in range(checks):
            draft = self.changed(now, way := self.way(random), random, at_once)
            is_kept = draft != now and not self.checked(draft)
            if self.is_learning:
                self._tried[way] += 1
                self._kept[way] += is_kept
            if is_kept:
                now, made, at_once = draft, made + at_once, at_once + (at_once < changes // 3)
            else:
                at_once = max(1, at_once // 2)
            if made >= changes:
                break
        return now

    def jumped(self, start: Draft, random: Random) -> Draft:
        """Ties and whole means leave like drafts far apart: jump regardless, then mend."""
        draft = self.with_rows(start, self.numbers.stretched(start.rows, random))
        draft = self.changed(draft, random.choice(self._ways), random, 2)
        work = _JUMP_CHECKS * min(self.model.screen_work, 24)
        draft, cost = self.mended(draft, random, lambda draft: len(self.checked(draft)), work)
        return start if cost else draft

    def mended(self, start: Draft, random: Random, cost_of: Callable[[Draft], int], work: int) -> tuple[Draft, int]:
        """Walk towards a cost of 0, now and then accepting a higher one so as not to be trapped."""
        best, now, limit, idle = start, start, self.work + work, 0
        least = cost = cost_of(start)
        while least and self.work < limit:
            draft = self.changed(
                now,
                self.way(random) if random.randrange(2) else random.choice(self._ways),
                random,
                1 if random.randrange(4) else 2,
            )
            idle, new_cost = idle + 1, cost_of(draft)
            if new_cost <= cost or idle > _PATIENCE or (new_cost == cost + 1 and not random.randrange(_UPHILL_ODDS)):
                now, cost, idle = draft, new_cost, idle if new_cost == cost else 0
            if cost < least:
                best, least = now, cost
        return best, least
