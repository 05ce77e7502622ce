import random

import pytest
from sklearn.cluster import DBSCAN
from support import page_text, problem_of, solved, work

from tutor.errors import InputError
from tutor.marking.marker import mark
from tutor.pages import documents
from tutor.pages.results import answers, solution_json

BRIDGE = {"A": 0, "B": "0.5", "C": 1, "D": 2, "M": 4, "E": 6, "F": 7, "G": "7.5", "H": 8}


def dbscan(points, eps, min_points, **keys):
    return solved(task="dbscan", points=points, eps=eps, min_points=min_points, **keys)


def test_the_bundled_problem():
    found = solution_json(solved("dbscan"))
    assert [found[type] for type in ("core", "border", "noise")] == [list("ABCEFG"), ["D"], ["H"]]
    assert found["clusters"] == [list("ABCD"), list("EFG")]


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_scikit_learn(seed):
    draw = random.Random(seed)
    points = [[draw.randrange(40) for _ in range(1 + seed % 3)] for _ in range(14)]
    eps, least, metric = draw.randint(4, 15) + 0.5, draw.randint(1, 4), draw.choice(["euclidean", "manhattan"])
    theirs = DBSCAN(eps=eps, min_samples=least, metric=metric).fit(points)
    found = dbscan(points, eps, least, rules={"distance": metric}).findings
    assert [-1 if label is None else label for label in found.labels] == list(theirs.labels_)
    assert [at for at, type in enumerate(found.types) if type == "core"] == list(theirs.core_sample_indices_)


def test_a_distance_of_exactly_eps_is_within_even_as_a_root():
    assert answers(dbscan([[0, 0], [1, 3], [9, 9]], "sqrt(10)", 2))["neighbours.x1"] == "{x1, x2}"


@pytest.mark.parametrize(
    ("first", "second"), [("ABCDM", "EFGH"), ("ABCD", "MEFGH"), ("MEFGH", "ABCD"), ("EFGH", "ABCDM")]
)
def test_a_border_point_of_two_clusters_is_right_in_either_and_so_is_any_order(first, second):
    derivation = dbscan(BRIDGE, 2, 4, ask=["members"])
    assert mark(derivation, {"members.C1": ", ".join(first), "members.C2": ", ".join(second)}).earned == 4
    assert "Two clusters reach M, so it is right in either." in page_text(documents.key(derivation))


def test_going_on_through_a_border_point_is_named():
    report = mark(dbscan(BRIDGE, 2, 4, ask=["members"]), {"members.C1": ", ".join(BRIDGE)})
    assert report.marks["members.C1"].mistake == "joined-by-a-border"


def test_a_point_not_counting_itself_is_one_habit():
    derivation = solved("dbscan")
    lists = {step.id: step.value - {step.id[-1]} for step in derivation.questions if step.kind.name == "neighbours"}
    report = mark(derivation, work(derivation, lists))
    assert ([habit.mistake for habit in report.habits], report.total - report.earned) == (["left-itself-out"], 2)


def test_a_matrix_will_do_and_there_may_be_no_cluster():
    derivation = solved(task="dbscan", distances={"A": [], "B": [3], "C": [4, 5]}, eps=3, min_points=3)
    assert solution_json(derivation)["noise"] == ["A", "B", "C"]
    assert "No point is core, so there is no cluster. A, B and C are noise." in page_text(
        documents.solution(derivation)
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"points": [1, 2], "min_points": 2}, "eps: this is missing."),
        ({"points": [1, 2], "eps": 0, "min_points": 2}, "0 is not positive."),
        ({"points": [1, 2], "eps": 1, "min_points": 2, "k": 2}, "k: this has no meaning for this task."),
        ({"points": list(range(61)), "eps": 1, "min_points": 2}, "at most 60 points"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        problem_of(task="dbscan", **keys)
