"""Whose key a sheet fits, where it is not its own. Only a class set, which knows every key, can ask."""

from collections.abc import Iterable, Sequence

from tutor.exercise.steps.derivation import Derivation
from tutor.marking.intake import read_script
from tutor.marking.policy import precision_of
from tutor.marking.report import Report

_FEWEST_SHARED = 3
"""The fewest wrong answers that another key must share. Fewer may be on some key of a large class by chance."""
_SAMPLED = 4
"""About how many answers a key is tried on before it is tried on all."""


def whose_key(report: Report, others: Iterable[tuple[str, Derivation]]) -> str | None:
    """The code of the key that has most of the sheet's wrong answers. `others` is not read for a sound sheet."""
    diagnostic = [mark for mark in report.marks.values() if mark.read_as and not mark.step.shape.is_guessable]
    wrong = [mark.step.id for mark in diagnostic if mark.verdict != "correct"]
    has_slips = sum(mark.verdict == "incorrect" and not mark.is_habit for mark in diagnostic) > 1
    if not has_slips or len(wrong) < max(_FEWEST_SHARED, len(diagnostic) / 2):
        return None
    scripts = (read_script(one.derivation, {id: mark.typed for id, mark in one.marks.items()}) for one in report.each)
    answers = {id: answer for script in scripts for id, answer in script.answers.items()}
    precision = precision_of(report.derivation.problem)

    def shared(key: Derivation, ids: Sequence[str]) -> int:
        return sum(id in key.values and answers[id].judge([key.values[id]], precision) == "correct" for id in ids)

    sample = wrong[:: max(1, len(wrong) // _SAMPLED)]
    best, most = None, max(_FEWEST_SHARED - 1, len(wrong) / 2)
    for code, key in others:
        if 3 * shared(key, sample) > len(sample) and (count := shared(key, wrong)) > most:
            best, most = code, count
        if most == len(wrong):
            break
    return best
