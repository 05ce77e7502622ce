"""A lesson says only what is true of its own run."""

from fractions import Fraction as F

import pytest
from support import page_text, solved

from tutor.documents.wording.macros import TEMPLATES
from tutor.exercise.tasks import task_named
from tutor.pages.lesson.page import lesson

LINE = [1, 2, 8, 9, 10]
MANY = [n * n for n in range(14)]
NONE_CAN, ANOTHER_MAY = "no clusters have a lower WCSS", "another start may give a lower value"
CLAIMS = [NONE_CAN, ANOTHER_MAY, "That has happened here", "more iterations", "may be tighter"]


def plan(derivation):
    return task_named("kmeans").lesson(derivation)


@pytest.mark.parametrize(
    ("name", "keys", "claims"),
    [
        ("students", {}, [NONE_CAN]),
        ("local-optimum", {}, [ANOTHER_MAY, "That has happened here"]),
        (None, {"points": MANY, "k": 2}, [ANOTHER_MAY]),
        (None, {"points": MANY, "k": 1}, [NONE_CAN]),
        (None, {"points": [1, 5] * 7, "k": 2}, [NONE_CAN]),
        (None, {"points": LINE, "k": 2, "rules": {"iterations": 1}}, ["more iterations"]),
    ],
)
def test_tighter_clusters_are_held_out_only_where_there_may_be_some(name, keys, claims):
    text = page_text(lesson(solved(name) if name else solved(**keys)))
    assert [claim for claim in CLAIMS if claim in text] == claims


@pytest.mark.parametrize(("iterations", "is_final"), [(0, False), (1, False), (9, True)])
def test_the_stop_lights_only_for_a_run_that_has_converged(iterations, is_final):
    page = lesson(solved(points=LINE, k=2, rules={"iterations": iterations}))
    assert ('data-lit="result"' in page) == is_final


def test_the_readout_follows_the_scene_while_a_cluster_is_refounded():
    readings = plan(solved("empty-cluster")).chart.readings
    assert [reading.value for reading in readings[:4]] == [27, 62, 62, 57]
    assert "Until the centroids move, the WCSS is 62." in page_text(lesson(solved("empty-cluster")))


def test_the_readout_follows_each_move_of_a_sequential_pass():
    derivation = solved(
        points={"A": 0, "B": 2, "C": 10}, start={"partition": [["A"], ["B", "C"]]}, rules={"mode": "sequential"}
    )
    assert [(each.at, each.value) for each in plan(derivation).chart.readings[:3]] == [
        (F(1, 4), 20),
        (F(1, 2), 18),
        (F(3, 4), 2),
    ]


def test_centroids_that_stay_are_not_said_to_be_about_to_move():
    text = page_text(lesson(solved("students")))
    assert text.count("Before the centroids move") == 1
    assert "The WCSS is 16/3 ≈ 5.333." in text


def test_no_macro_of_a_lesson_stands_in_for_one_of_another_page():
    def macros(paths):
        lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
        return {line[8:].partition("(")[0] for line in lines if line.startswith("% macro ")}

    own = set(TEMPLATES.rglob("lesson.jinja"))
    shared = {path for path in TEMPLATES.glob("*/*.jinja") if path.parent.name != "lesson"} - own
    assert macros(own) & macros(shared) == set()
