"""What every registered task must do, on each of its bundled problems."""

import json
import re
import zipfile
from functools import cache
from io import BytesIO

import pytest
from support import box_for_box, page_text, work

from tutor.documents.printers.text import to_text
from tutor.documents.tree.nodes import gaps_in
from tutor.documents.wording.macros import TEMPLATES
from tutor.exercise.tasks import derive, task_named, task_names
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.maths.exact.working import Num
from tutor.pages import documents
from tutor.pages.answer_sheet import answer_sheet
from tutor.pages.files import FORMATS, as_files
from tutor.pages.lesson.page import lesson
from tutor.pages.results import answers, solution_json
from tutor.problem.mistakes import wording
from tutor.variants import Family, fingerprint

solved = cache(lambda name: derive(load(name)))
each_problem = pytest.mark.parametrize("name", bundled_problems())
each_task = pytest.mark.parametrize("task", task_names())


def smallest(task):
    return min((solved(name) for name in bundled_problems() if load(name).task == task), key=lambda one: len(one.steps))


@each_problem
def test_its_key_earns_full_marks(name):
    derivation = solved(name)
    report = mark(derivation, json.loads(json.dumps(solution_json(derivation)))["answers"])
    assert {given.verdict for given in report.marks.values()} == {"correct"}


@each_problem
def test_it_is_stored_whole(name):
    problem = load(name)
    assert from_mapping(json.loads(json.dumps(to_mapping(problem))), name=name, source=problem.source) == problem


@each_problem
def test_one_slip_of_each_kind_costs_one_box(name):
    derivation, slips = box_for_box(solved(name)), {}
    for step in derivation.questions:
        right = [step.value, *(working.evaluate() for working in step.alternatives(derivation.values))]
        for rival in step.rivals(derivation.values):
            assert rival.mistake in wording()
            if (value := rival.working.evaluate()) not in right and step.possible(derivation.values, value):
                slips.setdefault(step.kind, (step, value))
    assert slips
    for step, value in slips.values():
        report = mark(derivation, work(derivation, {step.id: value}))
        assert (step.id, report.total - report.earned) == (step.id, step.marks)


@each_problem
def test_its_handouts_are_the_same_whatever_the_answers_are(name, monkeypatch):
    """Spoil every answer and line of working: a handout that used one would change or fail. Only its audit may."""
    for module in ("documents", "answer_sheet"):
        monkeypatch.setattr(f"tutor.pages.{module}.audit", lambda *page, **options: None)
    derivation = derive(load(name))
    before = documents.worksheet(derivation), answer_sheet(derivation)
    assert {gap.id for gap in gaps_in(before[0].blocks)} == set(answers(derivation))
    for step in derivation.questions:
        object.__setattr__(step, "value", None)
        object.__setattr__(step, "working", None)
    vars(derivation).pop("values", None)
    assert (documents.worksheet(derivation), answer_sheet(derivation)) == before
    assert derivation.problem.teaches not in page_text(before[0])


@each_task
def test_every_printer_prints_it(task):
    derivation = smallest(task)
    pages = {name: make(derivation) for name, make in documents.DOCUMENTS.items()}
    files, missing = as_files(pages, FORMATS)
    assert (missing, len(files)) == (None, 5 * len(pages))
    title = derivation.problem.title
    for name, page in pages.items():
        word = zipfile.ZipFile(BytesIO(files[f"{name}.docx"])).read("word/document.xml").decode()
        assert [title.split()[0] in text for text in (to_text(page), files[f"{name}.tex"], word)] == [True] * 3
        assert not re.search(r"None|Fraction\(|frozenset|\{[a-z_]+\}", page_text(files[f"{name}.html"]))
    assert title in page_text(lesson(derivation))


@each_task
def test_its_variants_ask_the_same_questions_of_other_numbers(task):
    model = smallest(task)
    family, taken = Family(load(model.problem.name)), {fingerprint(model.problem.as_set)}
    for key in "abc":
        variant = family.draw(key, taken)
        derivation = derive(variant.problem)
        assert variant.fingerprint not in taken
        assert [(s.id, s.marks) for s in derivation.questions] == [(s.id, s.marks) for s in model.questions]
        assert answers(derivation) != answers(model)
        taken.add(variant.fingerprint)


@each_task
def test_its_kinds_can_be_set_as_parts(task):
    model = smallest(task)
    # The options of a step that only copies another would give that one away.
    copies_last = sorted(model.questions, key=lambda step: isinstance(step.working, Num))
    firsts = {step.kind: step.id for step in reversed(copies_last)}
    keys = to_mapping(model.problem) | {"ask": None, "parts": [{"ask": id, "as": "choice"} for id in firsts.values()]}
    derivation = derive(from_mapping(keys, name="parts", source="parts"))
    assert mark(derivation, answers(derivation)).earned == len(firsts)
    assert min(len(step.offered) for step in derivation.questions) >= 2
    assert all(page_text(make(derivation)) for make in documents.DOCUMENTS.values())


@each_task
def test_no_macro_hides_another_by_accident(task):
    """Within one folder a name is used once, and a task stands in only for a macro that takes the same arguments."""
    signatures = {}
    for folder in ("pages", *task_named(task).shared_wording, f"tasks/{task}"):
        source = "".join(path.read_text("utf-8") for path in (TEMPLATES / folder).glob("*.jinja"))
        macros = re.findall(r"^% macro (\w+)\((.*)\)", source, re.MULTILINE)
        assert len(macros) == len(dict(macros))
        assert [name for name, takes in macros if signatures.setdefault(name, takes) != takes] == []
