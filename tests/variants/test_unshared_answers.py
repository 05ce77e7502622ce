"""Copying from a neighbour's sheet is of little use."""

from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from support import problem_of, run, solved

from tutor.course.rosters.student import numbered
from tutor.course.sets.allocation import draw_set
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.pages.results import answers


def sheets(problem, count, seed=1):
    return [derive(sheet.problem) for sheet in draw_set(problem, numbered(count), has_roster=False, seed=seed).sheets]


def commonest(derivations, id):
    return Counter(one.values[id] for one in derivations).most_common(1)[0][1]


@pytest.mark.parametrize("seed", range(6))
def test_versions_share_no_centroid_and_no_total(seed):
    points = {"A": [1, 2], "B": [2, 4], "C": [3, 3], "D": [6, 7], "E": [8, 6], "F": [9, 9], "G": [5, 10]}
    parts = [{"ask": "iter1.centroid"}, {"ask": "wcss"}]
    problem = problem_of(points=points, start={"points": ["A", "D"]}, rules={"distance": "squared"}, parts=parts)
    keys = [{step.value for step in one.questions} for one in sheets(problem, 4, seed)]
    assert [one & other for one, other in combinations(keys, 2)] == [set()] * 6


def test_scaled_variants_differ_in_what_they_are_scaled_by():
    drawn = sheets(load("min-max"), 30)
    for id in ("scale.min.X1", "scale.min.X2", "scale.range.X1", "scale.range.X2"):
        assert commonest(drawn, id) <= 20, id
    assert max(mark(other, answers(one)).earned for one, other in pairwise(drawn)) < 47 / 2


def test_a_cut_leaves_different_numbers_of_clusters_unless_the_lecturers_words_quote_it():
    drawn = sheets(load("hierarchical"), 30)
    assert {one.values["count"] for one in drawn} == {2, 3, 4} and commonest(drawn, "count") <= 18
    quoting = from_mapping(to_mapping(load("hierarchical")) | {"intro": "Cut at 12 km."}, name="p", source="p")
    assert {one.problem.own.cut for one in sheets(quoting, 8)} == {12}


def test_distances_that_nearly_keep_the_triangle_inequality_keep_it_on_every_variant():
    for d in (one.problem.distances for one in sheets(load("hierarchical"), 40)):
        assert all(d[a][c] <= d[a][b] + d[b][c] for a, b, c in permutations(range(5), 3))


def test_a_class_that_runs_short_of_variants_is_told_of_the_tie_that_causes_it(tmp_path):
    (tmp_path / "p.yaml").write_text(
        "questions: [{points: [0, 1, 2], start: {points: [x1, x3]}, vary: {range: [0, 8]}}]"
    )
    result = run("build", tmp_path / "p.yaml", "--variants", 30, "-o", tmp_path / "set", "--format", "html")
    assert "every variant must have a tie in question 1 (Iteration 1: the cluster that x₂ joins)" in result.stderr


def test_versions_of_a_paper_on_one_set_of_points_share_no_total():
    points = {"A": [1, 1], "B": [2, 1], "C": [4, 3], "D": [5, 4], "E": [8, 8], "F": [9, 6], "G": [1, 3]}
    questions = [
        {"start": {"points": ["A", "C"]}, "parts": [{"ask": "wcss"}]},
        {"task": "hierarchical", "rules": {"linkage": "complete"}, "parts": [{"ask": "merge5.height"}]},
        {"task": "pam", "k": 2, "parts": [{"ask": "cost"}]},
    ]
    drawn = sheets(problem_of(points=points, questions=questions), 3)
    assert [commonest(drawn, id) for id in ("q1.wcss", "q2.merge5.height", "q3.cost")] == [1, 1, 1]


def test_versions_that_must_share_an_answer_are_named(tmp_path):
    """Two clusters of two neighbours, within 0 to 9, have very few sums of squares."""
    (tmp_path / "p.yaml").write_text(
        "points: [0, 1, 8, 9]\nstart: {points: [x1, x4]}\nvary: {range: [0, 9]}\nask: [wcss]"
    )
    (tmp_path / "class.csv").write_text("id\n" + "\n".join("abcd"))
    options = "--roster", tmp_path / "class.csv", "--variants", 2, "--format", "html", "--only", "key"
    assert (
        "A version's answer to 'wcss' is also an answer on another"
        in run("build", tmp_path / "p.yaml", "-o", tmp_path / "set", *options).stderr
    )


