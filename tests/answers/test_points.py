import re
from fractions import Fraction as F

import pytest

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.answers.verifying import verify
from tutor.maths.exact.real import sqrt

CENTROID = (F(5, 3), F(2))


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\n +",
        r"""(5/3, 2)
    5/3, 2
    5/3,2
    [1.667,2]
    {1.67, 2.0}
    <5/3, 2>
    ⟨5/3, 2⟩
    (1.667 , 2).
    （５／３，２）
    (৫/৩, ২)
    (1,67; 2)
    (1,67;2,00)
    (1,667, 2)
    (1,67,2,00)
    (1,67 | 2)
    (1 2/3, 2)
    (1⅔,2)
    (1.666..., 2)
    (1.(6), 2)
    (1.67 2)
    5/3 2
    5/3 and 2
    [1.66666667 2.        ]
    array([1.66666667, 2.        ])
    (np.float64(1.6666666666666667), np.float64(2.0))
    c(1.667, 2)
    ((1+2+2)/3, (2+1+3)/3)
    ((1,2)+(2,1)+(2,3))/3
    mean((1, 2), (2, 1), (2, 3))
    (5, 6)/3
    1/3(5, 6)
    \left(\frac{5}{3},\ 2\right)
    \begin{pmatrix} 5/3 \\ 2 \end{pmatrix}
    \begin{bmatrix} 5/3 & 2 \end{bmatrix}
    (5/3, 2)^T
    (5/3, 2)ᵀ
    C₁ = (5/3, 2)
    C1(5/3, 2)
    C1' = (5/3, 2)
    \mu_1^{(2)} = (5/3, 2)
    New centroid 1: (5/3, 2)
    (x, y) = (5/3, 2)
    x = 5/3, y = 2
    (x=5/3, y=2)
    x: 1.67; y: 2
    y = 2, x = 5/3
    X₁ = 5/3, X₂ = 2
    C1 = (x2 = 2, x1 = 5/3)
    x = 5/3 y = 2
    (5/3, 6/3) = (5/3, 2) ≈ (1.667, 2)
    (5/3,2)=(1.67,2)
    5/3, 2 = 1.67, 2
    (5/3, 2) = 1.67, 2
    (5/3 ≈ 1.667, 6/3 = 2)
    x = (1+2+2)/3 = 1.67, y = 6/3 = 2
    (5/3, 2) or (1.67, 2)
    (5/3, 2) = (1,67; 2)
    (5/3, 2) (unchanged)
    (5/3 (1.67), 2)
    {x: 1.67, y: 2}
    \binom{5/3}{2}
    New C1 (5/3, 2)
    (~1.67, 2)""",
    ),
)
def test_right(text):
    assert verify(text, CENTROID) == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "(2, 5/3)",
        "(1.7, 2)",
        "(5, 6)",
        "(5/3, −2)",
        "(5/3, 2) = (1.67, 3)",
        "y = 5/3, x = 2",
        "(5/3 = 1.5, 2)",
        "(1,2)",
    ],
)
def test_wrong(text):
    assert verify(text, CENTROID) == "incorrect"


@pytest.mark.parametrize(
    "text",
    ["5/3", "(5/3, 2, 0)", "(1,67,2)", "(x, y)", "(5/3, )", "(5/3, 2", "(5/3, 2) or (1, 2)", "(5/3, 2) + 1", "(1,2)^2"],
)
def test_unreadable(text):
    assert verify(text, CENTROID) == "unreadable"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.5", (F(3, 2),)),
        ("(1,5)", (F(3, 2),)),
        ("[3/2]", (F(3, 2),)),
        ("(1.5,)", (F(3, 2),)),
        ("c₁ = (1 + 2)/2 = 1.5", (F(3, 2),)),
        ("(1,5,2)", (1, 5, 2)),
        ("(1,5, 2)", (1, 5, 2)),
        ("(1,250)", (1, 250)),
        ("(1,250, 3,000)", (1250, 3000)),
        ("(12 500)", (12, 500)),
        ("(12 500, 1)", (12500, 1)),
        ("(-1,-2)", (-1, -2)),
        ("[-1 -2]", (-1, -2)),
        ("(1,(6))", (1, 6)),
    ],
)
def test_the_number_of_coordinates_settles_commas_and_spaces(text, expected):
    assert verify(text, expected) == "correct"


def point(text):
    return shapes.POINT.read(text, Context(features=2))


def test_value_is_as_typed():
    answer = point("(5/3, 6/3) = (1.667, 2)")
    assert answer.value(CENTROID) == (F("1.667"), 2)
    assert answer.shown(CENTROID) == "(1.667, 2)"


def test_a_coordinate_keeps_a_root_but_not_many():
    x, y = point("(√2, √2 + √3 + √5)").value(CENTROID)
    assert (x, round(y, 6)) == (sqrt(2), F("5.382332"))


def test_a_part_must_match_one_accepted_point_as_a_whole():
    assert point("(1, 4)").judge([(F(1), F(2)), (F(3), F(4))], Precision(3)) == "incorrect"


def test_misrounded():
    assert [point(text).misrounded(CENTROID, Precision(3)) for text in ["(1.7, 2)", "(1.7, 3)", "(1.67, 2)"]] == [
        True,
        False,
        False,
    ]


def test_a_wrong_count_says_how_many():
    with pytest.raises(Unreadable, match="has 2 coordinates"):
        point("(1,5,2)")
