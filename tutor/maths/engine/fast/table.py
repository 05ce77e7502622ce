"""A table of numbers as integers over one common denominator."""

import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import gcd, isqrt
from operator import countOf, sub
from typing import Any, TypeAlias

from tutor import limits
from tutor.errors import InputError
from tutor.maths.engine.fast.floats import FLOAT_DIGITS, few_decimals, many_decimals
from tutor.maths.engine.fast.lanes import BLOCK, Lanes, Packed
from tutor.maths.exact.integers import as_integers
from tutor.maths.exact.reading import as_fraction
from tutor.maths.exact.real import Point

Centre: TypeAlias = tuple[tuple[int, ...], int]
"""A point in a table's units: numerators and their positive denominator, in lowest terms."""

_MANY_FLOATS = 80
"""The fewest floats that are read in lanes. Fewer are read quicker number by number."""

_TOO_LARGE = 10**limits.DIGITS
_ORDINARY = 1e-20
"""A float between this and its reciprocal is far inside the limit on digits."""
_PLAIN_DECIMALS = re.compile(r"[-+.0-9]*")
_STRUCT_CODES = {2: "h", 4: "i", 8: "q"}
_BYTEWISE_FROM = 150
"""The fewest rows for which bounding a column by its bytes is quicker than comparing its numbers."""
_BYTES = bytes(range(256))
_SIGNS = bytes(128) + bytes([255]) * 128
SIGNED_ORDER = _BYTES[128:] + _BYTES[:128]
"""A table for `bytes.translate` that adds 128 to a signed byte."""
_SCALE_WORK = 10**11
"""The most that (bits in the common denominator)² × cells may be, which is what arithmetic on them costs."""


@dataclass(frozen=True)
class IntegerTable:
    records: bytes
    """Each number times `scale`, row after row, in `cell_bytes` bytes of two's complement, lowest first."""
    cell_bytes: int
    scale: int
    features: int
    count: int
    lows: list[int]
    highs: list[int]
    """Bounds on each column, which need not be reached."""
    span_bits: int
    """Enough bits for the distance between any column's bounds."""

    @property
    def row_bytes(self) -> int:
        return self.cell_bytes * self.features

    @property
    def span_bytes(self) -> int:
        return (self.span_bits + 7) // 8

    @cached_property
    def cells(self) -> Sequence[int]:
        return _cells(self.records, self.cell_bytes)

    def row(self, index: int) -> Sequence[int]:
        size = self.cell_bytes * self.features
        return _cells(self.records[index * size : index * size + size], self.cell_bytes)

    def pieces(self, cells: int) -> Iterator[Sequence[int]]:
        size = cells * self.cell_bytes
        return (_cells(self.records[at : at + size], self.cell_bytes) for at in range(0, len(self.records), size))

    def column(self, feature: int) -> Sequence[int]:
        return self.cells[feature :: self.features]

    def packed(self, lanes: Lanes, records: bytes) -> list[Packed]:
        """The columns of some of the records, each measured from its lower bound."""
        size, span_bytes = self.row_bytes, self.span_bytes
        largest = 256**span_bytes - 1
        mask, columns = lanes.ones * largest, []
        for at, low in zip(range(0, size, self.cell_bytes), self.lows):
            wrapped = lanes.pack([records[byte::size] for byte in range(at, at + span_bytes)])
            columns.append((wrapped + lanes.ones * (-low & largest)) & mask)
        return columns

    def centre(self, point: Point) -> Centre:
        (tops,), bottom = as_integers([point])
        return lowest_terms([top * self.scale for top in tops], bottom)

    def point(self, centre: Centre) -> Point:
        bottom = centre[1] * self.scale
        return tuple([Fraction(top, bottom) for top in centre[0]])


