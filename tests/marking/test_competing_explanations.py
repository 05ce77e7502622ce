"""Scripts that several explanations nearly fit, where the one with the fewest faults must be found."""

import pytest
from support import solved

from tutor.marking.marker import mark, worked_with
from tutor.maths.engine.distances import distance_names
from tutor.pages.feedback import summary

START = {"start": {"points": ["A", "D"]}}
SIX = {"A": [1, 2], "B": [3, 5], "C": [4, 3], "D": [9, 1], "E": [11, 4], "F": [15, 5]}
SWAPS = {"task": "pam", "points": SIX, "rules": {"distance": "chebyshev", "iterations": 1}} | START
COSTS = ["start.cost", "iter1.swap.B.C1", "iter1.swap.B.C2", "iter1.swap.E.C1", "iter1.swap.E.C2"]
TREE = {
    "task": "hierarchical",
    "points": {"P": [0, 0], "Q": [1, 2], "R": [5, 1], "S": [9, 4], "T": [11, 10]},
    "rules": {"distance": "manhattan", "linkage": "average"},
    "parts": [{"ask": "merge*.pair", "marks": 4}, {"ask": "merge*.height", "marks": 4}],
}


def merges(pairs, heights):
    rows = enumerate(zip(pairs.split(), heights.split()), 1)
    return {f"merge{number}.{kind}": text for number, row in rows for kind, text in zip(("pair", "height"), row)}


@pytest.mark.parametrize(
    ("costs", "mistake"), [("8 3 3 4 4", "least-difference"), ("88 83 266 163 53", "squared-for-chebyshev")]
)
def test_any_wrong_distance_behind_the_costs_is_named(costs, mistake):
    problem = solved(**SWAPS, parts=[{"ask": COSTS[0], "marks": 4}, {"ask": COSTS[1:], "marks": 4}])
    report = mark(problem, dict(zip(COSTS, costs.split())))
    assert ([one.mistake for one in report.habits], report.is_suspect, report.earned) == ([mistake], False, 7)


@pytest.mark.parametrize("costs", ["24 14", "25 15", "25 16"])
def test_one_wrong_distance_is_charged_once_though_a_nearer_medoid_hides_part_of_it(costs):
    problem = solved(**SWAPS, parts=[{"ask": COSTS, "marks": 5}])
    report = mark(problem, dict(zip(COSTS, ["15", "14", "28", *costs.split()])))
    assert (report.earned, report.total) == (4, 5)


def test_a_habit_in_unasked_distances_and_another_in_the_linkage_are_both_named():
    report = mark(solved(**TREE), merges("P+Q PQ+R PQR+S PQRS+T", "2.236 4.123 5 6.325"))
    assert ({one.mistake for one in report.habits}, report.is_suspect) == ({"euclidean", "single-linkage"}, False)


def test_one_wrong_distance_is_charged_once_though_named_mistakes_fit_by_chance():
    assert mark(solved(**TREE), merges("P+Q R+S PQ+RS PQRS+T", "3 5 8.5 15.5")).earned == 7


def test_a_rare_habit_behind_silhouettes_is_preferred_to_several_slips():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 5], "E": [8, 8]}
    sheet = {"cohesion.A": "1", "cohesion.C": "1", "separation.A": "5.5", "separation.C": "3.5"}
    keys = {"points": points, "start": {"partition": [list("ABC"), list("DE")]}, "rules": {"distance": "chebyshev"}}
    report = mark(solved(task="silhouette", **keys, parts=[{"ask": list(sheet)}]), sheet)
    assert [one.mistake for one in report.habits] == ["least-difference"]


SLIPPED = {"points": {"A": [1, 1], "B": [2, 5], "C": [4, 2], "D": [7, 6], "E": [9, 3], "F": [10, 8]}} | START


@pytest.mark.parametrize("distance", distance_names())
def test_a_wcss_about_the_centroids_that_the_student_stopped_with_follows(distance):
    parts = [{"ask": "iter1.centroid", "marks": 2}, {"ask": "wcss", "marks": 3}]
    sheet = {"iter1.centroid.C1": "(3, 8/3)", "iter1.centroid.C2": "(26/3, 17/3)", "wcss": "32"}
    report = mark(solved(**SLIPPED, rules={"distance": distance}, parts=parts), sheet)
    assert (report.marks["wcss"].verdict, report.earned) == ("follows", 4)


def test_the_key_rounded_too_coarsely_is_a_small_mistake_after_a_slip_that_was_not_used():
    parts = [{"ask": "iter1.distance.C.C1", "marks": 1}, {"ask": "iter1.centroid", "marks": 4}]
    sheet = {"iter1.distance.C.C1": "5", "iter1.centroid.C1": "(2.3, 2.7)", "iter1.centroid.C2": "(8.7, 5.7)"}
    assert mark(solved(**SLIPPED, rules={"distance": "chebyshev"}, parts=parts), sheet).earned == 3


