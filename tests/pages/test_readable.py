"""What a sheet asks, and how it is written, means something to a student."""

import re
from fractions import Fraction as F
from io import BytesIO

import pytest
from pypdf import PdfReader
from support import page_text, problem_of, run, solved

from tutor.documents.printers.pdf import to_pdf
from tutor.documents.printers.text import plain
from tutor.documents.tree.nodes import Table, walk
from tutor.documents.tree.notation import Notation
from tutor.errors import InputError
from tutor.exercise.steps.names import Names
from tutor.marking.marker import mark
from tutor.maths.exact.working import Expr, Num
from tutor.pages.documents import key, solution, worksheet
from tutor.pages.results import answers

EIGHT = {
    "A1": [2, 10],
    "A2": [2, 5],
    "A3": [8, 4],
    "B1": [5, 8],
    "B2": [7, 5],
    "B3": [6, 4],
    "C1": [1, 2],
    "C2": [4, 9],
}
LONG_RUN = {"points": EIGHT, "start": {"points": ["A1", "B1", "C1"]}}
STUDENTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}


def tables(page):
    found = (block for block in walk(page.blocks) if isinstance(block, Table) and block.role == "answers")
    return [(list(map(plain, table.header)), [gap.id for gap in table.gaps]) for table in found if table.header]


def test_the_merges_are_one_table_and_each_new_row_has_headings_to_write():
    tree, line = solved(task="hierarchical", distances={"A": [], "B": [9], "C": [3, 7], "D": [6, 5, 8]}), "_" * 8
    assert tables(worksheet(tree)) == [
        (["Merge", "The two clusters", "Height"], [f"merge{n}.{kind}" for n in "123" for kind in ("pair", "height")]),
        (["After merge 1", line, line], ["merge1.link.1", "merge1.link.2"]),
        (["After merge 2", line], ["merge2.link.1"]),
    ]
    assert [header for header, _ in tables(key(tree))[1:]] == [["After merge 1", "B", "D"], ["After merge 2", "{A, C}"]]
    assert Names(tree.problem).question(tree.steps["merge1.link.2"]) == (
        "Merge 1: distance from the new cluster to the second of the others, in the order of their first points"
    )


def test_a_swap_names_its_medoid_or_leaves_a_line_for_it():
    pam = solved("pam")
    on_sheet, in_key = ([header[1:] for header, _ in tables(page(pam))[1:3]] for page in (worksheet, key))
    assert on_sheet == [["In place of A", "In place of E"], ["In place of ________"] * 2]
    assert in_key[1] == ["In place of B", "In place of E"]


@pytest.mark.parametrize(
    ("keys", "formula"),
    [
        (LONG_RUN, "d((p₁, p₂), (q₁, q₂)) = √(p₁ − q₁)² + (p₂ − q₂)²"),
        ({"points": list(STUDENTS.values()), "k": 2}, "d((p₁, p₂), (q₁, q₂)) = √(p₁ − q₁)² + (p₂ − q₂)²"),
        ({"points": STUDENTS, "k": 2}, "d(X, C) = √(x₁ − c₁)² + (x₂ − c₂)²"),
    ],
)
def test_no_symbol_is_both_a_point_and_a_coordinate(keys, formula):
    assert formula in page_text(solution(solved(**keys)))


def test_an_unknown_node_of_working_is_not_printed_as_its_first_part():
    class Cube(Expr):
        pass

    with pytest.raises(TypeError, match="no notation for Cube"):
        Notation(3, decimals=False).expression(Cube(Num(2)))


def test_a_long_run_gives_its_later_iterations_as_tables_unless_all_the_working_is_asked_for():
    brief, whole = solution(solved(**LONG_RUN)), solution(solved(**LONG_RUN, show={"all_working": True}))
    assert [page_text(page).count("d(A1, μ₁) =") for page in (brief, whole)] == [1, 4]
    assert page_text(brief).count("d to μ₁") == 4
    assert len(PdfReader(BytesIO(to_pdf(brief))).pages) <= 8
    assert page_text(solution(solved("students"))).count("d(A, C₁) =") == 2


