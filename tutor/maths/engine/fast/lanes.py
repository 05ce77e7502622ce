"""Columns of integers side by side in one long integer, so that one addition or product works a whole column.

A packed value is Σ lane·2^(bits·position). Sums and multiples are linear, so lanes may be negative or overflow on
the way. They must fit only when bits are read, and the top bit of each lane, its guard, is then a comparison.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import TypeAlias

Packed: TypeAlias = int
"""An `int`, or gmpy2's quicker equal of one."""

BLOCK = 4096
"""Points to a block: enough to hide the interpreter's cost, and few enough to stay in the processor's cache."""

_GMP_FROM = 100
"""The fewest lanes for which gmpy2 gains more than importing it costs."""
_DENSE = 8


@lru_cache(maxsize=16)
def _ones(count: int, width: int, quick: bool) -> Packed:
    ones = int.from_bytes((1).to_bytes(width, "little") * count, "little")
    if quick:
        from gmpy2 import mpz

        ones = mpz(ones)
    return ones


class Lanes:
    def __init__(self, count: int, width: int) -> None:
        self.count, self.width = count, width
        self._top = 8 * width - 1
        plenty = 1 << (count - 1).bit_length()
        self.ones = _ones(plenty, width, count >= _GMP_FROM) >> 8 * width * (plenty - count)
        self.guards = self.ones << self._top
        self._filled: dict[int, Packed] = {}

    def each(self, value: int) -> Packed:
        """The same value in every lane, kept for the next time."""
        return self._filled.get(value) or self._filled.setdefault(value, self.ones * value)

    def read(self, spread: bytes | bytearray) -> Packed:
        return type(self.ones).from_bytes(spread, "little")

    def pack(self, planes: Sequence[bytes | bytearray]) -> Packed:
        """The packed value of these planes: the lowest byte of every lane, then the next byte of each, and so on."""
        spread = bytearray(self.count * self.width)
        for position, plane in enumerate(planes):
            spread[position :: self.width] = plane
        return self.read(spread)

    def planes(self, packed: Packed, count: int) -> list[bytes]:
        """The lowest `count` planes of a packed value, as `pack` takes them."""
        spread = packed.to_bytes(self.count * self.width, "big")
        return [spread[-1 - position :: -self.width] for position in range(count)]

    def low_bytes(self, packed: Packed) -> bytes:
        return packed.to_bytes(self.count * self.width, "big")[:: -self.width]

    def mask(self, guarded: Packed) -> Packed:
        """All the bits below the guard, in each lane whose guard is set."""
        kept = guarded & self.guards
        return kept - (kept >> self._top)

    def least(self, values: Sequence[Packed]) -> Packed:
        """Each lane's least value, plus its guard."""
        guards, top = self.guards, self._top
        least = values[0] + guards
        for value in values[1:]:
            excess = least - value
            kept = excess & guards
            least -= excess & kept - (kept >> top)
        return least

    def count_up_to(self, guarded_limit: Packed, values: Sequence[Packed]) -> Packed:
        """For each lane, how many of the values do not exceed the limit."""
        guards = self.guards
        count = (guarded_limit - values[0]) & guards
        for value in values[1:]:
            count += (guarded_limit - value) & guards
        return count >> self._top

    def total(self, packed: Packed) -> int:
        """The sum of the lanes, which must itself fit in one: it is the remainder, as in casting out nines."""
        half = 1 << self._top
        return (int(packed % (2 * half - 1)) + half) % (2 * half - 1) - half


def differences(left: bytes | bytearray, right: bytes | bytearray) -> bytes:
    """1 where two byte strings differ and 0 elsewhere."""
    mixed = int.from_bytes(left, "little") ^ int.from_bytes(right, "little")
    return mixed.to_bytes(len(left), "little").translate(_NOT_ZERO)


def positions(flags: bytes) -> list[int]:
    """The indices of the bytes that are 1."""
    if flags.count(1) * _DENSE > len(flags):
        return list(compress(range(len(flags)), flags))
    at = -1
    return [at := at + len(gap) + 1 for gap in flags.split(b"\1")[:-1]]


_NOT_ZERO = bytes([0] + [1] * 255)
