"""Whether a problem is the same exercise as its model: judged on its steps, or beforehand on its task's outline."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm
from operator import mul
from typing import Any, Literal, NamedTuple

from tutor.answers import shapes
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.scaling import SCALING
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.variation import CLOSE_CALL, Outline, Variation
from tutor.exercise.tasks import task_named
from tutor.maths.exact.decimals import exact_places
from tutor.maths.exact.integers import Rows, as_integers, gap
from tutor.maths.exact.real import Irrational, Point
from tutor.problem.model import Problem
from tutor.variants.exposure import is_given
from tutor.variants.hazards import UNITS, hazards_of, in_units, tied_options

_ITERATION_WEIGHT = 3
"""The faults counted for each iteration out. A further one brings new faults, and must still count as progress."""
_OUTLIER_RATIO = 2
_FEW_POINTS = 7


class Profile(NamedTuple):
    traits: dict[tuple[Hashable, ...], Hashable]
    """What must equal the model's. A key opens with the name of the fault."""
    iterations: int
    centres: Sequence[Sequence[Point]]
    """The points that are worked out, stage by stage."""
    sizes: dict[str, int]
    """The sizes of its numbers, by name, each of which must be near the model's."""
    flaws: list[str]
    """The names of what counts as a fault unless the model has it too."""
    ending: dict[str, Any]
    """The final results, which a lecturer may ask a student to compare with another question's."""
    tied: Mapping[Stage, int] = {}
    """How many options tie in each stage. With more than the model has, more answers would be right."""


class Freedom(NamedTuple):
    """How far variants may depart from their model."""

    reach: Fraction = Fraction(1)
    """The share of the range by which a number may move."""
    spread: int = 2
    """The factor by which answers may be larger or smaller, and the clusters of a few points tighter or looser."""
    extra_steps: int = 0
    """By how much a narrow range widens."""
    fractions: Literal["each stage", "decimals", "any"] = "each stage"
    """Whether each stage has the model's common denominator, or the sheet only has decimals that end if it does."""


def worked_steps(derivation: Derivation) -> dict[Hashable, list[Step]]:
    """The steps that are worked out, whether asked or not, by stage and kind."""
    groups: dict[Hashable, list[Step]] = {}
    for step in derivation.steps.values():
        if step.kind and not is_given(step):
            groups.setdefault((step.stage, step.kind), []).append(step)
    return groups