def test_build_names_a_formula_that_it_prints_as_typed(tmp_path):
    (tmp_path / "p.yaml").write_text("questions:\n  - parts: [{text: 'Fine: $x_i^2$.'}, {text: 'Find $\\foo{x}$.'}]\n")
    result = run("build", tmp_path / "p.yaml", "-o", tmp_path, "--format", "html")
    assert result.stderr.endswith(
        "question 1, part (b): '$\\foo{x}$' is printed as you typed it, since '\\foo' is not understood there.\n"
    )


def test_the_final_centroids_and_an_iterations_members_can_be_asked():
    parts = [{"ask": "iter1.members"}, {"ask": "iter1.centroid"}, {"ask": "centroid"}, {"ask": "wcss"}]
    derivation = solved(points=STUDENTS, start={"points": ["A", "B"]}, parts=parts)
    right = answers(derivation)
    assert [right[id] for id in ("iter1.members.C1", "iter1.members.C2", "centroid.C1", "centroid.C2")] == [
        "{A, C, D}",
        "{B, E, F}",
        "(5/3, 2)",
        "(25/3, 8)",
    ]
    slip = {"iter1.members.C1": "A, C", "iter1.members.C2": "B, D, E, F", "iter1.centroid.C1": "(3/2, 5/2)"}
    report = mark(derivation, right | slip | {"iter1.centroid.C2": "(27/4, 25/4)"})
    assert report.total - report.earned == 1
    report = mark(derivation, right | {"centroid.C1": "(2, 2)", "wcss": "17/3"})
    assert [report.marks[id].verdict for id in ("centroid.C1", "wcss")] == ["incorrect", "follows"]


def test_a_part_that_asks_a_whole_iteration_does_not_take_in_its_members():
    derivation = solved(points=STUDENTS, k=2, parts=[{"ask": "iter1"}, {"ask": "iter1.members.C1"}])
    assert [len(part.boxes) for part in derivation.parts] == [20, 1]


@pytest.mark.parametrize(
    ("clusters", "centroids", "earned"),
    [
        (["x1, x2", "x3, x4", "x5"], ["3/2", "17/2", "10"], 7),
        (["x4, x5", "x3", "x1, x2"], ["19/2", "8", "3/2"], 7),
        (["x1", "x2", "x3, x4, x5"], ["1", "2", "9"], 4),
    ],
)
def test_the_best_clusters_of_an_elbow_can_be_asked_and_any_that_tie_are_right(clusters, centroids, earned):
    derivation = solved(task="elbow", points=[1, 2, 8, 9, 10], ask_k="3..3", ask=["members", "centroid", "wcss"])
    assert "Take cluster" not in page_text(worksheet(derivation))
    typed = {f"k3.members.C{at}": text for at, text in enumerate(clusters, 1)} | {"k3.wcss": "1"}
    report = mark(derivation, typed | {f"k3.centroid.C{at}": text for at, text in enumerate(centroids, 1)})
    assert report.earned >= F(earned) and (report.earned == 7) == (earned == 7)


def test_the_best_clusters_of_many_points_are_not_asked():
    with pytest.raises(ValueError, match="best clusters of at most 12 points"):
        solved(task="elbow", points=list(range(13)), ask=["members"])
    assert problem_of(task="elbow", points=[1, 2, 9]).marks.keys() == {"centroid", "wcss", "elbow"}


def test_working_that_counts_clusters_by_their_places_says_what_that_means():
    parts = [{"ask": "merge1.link", "as": "find-the-error"}]
    sheet = page_text(worksheet(solved(task="hierarchical", points=[0, 1, 3, 9, 20], parts=parts)))
    assert "d(new, first): Distance from the new cluster to the first of the others, in the order of their" in sheet


@pytest.mark.parametrize("typed", ["(b-a)/max(a,b)", "(b − a) / max(a, b)", "A. (b − a)/max(a,b)", "A"])
def test_an_option_with_a_formula_may_be_typed_as_it_is_printed(typed):
    choices = [r"$\frac{b-a}{\max(a,b)}$", r"$\frac{a-b}{\max(a,b)}$"]
    paper = solved(questions=[{"parts": [{"text": "Which is s?", "choices": choices, "answer": "A"}]}])
    assert mark(paper, {"q1.part.a": typed}).earned == 1


