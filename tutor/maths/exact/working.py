"""The tree that holds a line of working, unsimplified and in the order it is written.

A result is the value of its tree, so a printed line cannot disagree with it. The arithmetic is passed in, so
that sympy evaluates the very trees that the pages print.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.real import ZERO, Real, add_up, sqrt


class Domain(NamedTuple):
    number: Callable[[Any], Any]
    sqrt: Callable[[Any], Any]
    total: Callable[[Sequence[Any]], Any] = add_up
    rounded: Callable[[Any, int], Any] = rounded


def _root(value: Real) -> Real:
    """The square root. An irrational value, which only a student's working can put here, is rounded first."""
    return sqrt(value if isinstance(value, Fraction | int) else rounded(value, 30))


EXACT = Domain(lambda value: value, _root)
EVALUATOR: ContextVar[Callable[[Expr], Any] | None] = ContextVar("evaluator", default=None)
"""A function that evaluates trees in place of the fast arithmetic, even those that a rule evaluates for itself."""


class _Evaluated:
    """Holds a node's exact value once it is known, since each stage of a line asks for it again."""

    __slots__ = ("_value",)
    _value: Any


@dataclass(unsafe_hash=True, slots=True, init=False)
class Expr(_Evaluated):
    """A node of the tree. It is never changed, but is not `frozen`, which would double the cost of making one."""

    parts: tuple[Expr, ...]

    def __init__(self, *parts: Expr) -> None:
        self.parts, self._value = parts, None

    def evaluate(self, domain: Domain = EXACT) -> Any:
        if domain is not EXACT:
            return self.combine([part.evaluate(domain) for part in self.parts], domain)
        if self._value is None:
            other = EVALUATOR.get()
            self._value = other(self) if other else self.combine([part.evaluate() for part in self.parts], domain)
        return self._value

    def combine(self, values: list[Any], domain: Domain) -> Any:
        """This node's value, from the values of its parts."""
        raise NotImplementedError

    def with_parts(self, parts: Iterable[Expr]) -> Expr:
        return type(self)(*parts)

    def nodes(self) -> Iterator[Expr]:
        """This node and every node within it, in the order that they are written."""
        yield self
        for part in self.parts:
            yield from part.nodes()


@dataclass(unsafe_hash=True, slots=True, init=False)
class Num(Expr):
    number: Real

    def __init__(self, number: Real | int) -> None:
        self.parts, self.number = (), Fraction(number) if isinstance(number, int) else number

    def evaluate(self, domain: Domain = EXACT) -> Any:
        return self.number if domain is EXACT else domain.number(self.number)


class Sum(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return domain.total(values) if values else domain.number(ZERO)


class Difference(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[0] - values[1]


class Product(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[0] * values[1]


class OrderedPairs(Product):
    """n × (n − 1), whose factors are both read off one count."""

    __slots__ = ()

    @staticmethod
    def among(count: int | Fraction) -> OrderedPairs:
        return OrderedPairs(Num(count), Num(count - 1))


class Quotient(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[0] / values[1]


class Square(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[0] * values[0]


class Root(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return domain.sqrt(values[0])


class Absolute(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return abs(values[0])


class Least(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return min(values)


class Greatest(Expr):
    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return max(values)


class Coordinates(Expr):
    """A point, worked one feature at a time."""

    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return tuple(values)


class Median(Expr):
    """The values in order; the last part is the working that picks their middle."""

    __slots__ = ()

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[-1]


@dataclass(unsafe_hash=True, slots=True, init=False)
class Brace(Expr):
    """The terms that one cluster (counted from 0) contributes."""

    cluster: int

    def __init__(self, terms: Expr, cluster: int) -> None:
        self.parts, self.cluster, self._value = (terms,), cluster, None

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return values[0]

    def with_parts(self, parts: Iterable[Expr]) -> Expr:
        return Brace(next(iter(parts)), self.cluster)


@dataclass(unsafe_hash=True, slots=True, init=False)
class Rounded(Expr):
    """A point that goes on with its coordinates rounded."""

    places: int

    def __init__(self, point: Expr, places: int) -> None:
        self.parts, self.places, self._value = (point,), places, None

    def combine(self, values: list[Any], domain: Domain) -> Any:
        return tuple(domain.rounded(value, self.places) for value in values[0])

    def with_parts(self, parts: Iterable[Expr]) -> Expr:
        return Rounded(next(iter(parts)), self.places)


def total(terms: Iterable[Expr]) -> Expr:
    """A sum, or its only term."""
    listed = tuple(terms)
    return listed[0] if len(listed) == 1 else Sum(*listed) if listed else Num(0)


def stages(expr: Expr) -> list[Expr]:
    """The line as a student writes it: the terms worked out, then their sums, until one operation is left.

    √[(1 − 8)² + (2 − 9)²] gives itself, √[49 + 49] and √98; (2 + 1 + 3)/3 gives itself and 6/3.
    """
    line = [expr]
    while not _is_one_number(simpler := _advance(line[-1])):
        line.append(simpler)
    return line


def _is_one_number(expr: Expr) -> bool:
    return isinstance(expr.parts[0] if isinstance(expr, Brace) else expr, Num)


def _holds_sum(expr: Expr) -> bool:
    return any(isinstance(part, Sum | Brace | Least | Greatest) or _holds_sum(part) for part in expr.parts)


def _advance(expr: Expr) -> Expr:
    if isinstance(expr, Median):
        return expr.parts[-1]
    if _is_one_number(expr):
        return expr
    keeps_its_shape = isinstance(expr, Sum | Brace | Root | Least | Greatest) or _holds_sum(expr)
    if keeps_its_shape and not all(map(_is_one_number, expr.parts)):
        return expr.with_parts(map(_advance, expr.parts))
    return Num(expr.evaluate())


def with_numbers_rounded(expr: Expr, places: int) -> Expr:
    if isinstance(expr, Num):
        return Num(rounded(expr.number, places))
    return expr.with_parts(with_numbers_rounded(part, places) for part in expr.parts)
