import re
from xml.etree import ElementTree

import pytest
from course.lms.moodle_site import as_text, import_bank, looks
from course.lms.students import (
    CASES,
    HOSTILE,
    HOSTILE_TITLE,
    derivation_of,
    entries,
    has_other_right_runs,
    hostile_problem,
    in_sheet_order,
    responses,
    right_workers,
    sheets_of,
    wrong_entries,
)
from support import solved

from tutor.course.lms.moodle.export import question_bank
from tutor.exercise.tasks import derive
from tutor.loading.load import load
from tutor.pages.mistakes import mistake_title

POINTS = {"A": [1, 2, 0], "B": [2, 1, 0], "C": [8, 9, 1], "D": [9, 8, 1]}


def exported(problem, variants=None):
    return import_bank(b"".join(question_bank(sheets_of(problem, variants))))


def gaps_by_id(derivation, question=None):
    gaps = iter((question or exported(derivation.problem)[1][0]).gaps)
    return {
        step.id: [next(gaps) for _ in entries(derivation, step, step.value, 3)] for step in in_sheet_order(derivation)
    }


@pytest.mark.parametrize("case", CASES)
def test_right_work_earns_full_marks_and_each_named_mistake_is_told(case):
    derivation = derivation_of(case)
    (question,) = exported(derivation.problem)[1]
    for values, places in right_workers(derivation):
        assert question.grade(responses(derivation, values, places)) == question.total
    gaps = gaps_by_id(derivation, question)
    for step in in_sheet_order(derivation) if derivation.problem.rules.places >= 2 else ():
        for rival, box, text in wrong_entries(derivation, step):
            gap = gaps[step.id][box]
            if gap.credit(text) == 1:
                assert has_other_right_runs(derivation)
            elif gap.kind != "MULTIRESPONSE" and step.shape.name != "pair":
                told = gap.matching(text).feedback
                assert mistake_title(rival.mistake) in told if rival.common else told
                assert not re.search(r"\d[./]\d|√", told)


def test_the_tolerances_of_the_first_lesson():
    gaps = gaps_by_id(solved("students"))
    for id, right, wrong in [
        ("iter1.distance.A.C2", "9.899 9.9 9.8995 9,899", "98 9.89 9.898 10"),
        ("iter1.centroid.C1", "1.667 1.67 1.6666667", "1.6 1.66 1.7 1.669 5/3"),
        ("wcss", "5.333 5.33", "5.2 5.29 5.4"),
    ]:
        assert [gaps[id][0].credit(text) for text in right.split()] == [1] * len(right.split())
        assert [gaps[id][0].credit(text) for text in wrong.split()] == [0] * len(wrong.split())
    assert gaps["iter1.distance.A.C2"][0].right == "9.899"
    assert gaps["iter1.distance.A.C2"][0].matching("98").feedback == (
        "No square root: that is the squared distance, and still needs its square root."
    )
    assert gaps["iter1.centroid.C1"][0].matching("1.66").feedback.startswith("Rounding:")


@pytest.mark.parametrize("name", ["students", "silhouette", "weighted"])
def test_no_mistake_overlaps_a_right_range(name):
    for gap in exported(load(name))[1][0].gaps:
        for wrong in (option for option in gap.options if gap.kind == "NUMERICAL" and not option.credit):
            for right in (option for option in gap.options if option.credit):
                assert abs(float(wrong.answer) - float(right.answer)) > wrong.margin + right.margin


def test_weights_follow_ask_in_whole_numbers():
    gaps = gaps_by_id(solved(points=POINTS, k=2, start={"points": ["A", "C"]}, ask={"centroid": 2, "wcss": "1.5"}))
    weights = {id: [gap.weight for gap in boxes] for id, boxes in gaps.items()}
    assert weights == {f"iter{n}.centroid.C{c}": [4, 4, 4] for n in (1, 2) for c in (1, 2)} | {"wcss": [9]}


def test_each_variant_is_a_question_with_its_code_and_its_own_key():
    sheets = sheets_of(load("students"), 7)
    path, questions, _ = import_bank(b"".join(question_bank(sheets)))
    assert path == ["$course$", "top", f"Study hours and exam scores ({sheets[0].code})"]
    for sheet, question in zip(sheets, questions, strict=True):
        derivation = derive(sheet.problem)
        assert question.idnumber == sheet.code and as_text(question.html).startswith(f"Sheet {sheet.code} ")
        assert question.grade(responses(derivation, derivation.values, 3)) == question.total == 86


def test_the_question_holds_no_answer_and_the_feedback_holds_the_solution():
    question = exported(load("students"))[1][0]
    assert "Type numbers rounded to 3 decimal places." in as_text(question.html)
    assert not re.search(r"9\.899|1\.667|5/3|exact value|<svg|class=", question.html)
    assert "d(A, C₂) = √[(1 − 8)² + (2 − 9)²] = √[49 + 49] = √98 = 7√2 ≈ 9.899" in as_text(question.feedback)


def test_figures_are_attached_files():
    question = exported(load("students"))[1][0]
    assert 'alt="The clusters after iteration 2.' in question.feedback and not re.search(
        "<svg|class=", question.feedback
    )
    assert re.findall(r'<img src="@@PLUGINFILE@@/([^"]+)"', question.feedback) == list(question.files) != []
    assert {ElementTree.fromstring(data).tag for data in question.files.values()} == {"{http://www.w3.org/2000/svg}svg"}


def test_the_question_asks_for_a_point_and_sets_its_tick_boxes_flush_left():
    bank = b"".join(question_bank(sheets_of(load("students")))).decode()
    assert "with a point if it shows a point, or else with a comma." in bank
    assert re.findall(r'text-align:(\w+)">\{\d+:MULTIRESPONSE', bank) == ["left", "left"]


def test_hostile_titles_and_labels_stay_text():
    derivation = derive(hostile_problem())
    path, (question,), _ = exported(derivation.problem)
    assert path[2:] == [f"{HOSTILE_TITLE} ({question.idnumber})"] and question.name.startswith(HOSTILE_TITLE)
    for page in (question.html, question.feedback):
        assert not re.search(r"<script|<b>d|<i>|\\\(|\$\$", page)
        assert all(label in as_text(page).replace("\u2060", "") for label in HOSTILE)
    assert "{" not in question.html
    for gap in (gap for gap in question.gaps if len(gap.options) >= len(HOSTILE) and gap.kind != "NUMERICAL"):
        assert [looks(option.answer) for option in gap.options][: len(HOSTILE)] == HOSTILE
    assert len(question.gaps) == len(responses(derivation, derivation.values, 3))
    assert question.gaps[-2].options[-1].answer == "(no points)"
