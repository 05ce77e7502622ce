"""A lecturer's scripts and matrices, in every format."""

import ctypes
import re
from io import BytesIO

import pypdfium2
import pytest
from lxml import html
from offices import WORD, libreoffice, page_text, pdflatex, word_part
from pypdf import PdfWriter

from tutor.course.lms.printer import LmsPrinter
from tutor.documents.printers.html import HtmlPrinter
from tutor.documents.printers.latex import to_latex
from tutor.documents.printers.pdf import to_pdf
from tutor.documents.printers.word import to_docx
from tutor.documents.tree.markdown import read_blocks, read_inline, unread_formulas
from tutor.documents.tree.nodes import Document

MATRIX = r"$\begin{pmatrix} 2 & 3 \\ 4 & 5 \end{pmatrix}$"
PLACES = {"paragraph": "{}", "item": "- {}", "cell": "| . |\n|-|\n| {} |"}
FORMULAS = [
    r"$\{x_i\}_{i=1}^n \in \left] \frac12, 1 \right[$",
    *(
        rf"$\begin{{{kind}matrix}} -1 & \frac12 \\ [a] & \\ * & x_i^2 \end{{{kind}matrix}}^2$"
        for kind in ["", *"pbBvV"]
    ),
    r"$\begin{cases} 1 & \text{<b> & 5% #1} \\ \binom{n}{2} & \text{else} \end{cases}$",
    r"$\begin{aligned} J &= \sum_{i=1}^n x \\ &= \left. \frac12 \right\rangle_0^1 \end{aligned}$",
]


class Lms(LmsPrinter):
    def attach(self, drawing):
        return ""


def page_of(text):
    assert unread_formulas(text) == []
    return Document("worksheet", "", "", read_blocks(text), folio="")


def everywhere():
    return page_of("\n\n".join(place.format(formula) for formula in FORMULAS for place in PLACES.values()))


def glyphs(text):
    """Where each character of a PDF stands, in points rightwards and upwards."""
    placed, writer, file = {}, PdfWriter(clone_from=BytesIO(to_pdf(page_of(text)))), BytesIO()
    # A reader would give the formula's one-line form in place of its glyphs.
    content = writer.pages[0].get_contents()
    content.set_data(content.get_data().replace(b"/ActualText", b"/Unheeded"))
    writer.pages[0].replace_contents(content)
    writer.write(file)
    with pypdfium2.PdfDocument(file.getvalue()) as pdf:
        page = pdf[0].get_textpage()
        for index in range(page.count_chars()):
            x, y = ctypes.c_double(), ctypes.c_double()
            pypdfium2.raw.FPDFText_GetCharOrigin(page, index, x, y)
            placed[chr(pypdfium2.raw.FPDFText_GetUnicode(page, index))] = (x.value, y.value)
    return placed


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("formula", "above"), [("$x_{k}^{n}$", "n"), ("$x^n_k$", "n"), ("$x_k^2$", "2")])
def test_pdf_stacks_a_superscript_over_a_subscript(formula, above, place):
    at = glyphs(PLACES[place].format(formula))
    assert at[above][1] - at["x"][1] == pytest.approx(0.42 * 11, abs=0.05)
    assert at["k"][1] - at["x"][1] == pytest.approx(-0.278 * 11, abs=0.05)
    assert at[above][0] == pytest.approx(at["k"][0], abs=0.05)


@pytest.mark.parametrize("place", PLACES)
def test_pdf_sets_a_matrix_in_rows_and_columns(place):
    at = glyphs(PLACES[place].format(MATRIX))
    assert at["5"] == pytest.approx((at["3"][0], at["4"][1]), abs=0.05)
    assert at["2"] == pytest.approx((at["4"][0], at["3"][1]), abs=0.05)
    assert at["2"][1] - at["4"][1] == pytest.approx(1.16 * 11, abs=0.05)
    assert at["3"][0] > at["2"][0] + 0.9 * 11


