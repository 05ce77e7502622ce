"""Verdicts where a comparison is close, routes are tied, a run ends early or a word is not known."""

import pytest
from support import solved

from tutor.marking.marker import mark
from tutor.pages.feedback import summary
from tutor.pages.layout import lay_out
from tutor.pages.results import answers
from tutor.pages.scheme import likeliest_slips

ROOT_EPS = {
    "task": "dbscan",
    "points": {"A": [0, 0], "B": [1, 3], "C": [2, 6], "D": [19, 19], "E": [19, 20], "F": [20, 19]},
    "eps": "sqrt(10)",
    "min_points": 3,
}


def test_points_at_exactly_a_root_eps_may_not_be_left_out():
    problem = solved(**ROOT_EPS)
    alone = {f"{box}.{label}": text for label in "ABC" for box, text in [("neighbours", label), ("type", "noise")]}
    report = mark(problem, answers(problem) | alone | {"members.C1": "D, E, F", "members.C2": "none"})
    assert [report.marks[f"neighbours.{label}"].verdict for label in "ABC"] == ["incorrect"] * 3
    assert (len(report.habits), report.total - report.earned) == (1, 1.5)


def on_a_line(count):
    points = {chr(ord("A") + place): place for place in range(count)}
    return solved(task="hierarchical", points=points, k=2, ask=["members"]), list(points)


@pytest.mark.parametrize("count", [7, 9])
def test_every_cut_of_evenly_spaced_points_is_right(count):
    problem, labels = on_a_line(count)
    for cut in range(1, count):
        report = mark(problem, {"members.C1": ", ".join(labels[:cut]), "members.C2": ", ".join(labels[cut:])})
        assert report.earned == report.total


def test_a_clustering_on_no_tied_route_is_wrong():
    report = mark(on_a_line(7)[0], {"members.C1": "A, C, E", "members.C2": "B, D, F, G"})
    assert (report.earned, report.is_final) == (0, True)


@pytest.mark.parametrize("pair", ["A + C", "B + C"])
def test_either_tied_correction_of_a_planted_error_is_right(pair):
    parts = [{"ask": "merge1.pair", "as": "find-the-error"}]
    problem = solved(task="hierarchical", distances={"A": [], "B": [4], "C": [1, 1]}, parts=parts)
    assert mark(problem, {"part.a.value": pair}).marks["part.a.value"].verdict == "correct"


def test_a_pam_slip_that_ends_the_run_early_costs_its_own_box():
    problem = solved("pam")
    key = answers(problem)
    assert (key["start.cost"], key["iter1.swap.B.C1"]) == ("16", "13")
    sheet = {id: text for id, text in key.items() if not id.startswith("iter2")}
    report = mark(problem, sheet | {"iter1.swap.B.C1": "17", "iter1.medoids": "A, E", "iter1.cost": "16"})
    assert [id for id, given in report.marks.items() if given.earned < given.step.marks] == ["iter1.swap.B.C1"]


@pytest.mark.parametrize(
    ("language", "typed"),
    [("en", "no core"), ("en", "never core"), ("en", "hardly core"), ("es", "no núcleo"), ("fr", "non central")],
)
def test_no_unknown_word_is_dropped_from_an_answer(language, typed):
    problem = solved(**ROOT_EPS, language=language)
    assert mark(problem, {"type.B": typed}).marks["type.B"].verdict == "unreadable"


@pytest.mark.parametrize(
    "typed", ["core", "a core point", "Core pt", "It is core.", "core, because it has 3 neighbours"]
)
def test_a_sentence_or_a_reason_is_read(typed):
    assert mark(solved(**ROOT_EPS), {"type.B": typed}).marks["type.B"].verdict == "correct"


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        ("iter1.cluster.A", "never {}"),
        ("iter1.cluster.A", "anything but cluster {}"),
        ("members.C1", "without {}"),
        ("wcss", "less than {}"),
        ("iter1.centroid.C1", "far from {}"),
    ],
)
def test_a_word_that_may_reverse_any_other_answer_earns_nothing(id, typed):
    problem = solved(points={"A": [1, 1], "B": [2, 1], "C": [8, 8]}, start={"points": ["A", "C"]})
    assert mark(problem, {id: typed.format(answers(problem)[id])}).marks[id].verdict == "unreadable"


@pytest.mark.parametrize("empty", ["", "none", "{}", "-"])
def test_a_spare_box_earns_the_same_however_it_is_left_empty(empty):
    problem, spare = solved(**ROOT_EPS, ask=["members"]), {"members.C3": empty, "members.C4": empty}
    assert mark(problem, {"members.C1": "A, B, C", "members.C2": "D, E, F"} | spare).earned == 4
    assert mark(problem, {"members.C1": "A, D", "members.C2": "B, E"} | spare).earned == 0


