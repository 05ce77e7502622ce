import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pypdfium2
import pytest
from pypdf import PdfReader

from tutor.documents.printers.pdf import to_pdf
from tutor.documents.tree.drawing import Drawing, Label, Lines
from tutor.documents.tree.maths import Braced, Fenced, Radical, Stacked, SubSuperscript
from tutor.documents.tree.nodes import (
    Cell,
    Document,
    Equation,
    Figure,
    Gap,
    Group,
    Heading,
    Math,
    Paragraph,
    Span,
    Table,
)

FIVE_THIRDS = Stacked(("5",), ("3",))
LEFT_MARGIN, RIGHT_MARGIN = 53.8, 541.5
NAMES = ["北京市", "Ελένη", "Зоя", "<b>&amp;", "a)(\\b"]


def page_of(*blocks, **keys):
    return Document("solution", "Solution", "Title", blocks, **keys)


def maths(*form):
    return Math((("=", form),))


def printed(*blocks, **keys):
    """The lines of each page, as poppler reads them."""
    read = subprocess.run(
        ["pdftotext", "-layout", "-", "-"], input=to_pdf(page_of(*blocks, **keys)), capture_output=True
    )
    assert read.stderr == b""
    pages = read.stdout.decode().split("\f")[:-1]
    return [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in pages]


def drawn(pdf):
    """The first page in grey, at one pixel to the point."""
    with pypdfium2.PdfDocument(pdf) as opened:
        return opened[0].render().to_pil().convert("L")


def test_working_copies_out_as_it_would_be_typed():
    squares = Radical((Fenced(("1 − ", FIVE_THIRDS)), "² + 49"))
    mean = Stacked(("1 + 2",), ("3",))
    chain = (
        ("=", (squares,)),
        ("=", (Radical(("98",)), " + ", mean, " + x", SubSuperscript(("2",), True))),
        ("≈", ("9,9",)),
    )
    assert "d(A) = √[(1 − 5/3)² + 49] = √98 + (1 + 2)/3 + x² ≈ 9,9" in printed(Equation("d(A)", chain))[0]


def test_readers_that_ignore_replacement_text_still_see_the_slash_and_the_root():
    pdf = to_pdf(page_of(Paragraph((maths(FIVE_THIRDS), " and ", maths(Radical(("98",)))))))
    assert "5/3and√98" in "".join(PdfReader(io.BytesIO(pdf)).pages[0].extract_text().split())


@pytest.mark.parametrize("name", NAMES)
def test_a_label_stays_text_wherever_it_stands(name):
    drawing = Drawing.around([Label((0, 0), f"figure {name}"), Lines((((0, 9), (50, 9)),))], "")
    lines = printed(
        Table(((f"head {name}",),), ((Cell((Span("typed", (f"cell {name}",)),)),),)),
        Group("turn", (Heading(4, (f"turn {name}",)), Equation(f"name {name}", (("=", ("1",)),)))),
        Figure(drawing, ""),
        stamp=f"stamp {name}",
    )[0]
    wanted = [f"head {name}", f"cell {name}", f"turn {name}", f"name {name} = 1", f"figure {name}"]
    assert lines[2:] == [*wanted, f"Title stamp {name} Page 1 of 1"]


@pytest.mark.parametrize("role", ["note", "quiet"])
def test_no_line_ends_within_a_centroid(role):
    centroid = (
        "so ",
        "C₁",
        "\u00a0= ",
        maths(Fenced((FIVE_THIRDS, ", 2"))),
        " and C₂ = ",
        maths(Fenced(("8, 9",))),
        ".",
    )
    pages = printed(*(Group(role, (Paragraph(("ill " * count, *centroid)),)) for count in range(30, 60)))
    text = "\n".join(line for page in pages for line in page)
    assert text.count("C₁ = (5/3, 2)") == text.count("C₂ = (8, 9)") == 30


def test_long_mathematics_wraps_within_the_margins_at_full_size():
    terms = tuple(piece for n in range(40) for piece in (" + ", Fenced((f"{n} − ", FIVE_THIRDS)), "²"))[1:]
    added = " + ".join(map(str, range(100, 160)))
    chain = (("=", (Radical(terms),)), ("=", (Stacked((added,), ("60",)),)), ("=", (Braced(terms, "cluster 1"),)))
    pdf = to_pdf(page_of(Equation("d", chain)))
    left, _, right, _ = drawn(pdf).point(lambda grey: 255 - grey).getbbox()
    assert LEFT_MARGIN - 1 <= left < right <= RIGHT_MARGIN + 1
    sizes = {}
    PdfReader(io.BytesIO(pdf)).pages[0].extract_text(
        visitor_text=lambda text, page, line, font, size: sizes.update({text.strip(): size * page[0] * line[0]})
    )
    assert sizes["60"] == pytest.approx(0.92 * 11, abs=0.05)


def test_a_long_table_loses_no_row_and_repeats_its_head():
    rows = tuple((Cell((f"P{n}",)), Cell((maths(Stacked((str(n),), ("7",))),))) for n in range(70))
    pages = printed(Table((("Point",), ("Distance",)), rows, "wide"), folio="Seite {page} von {pages}")
    assert [page.count("Point Distance") for page in pages] == [1, 1, 1]
    assert [page[-1] for page in pages] == [f"Title Seite {n} von 3" for n in (1, 2, 3)]
    assert [line for page in pages for line in page if "/" in line] == [f"P{n} {n}/7" for n in range(70)]


def test_each_gap_is_reported_where_its_empty_box_is_drawn():
    gaps = [Gap(name, "", Fraction(1), lines) for name, lines in [("a", 1), ("b", 1), ("c", 4)]]
    table = Table((("Point",), ("d",), ("Cluster",)), ((Cell(("A",)), *gaps[:2]),), "answers", narrow=(2,))
    placed = []
    page = drawn(to_pdf(page_of(table, gaps[2]), lambda pdf, found: placed.extend(found)))
    assert [each.gap for each in placed] == gaps
    assert placed[0].place.right == pytest.approx(placed[1].place.left)
    assert placed[1].place.right == pytest.approx(RIGHT_MARGIN, abs=0.2)
    for _, left, bottom, right, top in (each.place for each in placed):
        inside = (left + 2, page.height - top + 2, right - 2, page.height - bottom - 2)
        assert page.crop(inside).getextrema() == (255, 255)
        assert page.crop((left - 1, inside[1], left + 2, inside[3])).getextrema()[0] < 240


def test_a_pdf_holds_nothing_of_those_printed_before_or_beside_it():
    def table(text):
        return page_of(Table((), ((Cell((text,)), Cell((maths(Radical((text,))),))),)))

    alone = {text: to_pdf(table(text)) for text in ("12", "Ω 9876")}
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(to_pdf, map(table, [*alone] * 2))) == [*alone.values()] * 2
    fonts = PdfReader(io.BytesIO(alone["12"])).pages[0]["/Resources"]["/Font"].values()
    mapped = b"".join(font["/ToUnicode"].get_data() for font in fonts)
    assert b"<0032>" in mapped and b"> <0039>" not in mapped


def test_weasyprint_is_imported_by_the_first_pdf_and_a_missing_pango_is_explained(tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('advice of its own')\nraise OSError('no pango')")
    program = (
        "from tutor.documents.printers.pdf import to_pdf\n"
        "from tutor.documents.tree.nodes import Document\n"
        "from tutor.errors import SetupError\n"
        "try: to_pdf(Document('key', 'Key', 'Title', ()))\n"
        "except SetupError as error: print(str(error).splitlines()[0])"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said == "PDFs need the Pango library, which was not found. HTML does not: use --format html.\n"
