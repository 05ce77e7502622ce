from fractions import Fraction as F

import pytest

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.answers.verifying import verify
from tutor.maths.exact.real import sqrt

ROOT_98 = sqrt(98)


def cases(table):
    """Each row is an expected value and its answers, with two spaces or a new line between them."""
    return [
        (text.strip(), expected)
        for expected, texts in table
        for text in texts.replace("\n", "  ").split("  ")
        if text.strip()
    ]


RIGHT = [
    (70, r"70  +70  070  70.  70.00  7e1  7E+1  70,0  25+16+4+9+16  ৭০  ٧٠  ۷۰  ７０  **70**  '70  $70$  70?"),
    (70, r"""WCSS = 70  WCSS: 70  WCSS 70  The WCSS is 70.  WCSS(K=1) = 70  J = Σ‖x − c‖² = 70  70 sq. units  70 units²
         \text{WCSS} = \boxed{70}  \mathbf{70}  it's 70  7 x 10  7x10  10x7  7⋅10  7·10 = 70
              sum(25, 16, 4, 9, 16)  ==70
         (1-6)^2+(2-6)^2+(8-6)^2+(9-6)^2+(10-6)^2  WCSS_{1} = 70  70 (exact)  Ans: 70  WCSS -> 70  ((70))  [70]
         \underbrace{25+16}_{C_1} + \underbrace{29}_{C_2}  WCSS for K = 1 is 70  WCSS = 70 for K = 1  70 (WCSS)"""),
    (0, "0  -0  0.0  0.000  √0  zero  0/3  (1-1)^2  0e0  0,00  |1-1|+|2-2|"),
    (-5, "-5  −5  –5  - 5  (-5)  minus 5  -(5)  -√25  1-6  ∛-125  (-125)^(1/3)"),
    (25, "5²  (1−6)²  5**2  5^{2}  5 squared  pow(5, 2)  (-5)^2  5^(2)  5^2.0  |−5|²  1/5⁻²  POWER(5,2)"),
    (9, "(1 − (−2))²  3--6  2^3+1  3(3)  (3)(3)  (1/3)[9+18]  (1/3)27"),
    (14, r"|1 − 8| + |2 − 9|  abs(1-8)+ABS(2-9)  2|1-8|  \left|-7\right|+\lvert 7\rvert  ||1-8|-21|  |-2||7|"),
    (F(5, 2), r"""2.5  2,5  2{,}5  2½  2 ½  2 1/2  2\frac{1}{2}  2 and 1/2  2_1/2  २.५  ٢٫٥  250%  5÷2  5 over 2  2.50
              {5 \over 2}  WCSS₂ = 0.5 + 2 = 2.5  median(1, 2, 3, 9)  2(1/2)^2 + 2  2(1/4) + 2  2(1/2) = 2.5  2．5"""),
    (F(5, 3), r"""5/3  10/6  1.67  1.667  1,667  1.6666666666666667  5⁄3  ⁵⁄₃  1⅔  1 2/3  =5/3  \frac53  \dfrac{5}3
              1.666...  1.66…  1.667...  1.(6)  1,(6)  1.6̇  1.6̅  1.\overline{6}  1.\dot6  1.6 recurring  1.6r  ~1.67
              (1 + 2 + 2) / 3 = 5/3 ≈ 1.667  \frac{5}{3} \approx 1.67  5/3 (1.667)  5/3 (≈1.67)  1.67 (5/3)  5/3 or 1.67
              1.67 (2 d.p.)  1.667 to 3dp  about 1.67  approx. 1.67  1.67 approx  ⅓(1+2+2)  1/3(1+2+2) = 5/3  x̄ = 5/3
              AVERAGE(1,2,2)  np.float64(1.6666666666666667)  5/3 => 1.67  5/3 ~= 1.67  Fraction(5, 3)  5/3, i.e. 1.67
              1.667 (rounded to 3 decimal places)  1,666...  1.667E+00  ≈ 1,67  1.6‾  1.666⋯  ∴ 5/3  5/3 [1.67]
              5/3, which is 1.67  5/3 (or 1.67)  5/3 or about 1.67  approximately equal to 1.67"""),
    (F(7, 6), r"1.1\overline{6}  1.1666...  1.16̇  1.1(6) = 7/6"),
    (F(1, 7), "0.1̇42857̇  0.(142857)  .142857...  0.142857142857...  .14  14.3%  14 %  14.29 percent"),
    (F(1, 8), r"0.12  0.13  0,125  .125  12.5\%  P(A) = 1/8 = 12.5%  2^-3  1.25×10⁻¹  ,125"),
    (F(107, 40), "2.67  2.68"),
    (F(3, 10), "0.1+0.2  0.30000000000000004"),
    (F(16, 3), "2.667 + 2.667 = 5.33  8/3 + 8/3  2.6666666666666665 * 2  2.6667 + 2.6667 = 5.333"),
    (F(2501, 2), r"1,250.5  1.250,5  1 250,5  1'250.5  1\,250.5  1.2505e3  1.2505 x 10^3"),
    (1250000, "1,250,000  1.250.000  12,50,000  1 250 000  1\u202f250\u202f000  1.25×10⁶"),
    (1250, "1,250  1,000 + 250"),
    (F(3703700, 3000), "1.23457×10^3  1,234.57"),
    (ROOT_98, r"""√98  7√2  7 √ 2  7×√2  7x√2  7*sqrt(2)  Sqrt 98  SQRT(98)  sqrt98  root 98  7 root 2  math.sqrt(98)
              square root of 98  98^0.5  98^(1/2)  98^½  98**.5  √50 + √8  14/√2  √49√2  \(7\sqrt{2}\)  7\cdot\sqrt2
              9.9  9.90  9.899  9.8995  9.899494936611665  9.899...  9.8994…  9.899 units  √98 (9.899)  hypot(7, 7)
              d(A, C₂) = √[(1 − 8)² + (2 − 9)²] = √[49 + 49] = √98 = 7√2 ≈ 9.899  ‖A − C₂‖ = √98  |AD| = 9.9
              ‖(1, 2) − (8, 9)‖  ||(1,2)-(8,9)||  d = √((x1-x2)^2 + (y1-y2)^2) = √98  √(1-8)²+(2-9)² = √98  ²√98
              min(√98, 10)  max(√98, 9)  min(9,899; 10)  7 × 1.414 = 9.90  7∜4  √(51+14√2) - 7 + 6√2  ∛(686√2)
              d((1,2),(8,9)) = 9.9  √9̅8̅  √(98.0)  Distance from A to C2 is 9.899  7rt2  9.899 (√98)
              ✓98  min{√98, 10}"""),
    (sqrt(F(808, 9)), "√(808/9)  2√202/3  √808/3  (2/3)√202  √89.773  √89.773 = 9.475  √89.78  √89.777..."),
    (F(808, 9), "d²(A, C₂) = 808/9  d^2 = 89.778  (√808/3)²"),
    (1 - sqrt(2) / (sqrt(98) + 10), """s(A) = (√98 + 10 − √2)/max(√2, √98 + 10)  1 - √2(10 - √98)/2
              s = 1 − a/b = 0.929"""),
    (sqrt(2) - 1, "1/(1+√2)  √(3-2√2)"),
    (sqrt(9999), "99.99"),
    (70, "70.0000001  69.9995  7.0x10^1  7x10^1"),
    (F(5, 3), "1.6666  1.6666666  1.6662  167*10^-2"),
    (F(16, 3), "5.333333353333335  2.6666 + 2.6666"),
    (ROOT_98, "9.899494"),
    (F(69, 500), "138.0x10^-3"),
    (F(1, 10000), "0.00  0.000  0.0001"),
]  # fmt: skip

