import random
import subprocess
import sys

import pytest

from tutor.documents.printers.text import blocks_text
from tutor.documents.tree.markdown import read_blocks, read_inline, unread_formulas
from tutor.documents.tree.maths import Fenced, Grid, Radical, Scripts, Stacked, SubSuperscript, Words, linear_chain
from tutor.documents.tree.nodes import Cell, Items, Math, Paragraph, Span, Table


def maths(*form):
    return Math((("=", form),))


def test_emphasis_code_and_mathematics():
    assert read_inline("Answer **all** of *these*, with `k` and $k=2$.") == (
        *("Answer ", Span("strong", ("all",)), " of ", Span("emphasis", ("these",)), ", with "),
        *(Span("code", ("k",)), " and ", maths("k = 2"), "."),
    )


@pytest.mark.parametrize(
    ("source", "form"),
    [
        (r"\frac{1}{n}", [Stacked(("1",), ("n",))]),
        (r"\frac12", [Stacked(("1",), ("2",))]),
        (r"\sqrt{x_1^2}", [Radical(("x", Scripts(("1",), ("2",))))]),
        (r"x^2_i", ["x", Scripts(("i",), ("2",))]),
        (r"\sum\limits^n_{i=1}", ["∑", Scripts(("i=1",), ("n",))]),
        (r"x_i y^2", ["x", SubSuperscript(("i",), False), "y²"]),
        (r"\left.a\right|", [Fenced(("a",), "", "|")]),
        (r"\tbinom n2", [Fenced((Grid(((("n",),), (("2",),)), "c", "binomial"),))]),
        (r"\begin{array}{lr}1&-2\\[2pt]3\\\end{array}", [Grid(((("1",), ("−2",)), (("3",), ())), "lr")]),
        (r"\left(\frac a b\right)", [Fenced((Stacked(("a",), ("b",)),))]),
        (r"\text{cost of } x", [Words("cost of "), "x"]),
    ],
)
def test_structure_of_mathematics(source, form):
    assert read_inline(f"${source}$") == (maths(*form),)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"$\mu_1=(-1, 2)$", "μ₁ = (−1, 2)"),
        (r"$J=\sum_{i=1}^n\|x_i-c\|^2$", "J = ∑_(i=1)^n ‖xᵢ − c‖²"),
        (r"$x_i^2 + x_c^2 + x^a b$", "xᵢ² + x_c^2 + x^a b"),
        (r"$\mu_k^{(t+1)} - \mu_k^{t+1}$", "μₖ^((t+1)) − μₖ^(t+1)"),
        (r"$\begin{pmatrix}1&2\\3&4\end{pmatrix}$", "(1, 2; 3, 4)"),
        (r"$\begin{matrix}1, 2&(3, 4)\end{matrix}$", "[(1, 2), (3, 4)]"),
        (r"$\begin{vmatrix}a&b\\c&d\end{vmatrix}$", "det[a, b; c, d]"),
        (r"$\begin{cases}1, & \text{if } x>0\\0 & \text{else}\end{cases}$", "{1, if x > 0; 0, else}"),
        (r"$\begin{aligned}J&=a\\&=3\end{aligned}$", "J = a;  = 3"),
        (r"$\frac12\dbinom{n}{2}$", "1/2 binom(n, 2)"),
        (r"\[\argmin_k d\big(x\big)\]", "arg minₖ d(x)"),
        (r"$\underset{k}{\operatorname*{arg\,max}}\ k\log n$", "arg maxₖ k log n"),
        (r"$\lim_{n\to\infty}a$", "lim_(n→∞) a"),
        (r"$\{A, B\}\cup C$", "{A, B} ∪ C"),
        (r"$\varepsilon\le1{,}5$", "ε ≤ 1,5"),
        (r"$\bar{x}$", "x\u0304"),
        (r"$a*b*c$", "a*b*c"),
        (r"$$ 2\times 3 $$", "2 × 3"),
        (r"\(k>1\)", "k > 1"),
    ],
)
def test_mathematics_as_it_reads(source, shown):
    (read,) = read_inline(source)
    assert linear_chain(read.chain) == shown


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $7",
        "from $5-$7, or $5,$6",
        "US$5 or CA$ 7",
        "Income ($) and spending ($)",
        "2*3*4 and C_1 and C_2",
        r"$\input{notes}$",
        r"$\def\x{1}\x_a_b*c*$",
        r"$\frac{1}$ and $x^$ and ${x$ and $\sqrt[3]{x}$",
        r"\newpage <b>bold</b> &amp; <script>_",
        "![plot](plot.png) [notes](notes.html)_",
        "$" + "{" * 900 + "}" * 900 + "$",
    ],
)
def test_what_is_not_understood_stays_as_typed(text):
    assert read_blocks(text) == (Paragraph((text,)),)


