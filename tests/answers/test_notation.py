"""An example of each rewrite, in the order in which they are made."""

import pytest

from tutor.answers.numbers import notation

EXAMPLES = {
    "_LAYOUT": [
        ("12\u202f500", "12500"),
        ("⁵⁄₃", r"\frac{5}{3}"),
        ("✓98", "√98"),
        ("√9\u03058\u0305", "√98"),
        ("³√8", "√_3 8"),
        ("⁴√16", "√_4 16"),
        ("5⁻²", "5^(-2)"),
        ("d₁ = 2", "d_1 = 2"),
        ("1.6‾", "1.¯6"),
        ("(1, 2)ᵀ", "(1, 2)"),
        ("∛27", "√_3 27"),
        ("∜81", "√_4 81"),
    ],
    "_LATEX": [
        (r"1.1\overline{6}", "1.1¯6"),
        (r"1.\dot6", "1.¯6"),
        (r"\sqrt[3]{8}", "√_3 {8}"),
        (r"\surd2", "√2"),
        (r"\binom{1}{2}", "({1};{2})"),
        (r"\underbrace{1+2}_{c}", "{1+2}"),
        (r"{5\over 3}", r"\frac{5}{ 3}"),
        (r"\frac53", r"\frac{5}{3}"),
        (r"2\frac{1}{2}", "2_1/2"),
    ],
    "_WORDS": [
        ("1.67 (2 d.p.)", "1.67"),
        ("70 for k = 1", "70"),
        ("70 sq. units", "70"),
        ("5 iterations", "5"),
        ("12C2 = 66", "c(12, 2) = 66"),
        ("math.sqrt(2)", "√(2)"),
        ("float64(1.5)", "(1.5)"),
        ("cbrt(8)", "√_3 (8)"),
        ("square root of 2", "√ 2"),
        ("5/3 is about 1.67", "5/3 = 1.67"),
        ("5/3 (or 1.67)", "5/3 or 1.67"),
        ("average(1, 2)", "mean(1, 2)"),
        ("power(5, 2)", "pow(5, 2)"),
        ("Fraction(5, 3)", "(5/3)"),
        ("5 squared", "5^2"),
        ("1 plus 2", "1 + 2"),
        ("minus 5", "- 5"),
        ("5 over 2", "5 / 2"),
        ("7.0x10", "7.0*10"),
        ("14 per cent", "14%"),
        ("zero", "0"),
        ("1.16 recurring", "1.1¯6"),
        ("2 and 1/2", "2_1/2"),
        ("(1, 2)^T", "(1, 2)"),
    ],
    "_RECURRING": [("0.1\u030742857\u0307", "0.¯142857")],
    "_SYMBOLS": [
        ("5**2", "5^2"),
        ("2{,}5", "2,5"),
        ("1.66...", "1.66…"),
        ("14 %", "14%"),
        ("5/3 → 1.67", "5/3 = 1.67"),
        ("5/3 (≈1.67)", "5/3=1.67"),
        ("(≈1.67, 2)", "(1.67, 2)"),
        (",125", ".125"),
        ("(1/3)27", "(1/3)*27"),
        ("1'250", "1250"),
    ],
}


@pytest.mark.parametrize("group", EXAMPLES)
def test_each_rewrite_has_an_example_that_needs_it(group, monkeypatch):
    rewrites = getattr(notation, group)
    assert [notation.in_plain_notation(typed) for typed, _ in EXAMPLES[group]] == [
        plain for _, plain in EXAMPLES[group]
    ]
    for rewrite, (typed, plain) in zip(rewrites, EXAMPLES[group], strict=True):
        monkeypatch.setattr(notation, group, [other for other in rewrites if other is not rewrite])
        assert notation.in_plain_notation.__wrapped__(typed) != plain
