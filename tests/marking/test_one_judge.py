"""The same answers earn the same marks, with the same mistakes named, wherever they are marked."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from course.classroom import QUICK, gradebook, sheets, tutor, write
from interfaces.desk.conftest import Lecturer
from marking import simulated
from practising import Student, words
from support import page_text, solved

from tutor.documents.tree.notation import marks_text
from tutor.exercise.tasks import derive, task_names
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import load
from tutor.marking.marker import mark
from tutor.pages.layout import lay_out
from tutor.pages.mistakes import mistake_says, mistake_title
from tutor.pages.scheme import likeliest_slips

ONE_OF_EACH_TASK = {load(name).task: name for name in reversed(bundled_problems())} | {"elbow": "number-line"}


def test_every_task_is_tried():
    assert ONE_OF_EACH_TASK.keys() == set(task_names()) - {"none"}


@pytest.mark.parametrize("name", [*ONE_OF_EACH_TASK.values(), "exam"])
def test_check_a_class_the_scheme_the_desk_and_practice_agree(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    roster = write("roster.csv", "id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(9)))
    tutor("build", name, "--roster", roster, "--variants", 1, "-o", "set", *QUICK[:-1], "worksheet,scheme")
    sheet, desk = sheets()["s0"], Lecturer(tmp_path)
    paper = derive(sheet.problem)
    key, (scheme,) = simulated.worked(paper), map(Path.read_text, Path("set/teacher/schemes").iterdir())
    slips = [slip for one in paper.each for slip in likeliest_slips(one, lay_out(one))][:7]
    assert slips
    blank = dict.fromkeys(key, "")
    scripts = [key | blank_in(slip, paper) | slip.script for slip in slips]
    scripts += [simulated.with_slips(paper, 2, simulated.draws(name, n))[0] for n in range(2) if not paper.within]
    files = [write(f"in/s{n}.yaml", json.dumps(without_prose(paper, one))) for n, one in enumerate(scripts)]
    tutor("mark", "set", "in")

    for number, (script, file) in enumerate(zip(scripts, files)):
        checked = json.loads(tutor("check", "set", file, "--student", f"s{number}", "--json").stdout)
        parts = {id: Fraction(part["earned"]) for id, part in checked["parts"].items()}
        named = {id: box["mistake"] and mistake_title(box["mistake"]) for id, box in checked["marks"].items()}

        feedback = page_text(next(Path("set/marks/feedback").glob(f"s{number}*.html")).read_text())
        assert f"{marks_text(sum(parts.values()))} of {marks_text(paper.total)} marks" in feedback
        assert all(title in feedback for title in filter(None, named.values()))
        if checked["final"]:
            assert Fraction(gradebook()[f"s{number}"][0]) == sum(parts.values())

        entered = {f"answer:{id}": text or "-" for id, text in without_prose(paper, blank | script).items()}
        shown = desk.post("sets/set/script/follow", code=sheet.code, **entered).json
        assert {id: Fraction(earned) for id, earned in shown["parts"].items()} == parts
        assert {id: box["mistake"] or None for id, box in shown["boxes"].items()} == named

        if number < len(slips):
            assert mistake_title(slips[number].mistake) in page_text(scheme)
            for section, _, award in slips[number].outcomes:
                assert award == parts[paper.part_of[section.gaps[0].id]]
                assert f"{marks_text(award)} of {marks_text(section.marks)}" in page_text(scheme)
            first = next(id for id, box in checked["marks"].items() if box["verdict"] == "incorrect")
            student = Student(sheet.problem).work_up_to(first)
            student.answer(script[first])
            assert student.question == first
            # One wrong choice shows no habit in working that has no box, there or anywhere else.
            alone = mark(paper, key | {first: script[first]}).marks[first]
            mistake = slips[number].mistake if alone.step.is_measured else alone.mistake
            assert mistake_says(mistake) in words(student.page)
    desk.wait()


def blank_in(slip, paper):
    """The slip's own question starts blank, since its run may end early."""
    question = paper.holding(paper.steps[next(iter(slip.script))])
    return {step.id: "" for step in question.questions}


def without_prose(paper, script):
    return {id: text for id, text in script.items() if paper.steps[id].shape.name != "written"}


@pytest.mark.parametrize("name", ["dbscan", "ward"])
def test_practice_goes_on_from_the_students_own_right_answer(name):
    student = Student(name).work_up_to("members.C1")
    first, second = student.key["members.C1"], student.key["members.C2"]
    student.answer(second)
    assert student.question == "members.C2" and first not in student.region("reply")
    student.answer(second)
    assert student.question == "members.C2"
    student.answer(first)
    assert student.question != "members.C2"


def test_the_scheme_gives_what_a_student_of_single_linkage_writes():
    distances = {"A": [], "B": [9], "C": [3, 7], "D": [6, 5, 12], "E": [11, 10, 2, 8]}
    parts = [{"ask": ["merge*.pair", "merge*.height"], "marks": 6}, {"ask": "members", "marks": 2}]
    problem = solved(task="hierarchical", distances=distances, rules={"linkage": "complete"}, k=2, parts=parts)
    slip = likeliest_slips(problem, lay_out(problem))[0]
    assert [slip.script[f"merge{number}.height"] for number in range(1, 5)] == ["2", "3", "5", "6"]
    assert [outcome.award for outcome in slip.outcomes] == [4, 2] and mark(problem, slip.script).earned == 6


@pytest.mark.parametrize("asked", [["type"], ["neighbours", "type"]])
def test_the_scheme_makes_a_slip_once_though_two_steps_allow_it(asked):
    points = {"a": [1, 1], "b": [2, 1], "c": [2, 2], "d": [3, 3]}
    problem = solved(task="dbscan", points=points, eps="1.5", min_points=3, parts=[{"ask": ask} for ask in asked])
    slip = likeliest_slips(problem, lay_out(problem))[0]
    assert slip.mistake == "left-itself-out"
    assert [slip.script[f"type.{label}"] for label in points] == ["border", "border", "core", "border"]
