"""Guesses at a habit, made from the slips that an explanation still needs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tutor.answers.precision import Precision
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import is_near
from tutor.marking.explaining.method import ARITHMETIC, MISCOPIED, ROUNDING, Method
from tutor.marking.explaining.miscopies import likely_miscopies
from tutor.marking.explaining.numbering import likely_numbering
from tutor.marking.policy import precision_of

_MOST_OF_A_SORT = 3
_FEWEST_VALUES = 3
_LEAST_SHARE = Fraction(1, 3)
"""The threshold for trying a guess: it must already explain more than this share of the slips that it bears on."""


def proposals(following: Following, slips: Sequence[Finding]) -> Iterator[Method]:
    """The methods to try next, each with one more guess. The first of equals is kept, so renumbering comes first."""
    method = following.method
    numbered = sum(slip.step.cluster is not None or slip.step.is_assignment for slip in slips)
    if numbered > 1 and not method.numbering and (numbering := likely_numbering(following.script)):
        yield replace(method, numbering=numbering)
    named = [replace(method, mistakes=method.mistakes | mistakes) for mistakes in named_habits(following, slips)]
    rounding = None if method.rounding else _likely_rounding(following, slips)
    coarser = [replace(method, rounding=rounding)] if rounding else []
    # A mistake that gives the very numbers is likelier than rounding, unless they are whole, which is often chance.
    is_whole = rounding and not rounding.fewest and following.script.derivation.problem.marking.weigh_slips
    yield from coarser + named if is_whole else named + coarser
    if not method.miscopy:
        yield from (replace(method, miscopy=miscopy) for miscopy in likely_miscopies(following, slips))
    yield from (replace(method, unused=method.unused | {id}) for id in _likely_unused(following, slips))
    reaching = {id for slip in slips for id in slip.after}
    coarse = {slip.step.id for slip in slips if any(rival.mistake == ROUNDING for rival in slip.explanations)}
    if used := (coarse & reaching) - method.used_as_written:
        yield replace(method, used_as_written=method.used_as_written | used)


def named_habits(following: Following, slips: Sequence[Finding]) -> Iterator[frozenset[tuple[str, str]]]:
    script = following.script
    steps = [step for step in script.derivation.steps.values() if step.kind]
    unseen = {step.kind_name for step in steps if step.inputs and step.id not in script.answers}
    known = {mistake for mistake, _ in following.method.mistakes}
    worked = [slip for slip in slips if slip.step.id not in script.same_as_before]
    in_kind = Counter(slip.step.kind_name for slip in worked)
    made = Counter((rival.mistake, slip.step.kind_name) for slip in worked for rival in slip.explanations)
    kinds_of: defaultdict[str, list[str]] = defaultdict(list)
    for (mistake, kind), count in made.most_common():
        if mistake not in (ROUNDING, ARITHMETIC, MISCOPIED) and count > _LEAST_SHARE * in_kind[kind]:
            kinds_of[mistake].append(kind)
    for mistake, kinds in list(kinds_of.items())[:_MOST_OF_A_SORT]:
        # A mistake that is seen once may have been made again in steps that are not asked.
        if sum(made[mistake, kind] for kind in kinds) > 1 or mistake in known or kinds[0] in unseen:
            yield frozenset((mistake, kind) for kind in kinds)
        if len(kinds) > 1:
            yield from (frozenset([(mistake, kind)]) for kind in kinds)
    for mistake in script.derivation.problem.marking.accept:
        if mistake not in known:
            yield frozenset((mistake, kind) for kind in {step.kind_name for step in steps})


def _likely_rounding(following: Following, slips: Sequence[Finding]) -> Precision | None:
    """The least departure from the sheet's rounding that accounts for the most."""
    strict = precision_of(following.script.derivation.problem)
    misses = [(slip.response, slip.sound) for slip in slips if slip.response and slip.step.is_measured]
    # On small numbers, one value put everywhere is a coarse rounding of many.
    is_varied = len({response.typed for response, _ in misses}) >= min(len(misses) / 2, _FEWEST_VALUES)
    coarse = [strict._replace(least=least) for least in reversed(range(strict.fewest)) if is_varied]
    loosened = [*coarse, *(each._replace(may_cut=True) for each in (strict, *coarse) if each.fewest)]
    fitting = {loose: sum(response.fits(sound, loose) for response, sound in misses) for loose in loosened}
    if max(fitting.values(), default=0) > _LEAST_SHARE * len(misses):
        return max(fitting, key=fitting.__getitem__)
    # The answers may be written finely, and yet come of values that were carried coarsely.
    close = sum(any(is_near(value, response.typed) for value in sound) for response, sound in misses)
    return coarse[0] if coarse and strict.fewest > 1 and close > max(1, int(_LEAST_SHARE * len(misses))) else None


def rounding_in(following: Following, slips: Sequence[Finding]) -> Precision | None:
    """A precision with too few places, if several slips keep to it and no other slip has more; otherwise None."""
    strict = precision_of(following.script.derivation.problem)
    places = [slip.response.answer.places or 0 for slip in slips if slip.response and slip.step.is_measured]
    is_kept_to = sum(map(bool, places)) > 1 and max(places) < strict.fewest
    return strict._replace(least=max(places)) if is_kept_to else None


def _likely_unused(following: Following, slips: Sequence[Finding]) -> list[str]:
    """The ids of the slips that many others come after, which may be wrong only for not following from them."""
    ids = {slip.step.id for slip in slips}
    reaching = Counter(id for slip in slips for id in slip.after if id in ids)
    is_worth_trying = len(slips) < _LEAST_SHARE * len(following.findings)
    return [id for id, count in reaching.most_common(2) if is_worth_trying and count > _LEAST_SHARE * len(slips)]
