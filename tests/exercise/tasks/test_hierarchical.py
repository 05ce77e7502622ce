import random
from fractions import Fraction

import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from support import page_text, problem_of, solved, work

from tutor.errors import InputError
from tutor.marking.marker import mark
from tutor.maths.exact.decimals import rounded
from tutor.pages import documents
from tutor.pages.results import solution_json

EVEN = {"A": 0, "B": 2, "C": 4, "D": 9}


def merged(points, linkage="single", **keys):
    return solved(task="hierarchical", points=points, rules={"linkage": linkage}, **keys)


def merges(derivation):
    found = solution_json(derivation)["merges"]
    return [("+".join(map("".join, merge["clusters"])), merge["height"]) for merge in found]


def test_the_bundled_problems():
    assert merges(solved("hierarchical")) == [("A+C", "4"), ("B+E", "7"), ("AC+D", "10"), ("ACD+BE", "20")]
    assert solution_json(solved("hierarchical"))["clusters"] == [list("ACD"), list("BE")]
    assert merges(solved("ward")) == [("A+C", "2"), ("B+E", "9/2"), ("AC+D", "6"), ("ACD+BE", "543/10")]


@pytest.mark.parametrize("method", ["single", "complete", "average", "centroid", "ward"])
@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_scipy(method, seed):
    draw = random.Random(seed)
    points = [[draw.randrange(1000) for _ in range(2 + seed % 2)] for _ in range(9)]
    theirs, cut = linkage(points, method), 400
    found = merged(points, method, cut=cut * cut // 2 if method == "ward" else cut).findings
    heights = [height**2 / 2 if method == "ward" else height for height in theirs[:, 2]]
    assert [float(rounded(merge.height, 9)) for merge in found.merges] == pytest.approx(heights)
    assert [len(one | other) for (one, other), _ in found.merges] == list(theirs[:, 3])
    flat = fcluster(theirs, cut, "distance")
    assert set(found.clusters) == {frozenset(f"x{at + 1}" for at in range(9) if flat[at] == c) for c in flat}


@pytest.mark.parametrize("follow_through", [True, False])
def test_the_key_takes_the_first_tied_pair_and_any_other_is_right_with_all_that_follows(follow_through):
    derivation = merged(EVEN, "complete", ask=["pair", "height"], follow_through=follow_through)
    assert merges(derivation) == [("A+B", "2"), ("AB+C", "4"), ("ABC+D", "9")]
    answers = {"merge1.pair": "B, C", "merge2.pair": "A + BC", "merge3.pair": "{D} and {A,B,C}"}
    report = mark(derivation, answers | {"merge1.height": "2", "merge2.height": "4", "merge3.height": "9"})
    assert {given.verdict for given in report.marks.values()} == {"correct"}


def test_clusters_may_be_listed_in_any_order_but_not_twice():
    derivation = merged(EVEN, k=2, ask=["members"])
    assert mark(derivation, {"members.C1": "D", "members.C2": "A, B, C"}).earned == 2
    assert mark(derivation, {"members.C1": "D", "members.C2": "D"}).earned == 1


def test_a_merge_at_exactly_the_cut_is_kept():
    derivation = merged(EVEN, cut=2)
    assert solution_json(derivation)["clusters"] == [list("ABC"), ["D"]]
    assert mark(derivation, work(derivation, {"count": 4})).marks["count"].mistake == "merge-at-the-cut"


@pytest.mark.parametrize(
    ("height", "mistake"),
    [(15, "single-linkage"), (28, "complete-linkage"), (Fraction(21), "average-of-averages")],
)
def test_a_wrong_linkage_is_named(height, mistake):
    derivation = solved("hierarchical")
    assert (
        mark(derivation, work(derivation, {"merge4.height": Fraction(height)})).marks["merge4.height"].mistake
        == mistake
    )


def test_an_inversion_is_pointed_out():
    derivation = merged([[0, 0], [10, 0], [5, 9]], "centroid")
    assert [height for _, height in merges(derivation)] == ["10", "9"]
    assert "That is an inversion" in page_text(documents.solution(derivation))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"distances": [[], [1]], "rules": {"linkage": "ward"}}, "'ward' works with centroids, so it needs 'points'."),
        ({"points": [1, 2], "rules": {"linkage": "ward", "distance": "manhattan"}}, "squared Euclidean"),
        ({"points": [1, 2], "k": 1, "cut": 1}, "give either 'k' or 'cut'."),
        ({"points": [1, 2], "k": 3}, "K = 3 is above the number of points, 2."),
        ({"points": [1]}, "at least 2 points"),
        ({"points": list(range(61))}, "at most 60 points"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        problem_of(task="hierarchical", **keys)
