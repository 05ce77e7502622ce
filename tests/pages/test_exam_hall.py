from dataclasses import replace
from io import BytesIO

import pytest
from offices import libreoffice, pdflatex
from pypdf import PdfReader
from support import page_text, solved

from tutor.documents.printers.latex import to_latex
from tutor.documents.printers.pdf import to_pdf
from tutor.documents.printers.text import blocks_text
from tutor.documents.printers.word import to_docx
from tutor.documents.tree.nodes import Group, Room, Ticks, gaps_in, walk
from tutor.exercise.tasks import derive
from tutor.loading.load import load
from tutor.pages.documents import key, worksheet

POINTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}
QUESTIONS = [
    {"start": {"points": ["A", "D"]}, "parts": [{"ask": "wcss", "marks": 2.5, "as": "choice"}]},
    {"parts": [{"text": "Say why it stops.", "marks": 3}]},
]


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def sections(page):
    return [blocks_text(block.blocks) for block in walk(page.blocks) if isinstance(block, Group) and block.id]


def in_a_book(name):
    problem = load(name)
    return worksheet(derive(replace(problem, front=replace(problem.front, answer_book=True))))


def test_only_paper_has_boxes_to_tick():
    paper = solved(points=POINTS, questions=QUESTIONS)
    assert [one.gap.id for one in walk(worksheet(paper).blocks) if isinstance(one, Ticks)] == ["q1.wcss"]
    assert "Your choice" not in page_text(worksheet(paper))
    for page in (worksheet(paper, is_form=True), key(paper)):
        assert ("Your choice" in page_text(page), "Tick" in page_text(page)) == (True, False)


def test_a_cover_a_grid_and_new_pages_in_every_format(tmp_path):
    keys = {"cover": True, "marks_grid": True, "new_pages": True, "instructions": "Two hours.", "intro": "Six shops."}
    page = worksheet(solved(points=POINTS, questions=QUESTIONS, course="Mining", title="Final", **keys))
    (tmp_path / "tex.tex").write_text(to_latex(page).whole, "utf-8")
    (tmp_path / "word.docx").write_bytes(to_docx(page))
    assert pdflatex(tmp_path / "tex.tex") == []
    for pdf in (BytesIO(to_pdf(page)), tmp_path / "tex.pdf", *libreoffice([tmp_path / "word.docx"], tmp_path)):
        cover, first, second = (text.replace(" ", "") for text in pages_of(pdf))
        for words in ("Final", "Name", "Twohours.", "carries5.5marks", "Question12.5Question23Total5.5"):
            assert words in cover
        assert ("Sixshops." in cover, "Sixshops." in first, "Tickonebox." in first) == (False, True, True)
        assert ("Question2" in first, "Question2" in second) == (False, True)


def test_a_lone_problem_has_its_parts_in_the_grid_and_its_total_once():
    sheet = solved(points=POINTS, cover=True, marks_grid=True, **QUESTIONS[0])
    text = page_text(worksheet(sheet))
    assert "The sheet carries 2.5 marks. For the examiner's use Marks available Marks given (a) 2.5 Total 2.5" in text
    assert text.count("carries") == 1
    assert [gap.id for gap in gaps_in(worksheet(sheet, is_form=True).blocks)] == ["wcss"]


@pytest.mark.parametrize("lines", [14, 18, 22])
def test_a_questions_data_stays_with_its_first_part(lines):
    questions = [{"parts": [{"text": "Discuss.", "lines": lines}]}, QUESTIONS[0]]
    pages = pages_of(BytesIO(to_pdf(worksheet(solved(points=POINTS, questions=questions)))))
    assert [("Question 2" in page, "Tick one box" in page) for page in pages] == [(False, False), (True, True)]


def test_an_opening_too_tall_for_a_page_leaves_no_page_empty():
    questions = [QUESTIONS[0] | {"intro": "Read on.\n\n" * 45}]
    assert "Question 1" in pages_of(BytesIO(to_pdf(worksheet(solved(points=POINTS, questions=questions)))))[0]


@pytest.mark.parametrize("name", ["exam", "tutorial", "hierarchical", "dbscan", "pam"])
def test_a_paper_for_answer_books_neither_has_boxes_nor_speaks_of_them(name):
    page = in_a_book(name)
    assert gaps_in(page.blocks) == [block for block in walk(page.blocks) if isinstance(block, Room)] == []
    assert [word for word in ("box", "Complete the", "blank", "____") if word in page_text(page)] == []


def test_a_paper_for_answer_books_lists_what_the_boxes_asked():
    asked = ["iter1.distance.A", "iter1.distance.B", "iter1.cluster.B", "iter1.centroid"]
    parts = [{"ask": asked, "marks": 4}, {"ask": "wcss", "text": "Go on."}]
    page = worksheet(solved(points=POINTS, start={"points": ["A", "D"]}, parts=parts, answer_book=True))
    assert [text.splitlines() for text in sections(page)[1:]] == [
        [
            "(a) Iteration 1. Find the following. [4 marks]",
            "- For A: d to C₁; d to C₂",
            "- For B: d to C₁; d to C₂; Cluster",
            "- For clusters 1 and 2: New centroid",
        ],
        ["(b) Go on. [1 mark]", "- WCSS"],
    ]
