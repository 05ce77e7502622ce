"""A student who measures in another way than the sheet asks, and one who writes the sheet's way as a norm."""

import pytest
from support import solved

from tutor.marking.marker import mark
from tutor.maths.engine.distances import distance_names
from tutor.pages.results import answers

POINTS = {"A": [1, 2], "B": [2, 6], "C": [4, 3], "D": [8, 9], "E": [12, 4], "F": [9, 7]}
START = {"start": {"points": ["A", "D"]}}
PROBLEMS = {
    "mean": START,
    "medoid": START | {"rules": {"update": "medoid"}},
    "sequential": START | {"rules": {"mode": "sequential"}},
    "classify": START | {"classify": {"N": [5, 8]}},
    "farthest-first": {"k": 3, "start": {"rule": "farthest-first"}},
    "silhouette": {"task": "silhouette", "start": {"partition": [list("ABC"), list("DEF")]}},
    "pam": START | {"task": "pam"},
    "dbscan": {"task": "dbscan", "eps": 4, "min_points": 2},
    **{name: {"task": "hierarchical", "rules": {"linkage": name}} for name in ("single", "average", "centroid")},
}
MIXED_UP = [(asked, used) for asked in distance_names() for used in ("euclidean", "manhattan") if asked != used]


def with_distance(name, distance):
    keys = PROBLEMS[name]
    return solved(points=POINTS, **keys | {"rules": keys.get("rules", {}) | {"distance": distance}})


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize(("asked", "used"), MIXED_UP)
def test_another_distance_throughout_is_one_habit_and_nothing_else(name, asked, used):
    report = mark(with_distance(name, asked), answers(with_distance(name, used)))
    wrong = {(one.mistake, one.is_habit) for one in report.marks.values() if one.verdict == "incorrect"}
    assert (len(report.habits), wrong, report.is_suspect) == (1, {(report.habits[0].mistake, True)}, False)


@pytest.mark.parametrize(
    ("distance", "typed", "verdict"),
    [
        ("chebyshev", "‖(12,4)-(1,2)‖ = 11", "correct"),
        ("chebyshev", "d = ||(12,4)-(1,2)||_inf = max(11, 2) = 11", "correct"),
        ("chebyshev", "‖(12,4)-(1,2)‖∞ = 13", "incorrect"),
        ("manhattan", "‖(12,4)-(1,2)‖₁ = 13", "correct"),
        ("euclidean", "‖(12,4)-(1,2)‖ = √125", "correct"),
        ("euclidean", "‖(12,4)-(1,3)‖ = √125", "incorrect"),
    ],
)
def test_a_norm_stands_for_the_distance_of_the_sheet(distance, typed, verdict):
    box = "iter1.distance.E.C1"
    assert mark(with_distance("mean", distance), {box: typed}).marks[box].verdict == verdict
