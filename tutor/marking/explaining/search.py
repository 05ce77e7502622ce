"""Finding the explanation with the fewest faults, a habit at a time."""

from collections.abc import Mapping

from tutor.marking.explaining.faults import count_faults, slips
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.method import Method
from tutor.marking.explaining.numbering import renumbered
from tutor.marking.explaining.proposals import proposals
from tutor.marking.intake import Script
from tutor.steps.step import Step

_MOST_HABITS = 5


def best_explanation(script: Script) -> Following:
    """Of the sheet's own rounds."""
    problem = script.derivation.problem
    best = followed(script, Method(is_followed=bool(problem.follow_through)))
    fewest = len(slips(best))
    for _ in range(_MOST_HABITS):
        left, before = slips(best), best
        if not left or (fewest < 2 and not problem.marking.accept):
            break
        for method in proposals(before, left):
            following = followed(script, method)
            faults = count_faults(following)
            if faults is not None and faults < fewest:
                best, fewest = following, faults
                if not slips(best):
                    break
        if best is before:
            break
    return best


def followed(script: Script, method: Method, steps: Mapping[str, Step] | None = None) -> Following:
    steps = steps or script.derivation.steps
    if method.numbering:
        script, steps = renumbered(script, steps, method.numbering)
    return Following(script, steps, method)
