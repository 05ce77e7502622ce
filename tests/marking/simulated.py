"""Simulated students, for any task. They know the steps of a problem and nothing of the marker."""

import random
from dataclasses import replace
from fractions import Fraction

from tutor.errors import InputError
from tutor.exercise.steps.step import Choice
from tutor.exercise.tasks import derive
from tutor.maths.exact.decimals import decimal_text, exact_places, rounded
from tutor.maths.exact.text import exact_text

MEASURED = ("number", "point")


def exactly(x):
    return exact_text(x) if len(exact_text(x)) < 200 else decimal_text(x, 9)


def to_places(places):
    return lambda x: decimal_text(x, places)


def cut_to(places):
    return lambda x: decimal_text(Fraction(int(rounded(x, 30) * 10**places), 10**places), places)


def from_a_calculator(x):
    """Six digits of the display, and never fewer than four places."""
    places = exact_places(x)
    return cut_to(places if places is not None and places <= 4 else max(4, 6 - len(str(int(abs(rounded(x, 9)))))))(x)


def each(function, value):
    return tuple(map(function, value)) if isinstance(value, tuple) else function(value)


def text_of(step, value, write=exactly):
    match step.shape.name:
        case "number":
            return write(value)
        case "point":
            return f"({', '.join(map(write, value))})"
        case "cluster":
            return str(value + 1)
        case "members":
            return f"{{{', '.join(sorted(value))}}}"
        case "pair":
            return " and ".join(f"{{{', '.join(sorted(side))}}}" for side in value)
    return str(value)


def worked(derivation, write=exactly, carries=False, habit=None, instead=None):
    """The sheet of a student who works on from their own values until their own run ends.

    They go on with what they wrote if `carries`. `habit` is a kind and a mistake that they make in it wherever they
    can, and `instead` gives for some ids a function from the right value to the one that they put.
    """
    steps = derivation.longer(8) if derivation.longer and (habit or instead or carries) else derivation.steps
    values, sheet, stops = {}, {}, True
    for id, step in steps.items():
        if stops and step.kind and step.converged_before and values[step.converged_before]:
            values[id] = values.get(step.previous, step.value)
            continue
        try:
            value = step.rule(values).evaluate()
        except ArithmeticError:
            # Faced with a division by zero or a root under a root, they go back and get this one right.
            value = step.value
        right = value
        if habit and step.kind and step.kind.name == habit[0]:
            rivals = [rival for rival in step.rivals(values) if rival.mistake == habit[1]]
            # Someone who only repeats earlier values has a complete sheet only once every round is filled in.
            stops &= not any(rival.skips_work for rival in rivals)
            wrong = (rival.working.evaluate() for rival in rivals)
            value = next((other for other in wrong if other != value), value)
        if instead and id in instead:
            value = instead[id](step, value, values)
        if id in derivation.steps and derivation.steps[id].marks:
            sheet[id] = text_of(step, value, write)
        if carries and step.marks and step.shape.name in MEASURED:
            value = each(lambda x: Fraction(write(x)), value)
        values[id] = value if step.possible(values, value) else right
    return sheet


def habits_of(derivation):
    """The common mistakes that change more than one answer."""
    made = [
        (step.kind.name, name)
        for step in derivation.questions
        for name in {
            r.mistake for r in step.rivals(derivation.values) if r.common and r.working.evaluate() != step.value
        }
    ]
    return sorted({habit for habit in made if made.count(habit) > 1})


def _another(step, value, values, derivation, draw):
    """Any other answer that could be given in a box that takes no number."""
    labels = derivation.problem.labels
    sound = [value, step.value, *(other.evaluate() for other in step.alternatives(values))]
    if step.id in derivation.steps:
        sound += [other.evaluate() for other in derivation.steps[step.id].alternatives(derivation.values)]
    alike = [other.value for other in derivation.steps.values() if other.kind is step.kind]
    others = {
        "cluster": lambda: range(max(derivation.problem.k, 2)),
        "members": lambda: [value ^ {label} for label in labels],
        "label": lambda: labels,
        "k": lambda: derivation.problem.ks,
        "option": lambda: step.options,
    }.get(step.shape.name, lambda: [*(rival.working.evaluate() for rival in step.rivals(values)), *alike])()

    def is_possible(other):
        return step.shape.name not in ("pair", "k", "label") or step.possible(values, other)

    return draw.choice([other for other in others if other not in sound and is_possible(other)] or [value])