def test_a_price_beside_mathematics():
    assert read_inline(r"$5 buys $n$, and \$n$ does not") == ("$5 buys ", maths("n"), ", and $n$ does not")


def test_unread_formulas_are_listed_wherever_they_stand():
    text = "$k$, $5, `$\\no$` and **$\\foo x$**\n\n- \\(a &\n  b\\)\n\n| $$\\baz$$ |\n|-|\n| $x^$ |"
    assert unread_formulas(text) == [
        (r"$\foo x$", r"\foo"),
        (r"\(a & b\)", "&"),
        (r"$$\baz$$", r"\baz"),
        ("$x^$", "^"),
    ]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (r"\frac{1}", r"\frac"),
        (r"{x", "{"),
        (r"\left( x", r"\left"),
        (r"a \\ b", r"\\"),
        (r"\begin{tabular}a\end{tabular}", r"\begin{tabular}"),
        (r"\begin{pmatrix}a", r"\begin{pmatrix}"),
        (r"\begin{pmatrix}a\end{bmatrix}", r"\end{bmatrix}"),
        (r"\begin{array}{c|c}a&b\end{array}", "|"),
        (r"\begin{cases}a&b&c\end{cases}", "&"),
        (r"\begin{matrix}" + "1&" * 20 + r"1\end{matrix}", "&"),
        (r"\begin{matrix}" + r"1\\" * 20 + r"1\end{matrix}", r"\\"),
        (r"\begin{matrix}" + r"\binom12\\" * 11 + r"\end{matrix}", r"\\"),
        (r"\begin{matrix}" * 14 + r"\end{matrix}" * 14, r"\begin{matrix}"),
        ("x" + "^a" * 13, "^"),
    ],
)
def test_the_fault_in_a_formula_is_named(source, fault):
    assert unread_formulas(f"${source}$") == [(f"${source}$", fault)]


@pytest.mark.parametrize(("opening", "closing"), [("$", "$"), ("$$", "$$"), (r"\[", r"\]"), (r"\(", r"\)")])
def test_a_formula_may_run_over_lines_that_look_like_a_list(opening, closing):
    text = f"So {opening}\n\\begin{{bmatrix}}\n- 1 \\\\\n\n+ 2\n\\end{{bmatrix}}\n{closing}\n- next"
    matrix = Fenced((Grid(((("−1",),), (("+2",),)), "c"),), "[", "]")
    assert read_blocks(text) == (Paragraph(("So ", maths(matrix))), Items((("next",),)))


def test_brackets_prices_and_code_are_not_taken_for_a_long_formula():
    assert read_inline(r"\[2 marks\]") == ("[2 marks]",)
    assert read_blocks("- $5 for x_1\n- (in k$)") == (Items((("$5 for x_1",), ("(in k$)",))),)
    assert blocks_text(read_blocks("```\n$$a_1\nb$$\n```")) == "$$a_1\nb$$"


def test_blocks():
    text = "One\nline.\n\n- a\n- b\n  1. c\n\n1. d\n\n| x | y |\n|-|-|\n| 1 | 2 |\n\n3. e"
    assert read_blocks(text) == (
        Paragraph(("One line.",)),
        Items((("a",), ("b 1. c",))),
        Items((("d",),), "number"),
        Table((("x",), ("y",)), ((Cell(("1",)), Cell(("2",))),)),
        Paragraph(("3. e",)),
    )


def test_any_text_is_read_and_keeps_its_words():
    dice = random.Random(1)
    pieces = [*"*_`${}^\\\n -#", "**", "\n\n", r"\frac", r"\left(", r"\right)", "1.", " QQ "]
    for text in ["*" * 990 + "QQ" + "*" * 990, *("".join(dice.choices(pieces, k=12)) for _ in range(500))]:
        assert blocks_text(read_blocks(text)).count("Q") == text.count("Q"), text


def test_plain_text_needs_no_parser():
    program = (
        "import sys, tutor.documents.tree.markdown as m; m.read_blocks('Plain.'); m.unread_formulas('**Bold**\\n- a');"
        "print('markdown_it' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"


def test_code_keeps_its_indentation():
    lines = [block.content[0].content[0] for block in read_blocks("```\nrepeat:\n    assign each point\n```")]
    assert lines == ["repeat:", "\u00a0" * 4 + "assign each point"]
