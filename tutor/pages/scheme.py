"""The scheme for marking by hand. Every mark in it is what the marker gives to some script."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, islice
from typing import Any, NamedTuple

from tutor.documents.tree.notation import is_plain
from tutor.exercise.parts.leaks import operands_of
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.routes import right_values
from tutor.exercise.steps.step import Stated, Step
from tutor.marking.marker import mark, worked_with
from tutor.marking.policy import rounded_score
from tutor.marking.rounding.terms import as_tree
from tutor.maths.exact.real import ZERO
from tutor.maths.exact.working import Expr
from tutor.pages.sheet import Section
from tutor.problem.mistakes import is_frequent

_SLIPS_SHOWN = 6
_MOST_WORKED = 6
_MOST_QUOTED = 24


class MarkedSection(NamedTuple):
    """One section of a script with a slip in it."""

    section: Section
    written: list[tuple[Step, Any]]
    """The answers that differ from the key."""
    award: Fraction


class SchemeRow(NamedTuple):
    mistake: str
    script: dict[str, str]
    outcomes: list[MarkedSection]
    """What the mistake does to each section that it reaches."""


class KeyLines(NamedTuple):
    """What a marker looks for in one part."""

    sources: list[Step]
    """What its answers are worked from, where the sheet neither gives nor asks that."""
    worked: list[Step]
    for_working: Fraction
    """What a part of one answer earns with right working and a wrong result."""
    by_stage: list[tuple[Stage, Fraction]]
    by_count: list[tuple[Fraction, list[int]]]
    """Each mark, with the numbers of right answers that earn it."""


def likeliest_slips(derivation: Derivation, sections: Sequence[Section]) -> list[SchemeRow]:
    """The frequent mistakes that the marker names when a simulated student makes each of them throughout."""
    slips = (_scheme_row(derivation, sections, *one) for one in frequent_mistakes(derivation).items())
    return list(islice(filter(None, slips), _SLIPS_SHOWN))


def frequent_mistakes(derivation: Derivation) -> dict[str, set[str]]:
    """Each mistake, with the kinds of step that it is made in."""
    kinds: dict[str, set[str]] = {}
    for step in derivation.behind(step.id for step in derivation.questions):
        for rival in step.rivals(derivation.values):
            if rival.common and is_frequent(rival.mistake):
                kinds.setdefault(rival.mistake, set()).add(step.kind_name)
    return kinds


def _scheme_row(derivation: Derivation, sections: Sequence[Section], mistake: str, kinds: set[str]) -> SchemeRow | None:
    """One mistake's row, or None if it does not show. A choice that it leads to no option of is taken as right."""
    problem, steps, values = derivation.problem, derivation.steps, worked_with(derivation, mistake, kinds)
    values |= {id: steps[id].value for id, x in values.items() if steps[id].offered and x not in steps[id].offered}
    script = {id: steps[id].shape.text(value, problem.labels) for id, value in values.items()}
    report = mark(derivation, script)
    if not any(mistake in given.likeliest for given in report.marks.values()):
        return None
    rounds_alike = {id for id, given in report.marks.items() if given.step.is_measured and given.verdict == "correct"}
    differs = {id for id, value in values.items() if value != steps[id].value} - rounds_alike
    outcomes = []
    for section in (section for section in sections if section.gaps):
        boxes = boxes_of(derivation, section)
        written, score = [(box, values[box.id]) for box in boxes if box.id in differs], report.part_with(boxes[0].id)
        # An entry under a heading that the student chose says little without their whole table, so it goes last.
        written.sort(key=lambda answer: bool(answer[0].heading))
        if written or (score.earned < score.total and not boxes[0].shape.is_written):
            outcomes.append(MarkedSection(section, written, score.earned))
    return SchemeRow(mistake, script, outcomes) if outcomes else None


def key_lines(derivation: Derivation, section: Section) -> KeyLines:
    boxes, policy = boxes_of(derivation, section), derivation.problem.marking
    is_open = bool(section.part and section.part.part.ask and not section.part.part.style)
    read = {step.id for box in boxes if is_open for step in operands_of(derivation, box)}
    # A step with a heading is an entry of a table, which the scheme prints whole.
    unasked = (step for step in derivation.steps.values() if step.id in read and not step.marks and not step.heading)
    sources = [step for step in unasked if step.inputs or not _is_given(step)]
    worked = [box for box in boxes if is_open and isinstance(box.working, Expr) and box.working.parts]
    is_weighed = policy.weigh_slips and len(boxes) == len(worked) == 1
    return KeyLines(
        sources if len(sources) <= _MOST_QUOTED else [],
        worked if len(worked) <= _MOST_WORKED else [],
        rounded_score(section.marks * (1 - policy.arithmetic), section.marks, policy.round_to) if is_weighed else ZERO,
        _by_stage(boxes),
        _by_count(boxes, policy.round_to),
    )


def tied_answers(derivation: Derivation, step: Step) -> list[Any]:
    """The other right answers to a box that stands alone, such as the final medoids."""
    right = right_values(derivation, [step]) if step.stands_alone else None
    return [value for value in dict.fromkeys(right[step.id]) if value != step.value] if right else []


def boxes_of(derivation: Derivation, section: Section) -> Sequence[Step]:
    """A section's boxes in the order of the working, which a table of the sheet may not keep."""
    return derivation.boxes_by_part[derivation.part_of[section.gaps[0].id]]


def _is_given(step: Step) -> bool:
    return not isinstance(step.working, Expr) or step.working == as_tree(Stated(step.value))


def _by_stage(boxes: Sequence[Step]) -> list[tuple[Stage, Fraction]]:
    shares = [(stage, sum((box.marks for box in own), ZERO)) for stage, own in groupby(boxes, lambda box: box.stage)]
    return shares if shares[1:] and all(is_plain(marks) for _, marks in shares) else []


def _by_count(boxes: Sequence[Step], unit: Fraction) -> list[tuple[Fraction, list[int]]]:
    """Each mark with the counts of right answers that earn it; empty if their marks differ or simply add up."""
    each = boxes[0].marks
    if not (unit and each % unit and boxes[1:] and all(box.marks == each for box in boxes)):
        return []
    by_mark = groupby(range(1, len(boxes) + 1), lambda count: rounded_score(count * each, each * len(boxes), unit))
    return [(earned, list(counts)) for earned, counts in by_mark if earned]