WRONG = [
    (70, "14  70.0006  1,250  7,0  25+16+4+9 = 70  70 = 71  -70  70%  7√100.5  min(60, 70) = 70  sqrt(60) = 70"),
    (70, "WCSS 25+16 = 70  WCSS = 25+16+4+9 = 70"),
    (0, "0.01  1  1e-17"),
    (F(1, 1000), "0  0%  -0  0.00  0.000  0.0014"),
    (25, "-5^2  2,5  52  5²²"),
    (8, "৪"),
    (2, "2 1/2  2½  WCSS2 = 2.5"),
    (F(21, 2), "2½  2 1/2"),
    (
        F(5, 3),
        "167/100  1.7  1.66  1,66  1.666  1.6661  1.(67)  5/3 = 1.666  5/3 (1.5)  1.6...  3/5  2  1.670  -1.666...",
    ),
    (F(333, 1000), "0.333...  1/3"),
    (F(16, 3), "2.67 + 2.67"),
    (F(1, 3), "30%  33.4%  33.3"),
    (7, "7√2  7^1.5"),
    (sqrt(2), "665857/470832  2^0.49"),
    (ROOT_98, r"98  10  9.900  2√7  -√98  √49+49  98^1/2  \sqrt[3]{98}  ³√98  √√98  √98 = 49 = 7√2  7 × 1.41  9.88..."),
    (sqrt(9999), "100.00"),
    (3, "24/2(1+1)  3 (1+2)"),
]