def with_slips(derivation, count, draw):
    """The sheet, and the ids of the slips on it. A slip in a number is out by 0.6 to 4."""

    def slip(step, value, values):
        if step.shape.name not in MEASURED:
            put = _another(step, value, values, derivation, draw)
        else:
            numbers = list(value) if step.shape.name == "point" else [value]
            at = draw.randrange(len(numbers))
            numbers[at] = rounded(numbers[at], 1) + Fraction(draw.randint(6, 40), 10)
            put = tuple(numbers) if step.shape.name == "point" else numbers[0]
        made.extend([step.id] * (put != value and put != step.value))
        return put

    made, asked = [], [step.id for step in derivation.questions if step.shape.name != "written"]
    return worked(derivation, instead=dict.fromkeys(draw.sample(asked, min(count, len(asked))), slip)), made


def in_symbols(node):
    """A line of working as a student types it."""
    parts = list(map(in_symbols, node.parts))
    match type(node).__name__:
        case "Num":
            return f"({exactly(node.number)})"
        case "Sum" | "Difference" | "Product" | "OrderedPairs" | "Quotient" as name:
            return "(" + {"Sum": " + ", "Difference": " - ", "Quotient": "/"}.get(name, "*").join(parts) + ")"
        case "Root" | "Absolute" | "Least" | "Greatest" | "Coordinates" as name:
            return {"Root": "sqrt", "Absolute": "abs", "Least": "min", "Greatest": "max"}.get(
                name, ""
            ) + f"({', '.join(parts)})"
        case "Square":
            return f"{parts[0]}^2"
    return parts[-1]


def with_working(derivation, step):
    """Right, but for one result that is a little out, after its right working."""

    def near(x):
        return rounded(x, 1) + Fraction(7, 10) * (-1 if x > 2 else 1)

    sheet = worked(derivation, instead={step.id: lambda step, value, values: each(near, value)})
    working = in_symbols(step.working)
    return sheet | {step.id: f"{working} = {sheet[step.id]}"}


def invented(derivation, draw):
    """Small whole numbers or any points in place of all that would be worked from the data, and the rest from those."""

    def guess(step, value, values):
        if step.shape.name not in MEASURED:
            return _another(step, value, values, derivation, draw)
        return each(lambda x: Fraction(draw.randint(1, 9)), value)

    def is_from_data(step):
        return step.shape.name == "point" or all(
            derivation.steps[id].shape.name != "number" or not derivation.steps[id].marks for id in step.inputs
        )

    def is_worked(step):
        return step.shape.name in MEASURED or (
            step.shape.name in ("members", "pair") and isinstance(step.working, Choice)
        )

    instead = {step.id: guess for step in derivation.questions if is_worked(step) and is_from_data(step)}
    return worked(derivation, instead=instead)


def renumbered(derivation):
    """Right, but with clusters 1 and 2 the other way round; None if the sheet numbers no clusters."""
    sheet, other = worked(derivation), {"1": "2", "2": "1"}
    twin = {id: id[:-1] + other[id[-1]] for id in sheet if id.endswith((".C1", ".C2"))}
    swapped = {id: sheet.get(twin.get(id), text) for id, text in sheet.items()}
    swapped |= {id: other.get(text, text) for id, text in sheet.items() if derivation.steps[id].shape.name == "cluster"}
    return swapped if swapped != sheet else None


def miscopied(derivation, draw):
    """Right, but with one coordinate out by one; None if that changes which points go together."""
    problem = derivation.problem.as_set
    if not problem.points:
        return None
    points = list(map(list, problem.points))
    point = draw.choice(points)
    point[draw.randrange(len(point))] += draw.choice([-1, 1])
    if points.count(point) > 1:
        return None
    try:
        theirs = derive(replace(problem, points=tuple(map(tuple, points))))
    except InputError:
        return None
    if theirs.steps.keys() != derivation.steps.keys():
        return None
    is_same = all(
        step.value == derivation.values[step.id] for step in theirs.questions if step.shape.name not in MEASURED
    )
    centres = [step for step in theirs.questions if step.shape.name == "point" and step.cluster is not None]
    is_same &= all(theirs.operands(step) == derivation.operands(derivation.steps[step.id]) for step in centres)
    return worked(theirs) if is_same else None


def draws(name, number):
    return random.Random(f"{name} {number}")
