from fractions import Fraction

import pytest
from support import random_derivation, solved

from tutor.answers.precision import Precision
from tutor.course.lms.ranges import NumberLine
from tutor.marking.marker import mark
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Carried
from tutor.maths.exact.decimals import decimal_text, rounded
from tutor.maths.exact.real import sqrt


def listed(key, places=3):
    line = NumberLine(key, Precision(places))
    ends = [dict.fromkeys([line.text(each.low), line.text(each.high)]) for each in line.accepted([])]
    return " ".join(map("..".join, ends))


@pytest.mark.parametrize(
    ("key", "places", "ranges"),
    [
        (sqrt(98), 3, "9.899 9.899..9.9"),
        (Fraction(5, 3), 3, "1.667 1.66617..1.66716 1.67"),
        (Fraction(-1, 8), 3, "-0.125 -0.13 -0.1255..-0.1245 -0.12"),
        (Fraction(1, 16), 3, "0.063 0.06 0.062..0.063"),
        (Fraction(1, 1000), 3, "0.001 0.00099..0.00101"),
        (Fraction(0), 3, "0 0"),
        (Fraction(5, 3), 0, "2 1.65..1.68333 1.7 2"),
        (Fraction(5, 3), 4, "1.6667 1.666617..1.666716 1.667 1.67"),
        (10**12 + Fraction(1, 3), 3, "1000000000000.333 999999999999.83334..1000000000000.83333"),
    ],
)
def test_ranges(key, places, ranges):
    assert listed(key, places) == ranges


def exported(derivation, step):
    precision = precision_of(derivation.problem)
    line = NumberLine(step.value, precision)
    ranges = line.accepted(Carried(derivation.steps, precision).results(step))
    return [(Fraction(line.text(each.low)), Fraction(line.text(each.high))) for each in ranges]


def agree(derivation, step, ranges, text):
    is_taken = any(low <= Fraction(text) <= high for low, high in ranges)
    return is_taken == bool(mark(derivation, {step.id: text}).earned)


@pytest.mark.parametrize(("seed", "id", "text"), [(44, "wcss", "10.19"), (34, "separation.G", "3.904")])
def test_the_marker_and_the_ranges_agree_where_data_or_distances_are_rounded_first(seed, id, text):
    derivation = random_derivation(seed)
    step = derivation.steps[id]
    assert mark(derivation, {id: text}).earned == 1
    assert agree(derivation, step, exported(derivation, step), text)


@pytest.mark.parametrize("case", ["students", "silhouette", "weighted", *range(30, 36)])
def test_a_decimal_is_in_an_exported_range_just_if_it_earns_the_mark(case):
    derivation = solved(case) if isinstance(case, str) else random_derivation(case)
    asked = derivation.problem.rules.places
    for step in [step for step in derivation.questions if step.shape.name == "number"][-3:]:
        ranges = exported(derivation, step)
        for places in range(max(asked - 1, min(asked, 2)), asked + 3):
            for units in (-6, -2, -1, 0, 1, 2, 6):
                text = decimal_text(rounded(step.value, places) + Fraction(units, 10**places), places)
                # An LMS cannot tell 9.900 from 9.9.
                assert text.endswith("0") or agree(derivation, step, ranges, text), (step.id, text)
