"""The ways in which a number of the sheet may be copied wrongly, and a line of working that shows one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from string import digits
from typing import Any, NamedTuple

from tutor.answers.precision import Precision
from tutor.exercise.steps.provenance import data_in
from tutor.exercise.steps.step import Stated, Step, Working
from tutor.marking.explaining.matching import Response, estimate, values_of
from tutor.marking.explaining.method import Miscopy
from tutor.marking.explaining.unseen_working import unanswered_behind, working_after
from tutor.marking.intake import Script
from tutor.marking.rounding.carried import Lookup, sound_workings
from tutor.marking.rounding.terms import as_fractions
from tutor.maths.exact.datum import Datum, Source
from tutor.maths.exact.decimals import decimal_text, exact_places
from tutor.maths.exact.working import Expr, Greatest, Least, Num

_FEWEST_NUMERALS = 3
_NUMERAL = r"\d{1,12}(?:\.\d{1,12})?"
_RESULT = r"(?:[=≈] *+[(\[]?[-−]?[\d./]++(?:[,; ]++[-−]?[\d./]++)*+[)\]]? *+)++$"
"""The plain numbers or points that end a chain. One may happen to be the number that was miscopied."""


def miscopies_of(datum: Datum, data: Mapping[Source, Datum]) -> Iterator[Miscopy]:
    """The miscopies of a datum: misread, taken from elsewhere on the sheet, or exchanged with the next coordinate."""
    yield from (Miscopy(datum, used) for used in sorted({*_misreadings(datum), *data.values()} - {datum}))
    table, row, column = datum.source
    if table in ("points", "centroids") and (other := data.get((table, row, column + 1), datum)) != datum:
        yield Miscopy(datum, other, is_exchange=True)


class ShownMiscopy(NamedTuple):
    miscopy: Miscopy
    working: Working


def shown_miscopy(
    response: Response, script: Script, own: Mapping[str, Step], precision: Precision
) -> ShownMiscopy | None:
    """The miscopy shown by typed working that has all its data but one. A bare number could fit almost any miscopy."""
    step = response.step
    if not (typed := _numerals_in_working(script, step)):
        return None
    behind = unanswered_behind(step, own, script.answers)
    # A step that only repeats an unasked one, as a merge's height does, is shown by that one's working.
    repeated = (own[id] for id in step.inputs if id not in script.answers and own[id].value == step.value)
    with suppress(ArithmeticError):
        lines = [line for one in (step, *repeated) for line in sound_workings(one)(Lookup(own))]
        for line in (form for one in lines if isinstance(one, Expr) for form in (one, _chosen(one))):
            for miscopy in _typed_miscopies(typed, list(data_in(line))):
                if response.is_given_by(wrong := miscopy.made_in(line), precision):
                    return ShownMiscopy(miscopy, wrong)
    # The student may write out what the key takes from steps that are not asked, such as each distance in a mean.
    data = {datum.source: datum for one in behind for datum in data_in(one.working)}
    for miscopy in _typed_miscopies(typed, list(data.values())):
        with suppress(ArithmeticError):
            if response.fits([as_fractions(estimate(working_after(miscopy, step, behind, own)))], precision):
                return ShownMiscopy(miscopy, Stated(response.typed))
    return None


def is_contradicted(script: Script, step: Step, miscopied: Working) -> bool:
    """Whether the student's working has each term that a miscopy would have changed, and not what it would become."""
    typed, right, wrong = _numerals_in_working(script, step), _terms(step.working), _terms(miscopied)
    changed = right - wrong
    return bool(changed) and all(typed[x] >= right[x] for x in changed) and not wrong - right <= typed - right


def _numerals_in_working(script: Script, step: Step) -> Counter[Fraction]:
    """The numbers that were typed before an answer's result; or none, if they are too few to be working."""
    text = re.sub(_RESULT, "", script.typed.get(step.id, ""))
    typed = Counter(map(Fraction, re.findall(_NUMERAL, text)))
    return typed if typed.total() >= _FEWEST_NUMERALS else Counter()


def _terms(working: Working) -> Counter[Any]:
    nodes = working.nodes() if isinstance(working, Expr) else ()
    return Counter(abs(node.number) for node in nodes if isinstance(node, Num))


def _typed_miscopies(typed: Counter[Fraction], data: Sequence[Datum]) -> Iterator[Miscopy]:
    """The miscopies that put a typed numeral in place of the only datum that was not typed."""
    missing = Counter(abs(Fraction(datum)) for datum in data) - typed
    by_source = {datum.source: datum for datum in data}
    for datum in by_source.values() if len(missing) == 1 and len(by_source) > 1 else ():
        if abs(datum) in missing:
            yield from (miscopy for miscopy in miscopies_of(datum, by_source) if abs(miscopy.used) in typed)


def _chosen(node: Expr) -> Expr:
    """The working with each least or greatest already picked out, as a student may write it."""
    if isinstance(node, Least | Greatest) and (values := values_of(node.parts)):
        return _chosen(node.parts[(min if isinstance(node, Least) else max)(values, key=values.__getitem__)])
    return node.with_parts(map(_chosen, node.parts)) if node.parts else node


def _misreadings(number: Fraction) -> Iterator[Fraction]:
    """A number's misreadings: a sign or point astray, a little more or less, or a digit changed, dropped or swapped."""
    yield from (-number, number * 10, number / 10, *(number + step for step in (-3, -2, -1, 1, 2, 3)))
    if (places := exact_places(number)) is None:
        return
    text, unit = decimal_text(abs(number), places).replace(".", ""), Fraction(-1 if number < 0 else 1, 10**places)
    yield from (number + unit, number - unit)
    for at, digit in enumerate(text):
        before, after = text[:at], text[at + 1 :]
        changed = [before + other + after for other in ("", *digits)]
        yield from (int(misread or 0) * unit for misread in (*changed, before + after[:1] + digit + after[1:]))
