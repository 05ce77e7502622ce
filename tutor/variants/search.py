"""Random walks among the problems that are like a model."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from tutor.errors import InputError
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import Variation
from tutor.exercise.tasks import task_named, worked
from tutor.maths.exact.integers import Rows, as_integers
from tutor.variants import likeness
from tutor.variants.distances import MatrixChanges
from tutor.variants.likeness import Freedom, Profile
from tutor.variants.points import PointChanges, Problems

Derivations = Sequence[Derivation]

_SCREENS_A_DERIVATION = 12
_PATIENCE = 300
_UPHILL_ODDS = 25
_JUMP_CHECKS = 90
_OWN_NUMBERS = "the task's own"


class Draft(NamedTuple):
    rows: Rows
    problems: Problems
    """The problems with `rows` written into them, and the model's labels."""


class Model:
    """The solved problems that variants must resemble. `named` is as `profile_of` takes it."""

    def __init__(self, derivations: Derivations, named: frozenset[int] | None) -> None:
        self.problems = problems = tuple(derivation.problem.as_set for derivation in derivations)
        self.derivations, self.named = derivations, named
        self.variations = [task_named(one.problem.task).variation(one) for one in derivations]
        self.profiles, self.outlines = self.profiled(derivations), self.outlined(problems)
        self.has_screen = all(self.outlines)
        self.has_outlier = not problems[0].scale and likeness.has_outlier(as_integers(problems[0].points)[0])
        self.is_slow = any(variation.slowness > 10 for variation in self.variations)
        self.screen_work = max(5, len(problems[0].labels)) * sum(each.slowness for each in self.variations)
        steps = sum(len(derivation.steps) for derivation in derivations)
        self.derivation_work = max(2 * steps, _SCREENS_A_DERIVATION * self.screen_work)

    def profiled(self, derivations: Derivations) -> list[Profile]:
        return [likeness.profile_of(*pair, self.named) for pair in zip(derivations, self.variations)]

    def outlined(self, problems: Problems) -> list[Profile | None]:
        outlines = (variation.outline(problem) for variation, problem in zip(self.variations, problems))
        return [outline and likeness.outline_profile(outline, one) for outline, one in zip(outlines, problems)]


class Search:
    """Walks among drafts like a model. `work` counts the cost in points handled, so it ends alike on any machine."""

    def __init__(self, model: Model, freedom: Freedom, problems: Problems = ()) -> None:
        self.model, self._freedom, self.work = model, freedom, 0
        problems, reach, extra = problems or model.problems, freedom.reach, freedom.extra_steps
        self.numbers = (
            PointChanges(problems, reach, extra, frees_centroids=freedom.fractions != "each stage")
            if problems[0].points
            else MatrixChanges(problems, reach, extra)
        )
        self.start = Draft(self.numbers.rows, problems)
        has_own = any(type(variation).changed is not Variation.changed for variation in model.variations)
        self._ways = [*self.numbers.ways, *[_OWN_NUMBERS] * (has_own or not self.numbers.ways)]
        self._tried: Counter[str] = Counter()
        self._kept: Counter[str] = Counter()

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
        """The faults that show before any step is worked."""
        self.work += self.model.screen_work
        found = self._faults(self.model.outlined(draft.problems), self.model.outlines)
        points = draft.rows[: len(draft.problems[0].points)]
        return found + ["outlier"] * (self.model.has_outlier and not likeness.has_outlier(points))

    def derived(self, draft: Draft) -> tuple[Derivations, list[str]]:
        """The steps of a draft, and its faults."""
        self.work += self.model.derivation_work
        try:
            derivations = [worked(problem) for problem in draft.problems]
        except InputError:
            return (), ["course", "hazards"]
        return derivations, self._faults(self.model.profiled(derivations), self.model.profiles)

    def _faults(self, profiles: Sequence[Profile | None], models: Sequence[Profile | None]) -> list[str]:
        found = ["comparison"] * (len(models) > 1 and likeness.comparisons(profiles) != likeness.comparisons(models))
        for profile, model, problem in zip(profiles, models, self.model.problems):
            if profile and model:
                found += likeness.faults(
                    profile, model, problem, self._freedom, self.numbers.scale, self.numbers.widening
                )
        return found

    def checked(self, draft: Draft) -> list[str]:
        """The faults that the quickest thorough check finds."""
        return self.screened(draft) or ([] if self.model.has_screen else self.derived(draft)[1])

    def wandered(self, start: Draft, random: Random, changes: int, checks: int, *, learns: bool = False) -> Draft:
        """A like draft some changes away, where one is found. A draw never `learns`, or it would sway later ones."""
        now, made, at_once = start, 0, max(1, changes // 4)
        for _ in range(checks):
            draft = self.changed(now, way := self.way(random), random, at_once)
            is_kept = draft != now and not self.checked(draft)
            if learns:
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
        """A like draft found by jumping regardless and then mending, as ties and whole means leave them far apart."""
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
            way = self.way(random) if random.randrange(2) else random.choice(self._ways)
            draft = self.changed(now, way, random, 1 if random.randrange(4) else 2)
            idle, new_cost = idle + 1, cost_of(draft)
            if new_cost <= cost or idle > _PATIENCE or (new_cost == cost + 1 and not random.randrange(_UPHILL_ODDS)):
                now, cost, idle = draft, new_cost, idle if new_cost == cost else 0
            if cost < least:
                best, least = now, cost
        return best, least
