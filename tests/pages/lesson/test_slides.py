import json
import random
import re
from fractions import Fraction as F
from itertools import groupby

import pytest
from support import page_text, random_derivation, solved

from tutor import limits
from tutor.exercise.tasks import task_named
from tutor.exercise.tasks.kmeans import slides as run_slides
from tutor.loading.bundled import bundled_problems
from tutor.maths.engine.distances import distance_named
from tutor.pages.lesson.page import lesson

LOOP = ["distance", "assignment", "update", "repeat"]


def lesson_of(derivation):
    return task_named(derivation.problem.task).lesson(derivation)


def stages(slides):
    return [stage for stage, _ in groupby(slide.stage.name for slide in slides)]


def readings(derivation):
    return [(reading.at, reading.value) for reading in lesson_of(derivation).chart.readings]


def script_data(page):
    return json.loads(re.search(r'id="scenes">(.*?)</script>', page, flags=re.DOTALL)[1])


def cloud(size, features=2):
    draw = random.Random(size)
    return [[str(draw.randint(0, 999)) for _ in range(features)] for _ in range(size)]


def test_every_iteration_walks_the_stages():
    assert stages(lesson_of(solved("students")).slides) == ["input", "k", "start", *LOOP, *LOOP, "result"]


def test_the_students_lesson_holds_the_working():
    text = page_text(lesson(solved("students")))
    for words in [
        "= √(1 − 8)² + (2 − 9)² = √49 + 49 = √98 = 7√2 ≈ 9.899",
        "0 < 9.899, so A joins cluster 1.",
        "= 1 + 2 + 2/3 = 5/3 ≈ 1.667",
        "Before the centroids move, the WCSS is 10.",
        "The WCSS is now 16/3 ≈ 5.333.",
        "No point changes cluster in iteration 2",
    ]:
        assert words in text


def test_wcss_falls_with_each_centroid_that_moves():
    assert readings(solved("students")) == [
        (F(1, 3), 10),
        (F(2, 3), F(26, 3)),
        (1, F(16, 3)),
        (F(3, 2), F(16, 3)),
        (2, F(16, 3)),
    ]


def test_the_script_is_given_places_and_finished_values():
    data = script_data(lesson(solved("students")))
    from_a, assigned = data["scenes"][3], data["scenes"][9]
    assert data["points"][0] == [0.1, 0.2]
    assert from_a["rays"] == [[0, 0, None, "0", True], [0, 1, None, "≈9.899", False]]
    assert data["labellings"][assigned["labels"]] == {
        "clusters": [0, 0, 0, 1, 1, 1],
        "words": "Cluster 1 has A, B and C. Cluster 2 has D, E and F.",
    }
    left, right, bottom, top = data["box"]
    assert data["maps"][assigned["map"]]["borders"] == f"M{left:g} {top:g} {right:g} {bottom:g}"


def test_an_elbow_lesson_works_every_k():
    derivation = solved("number-line")
    assert readings(derivation) == [(1, 70), (2, F(5, 2)), (3, 1), (4, F(1, 2)), (5, 0)]
    text = page_text(lesson(derivation))
    assert "= 25 + 16 + 4 + 9 + 16" in text
    assert text.count("Work out each term") == 5
    assert "The elbow is at K = 2" in text


def test_a_long_elbow_lesson_works_only_the_ks_that_are_asked(monkeypatch):
    monkeypatch.setattr(limits, "WORKED_TERMS", 24)
    derivation = solved("number-line")
    worked = [s.arguments[0].k for s in lesson_of(derivation).slides if s.macro == "k_slide" and s.arguments[2]]
    assert worked == list(derivation.problem.own.asked_ks) != list(derivation.problem.ks)
    check(derivation)


def test_a_pick_is_measured_from_the_nearest_earlier_pick():
    third = [slide for slide in lesson_of(solved("kmeans-plus-plus")).slides if slide.macro == "pick_slide"][1]
    assert [(ray.point, ray.cluster, ray.length, ray.is_marked) for ray in third.scene.rays] == [
        (1, 0, 5, False),
        (2, 0, 36, False),
        (3, 1, 45, True),
        (4, 1, 2, False),
    ]


def test_an_empty_cluster_is_shown_before_it_is_refounded():
    assigned, refounded = [
        slide for slide in lesson_of(solved("empty-cluster")).slides if slide.stage.name == "assignment"
    ][:2]
    assert (assigned.scene.labels, refounded.scene.labels) == ((0, 0, 0, 1, 1, 1), (0, 0, 0, 1, 1, 2))


def test_no_iterations_end_at_the_start():
    assert stages(lesson_of(solved("farthest-first")).slides) == ["input", "k", "start", "result"]


@pytest.mark.parametrize(
    ("extra", "words"),
    [("network", "not a neural network"), ("comparison", "Core computation"), ("flowchart", "Read the data")],
)
def test_an_extra_can_be_left_out(extra, words):
    keys = {"points": [1, 2, 8], "k": 2}
    assert words in page_text(lesson(solved(**keys)))
    assert words not in page_text(lesson(solved(**keys, show={extra: False})))


def test_no_boundary_is_drawn_when_features_are_left_out():
    page = lesson(solved(points=cloud(6, features=3), k=2))
    assert script_data(page)["maps"] == []
    assert "Only 2 of the 3 features are drawn" in page_text(page)


