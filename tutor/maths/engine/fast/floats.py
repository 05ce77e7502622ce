"""Floats as the short decimals that they print as, with no step of Python for each number."""

from collections.abc import Sequence
from struct import Struct

from tutor.maths.engine.fast.lanes import Lanes, Packed

FLOAT_DIGITS = 15
"""The most digits at which no two decimals are the same float, so that each is what its float prints as."""

_FRACTION_BITS, _EXPONENT_BITS, _UNIT_EXPONENT = 52, 11, 1075
"""The layout of a float, which is ±(2^52 + fraction)·2^(exponent − 1075)."""
_SHIFT_BITS = 6
"""The bits in the amount by which a lane is shifted. Each lane has its own, applied a bit at a time."""
_FEWEST, _MOST, _CHUNKS = 1024, 8192, 64
"""How many floats are read at a time. Longer lanes cost more to set up, so they grow only where many share that."""


def many_decimals(floats: Sequence[float]) -> tuple[list[bytes], int]:
    """The floats times a power of ten that makes them whole, and that power.

    First comes the lowest byte of every number, then the next, up to the eighth, in two's complement.
    """
    found: list[list[bytes]] = []
    lanes, places = None, max([_places(number, 0) for number in floats[:4]])
    step = max(_FEWEST, min(len(floats) // _CHUNKS, _MOST))
    while part := floats[len(found) * step : (len(found) + 1) * step]:
        width = max(9, (5**places).bit_length() // 8 + 8)
        if lanes is None or (lanes.count, lanes.width) != (len(part), width):
            lanes, layout = Lanes(len(part), width), Struct("<" + ("d" + "x" * (width - 8)) * len(part))
        wholes, wrong = _scaled(lanes, lanes.read(layout.pack(*part)), places)
        if wrong:
            found, places = [], _places(part[(wrong.bit_length() - 1) // (8 * width)], places + 1)
        else:
            found.append(lanes.planes(wholes, 8))
    return list(map(b"".join, zip(*found))), 10**places


def _scaled(lanes: Lanes, floats: Packed, places: int) -> tuple[Packed, Packed]:
    """Each float times 10^places; and some bits in each lane whose float is not the nearest to such a decimal.

    The product is significand·5^places, with a binary point that the exponent places. Floats are 5^places apart in
    those units, so after adding half of that, what lies below the point must be less than 5^places. (Floats lie
    closer just under a power of two, but no short decimal is that near to one without being it.)
    """
    ones, each, guards, gap = lanes.ones, lanes.each, lanes.guards, 5**places
    low_bits = gap.bit_length()
    nonzero = lanes.mask((floats & each(2**63 - 1)) + each(2 ** (8 * lanes.width - 1) - 1))
    significands = floats & each(2**_FRACTION_BITS - 1) | each(2**_FRACTION_BITS)
    products = significands * gap + each(gap // 2) & nonzero
    low = products & each(2**low_bits - 1)
    wrong = low + guards - each(gap) & guards
    wholes = products - low >> low_bits
    exponents = floats >> _FRACTION_BITS & each(2**_EXPONENT_BITS - 1)
    shifts = guards + each(_UNIT_EXPONENT - places - low_bits) - exponents & nonzero
    wrong |= shifts ^ shifts & each(2**_SHIFT_BITS - 1)
    for bit in range(_SHIFT_BITS):
        if chosen := shifts >> bit & ones:
            moving = wholes & chosen * (2**64 - 1)
            if lost := moving & each(2**2**bit - 1):
                return wholes, wrong | lost
            wholes += (moving >> 2**bit) - moving
    negative = floats >> 63 & ones
    return (wholes ^ negative * (2**64 - 1)) + negative, wrong


def few_decimals(floats: list[float]) -> tuple[list[int], int]:
    """The floats times a power of ten that makes them short whole numbers, and that power. For too few to pack."""
    places, scale = 0, 1
    for number in floats:
        if round(number * scale) / scale != number:
            places = _places(number, places + 1)
            scale = 10**places
    wholes = [round(number * scale) for number in floats]
    if max(map(abs, wholes)) >= 10**FLOAT_DIGITS:
        raise ValueError("A float has too many digits.")
    return wholes, scale


def _places(number: float, least: int) -> int:
    """A guess at how many decimals a float has, from `least` up. Raises ValueError if it has too many digits."""
    for places in range(least, FLOAT_DIGITS + 1):
        scale = 10**places
        if abs(number) * scale < 10**FLOAT_DIGITS and round(number * scale) / scale == number:
            return places
    raise ValueError("A float has too many digits.")
