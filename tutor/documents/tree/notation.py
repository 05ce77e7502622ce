"""How numbers and lines of working are written: which forms of a value are shown, and where brackets go."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import gcd, lcm

from tutor.documents.language import cached_by_language, decimal_mark, gettext
from tutor.documents.tree.maths import Braced, Chain, Fenced, Form, Radical, Stacked, Words, linear, merged
from tutor.maths.exact import working as tree
from tutor.maths.exact.decimals import decimal_text, exact_places, rounded
from tutor.maths.exact.real import ONE, Real, RootRatio, RootSum
from tutor.maths.exact.text import lone_radicand, simplified_terms
from tutor.maths.exact.working import Expr, Num

_LONGEST_DECIMAL = 12
_SHORTEST_RATIO = 15
LONGEST_EXACT = 150


def written(value: Real, places: int) -> str:
    """A value as a decimal with exactly this many places, in the language's notation."""
    return decimal_text(value, places).replace("-", "−").replace(".", decimal_mark())


def marks_text(marks: Fraction) -> str:
    return Notation(places=4, decimals=True).decimal(marks)


def is_plain(marks: Fraction) -> bool:
    """Whether marks come to a whole number of quarters, and so read well."""
    return (4 * marks).denominator == 1


def joined(forms: Iterable[Form], between: str = "") -> Form:
    """The forms as one, with `between` after each but the last."""
    return merged(piece for at, form in enumerate(forms) for piece in ((between, *form) if at and between else form))


