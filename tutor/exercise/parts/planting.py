"""Working with one mistake planted in it, and carried on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

from tutor.answers import shapes
from tutor.exercise.parts.alike import form_of, least_gap, looks_alike, of_like_form
from tutor.exercise.parts.leaks import Answers, ShownValue, shown_by_lines
from tutor.exercise.parts.wrong_sets import mergeable
from tutor.exercise.steps.derivation import Derivation, Planted
from tutor.exercise.steps.routes import right_values
from tutor.exercise.steps.step import Rival, Stated, Step, Working
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.working import Difference, Expr, Greatest, Least, Median, Num, OrderedPairs, Root, Sum
from tutor.problem.model import Problem

_MISCOPIES = (1, 1, 1, 2, 4, 8, 16, 32)
"""How far out each miscopy that is tried is. With few decimal places only a large one shows."""
_MOST_TRIED = 24


def plant(
    worked: Derivation, steps: Sequence[Step], right: Mapping[str, list[Any]], others: Answers, random: Random
) -> Planted | None:
    """A planted error, one that leaks no answer if any is found, or else the first. `right` has each step's values.

    The mistake is in a line of one shape, so that its box is the same wherever it is: the first that has several.
    """
    counts = Counter(step.shape for step in steps)
    for shape in sorted(counts, key=lambda shape: counts[shape] == 1):
        leaky = []
        for planted in _plantings(worked, steps, [step for step in steps if step.shape == shape], right, random):
            shown = shown_by_lines(worked, planted.lines)
            if not (any(map(others.given_away_by, shown)) or is_corrected(worked, planted)):
                return planted
            leaky.append(planted)
            if len(leaky) == _MOST_TRIED:
                break
        if leaky:
            return leaky[0]
    return None


def is_corrected(derivation: Derivation, planted: Planted) -> bool:
    """Whether another line gives the same thing rightly, as the next round may, or all the rest have its value."""
    others = {id: line for id, line in planted.lines.items() if id != planted.step.id}
    rest = [others[id].evaluate() for id in planted.numbered if id in others]
    if len(rest) > 1 and set(rest) == {planted.step.value}:
        return True
    results = (ShownValue(line.evaluate(), derivation.steps[id].quantity) for id, line in others.items())
    return any(map(Answers(derivation.problem, [planted.step]).given_away_by, results))


def _plantings(
    worked: Derivation, steps: Sequence[Step], numbered: list[Step], right: Mapping[str, list[Any]], random: Random
) -> Iterator[Planted]:
    places = worked.problem.rules.places
    # Where the lines share a few values, the wrong one takes each as often as they do, since a rare one would tell.
    usual = random.choice(numbered).value if numbered[0].shape in (shapes.CLUSTER, shapes.OPTION) else None
    for step in sorted(random.sample(numbered, len(numbered)), key=lambda step: step.value == usual):
        mistakes = _mistakes(worked, step, numbered, random)
        for rival in mistakes if usual is None else sorted(mistakes, key=lambda one: one.working.evaluate() != usual):
            value = rival.working.evaluate()
            if any(looks_alike(value, each, places) for each in right[step.id]):
                continue
            if lines := _carried_on(worked, steps, step, rival.working):
                corrections = _corrections(worked, steps, step) if len(set(right[step.id])) > 1 else ()
                yield Planted(step, rival.mistake, lines, tuple(each.id for each in numbered), corrections)


def _corrections(worked: Derivation, steps: Sequence[Step], wrong: Step) -> tuple[Any, ...]:
    """The wrong step's right values on the other tied routes that the rest of the working fits."""
    apart = [step for step in steps if wrong not in worked.behind([step.id])]
    right = right_values(worked, [wrong], apart) or {}
    return tuple(value for value in dict.fromkeys(right.get(wrong.id, ())) if value != wrong.value)


def _carried_on(worked: Derivation, steps: Sequence[Step], wrong: Step, working: Working) -> dict[str, Working]:
    """Each step's line, worked on from the wrong one; empty where later steps cannot be worked exactly from it."""
    is_used = any(wrong.id in step.inputs for step in worked.behind(step.id for step in steps))
    if is_used and not wrong.possible(worked.values, working.evaluate()):
        return {}
    try:
        carried = worked.reworked(lambda step, _: working if step.id == wrong.id else None) if is_used else {}
    except ArithmeticError:
        return {}
    lines = {step.id: carried.get(step.id, step.working) for step in steps} | {wrong.id: working}
    roots = (node for line in lines.values() if isinstance(line, Expr) for node in line.nodes())
    return lines if all(isinstance(n.parts[0].evaluate(), Fraction) for n in roots if isinstance(n, Root)) else {}


