"""A problem's variants: drawn from a stock of drafts like it, and certified on their own derivations."""

from collections.abc import Container, Iterator, Set
from dataclasses import dataclass
from itertools import islice

from tutor.problem.model import Problem
from tutor.steps.derivation import Derivation
from tutor.tasks import derive
from tutor.variants.anchor import refuse
from tutor.variants.dice import Dice
from tutor.variants.draft import Frame
from tutor.variants.exposure import exposes_all, reach, usual_mistakes
from tutor.variants.fingerprints import fingerprint
from tutor.variants.likeness import Likeness, Surveyed, surveyed
from tutor.variants.optima import has_clear_elbow, optima_of
from tutor.variants.pattern import check_variable, pattern_of, questions_of
from tutor.variants.stock import Stocks
from tutor.variants.walk import curve_work

_TRIALS = 8
"""Variants worked in full to learn which mistakes the family can expose."""
_SHORTLIST = 4
_SAMPLE_WORK = 60_000
"""Past this cost, counted in distances, the trials and the shortlist are cut to half their number."""
_DRAW_WORK = 300_000
_DRAW_DERIVATIONS = 20
"""A draw gives up once it has cost `_DRAW_WORK`, or as much as this many derivations if that is more."""
_QUESTION_WORK = 15


@dataclass(frozen=True)
class Variant:
    problem: Problem
    fingerprint: str


class Family:
    """Raises InputError if the problem cannot be varied as it demands."""

    def __init__(self, problem: Problem) -> None:
        check_variable(problem)
        self.problem = problem
        self._frame = Frame(problem)
        self._pattern = pattern_of(self._frame)
        self._stocks = Stocks(self._pattern)
        self._own = fingerprint(problem)
        proofs = curve_work(len(problem.points), len(problem.ks)) if problem.task == "elbow" else 0
        self._derivation_work = _QUESTION_WORK * len(self._pattern.questions) + proofs
        sound = self._sound(Dice(problem.seed, "trials"), ())
        trials = [derivation for _, derivation in islice(sound, self._affordable(_TRIALS))]
        if not trials:
            refuse(problem, self._shortage())
        self._likely = usual_mistakes(trials)

    @property
    def mistakes(self) -> frozenset[str]:
        """The common mistakes that every variant exposes."""
        return frozenset(self._likely)

    def draw(self, key: str, taken: Container[str] = (), exposing: Set[str] = frozenset()) -> Variant:
        """The variant for `key` whose fingerprint is not `taken`; of a few, the best at `exposing` those mistakes."""
        sound = self._sound(Dice(self.problem.seed, "draw", key), taken)
        certified = (found for found in sound if exposes_all(found[1], self._likely))
        shortlist = list(islice(certified, self._affordable(_SHORTLIST) if exposing else 1))
        if not shortlist:
            refuse(self.problem, self._shortage())
        if exposing:
            shortlist.sort(key=lambda found: reach(found[1], exposing), reverse=True)
        return shortlist[0][0]

    def _affordable(self, count: int) -> int:
        return count if count * self._derivation_work <= _SAMPLE_WORK else count // 2

    def _sound(self, dice: Dice, taken: Container[str]) -> Iterator[tuple[Variant, Derivation]]:
        """New variants that meet every demand but the exposing of mistakes."""
        left, seen = max(_DRAW_WORK, _DRAW_DERIVATIONS * self._derivation_work), {self._own}
        for stock in self._stocks.in_turn():
            if left < 0:
                return
            candidate, work = stock.draw(dice)
            problem = self._frame.problem_of(candidate.draft)
            variant = Variant(problem, fingerprint(problem))
            left -= work
            if variant.fingerprint not in taken and variant.fingerprint not in seen:
                derivation = derive(problem)
                left -= self._derivation_work
                if self._is_sound(candidate, derivation, stock.likeness):
                    seen.add(variant.fingerprint)
                    yield variant, derivation

    def _is_sound(self, candidate: Surveyed, derivation: Derivation, likeness: Likeness) -> bool:
        if questions_of(derivation) != self._pattern.questions:
            return False
        if self.problem.task != "elbow":
            return derivation.findings.labels in ((), candidate.traits.labels)
        return (
            all(row.proven for row in derivation.findings.curve)
            and derivation.values["elbow"] == self._pattern.elbow
            and has_clear_elbow(derivation)
            and not likeness.faults(surveyed(self._frame, candidate.draft._replace(optima=optima_of(derivation))))
        )

    def _shortage(self) -> str:
        vary = self.problem.vary
        ways = ["Widen it" if vary.range else "Set a wide one, such as vary: {range: [0, 100]}"]
        ways += ["raise vary.denominator"] * bool(vary.denominator) + ["change vary.iterations"] * bool(vary.iterations)
        return f"vary.range: there are too few different variants in the range. {', or '.join(ways)}."
