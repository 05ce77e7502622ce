"""The variants of one set of numbers: a pool of drafts far from the model, from which a draw takes a few more steps."""

from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from itertools import islice, repeat
from random import Random
from typing import NamedTuple

from tutor.errors import InputError
from tutor.exercise.audit import first_fault
from tutor.exercise.parts.setting import with_parts
from tutor.problem.model import Problem
from tutor.variants.demands import model_for, refuse
from tutor.variants.exposure import exposes_all, usual_mistakes
from tutor.variants.fingerprints import fingerprint_of
from tutor.variants.hazards import kept_hazards
from tutor.variants.likeness import Freedom
from tutor.variants.points import PointChanges, Problems
from tutor.variants.relabelling import Relabeller, named_points, with_own_options
from tutor.variants.search import Derivations, Draft, Search

_FREEDOMS = (
    Freedom(Fraction(2, 5), 2),
    Freedom(Fraction(1), 3, 6),
    Freedom(Fraction(1), 4, 28),
    Freedom(Fraction(1), 4, 28, "decimals"),
    Freedom(Fraction(1), 6, 28, "any"),
)
_SIZE, _LEAST_SIZE, _WORK = 20, 4, 20_000
"""A pool's most and fewest drafts, and the work that it may cost. Large problems need few: one walk is enough."""
_REPEATS = 3
"""How many repeated shapes show that a pool has too few shapes for a class."""
_TRIALS = 8
"""How many drafts have every step examined, to learn which mistakes the family can expose."""
_TRIES_A_POOL = 12
_DRAW_WORK, _DRAW_DERIVATIONS = 40_000, 30
"""The work after which a draw gives up, and the number of derivations that it may cost if that is more."""
_DEALS = 8
_LAST_RESORT = 3
"""How many times its budget a draw spends before it says that there is no variant."""
_HELD = 4
"""How many barely dealt variants a draw passes over in the hope of a better."""


class Pool(NamedTuple):
    search: Search
    drafts: list[Draft]
    is_narrow: bool
    trials: list[Derivations]


class FoundVariant(NamedTuple):
    derivations: Derivations
    fingerprint: str
    search: Search
    draft: Draft
    """The draft before it was shifted and dealt."""