def test_mending_the_triangle_inequality_puts_no_merge_on_the_cut():
    matrix = {"A": [], "B": [2], "C": [2, 5], "D": [7, 6, 9], "E": [8, 10, 6, 3]}
    problem = problem_of(title="Paper B", task="hierarchical", distances=matrix, rules={"linkage": "average"}, cut=4)
    assert [4 in (merge.height for merge in one.findings.merges) for one in sheets(problem, 6)] == [False] * 6


def test_a_cut_that_is_drawn_again_keeps_some_merges_even_where_they_tie():
    matrix = {"U": [], "V": [8], "W": [11, 8], "X": [7, 11, 7], "Y": [7, 11, 9, 9]}
    drawn = sheets(problem_of(task="hierarchical", distances=matrix, cut="7.5"), 12)
    assert {one.values["count"] for one in drawn} <= {2, 3, 4}


def test_labels_are_dealt_afresh_even_where_ties_let_few_shuffles_through():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 6], "E": [9, 5], "F": [8, 9], "G": [3, 8]}
    manhattan, members = {"distance": "manhattan"}, {"parts": [{"ask": "members"}]}
    questions = [
        {"start": {"points": ["A", "C"]}} | members,
        {"task": "hierarchical", "rules": manhattan | {"linkage": "complete"}, "k": 3} | members,
        {"task": "dbscan", "eps": 4, "min_points": 3, "rules": manhattan} | members,
        {"task": "pam", "start": {"points": ["A", "D"]}, "rules": manhattan, "parts": [{"ask": "medoids"}]},
    ]
    drawn = sheets(problem_of(points=points, questions=questions), 12)
    assert sum(one.values["q1.members.C1"] == set("ABC") for one in drawn) <= len(drawn) // 3


def test_a_run_that_ends_best_still_does_where_a_written_part_may_say_so():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [5, 6], "E": [8, 7], "F": [9, 4], "G": [10, 8]}
    parts = [{"ask": "wcss"}, {"text": "Is that the least?", "answer": "Yes."}]
    for one in sheets(problem_of(points=points, start={"points": ["A", "C"]}, parts=parts), 20):
        assert (
            one.values["wcss"]
            == solved(task="elbow", points=[list(map(str, x)) for x in one.problem.points]).values["k2.wcss"]
        )


def test_no_variant_has_more_tied_swaps_than_its_problem():
    distances = {"P": [], "Q": [3], "R": [7, 5], "S": [10, 9, 4], "T": [12, 11, 8, 6]}
    problem = problem_of(task="pam", distances=distances, start={"points": ["P", "Q"]})
    for one in sheets(problem, 60):
        costs = [value for id, value in one.values.items() if id.startswith("iter1.swap")]
        assert costs.count(min(costs)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_versions_do_not_share_the_one_silhouette_that_is_asked(seed):
    keys = {
        "task": "silhouette",
        "points": [1, 2, 4, 9, 12],
        "start": {"partition": [["x1", "x2", "x3"], ["x4", "x5"]]},
    }
    problem = problem_of(**keys, parts=[{"ask": "silhouette.x1"}])
    assert commonest(sheets(problem, 3, seed), "silhouette.x1") == 1


def test_an_own_answer_that_names_a_point_is_said_to_stay_on_every_variant(tmp_path):
    parts = [
        {"ask": "wcss"},
        {"text": "Which is an outlier?", "choices": ["Point x1", "Point x4"], "answer": "Point x4"},
    ]
    (tmp_path / "p.yaml").write_text(str({"points": [1, 2, 4, 19], "k": 2, "parts": parts}))
    built = run("build", tmp_path / "p.yaml", "-o", tmp_path / "set", "--variants", 2, "--format", "html")
    assert "part (b): your answer 'Point x4' is the key on every sheet" in built.stderr


def test_versions_that_share_most_marks_are_pointed_out(tmp_path):
    parts = [{"ask": "wcss", "marks": 2}, {"ask": "iterations", "marks": 8}]
    (tmp_path / "p.yaml").write_text(str({"points": [1, 2, 4, 19], "k": 2, "parts": parts}))
    built = run("build", tmp_path / "p.yaml", "-o", tmp_path / "set", "--variants", 2, "--format", "html")
    assert "Two versions have the same answers for about 8 of the 10 marks." in built.stderr


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_named_point_keeps_its_negative_silhouette(seed):
    keys = {"points": {"A": 1, "B": 3, "C": 4, "D": 8, "E": 11}, "start": {"partition": [list("AB"), list("CDE")]}}
    parts = [{"ask": "silhouette"}, {"text": "Explain why the silhouette of C is negative."}]
    assert all(
        one.values["silhouette.C"] < 0 for one in sheets(problem_of(task="silhouette", **keys, parts=parts), 3, seed)
    )
