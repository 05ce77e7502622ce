from dataclasses import replace
from fractions import Fraction

import pytest
from support import solved

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.marking.marker import mark

CONTEXT = Context(tuple("ABCDE"), options=("core", "border", "noise"))
AB_C = frozenset([frozenset("AB"), frozenset("C")])


@pytest.mark.parametrize(
    "text",
    ["{A, B} + {C}", "C and {A,B}", "AB, C", "AB-C", "(A, B), C", "((A, B), C)", "{C}{A, B}",
     "merge AB with C", "A, B and C", "{A, B, C}", "AB C"],
)  # fmt: skip
def test_a_pair_of_clusters(text):
    answer = shapes.PAIR.read(text, CONTEXT)
    assert (answer.judge([AB_C], Precision(3)), answer.shown(AB_C)) == ("correct", "{A, B} + {C}")


@pytest.mark.parametrize("text", ["{A} + {B, C}", "A, B", "AB", "{A, B} + {D}", "{A, B, D}"])
def test_another_pair(text):
    assert shapes.PAIR.read(text, CONTEXT).judge([AB_C], Precision(3)) == "incorrect"


@pytest.mark.parametrize(("text", "option"), [("Core.", "core"), ("b", "border"), ("a noise point", "noise")])
def test_an_option(text, option):
    assert shapes.OPTION.read(text, CONTEXT).value(None) == option


@pytest.mark.parametrize(
    ("text", "shape"),
    [("A", "pair"), ("A + Z", "pair"), ("core or border", "option"), ("not core", "option"), ("?", "option")],
)
def test_unreadable(text, shape):
    with pytest.raises(Unreadable):
        getattr(shapes, shape.upper()).read(text, CONTEXT)


def with_step(id, **changes):
    derivation = solved("students")
    return replace(derivation, steps={**derivation.steps, id: replace(derivation.steps[id], **changes)})


@pytest.mark.parametrize(
    ("text", "verdict", "mistake"),
    [("b", "correct", None), ("(A)", "incorrect", "mean-wcss"), ("5.333", "correct", None), ("e", "unreadable", None)],
)
def test_a_multiple_choice_is_answered_by_letter_or_value(text, verdict, mistake):
    given = mark(with_step("wcss", offered=("8/9", "16/3")), {"wcss": text}).marks["wcss"]
    assert (given.verdict, given.mistake) == (verdict, mistake)


@pytest.mark.parametrize("sheet", [{}, {"wcss": "It falls at each step."}])
def test_a_written_answer_waits_for_a_person(sheet):
    report = mark(with_step("wcss", kind=replace(solved("students").steps["wcss"].kind, shape=shapes.WRITTEN)), sheet)
    assert (report.marks["wcss"].verdict, report.earned, report.is_final) == ("unmarked", 0, False)


@pytest.mark.parametrize(
    ("shape", "value", "text"),
    [
        (shapes.NUMBER, Fraction(5, 3), "5/3"),
        (shapes.POINT, (Fraction(5, 3), Fraction(2)), "(5/3, 2)"),
        (shapes.CLUSTER, 1, "2"),
        (shapes.MEMBERS, frozenset("CA"), "{A, C}"),
        (shapes.PAIR, AB_C, "{A, B} + {C}"),
        (shapes.LABEL, "D", "D"),
        (shapes.K, 3, "3"),
        (shapes.OPTION, "border", "border"),
        (shapes.WRITTEN, "It falls.", "It falls."),
    ],
)
def test_each_shape_reads_what_it_prints(shape, value, text):
    assert shape.text(value, CONTEXT.labels) == text
    assert shape.read(text, CONTEXT).value(value) == value