class Pools:
    """The pools of drafts for one set of numbers. Each is built when first needed, from the problems' seed alone."""

    def __init__(self, problems: Problems, in_words: Sequence[Problem]) -> None:
        """`in_words` are the paper and any of its questions that have no numbers."""
        self._own, self._problem, self._in_words = fingerprint_of(problems), problems[0], in_words
        named = named_points(problems, in_words)
        self.model = model_for(problems, named)
        self._relabeller = Relabeller(self.model.variations, named or frozenset(), renumbers=named is None)
        self._built: dict[Freedom, Pool] = {}
        search, drafts, _, worked = next(self._in_turn())
        deals = (self._relabeller.dealt(draft.problems, Random(at), wholly=True) for at, draft in enumerate(drafts[:6]))
        self._order_matters = any(search.screened(Draft(draft.rows, deal)) for draft, deal in zip(drafts, deals))
        trials = list(filter(None, map(self._as_set, worked))) or [self._audited(self.model.derivations)]
        worked.clear()
        self.likely = list(map(usual_mistakes, zip(*trials)))
        """For each problem, the mistakes that every variant exposes, with the ids to look at."""

    def _audited(self, derivations: Derivations) -> Derivations:
        """The derivations with the lecturer's parts. Raises InputError if those cannot be set, or fail the audit."""
        with_boxes = [with_parts(one) if one.problem.parts else one for one in derivations]
        if not self._problem.is_earlier_edition and (fault := first_fault(with_boxes, self._in_words)):
            raise fault
        return with_boxes

    def _as_set(self, derivations: Derivations) -> Derivations:
        try:
            return self._audited(derivations)
        except InputError:
            return ()

    def certified(self, random: Random, taken: Container[str], patience: int = 1) -> Iterator[FoundVariant]:
        """New variants that meet every demand. Raises InputError rather than give none."""
        budget = patience * max(_DRAW_WORK, _DRAW_DERIVATIONS * self.model.derivation_work)
        held: list[FoundVariant] = []
        spent, has_found = 0, False
        for found, work in self._tries(random, taken):
            spent += work
            if found:
                has_found = True
                if len(held) >= _HELD or 2 * spent > budget or not self._is_barely_dealt(found.derivations):
                    yield found
                else:
                    held.append(found)
            if spent >= budget * (1 if has_found else _LAST_RESORT):
                break
        yield from held
        if not has_found:
            self._audited(self.model.derivations)
            refuse(self._problem, self.shortage())

    def _tries(self, random: Random, taken: Container[str]) -> Iterator[tuple[FoundVariant | None, int]]:
        """What each try at a new variant found and what it cost, without end."""
        seen, attempt, turns = {self._own}, 0, self._in_turn()
        for search, drafts, *_ in turns:
            found, before = None, search.work
            draft = self._near(search, random.choice(drafts), random, attempt)
            if (name := fingerprint_of(draft.problems)) in taken or name in seen:
                # Repeats show that this pool is running out, so they hasten the next.
                list(islice(turns, _TRIES_A_POOL // 3))
            else:
                attempt += 1
                dealt = self.dealt(search, draft, random, wholly=self.model.has_screen or attempt % 3 > 0)
                name = fingerprint_of(dealt.problems)
                if name not in taken and name not in seen and (derivations := self.certificate(search, dealt)):
                    seen.add(name)
                    found = FoundVariant(derivations, name, search, draft)
            yield found, search.work - before + self.model.screen_work

    def _is_barely_dealt(self, derivations: Derivations) -> bool:
        """Whether most answers that are sets are the model's. Where few shuffles keep the course, such deals abound."""
        if not self._order_matters or self.model.named:
            return False
        pairs = zip(derivations, self.model.derivations)
        kept = [
            step.value == model.values.get(step.id)
            for one, model in pairs
            for step in one.questions
            if step.shape.is_set and step.value
        ]
        return 2 * sum(kept) > len(kept)

    def certificate(self, search: Search, draft: Draft) -> Derivations:
        """The steps of a draft that has passed the screen, or nothing if it has a fault or hides a mistake."""
        derivations, faults = search.derived(draft)
        derivations = () if faults else self._as_set(derivations)
        return derivations if all(map(exposes_all, derivations, self.likely)) else ()

    def dealt(self, search: Search, draft: Draft, random: Random, *, wholly: bool = True) -> Draft:
        """The draft shifted, with its labels dealt afresh, as far as it then passes the screen."""
        may_turn = self.model.named is None and not self.model.has_outlier
        for attempt in range(_DEALS):
            rows = search.numbers.shifted(draft.rows, random, may_turn=may_turn)
            if isinstance(search.numbers, PointChanges) and all(problem.scale for problem in draft.problems):
                rows = search.numbers.rescaled(rows, random)
            shifted = search.with_rows(draft, rows)
            problems = self._relabeller.dealt(shifted.problems, random, wholly=wholly and 2 * attempt < _DEALS)
            dealt = Draft(shifted.rows, problems)
            if not (self._order_matters and search.screened(dealt)):
                return self._redrawn(dealt, random)
        return self._redrawn(draft, random)

    def _redrawn(self, draft: Draft, random: Random) -> Draft:
        problems = draft.problems
        if self.model.named is None:
            problems = tuple(each.redrawn(one, random) for each, one in zip(self.model.variations, problems))
        return Draft(draft.rows, tuple(with_own_options(problem, random) for problem in problems))

    def _near(self, search: Search, start: Draft, random: Random, attempt: int) -> Draft:
        changes = max(2, search.numbers.size // 3) if attempt < 2 else 1
        if not self.model.has_screen:
            tries = (search.changed(start, search.way(random), random, random.randint(1, changes)) for _ in range(6))
            return next((draft for draft in tries if draft != start and not search.screened(draft)), start)
        draft = search.wandered(start, random, changes, 2 if self.model.is_slow else 3)
        return search.wandered(start, random, 1, 8) if draft is start else draft

    def _in_turn(self) -> Iterator[Pool]:
        """The pool for each try at a draw: freer as the tries fail, and without end."""
        for freedom in _FREEDOMS[:-1]:
            if not (pool := self._pool(freedom)).is_narrow:
                yield from repeat(pool, _TRIES_A_POOL)
        yield from repeat(self._pool(_FREEDOMS[-1]))

    def _pool(self, freedom: Freedom) -> Pool:
        if freedom not in self._built:
            self._built[freedom] = self._filled(freedom)
        return self._built[freedom]

    def _filled(self, freedom: Freedom) -> Pool:
        search, random = Search(self.model, freedom), Random(f"{self._problem.seed} {freedom}")
        now, size, is_last = search.start, search.numbers.size, freedom is _FREEDOMS[-1]
        drafts: list[Draft] = []
        trials: list[Derivations] = []
        shapes, repeats, failures, changes = {self._own}, 0, 0, size
        while len(drafts) < _SIZE and (search.work < _WORK or len(drafts) < _LEAST_SIZE):
            if (repeats >= _REPEATS and not is_last) or failures + repeats > 3 * _SIZE:
                return Pool(search, drafts or [now], True, trials)
            draft = search.wandered(now, random, changes, 2 * min(size, 6) if self.model.has_screen else 4, learns=True)
            if self.model.has_screen and fingerprint_of(draft.problems) in shapes:
                draft = search.jumped(draft, random)
            if (name := fingerprint_of(draft.problems)) in shapes:
                # To be stuck even after a jump says more than to be stuck after a few derivations.
                failures += (draft is now) * (8 if self.model.has_screen else 2)
                now, repeats = draft, repeats + (draft is not now)
                continue
            derivations, faults = search.derived(draft) if self.model.has_screen or len(trials) < _TRIALS else ((), [])
            # A screen may be blind to some trait, which then survives short walks alone.
            changes = max(1, changes // 3) if faults else min(size, changes + 1)
            if faults:
                failures += 1
                continue
            shapes.add(name)
            drafts.append(now := draft)
            trials += [derivations] * (len(trials) < _TRIALS)
        return Pool(search, drafts, False, trials)

    def shortage(self) -> str:
        vary = self._problem.vary
        if kept := [place for one in self.model.derivations for place in kept_hazards(one)]:
            return (
                f"every variant must have {'; '.join(kept)}, and too few do. Move a point so that the problem does not."
            )
        ways = ["Widen it" if vary.range else "Set a wide one, such as vary: {range: [0, 100]}"]
        ways += ["raise vary.denominator"] * bool(vary.denominator) + ["change vary.iterations"] * bool(vary.iterations)
        return f"vary.range: there are too few different variants in the range. {', or '.join(ways)}."
