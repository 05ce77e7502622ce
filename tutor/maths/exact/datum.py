"""A number that a sheet gives, which can be told from an equal number that stands elsewhere."""

from fractions import Fraction
from typing import Any, Self

Source = tuple[str, int, int]
"""A table of the sheet, and a row and a column of it."""


class Datum(Fraction):
    """A `Fraction` with its place on the sheet. It equals and prints as its value; arithmetic gives a plain one."""

    __slots__ = ("source",)
    source: Source

    def __new__(cls, value: Fraction, source: Source) -> Self:
        datum = super().__new__(cls, value)
        datum.source = source
        return datum

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __reduce__(self) -> tuple[type, tuple[Fraction, Source]]:
        return Datum, (Fraction(self), self.source)

    def __copy__(self) -> Self:
        return type(self)(self, self.source)

    def __deepcopy__(self, memo: Any) -> Self:
        return self.__copy__()


def source_of(number: object) -> Source | None:
    return number.source if isinstance(number, Datum) else None