@pytest.mark.parametrize("pairs", ["P+Q PQ+R PQR+S PQRS+T", "P+Q PQ+R PQR+T PQRT+S"])
def test_a_wrong_linkage_is_one_habit_on_either_side_of_its_own_tie(pairs):
    problem = solved(**TREE | {"points": {"P": [0, 0], "Q": [1, 2], "R": [5, 1], "S": [8, 6], "T": [2, 9]}})
    marks = mark(problem, merges(pairs, "3 5 8 8")).marks.values()
    assert {(one.mistake, one.is_habit) for one in marks if one.verdict == "incorrect"} == {("single-linkage", True)}


def test_one_wrong_distance_that_fits_every_cost_goes_before_a_miscopy_that_some_contradict():
    points = {"A": [1, 1], "B": [2, 4], "C": [4, 2], "D": [7, 6], "E": [8, 9], "F": [11, 5]}
    ids = ["start.cost", *(f"iter1.swap.{label}.C{number}" for label in "BCDF" for number in (1, 2))]
    problem = solved(**SWAPS | {"points": points, "start": {"points": ["A", "E"]}}, parts=[{"ask": ids, "marks": 18}])
    report = mark(problem, dict(zip(ids, ["13", "12", "22", "12", "20", "18", "12", "24", "13"])))
    assert (report.earned, report.habits) == (16, ())


def test_a_miscopy_in_a_paper_is_placed_by_its_own_questions_labels():
    second = {"task": "silhouette", "points": {"G": [0, 0], "H": [1, 3], "I": [4, 1], "J": [7, 5]}}
    second |= {"start": {"partition": [list("GH"), list("IJ")]}, "parts": [{"ask": "distance"}]}
    paper = solved(questions=[SLIPPED, second | {"rules": {"distance": "manhattan"}}])
    report = mark(
        paper,
        {"q2.distance.G.J": "7+9=16", "q2.distance.H.J": "6+6=12", "q2.distance.I.J": "3+8=11", "q2.distance.G.H": "4"},
    )
    assert "working with 9 where the sheet has 5 (J, X₂)." in summary(report)


@pytest.mark.parametrize("medoids", ["H, K", "I, K"])
def test_medoids_follow_from_a_table_whose_columns_changed_places(medoids):
    points = {"H": [1, 2], "I": [2, 5], "J": [4, 4], "K": [8, 1], "L": [9, 4]}
    keys = {"points": points, "start": {"points": ["H", "I"]}, "rules": {"distance": "manhattan", "iterations": 1}}
    problem = solved(task="pam", **keys, parts=[{"ask": "iter1.swap", "marks": 6}, {"ask": ["medoids", "cost"]}])
    ids = [f"iter1.swap.{label}.C{number}" for label in "JKL" for number in (1, 2)]
    sheet = dict(zip(ids, ["15", "16", "13", "11", "13", "11"])) | {"medoids": medoids, "cost": "11"}
    assert mark(problem, sheet).earned == 7


def test_working_about_centroids_rounded_to_whole_numbers_is_a_small_mistake():
    parts = [{"ask": "k2.wcss", "marks": 3}, {"ask": "k3.wcss", "marks": 3}]
    sheet = {"k2.wcss": "25+9+4+25+49+4+1=117", "k3.wcss": "4+0+1+1+1+4+1=12"}
    report = mark(solved(task="elbow", points=[1, 3, 4, 11, 13, 25, 28], parts=parts), sheet)
    assert (report.earned, {one.mistake for one in report.marks.values()}) == (5, {"rounding"})


def test_a_habit_in_the_unasked_steps_of_a_kind_that_is_asked_later_is_charged_once():
    distances = {"P": [], "Q": [3], "R": [8, 6], "S": [14, 11, 10], "T": [19, 17, 12, 9]}
    parts = [{"ask": "merge2.link", "marks": 4}, {"ask": "merge4.height", "marks": 4}]
    problem = solved(task="hierarchical", distances=distances, rules={"linkage": "average"}, parts=parts)
    report = mark(problem, {"merge2.link.1": "61", "merge2.link.2": "22", "merge4.height": "83"})
    assert [part.earned for part in report.parts.values()] == [0, 2]
    assert [one.mistake for one in report.habits] == ["sum-not-mean"]


def test_a_habit_does_not_take_the_other_side_of_a_tie_that_it_leaves_open():
    own = worked_with(solved("ward"), "ward-without-sizes", {"distance", "pair", "height", "link"})
    assert own["merge2.pair"] == {frozenset("AC"), frozenset("D")}