@pytest.mark.parametrize("cost", ["iter1.cost", "cost"])
def test_a_pam_cost_may_be_read_off_the_students_own_table(cost):
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [12, 4]}
    keys = {"start": {"points": ["A", "D"]}, "rules": {"distance": "manhattan", "iterations": 1}}
    problem = solved(task="pam", points=points, **keys, parts=[{"ask": "iter1.swap"}, {"ask": cost}])
    report = mark(problem, answers(problem) | {"iter1.swap.B.C1": "15", cost: "15"})
    assert (report.total - report.earned, report.marks[cost].after) == (1, ("iter1.swap.B.C1",))


def test_the_wcss_of_the_iteration_at_which_a_student_stopped_follows():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 6], "E": [9, 5], "F": [8, 9]}
    problem = solved(points=points, start={"points": ["A", "C"]}, parts=[{"ask": "centroid"}, {"ask": "wcss"}])
    report = mark(problem, {"centroid.C1": "(1.5, 2)", "centroid.C2": "(7, 5.5)", "wcss": "41.5"})
    assert (report.habits[0].mistake, report.marks["wcss"].verdict) == ("stopped-early", "follows")


def test_an_elbows_centroids_in_each_others_boxes_cost_one_mark():
    problem = solved(task="elbow", points=[1, 2, 8, 9, 11, 20, 23], k="1..5", ask_k="2..3")
    swapped = {"k2.centroid.C1": "21.5", "k2.centroid.C2": "6.2", "k3.centroid.C1": "21.5", "k3.centroid.C3": "1.5"}
    report = mark(problem, answers(problem) | swapped)
    assert (report.total - report.earned, report.habits[0].mistake, report.is_suspect) == (1, "swapped-clusters", False)


@pytest.mark.parametrize("roots", [("2.24", "7.81"), ("2.236", "7.810"), ("sqrt(5)", "sqrt(61)")])
def test_work_on_one_coarsely_rounded_number_follows_however_the_rest_are_written(roots):
    points = {"A": [0, 0], "B": [1, 2], "C": [4, 0], "D": [6, 5], "E": [7, 7]}
    problem = solved(points=points, k=2, start={"rule": "k-means++", "points": ["A"]}, rules={"iterations": 0})
    given = {f"seed2.distance.{label}": text for label, text in zip("BDE", [*roots, "10"])}
    given |= {f"seed2.probability.{label}": f"{square}/182" for label, square in zip("BCDE", [5, 16, 61, 100])}
    report = mark(problem, answers(problem) | given)
    assert report.total - report.earned == 1


def test_a_score_that_cannot_be_earns_half_though_it_follows():
    keys = {"start": {"partition": [list("ABC"), list("DEFG")]}, "classes": [list("ABCD"), list("EFG")]}
    problem = solved(task="agreement", **keys)
    marks = mark(problem, answers(problem) | {"pairs.both": "30", "rand": "3", "jaccard": "-2.5"}).marks
    assert [(marks[id].verdict, marks[id].earned) for id in ("rand", "jaccard")] == [("follows", 0.5)] * 2


def test_a_blank_is_not_spare_while_one_of_the_students_own_clusters_is_missing():
    points = {"A": [8, 7], "B": [3, 2], "C": [7, 1], "D": [2, 3], "E": [3, 5], "F": [3, 3], "G": [8, 5], "H": [9, 6]}
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=[{"ask": "type"}, {"ask": "members"}])
    slip = likeliest_slips(problem, lay_out(problem))[0]
    assert [sorted(value) for _, value in slip.outcomes[1].written] == [list("BDEF"), []]
    for first, earned in [("B, D, E, F", 1), ("A, G, H", 0)]:
        assert mark(problem, slip.script | {"members.C1": first, "members.C2": ""}).marks["members.C2"].earned == earned


@pytest.mark.parametrize("typed", ["8", "(7.5 + 8.5)/2 = 8"])
def test_a_mistake_that_gives_the_very_number_goes_before_coarse_rounding(typed):
    distances = {"A": [], "B": [2], "C": [6, 5], "D": [10, 9, 4], "E": [9, 8, 4, 7]}
    parts = [{"ask": "merge*.height", "marks": 8}]
    problem = solved(task="hierarchical", distances=distances, rules={"linkage": "average"}, parts=parts)
    report = mark(problem, answers(problem) | {"merge4.height": typed})
    assert (report.earned, report.marks["merge4.height"].mistake) == (6, "average-of-averages")


def test_a_value_outside_the_range_of_min_max_scaling_is_absurd():
    keys = {"points": {"A": 0, "B": 2, "C": 7, "D": 8}, "start": {"partition": [list("AB"), list("CD")]}}
    problem = solved(task="wcss", scale="min-max", **keys, parts=[{"ask": "scaled"}, {"ask": "centroid"}])
    assert mark(problem, answers(problem) | {"scaled.B": "8", "centroid.C1": "4"}).marks["centroid.C1"].earned == 0.5


