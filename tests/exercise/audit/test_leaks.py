"""A sheet gives no answer away, whatever id the value goes by."""

import re
from fractions import Fraction as F

import pytest
from crossings import SETTINGS, lone_parts, on_every_surface, random_paper
from support import family_of, page_text, problem_of, run, solved

from tutor.course.lms.canvas.plan import start_of
from tutor.documents.tree.nodes import Paragraph
from tutor.errors import InputError
from tutor.exercise.audit import audit, fault_in
from tutor.exercise.tasks import derive, task_names
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.marking.marker import mark
from tutor.pages.answer_sheet import answer_sheet
from tutor.pages.documents import key, worksheet
from tutor.pages.results import answers
from tutor.variants import Family

STUDENTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}
LINE = {"points": [12, 22, 2, 3, 33, 27, 5, 16, 6, 31, 20, 37, 8, 18], "start": {"centroids": [5, 6, 31]}}
FROM_A_AND_D = {"points": STUDENTS, "start": {"points": ["A", "D"]}}
ERROR, CHOICE = {"as": "find-the-error"}, {"as": "choice"}
ELBOW_OF_TWO = {"task": "elbow", "parts": [{"ask": "elbow"}, {"ask": "k2.members"}]}
PAM = {
    "task": "pam",
    "points": {"H": [0, 2], "I": [2, 5], "J": [3, 1], "K": [8, 2], "L": [11, 4], "M": [9, 7]},
    "rules": {"distance": "manhattan"},
}
COMPARING = {
    "task": "agreement",
    "start": {"partition": [list("ABC"), list("DEF")]},
    "classes": [list("AB"), list("CDEF")],
}


def on_students(*questions, **top):
    return {"points": STUDENTS, "questions": list(questions)} | top


