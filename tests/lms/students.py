"""Sheets to export, and what simulated students put in their boxes."""

from pathlib import Path

from support import problem_of, random_derivation, solved

from tutor.exact.decimals import decimal_text, rounded
from tutor.exact.working import EXACT, Coordinates, Expr, Rounded
from tutor.lms.bank_set import bank_set
from tutor.pages.layout import lay_out
from tutor.problem.bundled import bundled_problems
from tutor.steps.names import Names

CASES = [*bundled_problems(), *range(25)]
HOSTILE = [
    "a}b",
    "~c#",
    "<b>d</b>",
    "]]>",
    "{1:NUMERICAL:=1}",
    "e\\",
    "f; g",
    "&amp;{#1}",
    "\\(h$$",
    "=%50%",
    "no points",
]
HOSTILE_TITLE = "/A}~#<script>]]> & {1:NUMERICAL:=1} / b"


def derivation_of(case):
    return solved(case) if isinstance(case, str) else random_derivation(case)


def hostile_problem():
    points = {label: [number * number, number % 3] for number, label in enumerate(HOSTILE)}
    features = ["<i>{x}</i>", "y\x01"]
    return problem_of(title=HOSTILE_TITLE, points=points, features=features, k=2, start={"rule": "farthest-first"})


def sheets_of(problem, variants=None):
    return bank_set(problem, variants, Path("no such folder")).sheets


def in_sheet_order(derivation):
    return [derivation.steps[gap.id] for section in lay_out(derivation) for gap in section.gaps]


def entries(derivation, step, value, places):
    """What goes into each of a step's boxes."""
    label = Names(derivation.problem).label
    match step.shape:
        case "number":
            return [decimal_text(value, places)]
        case "point":
            return [decimal_text(x, places) for x in value]
        case "cluster":
            return [f"Cluster {value + 1}"]
        case "k":
            return [f"K = {value}"]
        case "label":
            return [label(value)]
    return [[label(name) for name in derivation.problem.labels if name in value] or ["no points"]]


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
        if step.marks and step.shape not in ("number", "point"):
            values[id] = step.value
            continue
        working = step.rule(values)
        value = _by_hand(working, terms) if terms and isinstance(working, Expr) else working.evaluate()
        to_places = (lambda x: round(rounded(x, 30), places)) if terms else (lambda x: rounded(x, places))
        if step.kind and step.shape in ("number", "point"):
            value = tuple(map(to_places, value)) if step.shape == "point" else to_places(value)
        values[id] = value
    return values


def right_workers(derivation):
    """Each with the places that they type."""
    shown = derivation.problem.rules.places
    yield from ((derivation.values, places) for places in {shown, 2, 3, 4, 9})
    yield from ((carrying(derivation, places), places) for places in {shown, 2, 3, 4})
    yield from ((carrying(derivation, places, terms), places) for places, terms in [(2, 2), (3, 2), (3, 3), (4, 4)])


def wrong_entries(derivation, step):
    """Each named mistake with each box that it gets wrong by more than rounding could, and what it puts there."""
    for rival in step.rivals(derivation.values):
        value = rival.working.evaluate()
        pairs = zip(value, step.value) if step.shape == "point" else [(value, step.value)]
        for box, ((wrong, right), text) in enumerate(zip(pairs, entries(derivation, step, value, 3))):
            if _is_far(wrong, right) if step.shape in ("number", "point") else wrong != right:
                yield rival, box, text


def _is_far(wrong, right):
    return 20 * abs(rounded(wrong, 3) - rounded(right, 3)) > 1 + abs(rounded(right, 3))
