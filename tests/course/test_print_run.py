import math
import shutil
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from course.classroom import ROSTER, sheets, tutor, write
from pypdf import PdfReader

from tutor.course.scans.page_codes import INSET, SIDE, code_origin, parse_code
from tutor.course.sets.class_set import read_set
from tutor.course.sets.copies import read_copies
from tutor.course.sets.sheet_index import SheetIndex

POINTS = "points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}\nstart: {points: [A, D]}\n"
PAPER = f"""{POINTS}show: {{rules: false, grid: false}}
parts:
  - {{ask: wcss, marks: 2, as: choice}}
  - {{text: Say why., marks: 3}}
  - {{text: It always stops., answer: true, lines: 0}}
"""
PRINTED = ("--format", "pdf", "--only", "worksheet")
DOTS = 6
"""To the millimetre."""


def made(problem=PAPER, *options, roster=ROSTER):
    listed = ("--roster", write("roster.csv", roster)) if roster else ()
    tutor("build", write("mine.yaml", problem), *listed, "-o", "set", *PRINTED, *options)
    return read_copies(Path("set/copies.json"))


def pictures(count=None, path="set/teacher/print.pdf"):
    with pypdfium2.PdfDocument(path) as pdf:
        return [pdf[at].render(DOTS * 25.4 / 72, grayscale=True).to_pil() for at in range(count or len(pdf))]


def codes_on(picture):
    return sorted(parse_code(found.text) for found in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode))


def darkest(picture, left, top, right, bottom):
    edges = math.ceil(left * DOTS), math.ceil(top * DOTS), int(right * DOTS), int(bottom * DOTS)
    return picture.crop(edges).getextrema()[0]


def is_clear_round(picture, edges, near, far):
    left, top, right, bottom = edges
    around = picture.copy()
    around.paste(255, [round(at * DOTS) for at in (left - near, top - near, right + near, bottom + near)])
    return darkest(around, left - far, top - far, right + far, bottom + far) == 255


def words_in(region, height=297):
    _, left, top, right, bottom = (at * 72 / 25.4 for at in region)
    with pypdfium2.PdfDocument("set/teacher/print.pdf") as pdf:
        height *= 72 / 25.4
        text = pdf[region.page - 1].get_textpage().get_text_bounded(left, height - bottom, right, height - top)
    return " ".join(text.split())


def test_every_page_names_its_copy_and_the_layout_is_where_the_ink_is():
    copies = made(PAPER, "--variants", 2, "--spares", 3)
    one, two = sheets()["007"].code, sheets()["008"].code
    dealt = [(one, "007"), (two, "008"), (one, "009"), (one, ""), (two, ""), (one, "")]
    assert [(copy.code, copy.student) for copy in copies.by_id.values()] == dealt
    pages = pictures()
    assert list(map(codes_on, pages)) == [
        [((copies.set_id, id, page), corner) for corner in range(4)] for id in copies.by_id for page in (1, 2)
    ]
    assert "This page is blank on purpose." in PdfReader("set/teacher/print.pdf").pages[1].extract_text()

    named, *_, spare = map(copies.layout_of, copies.by_id)
    assert (named.width, named.height, named.pages, named.needed, named.name_line) == (210, 297, 2, 1, None)
    assert spare.name_line.page == 1
    digests = [copy.layout for copy in copies.by_id.values()]
    assert digests[0] == digests[2] != digests[3] == digests[5]
    assert list(named.parts) == ["part.a", "part.b", "part.c"]
    assert words_in(*named.parts["part.b"]) in ("(b) Say why. 3 marks", "3 marks (b) Say why.")
    assert words_in(*named.parts["part.a"]).count("Working") == 1
    assert [len(frames) for frames in named.writing.values()] == [1, 1, 0]
    assert {id: "".join(boxes) for id, boxes in named.ticks.items()} == {"wcss": "ABCD", "part.c": "AB"}
    assert words_in(named.ticks["part.c"]["B"]._replace(right=100)) == "B. False"
    for _, left, top, right, bottom in (box for boxes in named.ticks.values() for box in boxes.values()):
        assert (right - left, bottom - top) == pytest.approx((4.5, 4.5), abs=0.11)
        assert darkest(pages[0], left + 0.5, top + 0.5, right - 0.5, bottom - 0.5) == 255
        assert darkest(pages[0], left, top, right, top + 0.4) < 128
        assert is_clear_round(pages[0], (left, top, right, bottom), 0.3, 2.5)
    for left, top in (code_origin(corner, 210, 297) for corner in range(4)):
        assert is_clear_round(pages[0], (left, top, left + SIDE, top + SIDE), 0.3, min(2.5, INSET))

    master = "set/teacher/papers/version-2.pdf"
    assert list(map(codes_on, pictures(path=master))) == [[], []]
    text = PdfReader(master).pages[0].extract_text()
    assert ("Name" in text, two in text, "You can type" in text, "Your choice" in text) == (True, True, False, False)
    assert set(PdfReader(f"set/handout/{one}.pdf").get_fields()) >= {"wcss", "part.b", "part.c"}