def asking(*parts, start="AD"):
    return {"start": {"points": list(start)}, "parts": [{"ask": x} if isinstance(x, str) else x for x in parts]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            PAM | asking("medoids", {"ask": "cluster"} | ERROR, start="HI"),
            "part (b): its working would show the answer to part (a) ('medoids')",
        ),
        (
            PAM | asking("cost", {"ask": "iter2.swap"} | ERROR, start="HI"),
            "part (b): its working would show the answer to part (a) ('cost')",
        ),
        (
            FROM_A_AND_D | asking({"ask": "iter1.cluster.B"} | ERROR),
            "part (a): with one line and two clusters, the mistake gives its own correction.",
        ),
        (
            FROM_A_AND_D | asking("iter1.centroid", {"ask": "iter2.centroid"} | ERROR),
            "part (b): its working would show the answer to part (a) ('iter1.centroid.C1'). Ask one or the other",
        ),
        (
            FROM_A_AND_D | asking("members", {"ask": "iter1.centroid"} | ERROR),
            "part (b): its working would show the answer to part (a) ('members.C1')",
        ),
        (
            FROM_A_AND_D | asking("iter1.centroid", {"ask": "centroid.C2"} | CHOICE),
            "part (b): the options for 'centroid.C2' would show the answer to part (a) ('iter1.centroid.C2')",
        ),
        (
            LINE | {"parts": [{"ask": "iterations"}, {"ask": "iter4.centroid"}]},
            "part (b): 'iter4.centroid' names the last iteration, which is the answer to part (a) ('iterations'). "
            "Ask the result without a number, as 'centroid'",
        ),
        (
            on_students(asking("iterations"), {"start": {"points": ["A", "D"]}, "ask": ["wcss"]}),
            "question 2: 'iter2.distance' names the last iteration, which is the answer to question 1, part (a)",
        ),
        (
            on_students(asking("members"), {"task": "silhouette", "k": 2}),
            "question 2: the given clusters would show the answer to question 1, part (a) ('q1.members.C1')",
        ),
        (
            on_students(asking("wcss"), {"task": "elbow", "parts": [{"ask": "elbow"}]}),
            "question 2: the curve would show the answer to question 1, part (a) ('q1.wcss')",
        ),
        (
            on_students(asking("centroid"), {"task": "wcss", "start": {"centroids": [["5/3", 2], [9, 9]]}}),
            "question 2: the centroids would show the answer to question 1, part (a) ('q1.centroid.C1')",
        ),
        (
            FROM_A_AND_D | asking("centroid", {"ask": "wcss", "text": r"Use $(\frac{5}{3}, 2)$."}),
            "part (b): your text quotes (5/3, 2), which is the answer to part (a) ('centroid.C1'). Take it out",
        ),
        (
            on_students(asking("wcss"), {"parts": [{"text": "Is 5.33 a low WCSS?"}]}),
            "question 2, part (a): your text quotes 5.33, which is the answer to question 1, part (a) ('q1.wcss')",
        ),
        (
            on_students(asking("members"), COMPARING),
            "question 2: the given clusters would show the answer to question 1, part (a) ('q1.members.C1')",
        ),
        (
            on_students(asking("centroid", start="AB"), {"task": "silhouette", "k": 2}),
            "question 2: the given clusters would show where the run ends, and so the answer to question 1, part (a)",
        ),
        (
            on_students(asking("members"), {"task": "wcss", "start": {"centroids": [["5/3", 2], ["25/3", 8]]}}),
            "question 2: the centroids would show where the run ends, and so the answer to question 1, part (a)",
        ),
        (
            {
                "points": {"A": 0, "B": 1, "C": 2},
                "questions": [
                    {"task": "hierarchical", "k": 2, "ask": ["members"]},
                    {"task": "silhouette", "start": {"partition": [["A"], ["B", "C"]]}},
                ],
            },
            "question 2: the given clusters would show the answer to question 1",
        ),
        (
            on_students({"task": "wcss", "start": COMPARING["start"], "parts": [{"ask": "tss"}]}, ELBOW_OF_TWO),
            "question 2: the curve would show the answer to question 1, part (a) ('q1.tss')",
        ),
        (
            on_students(
                {"task": "pam", "k": 2, "parts": [{"ask": "distance.A.F"}]}, asking({"ask": "iter1.distance"} | ERROR)
            ),
            "question 2, part (a): its working would show the answer to question 1, part (a) ('q1.distance.A.F')",
        ),
        (
            {
                "task": "hierarchical",
                "points": [0, 1, 3, 20, 50],
                "cut": 9,
                "parts": [{"ask": "count"}, {"ask": "cluster"} | ERROR],
            },
            "part (b): its working would show the answer to part (a) ('count')",
        ),
        (
            {
                "points": {"A": 1, "B": 2, "C": 4, "D": 20, "E": 23, "F": 28},
                "questions": [
                    {"task": "pam", "k": 2, "parts": [{"ask": "medoids"}]},
                    {"task": "pam"} | asking("cluster", start="BE"),
                ],
            },
            "question 2: the start would show the answer to question 1, part (a) ('q1.medoids')",
        ),
        (
            on_students(asking("iter*.centroid", start="AB"), {"task": "silhouette", "k": 2}),
            "question 2: the given clusters would show where the run ends, and so the answer to question 1, part (a)",
        ),
        (
            on_students({"task": "hierarchical", "parts": [{"ask": "merge5.pair"}]}, {"task": "silhouette", "k": 2}),
            "question 2: the given clusters would show the answer to question 1, part (a) ('q1.merge5.pair')",
        ),
        (on_students(asking("members"), intro="Take {D, E, F} as given."), "your text quotes {D, E, F}, which is"),
    ],
)
def test_a_leak_that_cannot_be_mended_is_refused_on_every_surface(keys, message):
    assert message in str(on_every_surface(problem_of(**keys)))


