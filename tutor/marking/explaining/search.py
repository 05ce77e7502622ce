"""Finding the explanation with the fewest faults, a habit at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, repeat

from tutor.marking.explaining.faults import count_faults, slips
from tutor.marking.explaining.following import Following, followed
from tutor.marking.explaining.longer_runs import to_its_end
from tutor.marking.explaining.method import Method
from tutor.marking.explaining.numbering import likely_numbering
from tutor.marking.explaining.proposals import named_habits, proposals, rounding_in
from tutor.marking.explaining.ties import through_the_ties
from tutor.marking.explaining.unseen_habits import rare_unseen_habits, unseen_habits
from tutor.marking.explaining.unseen_numbers import unseen_miscopies, unseen_slips
from tutor.marking.intake import Script

_MOST_HABITS = 5
_FEW_SLIPS = 8


def best_explanation(script: Script) -> Following:
    problem = script.derivation.problem
    best = _follow(script, Method(is_followed=bool(problem.follow_through)))
    if route := through_the_ties(best):
        best = min(best, _follow(script, route), key=lambda following: len(slips(following)))
    plain, best = best, _with_habits(script, best)
    # A mistake whose results are also rounded coarsely fits nothing until both are supposed.
    if problem.marking.weigh_slips and not best.method.rounding and (rounding := rounding_in(best, slips(best))):
        coarse = _with_habits(script, _follow(script, replace(plain.method, rounding=rounding)))
        faults = count_faults(coarse)
        if faults is not None and faults <= (count_faults(best) or 0) and len(slips(coarse)) < len(slips(best)) - 1:
            return coarse
    return best


def _with_habits(script: Script, plain: Following) -> Following:
    problem, best = script.derivation.problem, plain
    fewest = len(slips(plain)) + bool(plain.method.rounding)
    if fewest == 1 and (numbering := likely_numbering(script)):
        # One cluster's members settle the other's, so exchanging the two looks like a single slip.
        renumbered = _follow(script, replace(best.method, numbering=numbering))
        best = best if slips(renumbered) else renumbered
    for _ in range(_MOST_HABITS):
        left, before = slips(best), best
        if not left or (fewest < 2 and not problem.marking.accept):
            break
        for method in proposals(before, left):
            following = _follow(script, method)
            faults = count_faults(following)
            if faults is not None and faults < fewest:
                best, fewest = following, faults
                if not slips(best):
                    break
        if best is before:
            break
    is_weighed = problem.marking.weigh_slips and best.method.is_followed
    may_be_bettered = slips(best) or fewest > 1 or best.method.rounding
    return _with_unseen_habit(script, plain, best, fewest) if is_weighed and may_be_bettered else best


def _with_unseen_habit(script: Script, plain: Following, best: Following, fewest: int) -> Following:
    """`best`, or a following where a fault in unasked steps replaces a slip, or the habits added since `plain`."""
    guesses = chain(
        zip(repeat(best), _unseen_guesses(best)),
        zip(repeat(plain), unseen_habits(plain, slips(plain)) if best is not plain else ()),
        zip(repeat(plain), _unseen_slips(plain) if best.method.miscopy and fewest > 1 else ()),
    )
    found, fewest = _best_of(script, guesses, best, fewest)
    # Rare mistakes are many, and each fits one answer by chance, so several must be unexplained.
    unexplained = [slip for slip in slips(best) if not slip.explanations]
    rare = rare_unseen_habits(best, unexplained) if unexplained[1:] and fewest > 1 else ()
    return _best_of(script, zip(repeat(best), rare), found, fewest - 1)[0]


def _best_of(
    script: Script, guesses: Iterable[tuple[Following, Method]], best: Following, fewest: int
) -> tuple[Following, int]:
    """The best following and its faults, after trying each guess at a fault in unasked steps, with what it adds to."""
    for base, method in (guess for guess in guesses if _may_explain(script, guess[1], guess[0])):
        for following in _alone_and_with_a_habit(script, method, base.method):
            if (faults := count_faults(following)) is None or faults > fewest:
                continue
            is_likelier = faults < fewest or (best.method.rounding and not method.rounding)
            explained = len(slips(base if is_likelier else best)) - len(slips(following))
            if explained > len(following.against_unshown()):
                best, fewest = following, faults
                if not slips(best) and not (method.miscopy and fewest > 1):
                    return best, fewest
    return best, fewest


def _alone_and_with_a_habit(script: Script, method: Method, base: Method) -> Iterator[Following]:
    """The following under a method. If that adds a habit to `base`, also each with a further habit that then shows."""
    yield (following := _follow(script, method))
    left = slips(following)
    # Some two mistakes give almost any few choices, so wrong numbers must show the second.
    if method.mistakes != base.mistakes and sum(slip.step.is_measured for slip in left) > 1:
        for mistakes in named_habits(following, left):
            yield _follow(script, replace(method, mistakes=method.mistakes | mistakes))


def _may_explain(script: Script, method: Method, base: Following) -> bool:
    """Whether a guess comes close to some slip: a quick test, as carrying rounded values through working is slow."""
    rough = _follow(script, replace(method, is_rough=True))
    return any(rough.findings[slip.step.id].outcome != "slip" for slip in slips(base))


def _unseen_guesses(following: Following) -> Iterator[Method]:
    yield from unseen_habits(following, slips(following))
    if not following.method.miscopy:
        shown = following.shown_miscopies[:1] if slips(following)[1:] else []
        miscopies = [*shown, *unseen_miscopies(following, slips(following))]
        yield from (replace(following.method, miscopy=one) for one in miscopies)
    yield from _unseen_slips(following)


def _unseen_slips(following: Following) -> Iterator[Method]:
    if len(left := slips(following)) > 1:
        yield from (replace(following.method, unseen_slip=one) for one in unseen_slips(following, left))


def _follow(script: Script, method: Method) -> Following:
    """The following under a method. A longer run mends only the last few answers, so is not tried if many are wrong."""
    following = followed(script, method)
    return to_its_end(script, following) if len(slips(following)) <= _FEW_SLIPS else following
