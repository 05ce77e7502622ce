"""What is read on one scanned page."""

import io
import random
from dataclasses import replace

import pytest
from course.scans import simulated_ink as ink
from course.scans.simulated_faults import CLEAN, Faults, scanned_picture
from course.scans.simulated_scripts import AWKWARD_TICKS, Page, blank_back, loose_sheet, printed_scripts
from course.scans.sitting import build_set
from PIL import Image, ImageDraw

from tutor.course.scans.page_reading import read_page
from tutor.course.scans.picture_files import TWO_TONES, reduced
from tutor.course.scans.record import DOUBTFUL
from tutor.course.sets.copies import COPIES_FILE, read_copies

PAPER = """
title: Test
points: {A: [1, 3], B: [3, 3], C: [7, 4], D: [9, 6]}
show: {rules: false}
questions:
  - start: {points: [A, D]}
    parts:
      - {ask: wcss, marks: 2, lines: 2}
      - {text: Why stop?, marks: 2, lines: 2}
      - {text: Which needs no K?, choices: [K-Means, DBSCAN, PAM], answer: DBSCAN}
"""
WCSS, WHY, CHOICE = "q1.part.a", "q1.part.b", "q1.part.c"
PER_MM = 150 / 25.4


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    build_set(folder := tmp_path_factory.mktemp("reading") / "set", 2, PAPER)
    return folder


@pytest.fixture
def scripts(folder):
    return printed_scripts(folder)


@pytest.fixture
def read(folder):
    def reading(page, faults=CLEAN):
        picture = page if isinstance(page, Image.Image) else scanned_picture(page, faults, random.Random(1))
        grey = picture.convert("L")
        grey.info[TWO_TONES] = picture.mode == "1"
        return read_page(lambda pixels: reduced(grey, pixels), read_copies(folder / COPIES_FILE))

    return reading


def front(script):
    return script.pages()[0].picture(150)


def covered(picture, *corners):
    for corner in corners:
        left, top = (corner in (1, 2)) * (picture.width - 100), (corner > 1) * (picture.height - 100)
        picture.paste(255, (left, top, left + 100, top + 100))
    return picture


@pytest.mark.parametrize(
    "faults",
    [
        Faults(skew=-3, upside_down=True, shrink=0.9, corner="stapled", specks=40, dark_edges=True, noise=5, paper=235),
        Faults(dpi=300, tone="threshold", skew=1, corner="folded", blur=0.1),
        Faults(tone="threshold", threshold=200, blur=0.12, paper=238),
        Faults(dpi=200, tone="dither", paper=240, shift=(2, -2)),
        Faults(dpi=200, tone="colour", photograph=True, blur=0.1, skew=3),
        Faults(skew=4.5, corner="folded"),
    ],
    ids=["feeder", "black and white", "blotted", "dotted", "photograph", "every code cut"],
)
def test_a_page_is_placed_and_read_whatever_befell_it(scripts, read, faults):
    scripts[1].write(WCSS, "2")
    scripts[1].tick(CHOICE, "B")
    page = read(scripts[1].pages()[0], faults).page
    assert (page.kind, page.copy, page.page, page.is_straight) == ("coded", scripts[1].copy, 1, True)
    assert (page.ticks, page.unwritten) == ({CHOICE: "B"}, (WHY,))


def test_a_sideways_page_on_other_paper_is_stored_as_it_was_printed(scripts, read):
    letter = Image.new("L", (1275, 1650), 255)
    letter.paste(front(scripts[0]).resize((1166, 1650)), (54, 0))
    stored = Image.open(io.BytesIO(read(letter.rotate(90, expand=True)).jpeg))
    assert (stored.format, stored.mode, stored.size) == ("JPEG", "L", (1240, 1754))
    left, top = (round(edge * PER_MM) for edge in scripts[0].layout.ticks[CHOICE]["C"][1:3])
    square = stored.crop((left - 12, top - 12, left + 38, top + 38)).point(lambda level: 255 * (level < 170))
    assert square.getbbox() == pytest.approx((12, 12, 38, 38), abs=2)