def test_a_refused_sheet_can_still_be_solved_and_no_file_is_written(tmp_path):
    (tmp_path / "p.yaml").write_text(str(LINE | {"parts": [{"ask": "iterations"}, {"ask": "iter4.centroid"}]}))
    for command in (["build"], ["build", "--variants", 2], ["export", "moodle"]):
        result = run(*command, tmp_path / "p.yaml", "-o", tmp_path / "out" / "x.xml")
        assert (result.exit_code, "names the last iteration" in result.output) == (2, True)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file() and path.name[0] != "."] == ["p.yaml"]
    assert run("solve", tmp_path / "p.yaml").exit_code == 0


@pytest.mark.parametrize(
    "keys",
    [
        FROM_A_AND_D | asking({"ask": "wcss", "text": "Show that the WCSS is 16/3."}),
        FROM_A_AND_D | {"intro": "Start at (1, 2). You have 1.5 hours, on 12/3/2027."},
        LINE | {"parts": [{"ask": "iterations"}, {"ask": "centroid"}, {"ask": "iter1.members"}]},
        on_students(asking("iter2.cluster.D", start="AB"), asking({"ask": "iter1.centroid"} | ERROR)),
        {"points": STUDENTS, "start": {"partition": [["A", "B", "C"], ["D", "E", "F"]]}},
        on_students(asking("members"), {"task": "elbow", "ask_k": "2..3", "ask": ["members", "centroid"]}),
    ],
)
def test_what_gives_nothing_away_is_let_through(keys):
    assert on_every_surface(problem_of(**keys)).name == "worksheet"


@pytest.mark.parametrize("seed", range(30))
def test_an_error_is_planted_again_until_its_working_holds_no_other_answer(seed):
    parts = asking("iter1.centroid", "iterations", {"ask": "iter3.distance.A"} | ERROR, start="AB")
    sheet = page_text(worksheet(solved(points=STUDENTS, options_seed=seed, **parts)))
    for x, y in [("11/3", "14/3"), ("19/3", "16/3")]:
        assert not re.search(rf"− {x}\)² \+ \(\d − {y}", sheet)
    assert ("The last iteration" in sheet, "teration 3" in sheet) == (True, False)


def test_questions_that_are_varied_apart_do_not_show_each_others_clusters_by_chance():
    other = COMPARING | {"start": {"partition": [list("ABD"), list("CEF")]}}
    family = Family(problem_of(**on_students(asking("members"), other)))
    assert [fault_in(derive(family.draw(str(at)).problem)) for at in range(40)] == [None] * 40


@pytest.mark.parametrize("seed", range(20))
def test_a_wrong_line_does_not_hold_its_own_correction(seed):
    sheet = page_text(worksheet(solved(points=STUDENTS, options_seed=seed, **asking({"ask": "wcss"} | ERROR))))
    assert "16/3" not in sheet


def test_the_audit_finds_an_answer_that_the_wording_lets_slip():
    derivation = solved("students")
    for slip in ["It is 16/3.", "Aim for 5.333", "at (25/3, 8)", "like √98", "Take {A, B, C}."]:
        with pytest.raises(InputError, match="the page would show"):
            audit(derivation, [*worksheet(derivation).blocks, Paragraph((slip,))])


def test_an_example_of_how_to_answer_names_no_point():
    tree = solved(task="hierarchical", points={"P": 1, "Q": 2, "R": 5, "t": 20})
    assert "as in S, U + V." in page_text(worksheet(tree))
    assert "members as {S, U}." in answer_sheet(tree)
    with pytest.raises(InputError, match=r"would show P, Q \+ R, which is the answer to 'merge2.pair'"):
        audit(tree, [*worksheet(tree).blocks, Paragraph(("as in P, Q + R.",))])


def test_the_sheet_is_the_same_however_many_clusters_dbscan_finds():
    sheets, counts = set(), []
    for eps in (1, 2, 5, 9):
        derivation = solved(task="dbscan", points=[0, 2, 4, 20, 25, 30, 50, 59, 68], eps=eps, min_points=3)
        sheets.add(page_text(worksheet(derivation)).replace(f"ε = {eps}", "") + answer_sheet(derivation))
        counts.append(len(derivation.findings.clusters))
    assert (counts, len(sheets)) == ([0, 1, 2, 3], 1)