def test_after_another_tied_merge_the_keys_entries_are_not_the_answers():
    distances = {"A": [], "B": [2], "C": [6, 5], "D": [10, 9, 4], "E": [9, 8, 7, 4]}
    problem = solved(task="hierarchical", distances=distances, rules={"linkage": "average"}, parts=[{"ask": "merge2"}])
    sheet = {"merge2.pair": "D + E", "merge2.height": "4", "merge2.link.2": "5.5"}
    assert answers(problem)["merge2.link.1"] == "15/2" and mark(problem, sheet | {"merge2.link.1": "9"}).earned == 4
    report = mark(problem, sheet | {"merge2.link.1": "7.5"})
    assert report.earned == 3 and "you gave 7.5, and the answer is 9." in summary(report)


def test_a_slip_in_the_total_of_squared_distances_costs_one_probability():
    points = {"J": [0, 0], "K": [1, 2], "L": [5, 1], "M": [6, 4], "N": [2, 7]}
    problem = solved(
        points=points, k=2, start={"rule": "k-means++", "points": ["J"]}, parts=[{"ask": "seed2.probability"}]
    )
    sheet = {f"seed2.probability.{label}": f"{square}/146" for label, square in zip(points, [0, 5, 26, 52, 53])}
    report = mark(problem, sheet)
    assert (report.total - report.earned, report.is_suspect) == (1, False)


TWO_GROUPS = {"A": [1, 1], "B": [2, 2], "C": [3, 1], "D": [2, 4], "E": [9, 1], "F": [8, 2], "G": [9, 3], "H": [6, 7]}


@pytest.mark.parametrize("box", ["members.C1", "members.C2"])
@pytest.mark.parametrize(
    ("keys", "clusters"),
    [
        ({"task": "dbscan", "eps": 2, "min_points": 3}, ["A B C D", "E F G"]),
        ({"task": "hierarchical", "k": 2, "rules": {"linkage": "complete"}}, ["A B C D", "E F G H"]),
        ({"task": "elbow", "k": "1..4"}, ["A B C D", "E F G H"]),
    ],
)
def test_a_right_cluster_is_right_in_any_box_though_the_others_are_blank(keys, clusters, box):
    stage = "k2." * (keys["task"] == "elbow")
    problem = solved(points=TWO_GROUPS, **keys, parts=[{"ask": f"{stage}members"}])
    assert [mark(problem, {stage + box: one}).marks[stage + box].verdict for one in clusters] == ["correct"] * 2


@pytest.mark.parametrize("box", ["members.C1", "members.C2", "members.C4"])
def test_the_one_cluster_that_follows_from_a_students_types_may_be_in_any_box(box):
    problem = solved(task="dbscan", points=TWO_GROUPS, eps=2, min_points=3, parts=[{"ask": "type"}, {"ask": "members"}])
    types = dict(zip((f"type.{label}" for label in TWO_GROUPS), ["border", "core", "border", "border", *["noise"] * 4]))
    assert mark(problem, types | {box: "A B C D"}).parts["part.b"].earned == 4


def tied_medoids(start, **more):
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3]}
    keys = {"start": {"points": list(start)}, "rules": {"distance": "manhattan", "iterations": 1}} | more
    return solved(task="pam", points=points, **keys, parts=[{"ask": id} for id in ("start.cost", "medoids", "cost")])


@pytest.mark.parametrize("medoids", ["C, D", "A, E"])
def test_either_side_of_a_tie_is_right_after_a_slip_elsewhere(medoids):
    sheet = {"start.cost": "17", "medoids": medoids, "cost": "12"}
    assert mark(tied_medoids("AC", follow_through="1/2"), sheet).earned == 2


@pytest.mark.parametrize(("start", "verdict"), [("BD", "correct"), ("AC", "incorrect")])
def test_no_swap_stands_for_the_starting_medoids_at_the_end(start, verdict):
    assert mark(tied_medoids(start), {"medoids": "no swap"}).marks["medoids"].verdict == verdict


def test_a_mistake_with_no_box_is_not_supposed_where_another_answer_rules_it_out():
    report = mark(tied_medoids("AC"), {"start.cost": "18", "cost": "18"})
    assert (report.habits, report.marks["cost"].earned) == ((), 0)


@pytest.mark.parametrize("listed", [{}, {"members.C1": "none"}, {"members.C1": "{}"}])
def test_finding_no_cluster_at_all_earns_half_of_the_list_however_that_is_said(listed):
    problem = solved(task="dbscan", points=TWO_GROUPS, eps=2, min_points=3, parts=[{"ask": "type"}, {"ask": "members"}])
    assert mark(problem, {f"type.{label}": "noise" for label in TWO_GROUPS} | listed).parts["part.b"].earned == 2
    assert mark(problem, listed).earned == 0


@pytest.mark.parametrize("both", ["35", "10+1+6 = 35"])
def test_an_index_above_1_earns_half_with_working_behind_it_or_without(both):
    problem = solved(task="agreement", counts=[[5, 1], [2, 4]])
    marks = mark(problem, answers(problem) | {"pairs.both": both, "rand": "75/66", "jaccard": "35/26"}).marks
    assert [marks[id].earned for id in ("rand", "jaccard")] == [0.5, 0.5]
