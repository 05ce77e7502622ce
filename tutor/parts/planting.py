"""Working with one mistake planted in it, and carried on."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from tutor.exact.decimals import rounded
from tutor.exact.working import Difference, Expr, Greatest, Least, Median, Num, Root, Sum
from tutor.parts.alike import form_of, looks_alike, of_like_form
from tutor.parts.leaks import Answers, Shown, nodes_of, shown_by_lines
from tutor.steps.derivation import Derivation, Planted
from tutor.steps.step import Rival, Stated, Step, Working

_MISCOPIES = 6
_MOST_TRIED = 24


def plant(
    worked: Derivation, steps: Sequence[Step], right: Mapping[str, list[Any]], others: Answers, random: Random
) -> Planted | None:
    """`right` has each step's right values. Where every mistake gives an answer away, the first is planted anyway.

    The mistake is in a line of the first shape that can hold one, so that its box is the same wherever it is.
    """
    for shape in dict.fromkeys(step.shape for step in steps):
        leaky = []
        for planted in _plantings(worked, steps, [step for step in steps if step.shape == shape], right, random):
            if not any(map(others.given_away_by, shown_by_lines(worked, planted.lines))) and not is_corrected(
                worked, planted
            ):
                return planted
            leaky.append(planted)
            if len(leaky) == _MOST_TRIED:
                break
        if leaky:
            return leaky[0]
    return None


def is_corrected(derivation: Derivation, planted: Planted) -> bool:
    """Whether another line gives the same thing rightly, as the next round may."""
    others = {id: line for id, line in planted.lines.items() if id != planted.step.id}
    results = (Shown(line.evaluate(), derivation.steps[id].quantity) for id, line in others.items())
    return any(map(Answers(derivation.problem, [planted.step]).given_away_by, results))


def _plantings(
    worked: Derivation, steps: Sequence[Step], numbered: list[Step], right: Mapping[str, list[Any]], random: Random
) -> Iterator[Planted]:
    places = worked.problem.rules.places
    for step in random.sample(numbered, len(numbered)):
        for rival in _mistakes(worked, step, numbered, random):
            value = rival.working.evaluate()
            if any(looks_alike(value, each, places) for each in right[step.id]):
                continue
            if lines := _carried_on(worked, steps, step, rival.working):
                corrections = tuple(each for each in dict.fromkeys(right[step.id]) if each != step.value)
                yield Planted(step, rival.mistake, lines, tuple(each.id for each in numbered), corrections)


def _carried_on(worked: Derivation, steps: Sequence[Step], wrong: Step, working: Working) -> dict[str, Working]:
    """Nothing where later steps cannot be worked exactly from it."""
    is_used = any(wrong.id in step.inputs for step in worked.behind(step.id for step in steps))
    if is_used and not wrong.possible(worked.values, working.evaluate()):
        return {}
    try:
        carried = worked.reworked(lambda step, _: working if step.id == wrong.id else None) if is_used else {}
    except ArithmeticError:
        return {}
    lines = {step.id: carried.get(step.id, step.working) for step in steps} | {wrong.id: working}
    roots = (node for line in lines.values() if isinstance(line, Expr) for node in nodes_of(line))
    return lines if all(isinstance(n.parts[0].evaluate(), Fraction) for n in roots if isinstance(n, Root)) else {}


def _mistakes(worked: Derivation, step: Step, numbered: Sequence[Step], random: Random) -> Iterator[Rival]:
    """Among several lines, only those that leave this one looking like the rest."""
    named = sorted(step.rivals(worked.values), key=lambda rival: (not rival.common, random.random()))
    if len(numbered) > 1:
        printed = [each.working for each in numbered if isinstance(each.working, Expr)]
        look = _look(worked, step, step.working)
        named = [each for each in named if _look(worked, step, each.working) == look and each.working not in printed]
    # A named mistake has a pattern of its own, which a student could learn to look for.
    is_named_first = len(numbered) == 1 or random.randrange(2)
    yield from named if is_named_first else ()
    yield from _slips(worked, step, random)
    yield from () if is_named_first else named


def _look(worked: Derivation, step: Step, working: Working) -> Hashable:
    """The operations in a line and the forms of its numbers; or whether a list holds the point that it is about."""
    if isinstance(working, Expr):
        nodes = nodes_of(working)
        return frozenset((form_of(n.number), n.number < 0) if isinstance(n, Num) else type(n) for n in nodes)
    is_list = step.shape == "members" and step.point is not None
    return is_list and worked.problem.labels[step.point or 0] in working.evaluate()


def _slips(worked: Derivation, step: Step, random: Random) -> Iterator[Rival]:
    """Those that can be made in any line: one number or one point is wrong."""
    line, problem = step.working, worked.problem
    if isinstance(line, Expr):
        lists = (node for node in nodes_of(line) if isinstance(node, Sum | Difference | Least | Greatest | Median))
        terms = [part for node in lists for part in node.parts if isinstance(part, Num)]
        terms = terms or [node for node in nodes_of(line) if isinstance(node, Num)]
        for term in random.choices(terms, k=_MISCOPIES):
            yield Rival("miscopied", _with(line, term, Num(_miscopy(term.number, problem.rules.places, random))))
    elif step.shape == "number":
        yield Rival("miscounted", Stated(_miscopy(step.value, problem.rules.places, random)))
    elif step.shape == "members":
        labels = [label for at, label in enumerate(problem.labels) if at != step.point]
        lists_ = (step.value ^ {label} for label in random.sample(labels, len(labels)))
        yield from (Rival("stray-point", Stated(members)) for members in lists_ if members)


def _miscopy(number: Any, places: int, random: Random) -> Any:
    """A near number of the same form and sign."""
    near, direction = rounded(number, 9), random.choice((-1, 1))

    def towards(direction: int) -> Any:
        beyond = of_like_form(number, near + direction * abs(near) / random.randint(4, 8), direction)
        return next(x for x in beyond if not looks_alike(x, number, max(places, 1)))

    other = towards(direction)
    return other if (other < 0) == (number < 0) else towards(-direction)


def _with(expr: Expr, old: Expr, new: Expr) -> Expr:
    if expr is old:
        return new
    return expr.with_parts(_with(part, old, new) for part in expr.parts) if expr.parts else expr