class Notation:
    def __init__(self, places: int, decimals: bool) -> None:
        self.places = places
        self.decimals = decimals
        self._comma = "; " if decimal_mark() == "," else ", "

    def number(self, value: Real) -> Form:
        if isinstance(value, RootRatio):
            return _added(self._ratio(top, bottom) for top, bottom in value.ratios)
        if isinstance(value, RootSum):
            radicand = lone_radicand(value)
            return (Radical(self.number(radicand)),) if radicand else self._simplified(value)
        assert isinstance(value, Fraction)
        if value.denominator == 1:
            return (str(value.numerator).replace("-", "−"),)
        if self.decimals and (places := exact_places(value)) and places <= _LONGEST_DECIMAL:
            return (self.decimal(value, places),)
        size = Stacked((str(abs(value.numerator)),), (str(value.denominator),))
        return ("−", size) if value < 0 else (size,)

    def decimal(self, value: Real, places: int | None = None) -> str:
        """A value as a decimal rounded to `places`, or with fewer if they write it exactly."""
        wanted, enough = self.places if places is None else places, exact_places(value)
        return written(value, wanted if enough is None else min(wanted, enough))

    def _listed(self, coordinates: Sequence[Form]) -> Form:
        return coordinates[0] if len(coordinates) == 1 else (Fenced(joined(coordinates, self._comma)),)

    def _call(self, name: str, arguments: Iterable[Expr]) -> Form:
        return Words(name), Fenced(joined(map(self.expression, arguments), self._comma))

    def _simplified(self, value: RootSum) -> Form:
        terms = simplified_terms(value)
        common = lcm(*(coefficient.denominator for _, coefficient in terms))
        top = _whole_terms(terms, Fraction(common))
        return top if common == 1 else (Stacked(top, (str(common),)),)

    def _ratio(self, top: Real, bottom: Real) -> Form:
        if bottom == ONE:
            return self.number(top)
        parts = [_terms(top), _terms(bottom)]
        coefficients = [coefficient for terms in parts for _, coefficient in terms]
        scale = Fraction(lcm(*(c.denominator for c in coefficients)), gcd(*(c.numerator for c in coefficients)))
        return (Stacked(_whole_terms(parts[0], scale), _whole_terms(parts[1], scale)),)

    def expression(self, expr: Expr) -> Form:
        parts = expr.parts
        match expr:
            case Num():
                return self.number(expr.number)
            case tree.Sum():
                return joined([self.expression(parts[0]), *(self._operand(part, True) for part in parts[1:])], " + ")
            case tree.Difference() if not self.decimals and _are_short_decimals(parts):
                return Notation(self.places, decimals=True).expression(expr)
            case tree.Difference():
                return joined([self.expression(parts[0]), self._operand(parts[1])], " − ")
            case tree.Product():
                return joined(map(self._operand, parts), " × ")
            case tree.Quotient():
                return (Stacked(self.expression(parts[0]), self.expression(parts[1])),)
            case tree.Square():
                body = self.expression(parts[0])
                is_bare = (
                    len(body) == 1 and isinstance(body[0], str) and body[0].replace(decimal_mark(), "").isdecimal()
                )
                return joined([body if is_bare else (Fenced(body),), ("²",)])
            case tree.Root():
                return (Radical(self.expression(parts[0])),)
            case tree.Absolute():
                return (Fenced(self.expression(parts[0]), "|", "|"),)
            case tree.Least():
                return self._call("min", parts)
            case tree.Greatest():
                return self._call("max", parts)
            case tree.Median():
                return self._call(gettext("median"), parts[:-1])
            case tree.Brace():
                return braced(self.expression(parts[0]), expr.cluster)
            case tree.Coordinates():
                return self._listed([self.expression(part) for part in parts])
            case tree.Rounded():
                return self.expression(parts[0])
        raise TypeError(f"there is no notation for {type(expr).__name__}")

    def _operand(self, expr: Expr, is_added: bool = False) -> Form:
        form = self.expression(expr)
        if isinstance(expr, Num):
            is_sum = not is_added and not isinstance(expr.number, Fraction) and " " in linear(form)
            loose = _is_negative(form) or is_sum
        else:
            loose = not is_added and isinstance(expr, tree.Sum | tree.Difference)
        return (Fenced(form),) if loose else form

    def value(self, value: Real | Sequence[Real], longest: int = LONGEST_EXACT) -> Chain:
        """The exact value, its simplest form, and its decimal. An exact form past `longest` is left out."""
        numbers = tuple(value) if isinstance(value, tuple | list) else (value,)
        return _value(self.places, self.decimals, longest, _Numbers(numbers))

    def _forms_of(self, numbers: Sequence[Real], longest: int) -> Chain:
        chain: list[tuple[str, Form]] = []
        if not any(isinstance(x, RootRatio) and len(x.ratios) > longest // _SHORTEST_RATIO for x in numbers):
            exact = [self.number(x) for x in numbers]
            if all(len(linear(form)) <= longest for form in exact):
                chain.append(("=", self._listed(exact)))
                radicand = lone_radicand(value := numbers[0]) if len(numbers) == 1 else None
                if radicand and isinstance(value, RootSum) and (radicand.denominator == 1 or not self.decimals):
                    chain.append(("=", self._simplified(value)))
        is_exact = all((places := exact_places(x)) is not None and places <= self.places for x in numbers)
        chain.append(("=" if is_exact else "≈", self._listed([(self.decimal(x),) for x in numbers])))
        return _without_repeats(chain)

    def worked(self, expr: Expr) -> Chain:
        """A whole line: each stage of the working, then the value."""
        if isinstance(expr, tree.Rounded):
            return self.worked(expr.parts[0])
        if _is_unwieldy(expr):
            *exact, decimal = self.value(expr.evaluate())
            rough = Notation(self.places, decimals=True).expression(tree.with_numbers_rounded(expr, self.places + 1))
            return (*exact[:1], ("≈", rough), ("≈", decimal[1]))
        stages = tree.stages(expr)
        chain = [("=", self.expression(stage)) for stage in stages]
        return _without_repeats([*chain, *self.value(stages[-1].evaluate())])

    def told_apart(self, one: Real, other: Real) -> tuple[str, str, bool]:
        """Two unequal values as decimals that differ, and whether that took more places than usual."""
        places = next(places for places in count(self.places) if rounded(one, places) != rounded(other, places))
        return self.decimal(one, places), self.decimal(other, places), places > self.places


def _as_stored(value: Real) -> object:
    if isinstance(value, RootSum):
        return tuple([(radicand, times.as_integer_ratio()) for radicand, times in value.terms])
    return value.as_integer_ratio() if isinstance(value, Fraction) else object()


class _Numbers(tuple[Real, ...]):
    """Numbers as a key for a cache, compared as they are stored, which is quicker than by value."""

    @cached_property
    def _parts(self) -> tuple[object, ...]:
        return tuple(map(_as_stored, self))

    def __hash__(self) -> int:
        return hash(self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Numbers) and self._parts == other._parts


# A page shows most values several times, and the sheets of a class share many.
@cached_by_language(4096)
def _value(places: int, decimals: bool, longest: int, numbers: _Numbers) -> Chain:
    return Notation(places, decimals)._forms_of(numbers, longest)


def braced(terms: Form, cluster: int) -> Form:
    return (Braced(terms, gettext("cluster {number}").format(number=cluster + 1)),)


def _terms(value: Real) -> list[tuple[int, Fraction]]:
    if isinstance(value, RootSum):
        return simplified_terms(value)
    assert isinstance(value, Fraction)
    return [(1, value)]


def _whole_terms(terms: Iterable[tuple[int, Fraction]], scale: Fraction) -> Form:
    def term(radicand: int, times: Fraction) -> Form:
        size = ("−" if times < 0 else "") + ("" if abs(times) == 1 and radicand != 1 else str(abs(times)))
        return (size,) * bool(size) + (Radical((str(radicand),)),) * (radicand != 1)

    positive_first = sorted(terms, key=lambda pair: pair[1] < 0)
    return _added(term(radicand, coefficient * scale) for radicand, coefficient in positive_first)


def _are_short_decimals(parts: Sequence[Expr]) -> bool:
    """Whether all are numbers of at most two decimal places: 1 − 1.5 is easier to work than 1 − 3/2."""
    return all(isinstance(part, Num) and exact_places(part.number) in (0, 1, 2) for part in parts)


def _is_negative(form: Form) -> bool:
    first = form[0]
    return _is_negative(first.top) if isinstance(first, Stacked) else isinstance(first, str) and first.startswith("−")


def _added(terms: Iterable[Form]) -> Form:
    return tuple(piece.replace("+ −", "− ") if isinstance(piece, str) else piece for piece in joined(terms, " + "))


def _is_unwieldy(expr: Expr) -> bool:
    """Whether the working is built on sums of roots, which are too long to write out again."""
    if isinstance(expr, Num):
        return not isinstance(expr.number, Fraction) and lone_radicand(abs(expr.number)) is None
    return any(map(_is_unwieldy, expr.parts))


def _without_repeats(chain: Sequence[tuple[str, Form]]) -> Chain:
    return tuple(link for link, before in zip(chain, [("", ()), *chain]) if link[1] != before[1])
