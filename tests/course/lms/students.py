"""Sheets to export, and what simulated students put in their boxes."""

from pathlib import Path

import pytest
from support import problem_of, random_derivation

from tutor.course.lms.bank_set import bank_set
from tutor.exercise.steps.names import Names
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.maths.exact.decimals import decimal_text, rounded
from tutor.maths.exact.working import EXACT, Coordinates, Expr, Rounded
from tutor.pages.layout import lay_out

MIDTERM = str(Path(__file__).parents[2] / "midterm.yaml")
CASES = [*bundled_problems(), *bundled_papers(), pytest.param(MIDTERM, id="midterm"), *range(4)]
HOSTILE = [
    "a}b",
    "~c#",
    "<b>d</b>",
    "]]>",
    "{1:NUMERICAL:=1}",
    "e\\",
    "f; g",
    "f",
    "g",
    "<5k",
    "&amp;{#1}",
    "\\(h$$",
    "=%50%",
    "no points",
]
HOSTILE_TITLE = "/A}~#<script>]]> & {1:NUMERICAL:=1} / b"


def derivation_of(case):
    return derive(load(case)) if isinstance(case, str) else random_derivation(case)


def hostile_problem():
    points = {label: [number * number, number % 3] for number, label in enumerate(HOSTILE)}
    features = ["<i>{x}</i>", "y\x01"]
    return problem_of(title=HOSTILE_TITLE, points=points, features=features, k=2, start={"rule": "farthest-first"})


def sheets_of(problem, variants=None):
    return bank_set(problem, variants, Path("no such folder"), seed=1).sheets


def in_sheet_order(derivation):
    steps = [derivation.steps[gap.id] for section in lay_out(derivation) for gap in section.gaps]
    return [step for step in steps if step.shape.name != "written"]


class TwoClusters(list):
    """Their points to tick, or where there is a list to choose from, `chosen`."""

    def __init__(self, one, other):
        super().__init__([*one, *other])
        self.chosen = f"{one[0]} + {other[0]}"


def entries(derivation, step, value, places):
    """What goes into each of a step's boxes."""
    problem = derivation.holding(step).problem

    def listed(labels):
        return [Names(problem).label(name) for name in problem.labels if name in labels]

    if step.letters:
        return [letter for letter, offered in step.letters.items() if offered == value]
    match step.shape.name:
        case "number":
            return [decimal_text(value, places)]
        case "point":
            return [decimal_text(x, places) for x in value]
        case "cluster":
            return [f"Cluster {value + 1}"]
        case "k":
            return [f"K = {value}"]
        case "label":
            return listed([value])
        case "option":
            return [value]
        case "pair":
            return [TwoClusters(*map(listed, sorted(value, key=lambda side: min(map(problem.labels.index, side)))))]
    return [listed(value) or ["(no points)" if "no points" in problem.labels else "no points"]]


def responses(derivation, values, places):
    return [text for step in in_sheet_order(derivation) for text in entries(derivation, step, values[step.id], places)]


def _by_hand(working, terms):
    """Each result on the way rounded, as Python rounds it."""
    if not working.parts:
        return working.evaluate()
    values = [_by_hand(part, terms) for part in working.parts]
    if not isinstance(working, Coordinates | Rounded):
        values = [round(rounded(x, 30), terms) if part.parts else x for part, x in zip(working.parts, values)]
    return working.combine(values, EXACT)


def carrying(derivation, places, terms=None):
    """The values of a student who chooses rightly, rounds every result and goes on with it, and may round terms."""
    values = {}
    for id, step in derivation.steps.items():
        if step.offered or (step.kind and step.shape.name not in ("number", "point")):
            values[id] = step.value
            continue
        working = step.rule(values)
        value = _by_hand(working, terms) if terms and isinstance(working, Expr) else working.evaluate()
        to_places = (lambda x: round(rounded(x, 30), places)) if terms else (lambda x: rounded(x, places))
        if step.kind and step.shape.name in ("number", "point"):
            value = tuple(map(to_places, value)) if step.shape.name == "point" else to_places(value)
        values[id] = value
    return values


def right_workers(derivation):
    """Each with the places that they type."""
    shown = derivation.problem.rules.places
    yield from ((derivation.values, places) for places in {shown, 2, 9})
    yield from ((carrying(derivation, places, terms), places) for places, terms in [(2, None), (3, None), (3, 2)])


def has_other_right_runs(derivation):
    return any(
        working.evaluate() != step.value
        for step in derivation.steps.values()
        if not step.kind or step.shape.name not in ("number", "point")
        for working in step.alternatives(derivation.values)
    )


def wrong_entries(derivation, step):
    """Each named mistake with each box that it gets wrong by more than rounding could, and what it puts there."""
    for rival in () if step.offered else step.rivals(derivation.values):
        value = rival.working.evaluate()
        pairs = zip(value, step.value) if step.shape.name == "point" else [(value, step.value)]
        for box, ((wrong, right), text) in enumerate(zip(pairs, entries(derivation, step, value, 3))):
            if _is_far(wrong, right) if step.shape.name in ("number", "point") else wrong != right:
                yield rival, box, text


def _is_far(wrong, right):
    return 20 * abs(rounded(wrong, 3) - rounded(right, 3)) > 1 + abs(rounded(right, 3))
