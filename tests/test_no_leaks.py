"""Everything meant for students, for every bundled problem, is searched for its answers."""

import html
import re
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import pdf_text, run

from tutor.course.sets.class_set import read_set
from tutor.documents.tree.maths import linear
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.maths.exact.decimals import decimal_text, exact_places
from tutor.maths.exact.text import exact_text
from tutor.pages.layout import lay_out
from tutor.pages.maths import ProblemMaths

MIDTERM = Path(__file__).parent / "midterm.yaml"
EVERY_FORMAT = ("--format", "html,pdf,tex,docx")


def distinctive_values(derivation):
    """Each answer in the forms that pages use, less the short numbers that any page holds by chance."""
    maths, found = ProblemMaths(derivation.problem), set()
    # Options and planted working are printed on purpose.
    shown = {box for part in derivation.parts if part.planted for box in part.boxes}
    for step in (step for step in derivation.questions if not step.offered and step.id not in shown):
        if step.shape.name == "written":
            found.add(max(re.findall(r"[A-Za-z ]+", step.value), key=len).strip())
        if step.shape.name == "members" and not derivation.problem.start.partition:
            found.add(maths.answer(step, step.value))
        for x in {"number": [step.value], "point": step.value}.get(step.shape.name, []):
            if exact_places(x) not in (0, 1):
                found |= {
                    exact_text(x),
                    linear(maths.notation.number(x)),
                    decimal_text(x, derivation.problem.rules.places),
                }
    given = {x for section in lay_out(derivation) for x in section.given.get("curve", {}).values()}
    return found - {form for x in given for form in (exact_text(x), decimal_text(x, derivation.problem.rules.places))}


def everything_in(path):
    """Its text, with attributes, comments, metadata and form fields."""
    if path.suffix == ".pdf":
        reader = PdfReader(path)
        fields = [
            (field.get("/V"), field.get("/DV"), field.get("/TU")) for field in (reader.get_fields() or {}).values()
        ]
        return f"{pdf_text(path)} {reader.metadata} {fields}"
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as package:
            source = " ".join(package.read(name).decode() for name in package.namelist() if name.endswith(".xml"))
        source = source.replace("</m:num>", "/").replace("<m:rad>", "√").replace("</w:p>", " ")
        return html.unescape(f"{re.findall(r'descr=(.*?)/>', source)} {re.sub(r'<[^>]*>', '', source)}")
    if path.suffix == ".tex":
        # Lengths, colours and places on the page are numbers too, but not words.
        source = re.sub(r"\\tutor(PDF|Column)\{[^}]*\}|\\put\(.*?\)", "", path.read_text("utf-8"))
        source = re.sub(r"\\frac\{(\w+)\}\{(\w+)\}", r"\1/\2", source)
        return re.sub(r"\\([{}])|[{}]", r"\1", source.replace("\\sqrt", "√"))
    source = re.sub(r"<style>.*?</style>", "", path.read_text("utf-8"), flags=re.DOTALL)
    return html.unescape(f"{source} {re.sub(r'<[^>]*>', '', source)}")


def leaks(derivation, path):
    text = everything_in(path)
    return [form for form in distinctive_values(derivation) if re.search(rf"(?<![\d.]){re.escape(form)}(?!\d)", text)]


@pytest.mark.parametrize("name", bundled_problems())
def test_no_handout_holds_an_answer(name, tmp_path):
    run("build", name, "-o", tmp_path / "plain", "--only", "worksheet", *EVERY_FORMAT)
    run("build", name, "-o", tmp_path / "set", "--only", "worksheet", "--variants", 1, *EVERY_FORMAT)
    variant = derive(read_set(tmp_path / "set").enrolled[0].problem)
    for derivation, folder in [(derive(load(name)), "plain"), (variant, "set/handout")]:
        files = [path for path in Path(tmp_path, folder).rglob("*") if path.is_file()]
        assert {path.suffix for path in files} == {".html", ".pdf", ".tex", ".docx", ".yaml"}
        assert {path.name: found for path in files if (found := leaks(derivation, path))} == {}


@pytest.mark.parametrize("name", [*bundled_papers(), MIDTERM])
def test_no_paper_holds_an_answer_that_its_key_does(name, tmp_path):
    run("build", name, "-o", tmp_path, "--only", "worksheet,key", *EVERY_FORMAT)
    # A coordinate in the midterm's first question happens to equal an option in its second, which has other points.
    by_chance = {"16/3", "5.333", "19/3", "6.333"} if name == MIDTERM else set()
    questions = derive(load(name)).each
    for path in tmp_path.iterdir():
        found = {form for question in questions for form in leaks(question, path)} - by_chance
        assert bool(found) == path.name.startswith("key"), (path.name, found)


def test_a_sheet_is_the_same_whatever_its_written_and_chosen_answers(tmp_path):
    other = tmp_path / MIDTERM.name
    other.write_text(MIDTERM.read_text().replace("answer: Neither", "answer: The first").replace("Only finitely", "So"))
    sheets = []
    for paper, folder in [(MIDTERM, tmp_path / "one"), (other, tmp_path / "other")]:
        run("build", paper, "-o", folder, "--only", "worksheet", *EVERY_FORMAT)
        sheets.append({path.name: re.sub(r"\d{4}-\S*Z", "", everything_in(path)) for path in folder.iterdir()})
    assert len(sheets[0]) == 6
    assert sheets[0] == sheets[1]


def test_the_search_finds_the_answers_in_a_key(tmp_path):
    run("build", "students", "-o", tmp_path, "--only", "key", *EVERY_FORMAT)
    for name in ("key.tex", "key-body.tex", "key.docx"):
        assert {"5/3", "√98"} <= set(leaks(derive(load("students")), tmp_path / name))
    for name in ("key.html", "key.pdf", "key.tex", "key-body.tex", "key.docx"):
        assert {"5.333", "9.899", "{A, B, C}"} <= set(leaks(derive(load("students")), tmp_path / name))