def test_unequal_scales_are_admitted():
    assert "different scales" in lesson(solved(points=[[1, 100], [2, 900], [3, 500]], k=2))
    assert "different scales" not in lesson(solved("students"))


def test_large_data_is_sampled_and_walks_every_iteration():
    derivation = solved(points=cloud(3000), k=3)
    count = len(derivation.findings.run.iterations)
    assert stages(lesson_of(derivation).slides) == ["input", "k", "start", *LOOP * count, "result"]
    assert len(script_data(lesson(derivation))["points"]) == 1500


def test_a_long_run_on_large_data_skips_to_its_last_iteration(monkeypatch):
    monkeypatch.setattr(run_slides, "_LABELS_READ", 0)
    derivation = solved(points=cloud(300), k=6)
    iterations = derivation.findings.run.iterations
    measuring = [slide for slide in lesson_of(derivation).slides if slide.stage.name == "distance"]
    assert [slide.round for slide in measuring] == [f"Iteration {n}" for n in (1, 2, 3, len(iterations))]
    assert measuring[-1].scene.centroids == iterations[-2].centroids
    assert f"skips {len(iterations) - 4} iterations" in page_text(lesson(derivation))


@pytest.mark.parametrize(
    "keys",
    [
        {"task": "elbow", "k": "1..4"},
        {"task": "wcss", "start": {"centroids": [[1, 1], [900, 900]]}},
        {"task": "wcss", "start": {"partition": [[f"P{n}" for n in range(part, 70, 2)] for part in (0, 1)]}},
        {"start": {"partition": [[f"P{n}" for n in range(part, 70, 2)] for part in (0, 1)]}},
        {"k": 3, "start": {"rule": "k-means++"}, "rules": {"iterations": 0}},
        {"k": 3, "rules": {"mode": "sequential", "distance": "manhattan", "update": "median"}},
        {"k": 25},
    ],
)
def test_every_task_has_a_lesson_on_summarised_data(keys):
    derivation = solved(points={f"P{n}": point for n, point in enumerate(cloud(70))}, **keys)
    assert derivation.summarised
    check(derivation)


@pytest.mark.parametrize("name", bundled_problems())
def test_every_bundled_problem_has_a_lesson(name):
    check(solved(name))


@pytest.mark.parametrize("seed", range(60))
def test_any_rules_have_a_lesson(seed):
    check(random_derivation(seed))


@pytest.mark.parametrize("keys", [{"k": 2}, {"task": "wcss", "start": {"centroids": [[0, 10], [9, 90]]}}])
@pytest.mark.parametrize("scale", ["min-max", "z-score"])
def test_scaling_and_each_new_point_have_a_slide(keys, scale):
    points, new = [[0, 10], [1, 30], [8, 90], [9, 70]], {"P": [2, 20], "Q": [7, 99]}
    text = page_text(lesson(solved(points=points, scale=scale, classify=new, **keys)))
    order = [
        "Scaling the features",
        "In the original units",
        "The new point P",
        "P goes in cluster 1",
        "Q goes in cluster 2",
    ]
    assert sorted(order, key=text.index) == order


def test_new_points_go_with_the_start_where_there_is_no_iteration():
    page = lesson(solved(points=[1, 9, 10], k=2, rules={"iterations": 0}, classify={"P": [8]}))
    assert "P goes in cluster 2" in page_text(page)


def test_a_matrix_of_distances_has_a_lesson_with_no_plot():
    matrix = {"A": [0, 1, 5], "B": [1, 0, 4], "C": [5, 4, 0]}
    page = lesson(solved(task="silhouette", distances=matrix, start={"partition": [["A", "B"], ["C"]]}))
    assert 'id="plot"' not in page
    assert "The silhouette of B, in cluster 1" in page_text(page)


def wcss_of(problem, scene):
    return sum(
        weight * sum((x - c) * (x - c) for x, c in zip(point, scene.centroids[label]))
        for point, label, weight in zip(problem.points, scene.labels, problem.weights or [1] * len(problem.points))
    )


def check(derivation):
    """The page is whole and alone, and its scenes are the derivation's."""
    page, plan = lesson(derivation), lesson_of(derivation)
    assert page.count('<section class="slide"') == len(plan.slides) + bool(derivation.problem.scale)
    assert set(re.findall(r'\b(?:src|href)="([^"]*)"', page)) <= {"data:,"}
    if derivation.problem.task == "kmeans":
        run = derivation.findings.run
        ends = [slide for slide in plan.slides if slide.stage.name == "repeat"]
        assert [(end.scene.labels, end.scene.centroids, plan.chart.readings[end.reading].value) for end in ends] == [
            (each.labels, each.centroids, each.wcss) for each in (run.iterations if run else ())
        ]
    for slide in plan.slides if derivation.problem.points else ():
        if (
            derivation.problem.task == "kmeans"
            and slide.scene
            and slide.reading is not None
            and not derivation.summarised
        ):
            assert plan.chart.readings[slide.reading].value == wcss_of(derivation.problem, slide.scene)
        for ray in slide.scene.rays if slide.scene else ():
            if ray.length is not None:
                points = derivation.problem.points
                end = slide.scene.centroids[ray.cluster] if ray.other is None else points[ray.other]
                measure = distance_named(derivation.problem.rules.distance).measure
                assert measure(points[ray.point], end).evaluate() == ray.length
