"""Whether a script was worked on its own sheet's data. One that is copied or invented gets no follow-through."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tutor.exercise.steps.provenance import sources_in
from tutor.exercise.steps.step import Step
from tutor.marking.explaining.faults import slips
from tutor.marking.explaining.finding import Finding
from tutor.marking.explaining.following import Following
from tutor.marking.explaining.matching import is_near
from tutor.marking.explaining.method import ROUNDING

_HONEST_SLIPS = 3
"""The number of slips that anyone may make, even on the shortest sheet."""
_CLOSE = Fraction(1, 20)


def is_suspect(following: Following) -> bool:
    """Whether the answers were invented or copied: most that come from the data do not fit it, or a whole table."""
    wrong = slips(following)
    if len(wrong) < 2:
        return False
    same_as_before = following.script.same_as_before
    diagnostic = [
        found
        for id, found in following.findings.items()
        if found.response and id not in same_as_before and not found.step.shape.is_guessable
    ]
    evidence = _evidence(diagnostic)
    weight = Counter(evidence[found.step.id] for found in _from_the_data(following, diagnostic))
    is_enough = weight["against"] + weight["doubtful"] > _HONEST_SLIPS
    if is_enough and weight["against"] > weight["for"] and (len(wrong) > _HONEST_SLIPS or not weight["for"]):
        return True
    tables: defaultdict[object, list[object]] = defaultdict(list)
    for found in diagnostic:
        if found.response:
            is_stray = evidence[found.step.id] == "against"
            for table in (found.step.stage, (found.step.kind, found.step.stage)):
                tables[table].append(found.response.typed if is_stray else None)
    return any(map(_is_made_up, tables.values()))


def _is_made_up(table: Sequence[object]) -> bool:
    """Whether a table's answers look invented. `table` has the value of each unexplained one, and None for the rest."""
    strays = [value for value in table if value is not None]
    is_one_value = len(strays) == len(table) > 1 and len(set(strays)) == 1
    return is_one_value or len(strays) > max(_HONEST_SLIPS, 2 * len(table) / 3)


def _from_the_data(following: Following, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The findings whose values need the sheet's data, and cannot be got from the student's other answers alone."""
    answers = following.script.answers
    led_to, unwritten = set(answers), set[str]()

    def uses_data(step: Step) -> bool:
        return not unwritten.isdisjoint(step.inputs) or any(sources_in(step.working))

    for step in following.own.values():
        if not led_to.isdisjoint(step.inputs):
            led_to.add(step.id)
        if step.kind and step.id not in answers and uses_data(step):
            unwritten.add(step.id)
    return (found for found in findings if led_to.isdisjoint(found.step.inputs) or uses_data(found.step))


def _evidence(findings: Sequence[Finding]) -> dict[str, str]:
    """Whether each answer speaks for the work being the student's own, or against, or is doubtful."""
    typed = {found.step.id: found.response.typed for found in findings if found.response}
    repeats = Counter(typed[found.step.id] for found in findings if found.outcome == "slip")

    def weighed(found: Finding) -> str:
        value = typed[found.step.id]
        # One value that is put everywhere is sure to fit somewhere.
        is_filler = repeats[value] > 2
        if found.has_right_working:
            return "for"
        if found.outcome != "slip":
            return "for" if (found.is_direct or found.habits) and not is_filler else "doubtful"
        is_close = found.step.is_measured and is_near(found.step.value, value, _CLOSE)
        is_known = is_close or any(rival.common and rival.mistake != ROUNDING for rival in found.explanations)
        return "doubtful" if is_known and not is_filler else "against"

    return {found.step.id: weighed(found) for found in findings}