UNREADABLE = [
    (70, r"""x  7O  nan  inf  70+x-x  print(70)  [70][0]  0x46  70!  7 0  (70  70)  (70]  |70  70+  *70  ?  -  70 or 71
         60 or 70  x = 60 or x = 70  not 70  WCSS is not 70  > 70  x >= 70  x != 70  ±70  70 ± 1  70, 71  (70, 70)  70 =
         9^9^9  1e999999999  ((9^99)^99)^99  70/0  0^0  √-4900  2^√2  #VALUE!  idk  7:10  60 x = 70  70-80k"""),
    (F(5, 3), r"""5/  5//3  \frac{5}  05-Mar  Mar-05  5/3/2027  2027-03-05  1.6.7  √  5/3 or 2  5/3 (or 2)
              1_5/3  min(5/3)"""),
    (6, "24/2(1+1)"),
    (24, "24/2(1+1)"),
    (F(5, 2), "2(1/2)  2·5"),
    (F(7, 6), "1.1(6)"),
    (sqrt(2) / 2, "1/2√2"),
    (ROOT_98, "√(1-8)²+(2-9)²"),
    (2, "∛2 ∛4"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "expected"), cases(RIGHT))
def test_right(text, expected):
    assert verify(text, expected) == "correct"


@pytest.mark.parametrize(("text", "expected"), cases(WRONG))
def test_wrong(text, expected):
    assert verify(text, expected) == "incorrect"


@pytest.mark.parametrize(("text", "expected"), cases(UNREADABLE))
def test_unreadable(text, expected):
    assert verify(text, expected) == "unreadable"


def number(text):
    return shapes.NUMBER.read(text, Context())


@pytest.mark.parametrize(
    ("text", "expected", "places", "verdict"),
    [
        ("1.7", F(5, 3), 1, "correct"),
        ("2", F(5, 3), 1, "incorrect"),
        ("2", F(5, 3), 0, "correct"),
        ("1.6", F(5, 3), 0, "incorrect"),
        ("1.67", F(5, 3), 6, "correct"),
        ("0", F(1, 3), 0, "correct"),
        ("0.000", F(1, 10000), 3, "correct"),
        ("33333333333.333", F(10**11, 3), 3, "correct"),
        ("33333333333.3", F(10**11, 3), 3, "correct"),
        ("33333333333", F(10**11, 3), 3, "incorrect"),
    ],
)
def test_places(text, expected, places, verdict):
    assert verify(text, expected, places) == verdict