def test_a_section_that_runs_over_a_page_has_a_region_on_each():
    points = [[x, x * x % 7] for x in range(15)] + [[40 + x, 40 + x * x % 5] for x in range(15)]
    problem = f"points: {points}\nstart: {{points: [x1, x30]}}\nrules: {{iterations: 1}}\npaper: letter\n"
    copies = made(problem, "--variants", 1, "--engine", "fast", roster=None)
    ((id, copy),) = copies.by_id.items()
    layout = copies.layout_of(id)
    assert (copy.student, layout.width, layout.height) == ("1", 215.9, 279.4)
    assert list(layout.parts) == list(SheetIndex(read_set(Path("set"))).parts)
    first, *_, last = regions = layout.parts["part.iter1"]
    assert [region.page for region in regions] == list(range(first.page, last.page + 1))
    assert {(region.left, region.right) for region in regions} == {(19, 196.9)}
    assert "Iteration 1" in words_in(first._replace(bottom=first.top + 8), 279.4)
    assert (last.top, last.bottom) == (16, layout.writing["part.iter1"][-1].bottom)
    # Two distances and a cluster for each point, two centroids, and the room for working.
    assert len(layout.writing["part.iter1"]) == 30 * 3 + 2 + 1


def test_a_rebuild_keeps_every_copy_that_was_printed():
    anonymous = PAPER + "anonymous: true\n"
    first = made(anonymous, "--variants", 1, "--spares", 1, "--seed", 5)
    assert [copy.student for copy in first.by_id.values()] == [""] * 4
    shutil.rmtree("set")
    assert made(anonymous, "--variants", 1, "--spares", 1, "--seed", 5) == first

    grown = made(anonymous, roster=ROSTER + "010,Di,di@example.org\n")
    now = [codes_on(page)[0][0].copy for page in pictures()[::2]]
    *students, spare = first.by_id
    assert now == [*students, list(grown.by_id)[-1], spare]

    codes = {sheet.code for sheet in sheets().values()}
    booked = made(anonymous + "answer_book: true\ncover: true\n", "--force", roster=None)
    assert {sheet.code for sheet in sheets().values()} == codes
    assert (booked.set_id, booked.spares, len(booked.by_id)) == (first.set_id, 1, 10)
    assert all(booked.layout_of(id) == grown.layout_of(id) for id in grown.by_id)
    layout = booked.layout_of(list(booked.by_id)[-1])
    assert (layout.pages, layout.needed, layout.ticks, set(layout.parts.values())) == (2, 1, {}, {()})
    assert set(PdfReader(f"set/handout/{min(codes)}.pdf").get_fields()) >= {"wcss", "part.b", "part.c"}

    tutor("build", "set", "--spares", 2, "--format", "html", "--only", "worksheet")
    assert not Path("set/teacher/print.pdf").exists()
    redrawn = made(anonymous, "--force", "--seed", 6)
    assert read_copies(Path("set/earlier-1/copies.json")).by_id == booked.by_id
    assert (redrawn.set_id != first.set_id, len(redrawn.by_id)) == (True, 3 + 2)


@pytest.mark.parametrize(
    ("options", "refusal"), [(("--spares", 2), "is for a class set"), (("--variants", 2, "--spares", 501), "500")]
)
def test_spares_are_refused_without_a_set_or_past_the_limit(options, refusal):
    assert refusal in tutor("build", "students", *options, status=2).output
