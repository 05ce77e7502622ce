import re

import pytest
from practising import Student, words

from tutor.documents.wording.macros import Wording
from tutor.exercise.tasks import task_named, task_names
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import parse_problem

POINTS = "points: {A: [1, 2], B: [2, 1], C: [8, 9], D: [20, 7]}\n"
UNUSUAL = [
    "start: {points: [A, C]}\nrules: {iterations: 0}",
    "start: {centroids: [[1, 1], [99, 99]]}\nrules: {empty: zero}",
    "task: wcss\nstart: {centroids: [[1, 1], [9, 9], [99, 99]]}",
    "task: silhouette\nstart: {partition: [[A, B], [C], [D]]}",
    "k: 2\nstart: {rule: farthest-first}\nrules: {mode: sequential, update: medoid}",
    "start: {partition: [[A, D], [B, C]]}\nrules: {mode: sequential, update: median}\nweights: {A: 2}",
    "k: 2\nstart: {rule: k-means++}\nask: {centroid: 1, wcss: 1}",
    "start: {points: [A, B]}\nparts: [{ask: iter*.centroid}, {ask: iterations}, {ask: members, as: choice}]",
]
PROBLEMS = [
    *bundled_problems(),
    *bundled_papers(),
    *(parse_problem(POINTS + keys, name="p", source="p") for keys in UNUSUAL),
]


def every_hint(student):
    while 'value="next"' not in student.page:
        student.move("hint")
    return [words(hint.split("<h3>")[0]) for hint in student.page.split('id="offers"')[0].split('class="told">')[1:]]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_every_kind_of_step_has_hints_and_takes_its_answer(problem):
    student, seen = Student(problem), set()
    while asked := student.question:
        if (
            kind := asked if re.search("centroid|wcss|part", asked) else "".join(filter(str.islower, asked))
        ) not in seen:
            seen.add(kind)
            assert all(every_hint(student))
            assert not re.search(r"Break\.|Math\(|None", student.page)
        if 'name="written"' in student.page:
            student.move("next")
        else:
            assert "✓ Right." in student.answer(student.key[asked])


@pytest.mark.parametrize("task", list(map(task_named, task_names())), ids=task_names())
def test_every_kind_has_an_idea_and_a_formula(task):
    tell = Wording([f"tasks/{task.name}", *task.shared_wording], {})
    wanted = [f"{kind.told_as or kind.name}_{hint}" for kind in task.kinds for hint in ("idea", "formula")]
    assert [macro for macro in wanted if macro not in tell] == []


def test_hints_come_in_order():
    student = Student("students").work_up_to("iter1.centroid.C1")
    told = [student.move("hint") for _ in range(4)]
    parts = ["mean of its cluster's members, feature by feature. Your", "how many there are", "A, B and C: mean", "5/3"]
    assert [sum(part in said for part in parts[1:]) for said in told] == [0, 1, 2, 3]
    assert parts[0] in told[0]
    student.move("hint")
    assert student.question == "iter1.centroid.C1"
    student.move("next")
    assert student.question == "iter1.centroid.C2"


@pytest.mark.parametrize("cluster", ["C1", "C2"])
def test_the_hints_show_the_point_that_refounds_an_empty_cluster(cluster):
    text = "points: {A: 1, B: 2, C: 9}\nstart: {centroids: [1, 99]}\nrules: {empty: farthest}"
    student = Student(parse_problem(text, name="p", source="p")).work_up_to(f"iter1.centroid.{cluster}")
    assert "That is C, which now moves to cluster 2." in every_hint(student)[2]


@pytest.mark.parametrize(
    ("keys", "secret"),
    [
        ("start: {points: [A, D]}\nparts: [{ask: centroid.C1}, {ask: iter1.members.C2}]", "A, B and C"),
        ("task: pam\nk: 2\nparts: [{ask: cost}, {ask: medoids}]", "B and E"),
    ],
)
def test_no_hint_holds_the_answer_to_a_later_part(keys, secret):
    text = "points: {A: 1, B: 2, C: 4, D: 20, E: 23, F: 28}\n" + keys
    hints = every_hint(Student(parse_problem(text, name="p", source="p")))
    assert (len(hints), secret in " ".join(hints)) == (2, False)