def profile_of(derivation: Derivation, variation: Variation, named: Collection[int] | None) -> Profile:
    """A problem's profile. With `named`, the lecturer's words name those points, and may number the clusters."""
    hazards = {*hazards_of(derivation), *variation.hazards(derivation)}
    lasting = frozenset(hazard for hazard in hazards if hazard[1] != CLOSE_CALL)
    traits: dict[tuple[Hashable, ...], Hashable] = {
        ("course",): (lasting, tuple((step.id, step.marks) for step in derivation.questions)),
        ("hazards",): frozenset(what for _, what in lasting),
        ("lesson",): variation.demands(derivation),
    }
    has_choice = any(part.choices for part in derivation.problem.parts)
    free = variation.free_stages if named is None else ()
    centres: dict[Hashable, list[Point]] = {}
    numbers: dict[str, list[int]] = {}
    for place, steps in worked_steps(derivation).items():
        first = steps[0]
        if first.stage in free:
            continue
        if first.shape is shapes.POINT:
            centres.setdefault(first.stage, []).extend(step.value for step in steps)
        elif first.is_number and first.kind:
            sizes = [in_units(step.value) for step in steps]
            if first.stage != SCALING:
                numbers.setdefault(first.kind.name, []).extend(map(abs, sizes))
            traits["course", place] = len(steps), min(sizes) < -2, has_choice and _ranks(steps, named or ())
            if named and not derivation.problem.is_earlier_edition:
                traits["course", place, "negative"] = frozenset(named) & {
                    s.point for s, size in zip(steps, sizes) if size < -2
                }
            if not any(step.inputs or size % UNITS for step, size in zip(steps, sizes)):
                traits["arithmetic", place] = "whole, straight from the data"
        else:
            traits["course", place] = _pattern(steps, derivation.problem, named)
    means = {kind: sum(sizes) // len(sizes) + UNITS // 10 for kind, sizes in numbers.items()}
    rounds = {step.stage for step in derivation.steps.values() if step.stage.is_round}
    results = task_named(derivation.problem.task).results(derivation) if derivation.problem.prefix else {}
    ending: dict[str, Any] = {name: x for name, x in results.items() if isinstance(x, Fraction | Irrational)}
    if clusters := results.get("clusters"):
        ending["clusters"] = {frozenset(members) for members in clusters if members}
    flaws, tied = [CLOSE_CALL] * (hazards != lasting), tied_options(derivation)
    return Profile(traits, len(rounds), list(centres.values()), means, flaws, ending, tied)


def _ranks(steps: Sequence[Step], named: Collection[int]) -> Hashable:
    """Where the value of each cluster or named point stands among its like, as a lecturer's choice may ask."""
    spoken = (s for s in steps if s.other is None and (s.point in named if s.cluster is None else s.point is None))
    return tuple(sum(other.value < step.value for other in steps) for step in spoken)


def _pattern(steps: Sequence[Step], problem: Problem, named: Collection[int] | None) -> Hashable:
    """The pattern of answers that are not numbers, once labels and the numbering of clusters are forgotten."""
    shape, labels = steps[0].shape, {problem.labels[index] for index in named or ()}

    def anonymous(value: Any) -> Hashable:
        if isinstance(value, frozenset):
            return frozenset(Counter(map(anonymous, value)).items())
        return value if value in labels or shape in (shapes.CLUSTER, shapes.OPTION, shapes.K) else None

    if named is not None:
        about = [(step.point if step.point in named else None, step.cluster) for step in steps]
        return frozenset(Counter(zip(about, (anonymous(step.value) for step in steps))).items())
    counts = Counter(anonymous(step.value) for step in steps)
    return tuple(sorted(counts.values())) if steps[0].is_assignment else frozenset(counts.items())


def outline_profile(outline: Outline, problem: Problem) -> Profile:
    traits: dict[tuple[Hashable, ...], Hashable] = {(name,): trait for name, trait in outline.traits.items()}
    sizes = {"wcss": in_units(outline.wcss) + UNITS // 10}
    rows, scale = as_integers(problem.points)
    scatter = sum(len(rows) * sum(map(mul, column, column)) - sum(column) ** 2 for column in zip(*rows))
    if scatter and not problem.scale:
        sizes["looseness"] = in_units(outline.wcss, UNITS**2 * len(rows) * scale * scale) // scatter
    ending = {"wcss": outline.wcss, "clusters": list(map(outline.labels.index, outline.labels))}
    return Profile(traits, outline.iterations, outline.centres, sizes, ["faint"] * outline.is_faint, ending)


def faults(
    profile: Profile, model: Profile, problem: Problem, freedom: Freedom, scale: int, widening: int
) -> list[str]:
    """How a profile departs from the model's, each fault once per step of mending it. `scale` makes the data whole.

    `widening` is the percentage of their own size that squares may reach in a widened range.
    """
    found = [str(key[0]) for key, trait in model.traits.items() if profile.traits.get(key) != trait]
    found = [fault for fault in found if fault != "arithmetic" or freedom.fractions != "any"]
    found += [flaw for flaw in profile.flaws if flaw == "faint" or flaw not in model.flaws]
    if not problem.is_earlier_edition:
        found += ["course" for stage, count in profile.tied.items() if count > model.tied.get(stage, 0)]
    wanted, most = problem.vary.iterations or model.iterations, problem.vary.denominator
    found += ["iterations"] * _ITERATION_WEIGHT * abs(profile.iterations - wanted) * bool(model.iterations)
    found += ["denominator" for stage in profile.centres if most for each in denominators(stage, 1) if each > most]
    ours, theirs = (_fractions(each.centres, scale, freedom) for each in (profile, model))
    found += ["arithmetic" for one, other in zip(ours, theirs) if one != other]
    # The more points there are, the more ways they have to differ without changing how plain the clusters are.
    looseness = 100 + 100 * (freedom.spread - 1) * _FEW_POINTS // max(_FEW_POINTS, len(problem.points))
    for name, size in model.sizes.items():
        fault, percent = (name, looseness) if name == "looseness" else ("size", freedom.spread * widening)
        small, large = sorted((size, profile.sizes.get(name, size)))
        found += [fault] * (100 * large > percent * small)
    return found


def denominators(points: Iterable[Point], scale: int) -> list[int]:
    """The denominator of each coordinate, beyond the data's own decimals."""
    return [x.denominator // gcd(x.denominator, scale) for point in points for x in point if isinstance(x, Fraction)]


def _fractions(centres: Sequence[Sequence[Point]], scale: int, freedom: Freedom) -> Sequence[Hashable]:
    common = [lcm(*denominators(stage, scale)) for stage in centres]
    if freedom.fractions == "decimals":
        return [(lcm(*common) == 1, exact_places(Fraction(1, lcm(*common))) is None)]
    return common if freedom.fractions == "each stage" else ()


def has_outlier(rows: Rows) -> bool:
    """Whether one point is over twice as far from its nearest neighbour as any other point is from its own."""
    if len(rows) < 4:
        return False
    lonely = sorted(min(gap(row, other) for other in (*rows[:i], *rows[i + 1 :])) for i, row in enumerate(rows))
    return lonely[-1] > _OUTLIER_RATIO**2 * lonely[-2] > 0


def comparisons(profiles: Sequence[Profile | None]) -> list[Hashable]:
    """For each two questions, the order of their like results and whether their clusters agree."""
    pairs = combinations([profile.ending for profile in profiles if profile], 2)
    return [(a[name] == b[name], name != "clusters" and a[name] < b[name]) for a, b in pairs for name in a if name in b]
