import random
from fractions import Fraction
from itertools import product

import pytest
from scipy.spatial.distance import cdist
from support import problem_of, solved, work

from tutor.errors import InputError
from tutor.marking.marker import mark
from tutor.maths.exact.decimals import rounded
from tutor.pages.layout import lay_out
from tutor.pages.results import answers, solution_json
from tutor.pages.scheme import likeliest_slips


def pam(points, **keys):
    return solved(task="pam", points=points, **keys)


def test_the_bundled_problem():
    found = solution_json(solved("pam"))
    assert (found["medoids"], found["cost"], found["iterations"]) == (["B", "E"], "13", 2)
    assert found["clusters"] == [list("ABC"), list("DEF")]
    assert (found["answers"]["start.cost"], found["answers"]["iter1.swap.D.C2"]) == ("16", "19")


def test_build_alone():
    found = answers(pam({"A": 0, "B": 1, "C": 3, "D": 10, "E": 12}, k=2, rules={"iterations": 0}))
    assert [found[f"build1.total.{label}"] for label in "ABCDE"] == ["26", "23", "21", "28", "34"]
    assert (found["build1.pick"], found["build2.pick"], found["start.cost"]) == ("C", "D", "7")


@pytest.mark.parametrize("seed", range(15))
def test_no_swap_lowers_the_final_cost_on_scipys_distances(seed):
    draw = random.Random(seed)
    points, k = [[draw.randrange(1000) for _ in range(2)] for _ in range(10)], 1 + seed % 4
    found, distances = pam(points, k=k).findings, cdist(points, points)
    cost = distances[:, found.medoids].min(axis=1).sum()
    assert float(rounded(found.cost, 9)) == pytest.approx(cost)
    assert list(found.labels) == list(distances[:, found.medoids].argmin(axis=1))
    for out, into in product(found.medoids, range(10)):
        assert distances[:, list({*found.medoids} - {out} | {into})].min(axis=1).sum() > cost - 1e-6


def test_either_of_two_tied_swaps_is_right_with_all_that_follows():
    derivation = pam({"A": 0, "B": 4, "C": 6, "D": 10}, start={"points": ["A"]})
    assert answers(derivation)["iter1.medoids"] == "{B}"
    report = mark(derivation, work(derivation, {"iter1.medoids": frozenset("C")}))
    assert {given.verdict for given in report.marks.values()} == {"correct"}


def test_not_reassigning_is_named():
    derivation = solved("pam")
    report = mark(derivation, work(derivation, {"iter1.swap.D.C1": Fraction(29)}))
    assert report.marks["iter1.swap.D.C1"].mistake == "not-reassigned"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"points": [1, 2]}, "'k' is missing"),
        ({"points": [1, 2], "k": 2}, "K must be below the number of points, 2"),
        ({"points": [1, 2, 3], "k": 2, "start": {"points": ["x1"]}}, "this gives 1 medoids, but k is 2."),
        ({"points": list(range(61)), "k": 2}, "at most 60 points"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        problem_of(task="pam", **keys)


def test_the_scheme_does_not_round_a_wrong_answer_up_to_its_whole_mark():
    derivation = pam(
        {"A": 0, "B": 2, "C": 5, "D": 11},
        start={"points": ["A"]},
        parts=[{"ask": "start.cost"}, {"ask": "iter*.medoids"}],
    )
    squared = next(slip for slip in likeliest_slips(derivation, lay_out(derivation)) if slip.mistake == "squared-cost")
    assert squared.outcomes[0].award == Fraction(1, 2)


def test_parts_may_ask_for_the_end_alone_and_follow_a_tie_on_the_way():
    parts = [{"ask": "medoids"}, {"ask": "cost"}]
    derivation = pam({"A": 0, "B": 4, "C": 6, "D": 10}, start={"points": ["A"]}, parts=parts)
    assert answers(derivation) == {"medoids": "{B}", "cost": "12"}
    assert [mark(derivation, {"medoids": label, "cost": "12"}).earned for label in "BCD"] == [2, 2, 1]


SIX = {"A": [1, 2], "B": [2, 5], "C": [4, 4], "D": [8, 1], "E": [9, 4], "F": [13, 5]}
OWN_ROWS = [f"iter1.swap.{point}.C{place}" for point in "CE" for place in (1, 2)]


@pytest.mark.parametrize("slipped", ["build2.total.E", "start.cost"])
def test_a_wrong_present_cost_is_followed_in_the_rows_of_the_medoids(slipped):
    parts = [{"ask": slipped}, {"ask": ["iter1.swap.C", "iter1.swap.E"]}]
    problem = pam(SIX, k=2, rules={"distance": "manhattan"}, parts=parts)
    report = mark(problem, dict.fromkeys([slipped, *OWN_ROWS], "18"))
    assert [report.marks[id].verdict for id in OWN_ROWS] == ["follows"] * 4
    assert (report.earned, report.habits) == (4, ())


@pytest.mark.parametrize("later", ["medoids", "iter2.medoids"])
def test_a_run_may_end_by_a_cost_from_the_students_own_table(later):
    parts = [{"ask": ["iter1.swap.A.C1", "iter1.medoids"]}, {"ask": later}]
    problem = pam(SIX, start={"points": ["C", "E"]}, rules={"distance": "manhattan"}, parts=parts)
    report = mark(problem, {"iter1.swap.A.C1": "15", "iter1.medoids": "A, E", later: "A, E"})
    assert [one.verdict for one in report.marks.values()] == ["incorrect", "follows", "follows"]