def test_a_scaled_sheet_says_which_units_it_wants():
    assert "work and answer in the scaled units" in page_text(worksheet(solved("min-max")))


def test_a_line_that_stands_alone_says_what_its_symbol_means():
    parts = [{"ask": "jaccard", "as": "find-the-error"}]
    assert "J: Jaccard index." in page_text(worksheet(solved(task="agreement", counts=[[3, 1], [0, 2]], parts=parts)))


def test_options_that_would_be_long_fractions_are_decimals():
    points = [0, 3, 10, 23, 41, 58, 97]
    sheet = page_text(
        worksheet(solved(task="silhouette", points=points, k=2, parts=[{"ask": "silhouette", "as": "choice"}]))
    )
    assert re.fullmatch(r"( 0\.\d{3}){4} ", sheet.partition("choose the right answer.")[2].partition("Tick one box")[0])


@pytest.mark.parametrize(
    ("part", "label"),
    [
        ({"ask": "iter2.centroid.C1"}, "Iteration 2: centroid of cluster 1"),
        ({"ask": "iter2.centroid.C1", "as": "choice"}, "Iteration 2: centroid of cluster 1:"),
        ({"ask": "iter2.distance"}, "Iteration 2 Point d to C₁"),
    ],
)
def test_a_part_in_the_lecturers_words_still_says_which_step_it_asks(part, label):
    sheet = solved(points=STUDENTS, start={"points": ["A", "B"]}, parts=[part | {"text": "Work it out."}])
    assert f"Work it out. {label}" in page_text(worksheet(sheet))


def test_a_cost_says_whose_it_is():
    pam = solved("pam")
    assert [Names(pam.problem).question(pam.steps[id]) for id in ("start.cost", "iter1.cost")] == [
        "The start: cost of the starting medoids",
        "Iteration 1: cost of the medoids after this iteration",
    ]


@pytest.mark.parametrize(("first", "is_stated"), [(["A"], True), (["A", "B"], False)])
def test_without_the_rules_a_lone_points_silhouette_is_still_stated(first, is_stated):
    partition = [first, [label for label in STUDENTS if label not in first]]
    sheet = solved(task="silhouette", points=STUDENTS, start={"partition": partition}, show={"rules": False})
    assert ("0 for a point alone" in page_text(worksheet(sheet))) == is_stated


@pytest.mark.parametrize(("distance", "stated"), [("manhattan", 2), ("euclidean", 0)])
def test_without_the_rules_no_question_is_left_to_inherit_anothers(distance, stated):
    questions = [{"points": STUDENTS, "k": 2, "rules": {"distance": distance}}, {"points": EIGHT, "k": 2}]
    assert page_text(worksheet(solved(questions=questions, show={"rules": False}))).count("Distance. ") == stated


@pytest.mark.parametrize("asked", ["distance.A.B", "cohesion.A"])
def test_planted_working_does_not_show_an_answer_that_it_only_copies(asked):
    parts = [{"ask": asked}, {"ask": "silhouette.B", "as": "find-the-error"}]
    sheet = solved(
        task="silhouette",
        points={"A": 1, "B": 2, "C": 6, "D": 9},
        start={"partition": [["A", "B"], ["C", "D"]]},
        parts=parts,
    )
    with pytest.raises(InputError, match=f"its working would show the answer to part .a. .'{asked}'"):
        worksheet(sheet)


def test_planted_working_says_that_it_has_a_mistake_whatever_the_lecturer_says():
    part = {"ask": "iter1.centroid", "as": "find-the-error", "text": "Bob did this."}
    assert "Bob did this. There is one mistake" in page_text(worksheet(solved(points=STUDENTS, k=2, parts=[part])))


def test_a_table_keeps_the_cells_beyond_its_header():
    intro = "| Name | Formula |\n|---|---|\n| Manhattan | |x - y| summed |\n| Other | max | last |\n| Short |"
    text = page_text(worksheet(solved(points=STUDENTS, k=2, intro=intro)))
    assert "Manhattan |x - y| summed Other max | last Short" in text
