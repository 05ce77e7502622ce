"""The pages of every registered task, through pdflatex and LibreOffice."""

from dataclasses import replace

import pytest
from offices import libreoffice, page_text, pdflatex
from support import run

from tutor.documents.printers.text import plain
from tutor.documents.tree.nodes import Heading, walk
from tutor.exercise.tasks import derive, task_names
from tutor.files.output import write_files
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import load
from tutor.pages.documents import DOCUMENTS, UNSTAMPED
from tutor.pages.files import as_files


def all_pages(problem):
    """As one document, since starting the programs takes longer than a page does."""
    derivation = derive(problem)
    pages = [page(derivation, UNSTAMPED) for page in DOCUMENTS.values()]
    return replace(pages[0], blocks=tuple(block for page in pages for block in page.blocks))


@pytest.fixture(scope="module")
def documents():
    """The smallest bundled problem of each task, and a paper with every kind of part."""
    problems = sorted(map(load, bundled_problems()), key=lambda problem: -len(problem.labels))
    smallest = {problem.task: problem for problem in problems}
    return {task: all_pages(smallest[task]) for task in task_names()} | {"paper": all_pages(load("exam"))}


def missing_headings(document, text):
    titles = (plain(block.content) for block in walk(document.blocks) if isinstance(block, Heading))
    return [
        title
        for title in titles
        if title.isascii() and title.replace(" ", "") not in text.replace(" ", "").replace("’", "'")
    ]


def test_the_latex_of_every_task_compiles(documents, tmp_path):
    write_files(tmp_path, as_files(documents, ["tex"])[0])
    for task, document in documents.items():
        assert pdflatex(tmp_path / f"{task}.tex") == [], task
        assert missing_headings(document, page_text(tmp_path / f"{task}.pdf")) == []


def test_the_word_files_of_every_task_open(documents, tmp_path):
    write_files(tmp_path, as_files(documents, ["docx"])[0])
    for pdf in libreoffice([tmp_path / f"{task}.docx" for task in documents], tmp_path):
        text = page_text(pdf)
        assert "¿" not in text, "LibreOffice's sign for a formula that it cannot read"
        assert missing_headings(documents[pdf.stem], text) == []


def test_the_command_writes_both_formats_with_neither_program_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run("build", "students", "-o", tmp_path, "--format", "tex,docx", "--only", "worksheet,key")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        *("answer-sheet.yaml", "key-body.tex", "key.docx", "key.tex"),
        *("worksheet-body.tex", "worksheet.docx", "worksheet.tex"),
    ]


def test_a_class_set_has_both_formats_and_drops_them_when_out_of_date(tmp_path):
    problem, folder = tmp_path / "p.yaml", tmp_path / "set"
    source = "points: {A: [1, 2], B: [2, 1], C: [8, 9], D: [9, 7]}\nstart: {points: [A, C]}\ntitle: "
    problem.write_text(source + "First")
    run("build", problem, "-o", folder, "--variants", 1, "--format", "tex,docx")
    for place in ("handout", "teacher/keys", "teacher/solutions"):
        assert [len(list((folder / place).glob(pattern))) for pattern in ("*.tex", "*-body.tex", "*.docx")] == [2, 1, 1]
    problem.write_text(source + "Second")
    run("build", problem, "-o", folder, "--variants", 1, "--format", "html", "--force")
    assert [path for path in folder.rglob("*") if path.suffix in (".tex", ".docx")] == []