@pytest.mark.parametrize("entry", ["1000", "1000000000"], ids=["smaller", "along the line"])
def test_pdf_keeps_a_wide_matrix_within_the_margin(entry):
    at = glyphs(r"$\begin{bmatrix}" + f"{entry} & " * 19 + r"7 \\ 8 \end{bmatrix}$")
    assert max(x for x, _ in at.values()) < 541.5
    assert at["7"][1] > at["8"][1] or entry != "1000"


@pytest.mark.parametrize(
    ("formula", "label"),
    [
        ("$x_1^2$", "x 1 squared"),
        ("$x_1^{23}$", "x 1^(23)"),
        (r"$\mu_1^{(2)}$", "mu 1^((2))"),
        (r"$\sum_{i=1}^n x$", "∑_(i equals 1)^n x"),
        (MATRIX, "(2, 3; 4, 5)"),
    ],
)
def test_html_is_read_aloud(formula, label):
    assert html.fromstring(HtmlPrinter().inlines(read_inline(formula))).get("aria-label") == label


def test_html_pairs_scripts_and_needs_no_inline_style():
    assert 'x<span class="scripts"><sub>i</sub><sup>2</sup></span>' in HtmlPrinter().inlines(read_inline("$x^2_i$"))
    assert "style=" not in HtmlPrinter().blocks(everywhere().blocks)


@pytest.mark.parametrize("printer", [HtmlPrinter, Lms])
def test_html_of_a_matrix_has_rows_and_keeps_text_as_text(printer):
    matrix = html.fromstring(printer().inlines(read_inline(MATRIX)))
    rows = matrix.xpath('.//*[@class="matrix" or @style="display:table"]/*')
    assert [[cell.text for cell in row] for row in rows] == [["2", "3"], ["4", "5"]]
    assert matrix.text_content() == "(2, 3; 4, 5)"
    assert "&lt;b&gt; &amp; 5% #1" in printer().inlines(read_inline(FORMULAS[-2]))


def test_an_lms_has_scripts_along_the_line_and_no_brace_that_could_open_a_gap():
    assert Lms().inlines(read_inline(r"$\sum_{i=1}^n x_i^2$")) == "∑_(i=1)^n xᵢ²"
    assert not re.search(r"\{|class=|<svg", Lms().blocks(everywhere().blocks))


def test_latex_needs_no_package(tmp_path):
    body = to_latex(page_of(f"$x^2_i$ {MATRIX}")).body
    assert r"\(x_{i}^{2} \) \(\left(\tutorGrid{cc}{2 & 3 \\ 4 & 5}\right) \)" in body
    (tmp_path / "body.tex").write_text(to_latex(everywhere()).body, "utf-8")
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\begin{document}\input{body}\end{document}")
    assert pdflatex(tmp_path / "paper.tex") == []
    assert page_text(tmp_path / "paper.pdf").count("& 5% #1") == 3


def test_word_has_its_own_scripts_matrices_and_binomials():
    part = word_part(BytesIO(to_docx(page_of(rf"$x^2_i$ {MATRIX} $\binom67$"))))

    def find(path):
        return part.xpath(path, namespaces=WORD)

    assert [find(f"//m:sSubSup/m:{name}//m:t/text()") for name in ("e", "sub", "sup")] == [["x"], ["i"], ["2"]]
    assert [find(f"//m:d/m:e/m:m/m:mr[{row}]/m:e//m:t/text()") for row in (1, 2)] == [["2", "3"], ["4", "5"]]
    assert find("//m:d/m:e/m:f[m:fPr/m:type/@m:val='noBar']//m:t/text()") == ["6", "7"]


def test_libreoffice_shows_no_broken_formula(tmp_path):
    (tmp_path / "page.docx").write_bytes(to_docx(everywhere()))
    text = page_text(*libreoffice([tmp_path / "page.docx"], tmp_path))
    assert "¿" not in text
    assert text.count("<b> & 5% #1") == 3