@pytest.mark.parametrize(
    ("typed", "earned"),
    [
        ({"members.C1": "A, B, C, D", "members.C2": "E, F, G"}, 4),
        ({"members.C1": "E, F, G", "members.C2": "A, B, C, D", "members.C3": "none"}, 4),
        ({"members.C1": "A, B, C, D", "members.C2": "E, F, G", "members.C3": "H"}, 3),
        ({"members.C1": "A, B, C, D"}, 3),
        ({"members.C1": "A, B, C, D", "members.C3": "E, F, G"}, 4),
        ({"members.C1": "none", "members.C3": "E, F, G", "members.C4": "A, B, C, D"}, 4),
        ({"members.C1": "A, B, C, D", "members.C2": "E, F, G", "members.C3": "-", "members.C4": "N/A"}, 4),
        ({"members.C1": "A, B, C, D", "members.C2": "—", "members.C3": "E, F, G", "members.C4": "not needed"}, 4),
        ({"members.C1": "-", "members.C2": "-", "members.C3": "-", "members.C4": "-"}, 0),
        ({"members.C1": "A, E", "members.C2": "B, H"}, 0),
        ({}, 0),
    ],
)
def test_spare_boxes_earn_their_marks_when_left_blank_after_a_right_cluster(typed, earned):
    derivation = derive(problem_of(questions=[{"problem": "dbscan", "ask": ["members"]}]))
    assert mark(derivation, {f"q1.{id}": text for id, text in typed.items()}).earned == earned
    assert page_text(key(derivation)).count("not needed") == 2


def test_canvas_states_no_value_that_the_same_sheet_asks():
    derivation = solved("students")
    step, later = derivation.steps["iter2.distance.A.C1"], {"iter2.distance.A.C1"}
    assert [each.value for each in start_of(derivation, step, later).given] == [(F(5, 3), 2)]
    assert "iter1.centroid.C1" not in [
        each.id for each in start_of(derivation, step, later | {"iter2.centroid.C1"}).given
    ]


def assert_fit_or_refused(keys):
    page = on_every_surface(problem_of(**keys))
    if isinstance(page, InputError):
        assert re.match(r"(question \d|part \(.\))[,:].*(Ask|Give|Move|already asked)", page.cause), page
        return
    derivation = derive(problem_of(**keys), None)
    report = mark(derivation, answers(derivation))
    assert {given.verdict for given in report.marks.values()} <= {"correct", "unmarked"}


@pytest.mark.parametrize("task", task_names())
@pytest.mark.parametrize("style", [None, "choice", "find-the-error"])
def test_every_task_with_every_kind_of_part(task, style):
    """An even sample. `benchmarks/audit.py` tries them all."""
    problems = [keys for keys in lone_parts(task) if keys["parts"][0].get("as") == style]
    for keys in problems[:: max(1, len(problems) // 8)]:
        assert_fit_or_refused(keys)


@pytest.mark.parametrize("seed", range(40))
def test_papers_that_cross_tasks_parts_and_languages(seed):
    assert_fit_or_refused(random_paper(seed))


def test_every_task_is_crossed():
    assert sorted(SETTINGS) == task_names()


@pytest.mark.parametrize("name", [*bundled_problems(), *bundled_papers()])
def test_variants_of_every_bundled_problem_pass(name):
    family = family_of(load(name))
    assert {on_every_surface(family.draw(str(at)).problem).name for at in range(2)} == {"worksheet"}


def test_an_elbow_curve_may_not_print_wards_first_height():
    ward = {"task": "hierarchical", "rules": {"linkage": "ward"}, "parts": [{"ask": "merge1.height"}]}
    curve = {"task": "elbow", "k": "1..5", "parts": [{"ask": "elbow"}]}
    points = {"A": 1, "B": 4, "C": 9, "D": 17, "E": 30, "F": 37}
    assert "'q1.merge1.height'" in str(on_every_surface(problem_of(points=points, questions=[ward, curve])))
