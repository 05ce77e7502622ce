import random
import re
from fractions import Fraction as F

import pytest

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.answers.verifying import verify


def context(labels, *points):
    return Context(tuple(labels), tuple(tuple(map(F, point)) for point in points))


STUDENTS = context("ABCDEF", (1, 2), (2, 1), (2, 3), (8, 9), (9, 8), (8, 7))
LINE = context(["x1", "x2", "x3", "x4", "x10"], [1], ["2.5"], [8], [-9], ["10/3"])
ROWS = context("123", (2, 3), (1, 2), (5, 5))
AWKWARD = context(["New York", "York", "Paris, TX", "1.2", "C1", "a=b", "none", "Q (old)", "St. John's", "or", "ঢাকা"])
CASED = context(["a", "A", "b"])
TWINS = context("PQRS", [2], [2], [2], [3])


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\|",
        r"""{A, B, C} | {C,A,B} | A B C | a,b,c | ABC | cab | A, B and C | A, B, and C. | A; B; C
    | A & B & C | [A, B, C]
    | (A, B, C) | \{A, B, C\} | $\left\{A,B,C\right\}$ | ['A', 'B', 'C'] | Cluster 1 = A, B, C | C₁: {A, B, C}
    | C1 {A,B,C} | Cluster 1 contains points A, B and C | {(1,2), (2,1), (2,3)} | (1,2), (2,1), (2,3) | {A, (2, 1), C}
    | A(1,2), B(2,1), C(2,3) | {A, B, C} = {(1,2),(2,1),(2,3)} | {A, B, C, A} | A, B, C, | C1 = {A,B,C}.
    | A, B, C are in cluster 1 | {A, B, C} → C1 | {А, В, С}
    | {A, B, C} (3) | A, B, C (3 points)
    | Cluster 1 - A, B, C | A, B, C (cluster 1) | C1(A,B,C) | C = {A, B, C} | Ａ，Ｂ，Ｃ""",
    ),
)
def test_three_members(text):
    answer = shapes.MEMBERS.read(text, STUDENTS)
    assert answer.judge([frozenset("ABC")], Precision(3)) == "correct"
    assert answer.judge([frozenset("AB"), frozenset("ABCD")], Precision(3)) == "incorrect"
    assert (answer.value(frozenset()), answer.shown(frozenset())) == (frozenset("ABC"), "{A, B, C}")


@pytest.mark.parametrize(
    ("problem", "text", "members"),
    [
        *((STUDENTS, text, "") for text in ["{}", "{ }", "∅", "Ø", r"\emptyset", "None", "empty", "C2 = {}", "[]"]),
        (STUDENTS, "(1, 2)", "A"),
        (LINE, "{x₁, X_2, x_{10}}", ["x1", "x2", "x10"]),
        (LINE, "x1x2 x 3", ["x1", "x2", "x3"]),
        (LINE, "{1,8,-9}", ["x1", "x3", "x4"]),
        (LINE, "1 8 −9", ["x1", "x3", "x4"]),
        (LINE, "{5/2, 3.33, 8.0}", ["x2", "x10", "x3"]),
        (LINE, "{2,5; 8}", ["x2", "x3"]),
        (LINE, "{1,8, -9}", ["x1", "x3", "x4"]),
        (LINE, "{x1, x3} = {1, 8}", ["x1", "x3"]),
        (LINE, "x1 = 1, x3 = 8", ["x1", "x3"]),
        (ROWS, "(1, 2)", "12"),
        (ROWS, "{(1, 2)}", "2"),
        (AWKWARD, "{new york, Paris, TX}", ["New York", "Paris, TX"]),
        (AWKWARD, "York and 1.2", ["York", "1.2"]),
        (AWKWARD, "C1 = {C1, a=b}", ["C1", "a=b"]),
        (AWKWARD, "none", ["none"]),
        (AWKWARD, "Q (old), St. John’s, or, ঢাকা", ["Q (old)", "St. John's", "or", "ঢাকা"]),
        (CASED, "{A, B}", "Ab"),
        (CASED, "ab", "ab"),
        (TWINS, "{2, 3}", "PQRS"),
        (TWINS, "{2, 2, 3}", "PQS"),
    ],
)
def test_members(problem, text, members):
    assert shapes.MEMBERS.read(text, problem).value(frozenset()) == frozenset(members)


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\|",
        """??? | {A, B, C} or {A, B} | A or B | {A, B | {A, Z} | A1 | {A}, {B} | A(2, 1) | {(1, 1)} | not D | , | C1 =
    | C1 = {A}, C2 = {B} | A-C | all except D | {A, B} (3) | A, B: C, D = | A/B""",
    ),
)
def test_unreadable_members(text):
    with pytest.raises(Unreadable, match="Type"):
        shapes.MEMBERS.read(text, STUDENTS)