def test_each_part_may_match_a_different_accepted_value():
    answer = number("808/9 = 89.773")
    assert answer.judge([F(808, 9)], Precision(3)) == "incorrect"
    assert answer.judge([F(808, 9), F("89.7729")], Precision(3)) == "correct"
    assert answer.judge([], Precision(3)) == "incorrect"


@pytest.mark.parametrize(
    ("text", "near", "value", "shown"),
    [
        ("10/6", 0, F(5, 3), "5/3"),
        ("5/3 = 1.670", 0, F(167, 100), "1.670"),
        ("1,667", 2, F(1667, 1000), "1.667"),
        ("1,667", 2000, 1667, "1667"),
        ("24/2(1+1)", 7, 6, "6"),
        ("-1.666...", 0, F(-5, 3), "−5/3"),
        ("sqrt(98)", 0, ROOT_98, "7√2"),
        ("sqrt(808/9)", 0, sqrt(F(808, 9)), "2√202/3"),
        ("sqrt(89.773)", 0, sqrt(F("89.773")), "√89.773"),
        ("1 - sqrt 8", 0, 1 - sqrt(8), "1 − 2√2"),
        ("0.1 + 0.25", 0, F(7, 20), "0.35"),
        ("2.5/3", 0, F(5, 6), "5/6"),
        ("12.5%", 0, F(1, 8), "0.125"),
    ],
)
def test_value_and_how_it_is_shown(text, near, value, shown):
    assert (number(text).value(F(near)), number(text).shown(F(near))) == (value, shown)


def test_large_terms_that_cancel_are_approximated_well():
    answer = number("1 + √|(1+√14)^40 - (1+√14)^40 (1+√2)/(1+√2)|")
    assert answer.value(F(0)) == 1


def test_a_cube_root_is_carried_as_a_fraction():
    answer = number("∛2")
    assert abs(answer.value(F(1)) ** 3 - 2) < F(1, 10**40)
    assert answer.shown(F(1)) == "≈1.259921"


@pytest.mark.parametrize(
    ("text", "expected"), cases([(F(5, 3), "1.7  1.66  1.68  2  5/3 = 1.666"), (ROOT_98, "10  9.900  9.89  9.8")])
)
def test_misrounded(text, expected):
    assert number(text).misrounded(expected, Precision(3))


@pytest.mark.parametrize(
    ("text", "expected"),
    cases([(F(5, 3), "1.67  1.8  1.65  167/100  4/3 = 1.66"), (ROOT_98, "11"), (F(70), "71  70.01"), (F(5, 2), "2.6")]),
)
def test_not_misrounded(text, expected):
    assert not number(text).misrounded(expected, Precision(3))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("7O", "'o' cannot be read"),
        ("5/", "missing at the end"),
        ("(5/3", "closing ')' is missing"),
        ("05-Mar", "date"),
        ("1/0", "divides by zero"),
        ("9^9^9", "at most 100"),
        ("(" * 21 + "1" + ")" * 21, "more than 20 deep"),
        ("-" * 1000 + "1", "more than 20 deep"),
        ("1" * 2001, "longer than 2,000"),
        ("1" * 1000, "too long"),
        ("1, 2", "one number"),
        ("1=" * 20 + "1", "at most 20 parts"),
        ("(√2+√3+√5+√7+√11+√13+√17+√19+√23)^50", "too involved"),
    ],
    ids=lambda text: text[:20],
)
def test_a_refusal_names_its_cause(text, advice):
    with pytest.raises(Unreadable) as refusal:
        number(text)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "advice"), [("24/2(1+1)", "Add brackets"), ("12(1/2)", "mixed number"), ("6 or 7", "more than one")]
)
def test_two_verdicts_come_with_advice(text, advice):
    assert number(text).judge([F(6)], Precision(3)) == "unreadable"
    assert advice in number(text).ambiguity


def test_the_limits_themselves_are_allowed():
    assert verify("(1+" * 20 + "1" + ")" * 20, 21) == "correct"
    assert verify("2^100", 2**100) == "correct"
    assert verify("1+" * 999 + "11", 1010) == "correct"
