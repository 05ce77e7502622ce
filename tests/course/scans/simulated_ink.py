"""Handwriting, ticks and scribbles, as a pen's strokes in millimetres on the page."""

import math
import re
import textwrap
import unicodedata
from itertools import pairwise
from typing import NamedTuple


class Pen(NamedTuple):
    colour: tuple[int, int, int]
    width: float


BLACK, BLUE, FELT = Pen((35, 35, 40), 0.35), Pen((40, 60, 160), 0.35), Pen((20, 20, 30), 0.6)
PENCIL, FAINT_PENCIL = Pen((110, 110, 115), 0.45), Pen((160, 160, 165), 0.4)

# After each letter come its strokes, whose points are a digit across and a digit down. Capitals stand from 0 to 7.
# A stroke is rounded unless it starts with "-".
_ALPHABET = """
0 20010627464120   1 -112027   2 011040430607 -0747   3 0120404323 2343473706   4 -300545 -3237   5 -400003 0332444706
6 3001062747441305   7 -004017   8 30000244470704424020   9 412000034341 -4037   A -072047 -1535
B -0700 00404313 1353570707   C 413000073746   D -0700 00415607   E -40000747 -0333   F -400007 -0333
G 413000074744 -2454   H -0007 -4047 -0444   I -1017 -0020 -0727   J 3036170705   K -0007 -400447   L -000747
M -0700345057   N -07004740   O 300007575020   P -0700 00404404   Q 300007575020 -3558   R -0700 00404404 -1447
S 4130000344473706   T -0040 -2027   U 0005174540   V -002740   W -0017335760   X -0047 -4007   Y -002440 -2427
Z -00400747   a 3303072734 -333747   b -0007 04334707   c 33030737   d 34030736 -3037   e 05353303073736
f 30101317 -0333   g 33030635 33383909   h -0007 05133337   i -0307 -0001   j 13181909 -1011   k -0007 -330537
l 000617   m -0307 05132327 25334347   n -0307 05133337   o 230307373313   p -0309 04334707   q 33030635 -333948
r -0307 051333   s 330304363707   t 11161737 -0333   u 03072735 -3337   v -032743   w -0317244753   x -0337 -3307
y -0327 -4319   z -03330737   . -0607171606   , -161709   - -0434   + -0444 -2226   = -0343 -0545   / -3008
( 20020628   ) 00222608   [ -20000828   ] -00202808   { 3010130415 15182838   } 0020233425 25281808   : -0304 -0607
; -1314 -1609   * -0235 -3205 -2126   ^ -021022   < -320436   > -023406   | -0008   ' -1002   ? 0120402325 -2627
√ -0514273060   − -0434   × -0336 -3306   _ -0848   ! -0005 -0607   % -4007 -0102 -4546
"""
_LETTERS = {entry[0]: entry[2:] for entry in re.split(r" {3}|\n", _ALPHABET.strip())} | {" ": ""}


def words(text, frame, rng):
    """Strokes that write a text in a frame, made smaller until it fits."""
    text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    width, height = frame.right - frame.left - 2, frame.bottom - frame.top
    unit, slant = min(rng.uniform(0.42, 0.6), height / 10), rng.uniform(-0.05, 0.25)
    while len(lines := _wrapped(text, width / unit)) * 12 - 2 > height / unit + 0.01:
        unit *= 0.9
    strokes = []
    top = frame.top + min(height - (len(lines) * 12 - 4) * unit, 4) * rng.uniform(0.3, 0.7)
    for number, line in enumerate(lines):
        left, drift = frame.left + rng.uniform(0.8, 2), rng.uniform(-0.006, 0.006)
        for letter in line:
            size = unit * rng.uniform(0.9, 1.08)
            base = top + (number * 12 + 7 + rng.gauss(0, 0.25)) * unit + drift * (left - frame.left)
            widest = 2
            for stroke in _LETTERS.get(letter, _LETTERS["?"]).split():
                digits = list(map(int, stroke.lstrip("-")))
                widest = max(widest, *digits[::2])
                points = _shaken(zip(digits[::2], digits[1::2]), 0.13, rng)
                points = points if stroke[0] == "-" else _rounded(points)
                strokes.append([(left + (x + slant * (7 - y)) * size, base + (y - 7) * size) for x, y in points])
            left += (widest + rng.uniform(1.4, 2.2)) * size
    return strokes


def _wrapped(text, units):
    return [line for given in text.splitlines() for line in textwrap.wrap(given, max(1, int(units / 6)))]


def sums(frame, rng):
    """A few lines of working that mean nothing."""
    lines = rng.randint(1, max(1, int((frame.bottom - frame.top) / 8)))
    forms = ["({} + {})/2 = {}", "d = √({} + {}) = {}", "{} - {} = {}", "so {}/{} < {}"]
    return words("\n".join(rng.choice(forms).format(*rng.sample(range(1, 30), 3)) for _ in range(lines)), frame, rng)


def box_mark(shape, box, rng):
    """Strokes on a box to tick: a tick, a cross, a fill, a scribble, a ring, or a tick beside it."""
    side = box.right - box.left
    across, down, size = rng.uniform(-0.15, 0.15), rng.uniform(-0.15, 0.15), rng.uniform(0.7, 1.5)
    tick = [[(-0.4, 0), (-0.12, 0.35), (rng.uniform(0.35, 0.6), rng.uniform(-0.7, -0.4))]]
    if shape == "tick":
        strokes = tick
    elif shape == "cross":
        strokes, size = [[(-0.4, -0.4), (0.4, 0.4)], [(0.4, -0.4), (-0.4, 0.4)]], min(size, 1.3)
    elif shape == "fill":
        strokes, across, down, size = [[(i / 26 - 0.45, 0.45 * (-1) ** i) for i in range(24)]], 0, 0, 1
    elif shape == "scribble":
        turns = rng.randint(6, 12)
        strokes, size = [[(0.55 * (-1) ** i, i / turns - 0.5) for i in range(turns + 1)]], rng.uniform(0.9, 1.4)
    elif shape == "ring":
        strokes, size = [_rounded([(math.cos(i * 0.6), math.sin(i * 0.6)) for i in range(12)])], rng.uniform(0.9, 1.2)
    else:
        strokes, across, size = tick, rng.uniform(-1.5, -1.2), rng.uniform(0.8, 1.1)
    x0, y0 = (box.left + box.right) / 2 + across * side, (box.top + box.bottom) / 2 + down * side
    return [[(x0 + x * size * side, y0 + y * size * side) for x, y in _shaken(each, 0.035, rng)] for each in strokes]


def _shaken(points, amount, rng):
    return [(x + rng.gauss(0, amount), y + rng.gauss(0, amount)) for x, y in points]


def _rounded(points):
    for _ in range(2):
        cut = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points) for t in (0.25, 0.75)]
        points = [points[0], *cut, points[-1]]
    return points