def _mistakes(worked: Derivation, step: Step, numbered: Sequence[Step], random: Random) -> Iterator[Rival]:
    """The mistakes to try in a step, best first. Among several lines, only those that leave it like the rest."""
    named = sorted(step.rivals(worked.values), key=lambda rival: (not rival.common, random.random()))
    named = [each for each in named if not _reaches_right_value(each.working, step)]
    if len(numbered) > 1:
        printed = [each.working for each in numbered if isinstance(each.working, Expr)]
        look = _appearance(worked, step, step.working)
        named = [one for one in named if _appearance(worked, step, one.working) == look and one.working not in printed]
    if len(numbered) > 1 and not isinstance(step.working, Expr):
        names = {rival.working.evaluate(): rival for rival in reversed(named)}
        yield from (names.get(slip.working.evaluate(), slip) for slip in _slips(worked, step, random))
    # A named mistake has a pattern of its own, which a student could learn to look for.
    is_named_first = len(numbered) == 1 or random.randrange(2)
    slips = list(_slips(worked, step, random))
    every = [*named, *slips] if is_named_first else [*slips, *named]
    # A number that every other line has, such as their divisor, would be missed at a glance.
    shared = set.intersection(*(_numbers_in(each.working) for each in numbered)) if len(numbered) > 2 else set()
    yield from sorted(
        every, key=lambda one: (not shared <= _numbers_in(one.working), _is_extreme(one.working.evaluate(), numbered))
    )


def _numbers_in(working: Working) -> set[Any]:
    return {node.number for node in working.nodes() if isinstance(node, Num)} if isinstance(working, Expr) else set()


def _reaches_right_value(working: Working, step: Step) -> bool:
    """Whether the right value is reached on the way, as where the mistake is to go on and divide it."""
    with suppress(ArithmeticError):
        inner = list(working.nodes())[1:] if isinstance(working, Expr) else []
        return any(node.evaluate() == step.value for node in inner if isinstance(node, Num | Sum))
    return False


def _is_extreme(value: Any, numbered: Sequence[Step]) -> bool:
    """Whether a value is beyond the right results of all the lines, where those are enough to show it."""
    results = [step.value for step in numbered if step.is_number]
    return len(results) > 2 and not min(results) <= value <= max(results)


def _appearance(worked: Derivation, step: Step, working: Working) -> object:
    """A line's length, nesting and forms of number; or whether a list holds the point that it is about."""
    if isinstance(working, Expr):
        nodes = list(working.nodes())
        forms = ((form_of(node.number), node.number < 0) for node in nodes if isinstance(node, Num))
        return frozenset(forms), Counter((type(node), type(part)) for node in nodes for part in node.parts)
    return step.lists_neighbours and worked.problem.labels[step.point or 0] in working.evaluate()


def _slips(worked: Derivation, step: Step, random: Random) -> Iterator[Rival]:
    """The mistakes that can be made in any line: one number, one point or the choice is wrong."""
    line, problem = step.working, worked.problem
    if isinstance(line, Expr) and (counts := [node for node in line.nodes() if isinstance(node, OrderedPairs)]):
        for count, shift in zip(random.choices(counts, k=4), random.sample([-1, 1], 2) * 2):
            if (size := count.parts[0].evaluate() + shift) > 1:
                yield Rival("miscopied", _replaced(line, count, OrderedPairs.among(size)))
    elif isinstance(line, Expr):
        lists = (node for node in line.nodes() if isinstance(node, Sum | Difference | Least | Greatest | Median))
        terms = [part for node in lists for part in node.parts if isinstance(part, Num)]
        terms = terms or [node for node in line.nodes() if isinstance(node, Num)]
        for term, size in zip(random.choices(terms, k=len(_MISCOPIES)), _MISCOPIES):
            # The least or greatest of a list may not show a near miscopy of this term, but will of another.
            for each in (term, *terms):
                with suppress(ArithmeticError):
                    wrong = _replaced(line, each, Num(_miscopy(each.number, size, problem, random)))
                    if wrong.evaluate() == step.value:
                        continue
                    yield Rival("miscopied", wrong)
                break
    elif step.is_number:
        yield from (Rival("miscounted", Stated(_miscopy(step.value, size, problem, random))) for size in _MISCOPIES)
    elif step.shape is shapes.MEMBERS:
        labels = [label for at, label in enumerate(problem.labels) if at != step.point]
        is_dropped = bool(random.randrange(2))
        random.shuffle(labels)
        changed = (step.value ^ {label} for label in sorted(labels, key=lambda x: (x in step.value) != is_dropped))
        yield from (Rival("stray-point", Stated(members)) for members in changed if members)
    else:
        beside = [other.value for other in worked.steps.values() if other.kind is step.kind]
        is_merge = step.shape.merged(step.value)
        known = mergeable(worked, step) if is_merge else dict.fromkeys([*step.options, *beside])
        others = [value for value in known if value != step.value]
        random.shuffle(others)
        if is_merge:
            others.sort(key=lambda pair: sorted(map(len, pair)) != sorted(map(len, step.value)))
        yield from (Rival("wrong-choice", Stated(value)) for value in others)


def _miscopy(number: Any, size: int, problem: Problem, random: Random) -> Any:
    """A near number of the same form and sign."""
    near, direction = rounded(number, 9), random.choice((-1, 1))
    if form_of(number) == "roots":
        return number * (1 + Fraction(direction, random.randint(2, 3))) ** size

    def towards(direction: int) -> Any:
        places = max(problem.rules.places, 1)
        start = near + direction * size * max(abs(near) / random.randint(4, 8), least_gap(places))
        beyond = of_like_form(number, start, direction, bool(problem.scale))
        return next(x for x in beyond if not looks_alike(x, number, places))

    other = towards(direction)
    return other if (other < 0) == (number < 0) else towards(-direction)


def _replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    if expr is old:
        return new
    return expr.with_parts(_replaced(part, old, new) for part in expr.parts) if expr.parts else expr
