"""Random text never crashes the reader. `python tests/marking/reader/test_fuzz.py SECONDS` runs for longer."""

import random
import resource
import sys
import time
from fractions import Fraction

import pytest

from tutor import limits
from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.maths.exact.real import Irrational, sqrt

POINTS = tuple((Fraction(x), Fraction(y)) for x, y in [(1, 2), (2, 1), (2, 1), (8, 9)])
CONTEXT = Context(("A", "B", "x1", "1.2"), POINTS, features=2, clusters=2)
EXPECTED = {
    "number": 1 / (1 + sqrt(2)),
    "point": POINTS[0],
    "cluster": 0,
    "members": frozenset("AB"),
    "label": "A",
    "k": 2,
}
LATEX = r"\frac \sqrt \sqrt[3] \overline \left \text{ \\ \over \underbrace{ \begin{pmatrix} \dot"
PIECES = [
    *"0123456789" * 3,
    *"+-*/^()[]{}|,;=. " * 2,
    *"√∛²³⁻½⅔₁…%·:_¯→≈±<>&'\"$\\৭٫−ᵀ∅ABxeC\u0307\u0305\u200b\u202f\x00\ud800İ",
    *LATEX.split(),
    *["sqrt", "min(", "max(", "mean(", "pow(", "abs(", "(1,2)", "99", "000", "...", "C1", "x1"],
    *[" or ", " and ", " is ", " to ", "cluster ", "none", "x=", "y=", "^99", "1.667", "10^", " 2/3", "1,250"],
]
FORMS = [
    *["{}+{}", "{}-{}", "({})({})", "({})/({})", "{}/{}{}", "({})^{}", "√({})", "∛({})", "|{}|", "({})^99", "({}, {})"],
    *[
        "1/({}+{})",
        "min({}, {})",
        "median({}, {}, {})",
        "{} = {}",
        "({})^-2",
        r"\frac{{{}}}{{{}}}",
        "-{}",
        "({})^(2/3)",
    ],
]


def expression(generator, depth):
    if not depth:
        size = generator.randrange(generator.choice([3, 30, 30, 1000, 10**40]))
        return generator.choice(["{}", "√{}", "√{}", "√{}", "0.{}", "{},5"]).format(size)
    form = generator.choice(FORMS)
    return form.format(*(expression(generator, depth - generator.randint(1, min(depth, 2))) for _ in range(3)))


def random_text(generator):
    soup = "".join(generator.choices(PIECES, k=generator.randint(1, 8)))
    text = expression(generator, generator.randint(1, 5))
    cut = generator.randrange(len(text))
    kind = generator.randrange(40)
    if kind == 0:
        text = generator.choice([soup, text + "+"]) * limits.ANSWER_LENGTH
    elif kind == 1:
        text = generator.choice("+*").join(f"({expression(generator, 1)})" for _ in range(generator.randint(2, 90)))
    elif kind < 25:
        text = soup if kind < 18 else text[:cut] + soup + text[cut + 1 :]
    return text[: limits.ANSWER_LENGTH]


def exercise(text, shape):
    """Whether the text was read. Whatever is read must give a verdict and a valid value."""
    expected = EXPECTED[shape]
    try:
        answer = getattr(shapes, shape.upper()).read(text, CONTEXT)
    except Unreadable as refusal:
        assert 20 < len(str(refusal)) < 300
        return False
    assert answer.judge([expected], Precision(3)) != "unreadable" or answer.ambiguity
    assert answer.shown(expected)
    assert answer.misrounded(expected, Precision(3)) in (True, False)
    value = answer.value(expected)
    match shape:
        case "number":
            assert isinstance(value, Fraction | Irrational)
        case "point":
            assert [isinstance(coordinate, Fraction | Irrational) for coordinate in value] == [True, True]
        case "members" | "label":
            assert (value if shape == "members" else {value}) <= set(CONTEXT.labels)
    return True


@pytest.mark.parametrize("shape", EXPECTED)
def test_random_text_is_read_or_refused(shape):
    generator = random.Random(shape)
    assert {exercise(random_text(generator), shape) for _ in range(1500)} == {True, False}


if __name__ == "__main__":
    seconds, generator = float(sys.argv[1]), random.Random()
    slowest, count = (0.0, "", ""), 0
    for quarter in range(1, 5):
        while time.process_time() < seconds * quarter / 4:
            text, shape = random_text(generator), generator.choice([*EXPECTED, "number", "number", "point"])
            start = time.process_time()
            try:
                exercise(text, shape)
            except Exception as error:
                error.add_note(f"{shape}: {text!r}")
                raise
            slowest, count = max(slowest, (time.process_time() - start, shape, text)), count + 1
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{count:,} texts, peak {peak} MB, slowest {slowest[0] * 1000:.0f} ms: {slowest[1]} {slowest[2][:99]!a}")
