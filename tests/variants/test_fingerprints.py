from fractions import Fraction

import pytest

from tutor.loading.load import from_mapping
from tutor.variants import fingerprint

POINTS = {"A": (1, 2), "B": (2, 1), "C": (2, 4), "D": (8, 9), "E": (9, 7)}
CENTROIDS = [(0, 3), (7, 7)]
MOTIONS = {
    "translated": lambda x, y: (x + Fraction(1, 2), y - 30),
    "reflected": lambda x, y: (10 - x, y),
    "features swapped": lambda x, y: (y, x),
}


def printed(points=POINTS, start=None, **keys):
    texts = {label: list(map(str, point)) for label, point in points.items()}
    keys |= {"points": texts, "start": start or {"points": ["A", "D"]}}
    return fingerprint(from_mapping(keys, name="test", source="test.yaml"))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("motion", MOTIONS)
def test_rigid_motions_change_nothing(motion, distance):
    move, rules = MOTIONS[motion], {"distance": distance}
    points = {label: move(*point) for label, point in POINTS.items()}
    centroids = [list(map(str, move(*centroid))) for centroid in CENTROIDS]
    assert printed(points, rules=rules) == printed(rules=rules)
    assert printed(points, {"centroids": centroids}, rules=rules) == printed(
        start={"centroids": list(map(list, CENTROIDS))}, rules=rules
    )


def test_it_is_the_one_that_stored_sets_hold():
    points = dict(zip("ABCDEF", [(1, 2), (6, 8), (1, 3), (7, 9), (1, 4), (5, 8)]))
    assert printed(points) == "d37560cd1a2369360096a14f"


def test_relabelling_changes_nothing():
    renamed = {label.lower() * 2: point for label, point in reversed(POINTS.items())}
    assert printed(renamed, {"points": ["dd", "aa"]}, title="Another title") == printed()
    assert printed(renamed, {"partition": [["ee", "cc"], ["aa", "dd", "bb"]]}) == printed(
        start={"partition": [["A", "B", "D"], ["C", "E"]]}
    )
    assert printed(renamed, {"points": ["aa", "dd"]}, weights={"bb": 3}) == printed(weights={"B": 3})


def test_other_numbers_or_parts_change_it():
    prints = [
        printed(),
        printed(POINTS | {"E": (9, 8)}),
        printed({label: (2 * x, 2 * y) for label, (x, y) in POINTS.items()}),
        printed({label: (Fraction(x, 2), Fraction(y, 2)) for label, (x, y) in POINTS.items()}),
        printed(start={"points": ["A", "B"]}),
        printed(start={"partition": [["A", "B", "D"], ["C", "E"]]}),
        printed(start={"partition": [["A", "B", "C"], ["D", "E"]]}),
        printed(weights={"B": 3}),
        printed(weights={"C": 3}),
    ]
    assert len(set(prints)) == len(prints)