@pytest.mark.parametrize("how", AWKWARD_TICKS)
def test_an_awkward_tick_goes_to_a_person(scripts, read, how):
    scripts[0].tick(CHOICE, "A", how)
    page = read(scripts[0].pages()[0]).page
    assert (page.ticks, page.unwritten) == ({CHOICE: DOUBTFUL}, (WCSS, WHY))


def test_no_tick_is_believed_only_where_pencil_would_show(scripts, read):
    page = read(scripts[0].pages()[0]).page
    assert (page.ticks, page.unwritten) == ({CHOICE: ""}, (WCSS, WHY, CHOICE))
    assert read(scripts[0].pages()[0], Faults(tone="threshold")).page.ticks == {CHOICE: DOUBTFUL}


def test_a_small_figure_where_a_label_might_be_is_writing(scripts, read):
    (frame,), picture = scripts[0].layout.writing[WHY], front(scripts[0])
    ImageDraw.Draw(picture).text(((frame.left + 2) * PER_MM, (frame.top + 1) * PER_MM), "2", 150, font_size=22)
    assert read(picture).page.unwritten == (WCSS, CHOICE)


def test_one_code_places_a_page_but_reads_no_tick(scripts, read):
    scripts[0].tick(CHOICE, "B")
    page, jpeg = read(covered(front(scripts[0]), 0, 1, 3).rotate(90, expand=True))
    assert (page.kind, page.copy, page.is_straight) == ("coded", scripts[0].copy, False)
    assert (page.ticks, page.unwritten) == ({CHOICE: DOUBTFUL}, ())
    assert Image.open(io.BytesIO(jpeg)).crop((1140, 1650, 1240, 1750)).getextrema()[0] == 0


def test_two_sheets_in_one_picture_are_loose(scripts, read):
    for other in front(scripts[1]), front(scripts[0]), loose_sheet().picture(150):
        both = Image.new("L", (2500, 1754), 255)
        both.paste(front(scripts[0]))
        both.paste(other, (1260, 0))
        assert read(both).page.kind == "loose"


def test_a_folded_corner_does_not_give_a_page_to_the_student_below(scripts, read):
    def folded_over(top):
        mask = Image.new("L", top.size)
        ImageDraw.Draw(mask).polygon([(0, 0), (240, 0), (0, 240)], 255)
        top.paste(front(scripts[1]), mask=mask)
        ImageDraw.Draw(top).line([(240, 0), (0, 240)], 170, 2)
        return read(top).page

    assert folded_over(front(scripts[0])).copy == scripts[0].copy
    assert folded_over(covered(front(scripts[0]), 1, 2)).kind == "loose"
    assert folded_over(loose_sheet().picture(150).resize(front(scripts[1]).size)).kind == "loose"


def test_only_a_page_with_no_writing_is_blank(scripts, read):
    faults, back = Faults(specks=20, dark_edges=True, skew=2, noise=4, corner="stapled"), scripts[0].pages()[0]
    assert read(blank_back(back), faults).page.kind == "blank"
    assert (
        read(replace(blank_back(back), strokes=((ink.FAINT_PENCIL, [(50, 90), (56, 91)]),)), faults).page.kind
        == "loose"
    )
    assert read(Page("blank").picture(150).point(lambda _: 30)).page.kind == "loose"


def test_codes_that_show_through_the_paper_place_nothing(scripts, read):
    assert read(front(scripts[0]).transpose(Image.Transpose.FLIP_LEFT_RIGHT)).page.kind == "loose"
    assert read(front(scripts[0]).point(lambda level: 200 + level * 55 // 255)).page.kind == "loose"


def test_a_tick_with_words_beside_any_option_is_doubtful(scripts, read):
    script = scripts[0]
    script.tick(CHOICE, "A")
    assert read(script.pages()[0]).page.ticks == {CHOICE: "A"}
    script.remark(CHOICE, "no C")
    assert read(script.pages()[0]).page.ticks == {CHOICE: DOUBTFUL}
