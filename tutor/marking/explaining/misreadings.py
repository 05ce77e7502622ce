"""The ways in which a number of the sheet may be copied wrongly, and a line of working that shows one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from string import digits

from tutor.exact.datum import Datum, Source
from tutor.exact.decimals import decimal_text, exact_places
from tutor.exact.working import Expr, Greatest, Least
from tutor.marking.explaining.matching import Response, values_of
from tutor.marking.explaining.method import Miscopy
from tutor.marking.reader import Precision
from tutor.steps.provenance import data_in
from tutor.steps.step import Working

_NUMERAL = r"\d{1,12}(?:\.\d{1,12})?"


def miscopies_of(datum: Datum, data: Mapping[Source, Datum]) -> Iterator[Miscopy]:
    """It may be misread, taken from another place of the sheet, or change places with the next coordinate."""
    yield from (Miscopy(datum, used) for used in sorted({*_misreadings(datum), *data.values()} - {datum}))
    table, row, column = datum.source
    if table in ("points", "centroids") and (other := data.get((table, row, column + 1), datum)) != datum:
        yield Miscopy(datum, other, is_exchange=True)


def shown_miscopy(
    response: Response, text: str, workings: Iterable[Working], precision: Precision
) -> tuple[Miscopy, Working] | None:
    """Some miscopy gives almost any bare number, so the text must hold all the data of the working but for that one."""
    typed = Counter(map(Fraction, re.findall(_NUMERAL, text)))
    forms = (form for one in workings for form in ((one, _chosen(one)) if isinstance(one, Expr) else ()))
    for working in forms if typed.total() > 2 else ():
        data = list(data_in(working))
        missing = Counter(abs(Fraction(datum)) for datum in data) - typed
        by_source = {datum.source: datum for datum in data}
        for datum in by_source.values() if len(missing) == 1 and len(by_source) > 1 else ():
            for miscopy in miscopies_of(datum, by_source) if abs(datum) in missing else ():
                if abs(miscopy.used) in typed:
                    wrong = miscopy.made_in(working)
                    if response.fits(list(values_of([wrong]).values()), precision):
                        return miscopy, wrong
    return None


def _chosen(node: Expr) -> Expr:
    """With each least or greatest already picked out, as a student may write it."""
    if isinstance(node, Least | Greatest) and (values := values_of(node.parts)):
        return _chosen(node.parts[(min if isinstance(node, Least) else max)(values, key=values.__getitem__)])
    return node.with_parts(map(_chosen, node.parts)) if node.parts else node


def _misreadings(number: Fraction) -> Iterator[Fraction]:
    """A sign or a decimal point astray, a little more or less, or a digit changed, dropped or swapped."""
    yield from (-number, number * 10, number / 10, *(number + step for step in (-3, -2, -1, 1, 2, 3)))
    if (places := exact_places(number)) is None:
        return
    text, unit = decimal_text(abs(number), places).replace(".", ""), Fraction(-1 if number < 0 else 1, 10**places)
    yield from (number + unit, number - unit)
    for at, digit in enumerate(text):
        before, after = text[:at], text[at + 1 :]
        changed = [before + other + after for other in ("", *digits)]
        yield from (int(misread or 0) * unit for misread in (*changed, before + after[:1] + digit + after[1:]))