def lowest_terms(tops: Sequence[int], bottom: int) -> Centre:
    shared = gcd(bottom, *tops)
    return (tuple(tops), bottom) if shared == 1 else (tuple([top // shared for top in tops]), bottom // shared)


def read_fractions(numbers: Sequence[Any], features: int, noun: str) -> list[Fraction]:
    fractions: list[Fraction] = []
    for number in numbers:
        if type(number) is float and _ORDINARY < abs(number) < 1 / _ORDINARY:
            fractions.append(Fraction(*Decimal(repr(number)).as_integer_ratio()))
            continue
        try:
            fraction = Fraction(number) if type(number) is int else as_fraction(number)
        except InputError as error:
            raise InputError(f"{noun}s[{len(fractions) // features}]: {error.cause}") from None
        if abs(top := fraction.numerator) >= _TOO_LARGE and abs(top) >= _TOO_LARGE * fraction.denominator:
            raise _too_large(noun, len(fractions) // features)
        fractions.append(fraction)
    return fractions


def kinds_of(items: Sequence[Any]) -> set[type]:
    """The types of the items. Most lists are of one type, which counting shows quicker than collecting."""
    first = type(items[0])
    return {first} if countOf(map(type, items), first) == len(items) else set(map(type, items))


def _float_table(floats: list[float], features: int) -> IntegerTable:
    """The table of these floats. Raises ValueError unless they are short decimals."""
    if len(floats) < _MANY_FLOATS:
        cells, scale = few_decimals(floats)
        return _table(*_records(cells), scale, features)
    planes, scale = many_decimals(floats)
    size = len(planes)
    while size > 2 and _is_all_sign(planes[size // 2 : size], planes[size // 2 - 1]):
        size //= 2
    records = bytearray(size * len(floats))
    for byte in range(size):
        records[byte::size] = planes[byte]
    table = _table(bytes(records), size, scale, features)
    if size == 8 and _reaches(table, 10**FLOAT_DIGITS):
        raise ValueError("A float has too many digits.")
    return table


def read_table(numbers: list[Any], features: int, noun: str) -> IntegerTable:
    """The table of these numbers, which are of any type and come row after row."""
    kinds = kinds_of(numbers)
    if kinds == {int}:
        table = _table(*_records(numbers), 1, features)
        if _reaches(table, _TOO_LARGE):
            raise _too_large(noun, next(at for at, x in enumerate(numbers) if abs(x) >= _TOO_LARGE) // features)
        return table
    if kinds <= {int, float} or (kinds == {str} and _are_short_decimals(numbers)):
        with suppress(ValueError, OverflowError):
            return _float_table(numbers if kinds == {float} else list(map(float, numbers)), features)
    most = max(_TOO_LARGE, (1 << isqrt(_SCALE_WORK // len(numbers))) - 1)
    try:
        (cells,), scale = as_integers([read_fractions(numbers, features, noun)], most)
    except OverflowError:
        raise InputError(
            f"The {noun}s' fractions have no common denominator of up to {limits.DIGITS} digits, and there are "
            "too many to work with a longer one. Round them to decimals."
        ) from None
    return _table(*_records(cells), scale, features)


def _table(records: bytes, size: int, scale: int, features: int) -> IntegerTable:
    row = size * features
    count = len(records) // row
    if count >= _BYTEWISE_FROM and size in _STRUCT_CODES:
        bounds = [_bounds([records[at + byte :: row] for byte in range(size)]) for at in range(0, row, size)]
    else:
        cells = _cells(records, size)
        bounds = [(min(column), max(column)) for column in [cells[at::features] for at in range(features)]]
    lows, highs = map(list, zip(*bounds))
    return IntegerTable(records, size, scale, features, count, lows, highs, max(map(sub, highs, lows)).bit_length())


def _records(cells: Sequence[int]) -> tuple[bytes, int]:
    for size, code in _STRUCT_CODES.items():
        with suppress(struct.error):
            parts = (cells[at : at + BLOCK] for at in range(0, len(cells), BLOCK))
            return b"".join([struct.Struct(f"<{len(part)}{code}").pack(*part) for part in parts]), size
    size = max(map(int.bit_length, cells)) // 8 + 1
    return b"".join([cell.to_bytes(size, "little", signed=True) for cell in cells]), size


def _cells(records: bytes, size: int) -> Sequence[int]:
    if size in _STRUCT_CODES:
        return struct.unpack(f"<{len(records) // size}{_STRUCT_CODES[size]}", records)
    return [int.from_bytes(records[at : at + size], "little", signed=True) for at in range(0, len(records), size)]


def _is_all_sign(upper: list[bytes], below: bytes) -> bool:
    return upper.count(below.translate(_SIGNS)) == len(upper)


def _bounds(planes: list[bytes]) -> tuple[int, int]:
    """Bounds on a column, from the least and the greatest that each of its bytes ever is."""
    while len(planes) > 1 and _is_all_sign(planes[-1:], planes[-2]):
        planes.pop()
    planes[-1] = planes[-1].translate(SIGNED_ORDER)
    present = [_BYTES.translate(None, _BYTES.translate(None, plane)) for plane in planes]
    low, high = (int.from_bytes([found[end] for found in present], "little") for end in (0, -1))
    middle = 1 << 8 * len(planes) - 1
    return low - middle, high - middle


def _reaches(table: IntegerTable, size: int) -> bool:
    return max(-min(table.lows), *table.highs) >= size and max(map(abs, table.cells)) >= size


def _too_large(noun: str, row: int) -> InputError:
    return InputError(f"{noun}s[{row}] has a number with more than {limits.DIGITS} digits before the decimal point.")


def _are_short_decimals(texts: list[str]) -> bool:
    return max(map(len, texts)) <= FLOAT_DIGITS and bool(_PLAIN_DECIMALS.fullmatch("".join(texts)))