@pytest.mark.parametrize("text", ["{A, B} = {(1,2), (2,3)}", "AB = AC", "A B = A C"])
def test_every_part_of_a_chain_must_be_right(text):
    assert shapes.MEMBERS.read(text, STUDENTS).judge([frozenset("AC")], Precision(3)) == "incorrect"


@pytest.mark.parametrize(
    "text", ["D", "d", "point D", "(8, 9)", "8,9", "D (8, 9)", "D = (8, 9)", "C2 = D", "{D}", "D."]
)
def test_one_point(text):
    answer = shapes.LABEL.read(text, STUDENTS)
    assert (answer.judge(["D"], Precision(3)), answer.judge(["E"], Precision(3))) == ("correct", "incorrect")
    assert (answer.value("A"), answer.shown("A")) == ("D", "D")


@pytest.mark.parametrize("text", ["D, E", "DE", "none", "Z", "D or E", "(0, 0)"])
def test_not_one_point(text):
    with pytest.raises(Unreadable, match="Type"):
        shapes.LABEL.read(text, STUDENTS)


LABELS = r"""A|a|AB|A B|x1|x_1|X₁|1|01|1.0|1.2|-3|1/2|10|C1|Cluster 1|Point 1|and|the|is|none|empty|O'Neil|"q"|a.
|$5|5%|#1
|Paris, TX|Q (old)|[x]|{y}|a=b|a:b|p→q|A&B|A+|A-|_|?|İzmir|ß|ss|東京|ঢাকা|😀|N/A|a\b|x²|x2|(1, 2)|Mr. X|∅"""


@pytest.mark.parametrize("seed", range(4))
def test_any_labels_read_back_as_the_key_prints_them(seed):
    generator = random.Random(seed)
    for _ in range(300):
        labels = generator.sample(re.split(r"\n?\|", LABELS), 6)
        members = labels[: generator.randint(1, 4)]
        answer = shapes.MEMBERS.read("{" + ", ".join(members) + "}", context(labels))
        assert answer.value(frozenset()) == frozenset(members), labels
        assert shapes.LABEL.read(members[0], context(labels)).value(None) == members[0]


def test_a_label_and_its_coordinates_must_agree():
    assert shapes.LABEL.read("e = (8, 9)", STUDENTS).judge(["D"], Precision(3)) == "incorrect"


def test_shared_coordinates_name_any_of_the_points_there():
    answer = shapes.LABEL.read("2", TWINS)
    assert (answer.judge(["Q"], Precision(3)), answer.value("R"), answer.value("S")) == ("correct", "R", "P")


@pytest.mark.parametrize(
    ("text", "expected", "verdict"),
    [
        ("cab", "ABC", "correct"),
        ("{D, E, F}", "ABC", "incorrect"),
        ("DEF", "ABC", "incorrect"),
        ("abcd", "ABC", "incorrect"),
        ("none", "ABC", "incorrect"),
        ("idk", "ABC", "unreadable"),
        ("{A, B, C} or {A, B}", "ABC", "unreadable"),
        ("{x1, x3}", ["x1", "x2"], "incorrect"),
        ("{8.0, 9, 10}", ["8", "9", "10"], "correct"),
        ("{1, 2}", ["8", "9", "10"], "incorrect"),
        ("Oslo, Rome", ["Oslo", "Bern"], "incorrect"),
        ("Oslo or Bern", ["Oslo", "Bern"], "unreadable"),
        ("∅", "", "correct"),
        ("{A}", "", "incorrect"),
    ],
)
def test_verify_knows_only_the_expected_labels(text, expected, verdict):
    assert verify(text, frozenset(expected)) == verdict


def test_only_one_count_may_follow_a_list():
    with pytest.raises(Unreadable, match="Type"):
        shapes.MEMBERS.read("{A}" + "(1)" * 660, STUDENTS)
