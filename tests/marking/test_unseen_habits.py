"""A mistake in working that has no box is named and charged in the first boxes that it reaches."""

import pytest
from marking import simulated
from support import solved

from tutor.marking.marker import mark

LINE = {"points": {"A": 2, "B": 4, "C": 5, "D": 9, "E": 10}}
SCALED = LINE | {
    "start": {"points": ["A", "E"]},
    "parts": [{"ask": "scaled", "marks": 5}, {"ask": "centroid", "marks": 4}],
}
SCORED = LINE | {"task": "silhouette", "start": {"partition": [list("ABC"), list("DE")]}}


@pytest.mark.parametrize(
    ("keys", "habit", "earned"),
    [
        (SCALED | {"scale": "z-score"}, ("scale", "sample-deviation"), [4, 4]),
        (SCALED | {"scale": "min-max"}, ("scale", "greatest-not-range"), [4, 4]),
        (SCORED | {"parts": [{"ask": "silhouette.A", "marks": 4}]}, ("cohesion", "counted-itself"), [3]),
    ],
)
def test_a_wrong_detail_behind_the_boxes_costs_a_quarter_of_them(keys, habit, earned):
    problem = solved(**keys)
    report = mark(problem, simulated.worked(problem, simulated.to_places(3), habit=habit))
    assert [part.earned for part in report.parts.values()] == earned
    assert ([one.mistake for one in report.habits], report.is_suspect) == ([habit[1]], False)


def test_a_mistake_in_the_terms_of_a_total_is_not_taken_for_follow_through():
    keys = {"points": {"A": [1, 2], "B": [2, 1], "C": [2, 4], "D": [8, 9], "E": [9, 7]}, "start": SCORED["start"]}
    parts, policy = [{"ask": "wcss", "marks": 3}, {"ask": "tss", "marks": 1}], {"weights": {"unsquared-wcss": "method"}}
    report = mark(solved(task="wcss", **keys, parts=parts, marking=policy), {"wcss": "6.055", "tss": "21.954"})
    assert ([part.earned for part in report.parts.values()], report.marks["wcss"].mistake) == ([0, 1], "unsquared-wcss")


def test_a_wrong_method_behind_a_runs_results_loses_the_first_result_and_half_of_the_rest():
    question = solved("homework").each[1]
    report = mark(question, simulated.worked(question, habit=("centroid", "sum-not-mean")))
    assert ([one.mistake for one in report.habits], report.is_suspect) == (["sum-not-mean"], False)
    assert [report.part_with(f"q2.{id}").earned for id in ("iterations", "members.C1", "wcss")] == [0, 1.5, 1]


PAM = {"task": "pam", "start": {"points": ["A", "D"]}, "rules": {"distance": "manhattan", "iterations": 1}}
PLANE = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 6], "E": [8, 8], "F": [9, 5]}
FIVE = {"A": [1, 1], "B": [2, 3], "C": [4, 1], "D": [7, 5], "E": [10, 4]}
RUN = [{"ask": ask} for ask in ("iter1.distance.F", "iter1.centroid.C2", "centroid.C2", "wcss")]


@pytest.mark.parametrize(
    ("keys", "misread"),
    [
        (SCORED | {"parts": [{"ask": "cohesion"}, {"ask": "separation"}]}, {"points": LINE["points"] | {"C": 6}}),
        (
            {"task": "agreement", "counts": [[5, 1], [2, 4]], "ask": ["purity", "pairs", "rand"]},
            {"counts": [[6, 1], [2, 4]]},
        ),
        (PAM | {"points": PLANE, "parts": [{"ask": "iter1.swap"}]}, {"points": PLANE | {"E": [8, 9]}}),
        (
            SCORED | {"points": FIVE, "parts": [{"ask": [f"separation.{x}" for x in "ABC"], "marks": 6}]},
            {"points": FIVE | {"E": [10, 7]}},
        ),
        (
            {"task": "hierarchical", "points": FIVE, "rules": {"linkage": "average"}}
            | {"parts": [{"ask": ["merge*.pair", "merge*.height"], "marks": 8}]},
            {"points": FIVE | {"E": [10, 9]}},
        ),
        ({"points": PLANE, "start": {"points": ["A", "C"]}, "parts": RUN}, {"points": PLANE | {"F": [5, 9]}}),
    ],
)
def test_a_miscopy_behind_the_boxes_costs_one_mark(keys, misread):
    report = mark(solved(**keys), simulated.worked(solved(**keys | misread), simulated.to_places(3)))
    assert (report.total - report.earned, [one.mistake for one in report.habits]) == (1, ["miscopied"])


def test_it_is_not_charged_again_in_another_kind_of_box():
    points = {"A": [1, 600], "B": [2, 1000], "C": [4, 700], "D": [5, 1100], "E": [8, 1400]}
    keys = SCALED | {"points": points, "scale": "z-score", "classify": {"P": [4, 1300]}}
    problem = solved(**keys | {"parts": [*SCALED["parts"], {"ask": "classify", "marks": 2}]})
    sheet = simulated.worked(problem, simulated.to_places(6), habit=("scale", "variance-not-deviation"))
    assert [part.earned for part in mark(problem, sheet).parts.values()] == [4, 4, 2]


def test_a_second_box_that_shows_it_is_not_said_to_follow_from_the_first():
    problem = solved(task="agreement", counts=[[5, 1], [2, 4]], ask=["pairs"])
    report = mark(problem, {"pairs.all": "66", "pairs.both": "17", "pairs.cluster": "31", "pairs.class": "30"})
    second = report.marks["pairs.class"]
    assert (second.mistake, second.after, second.earned) == ("rows-for-columns", (), 1)
    assert [habit.boxes for habit in report.habits] == [("pairs.cluster", "pairs.class")]


@pytest.mark.parametrize("wrong", [["19", "17", "18", "20"], ["4+5+4+6 = 19", "4+3+4+6 = 17", "18", "4+5+6+5"]])
def test_one_wrong_distance_behind_several_costs_is_charged_in_the_first(wrong):
    points = {"A": [1, 2], "B": [2, 5], "C": [4, 4], "D": [8, 1], "E": [9, 4], "F": [13, 3]}
    problem = solved(**PAM, points=points, parts=[{"ask": "start.cost", "marks": 2}, {"ask": "iter1.swap", "marks": 8}])
    ids = ["start.cost", "iter1.swap.B.C1", "iter1.swap.C.C1", "iter1.swap.F.C2"]
    report = mark(problem, simulated.worked(problem) | dict(zip(ids, wrong)))
    assert [report.marks[id].verdict for id in ids] == ["incorrect", "follows", "follows", "follows"]
    assert report.earned == 8


def test_two_wrong_costs_that_no_one_distance_explains_are_both_charged():
    problem = solved(**PAM, points=PLANE, parts=[{"ask": "start.cost", "marks": 2}, {"ask": "iter1.swap", "marks": 8}])
    right = simulated.worked(problem)
    wrong = {id: f"{right[id]} + {more}" for id, more in [("start.cost", 1), ("iter1.swap.B.C1", 2)]}
    assert mark(problem, right | wrong).earned == 7


@pytest.mark.parametrize(
    ("points", "eps", "types", "mistakes", "earned"),
    [
        ([0, 2, 5, 6, 20, 22, 23, 40], 3, "nnnnbcbn", ["exactly-eps-left-out"], 6),
        ([0, 1, 2, 10, 11, 12], 2.5, "bcbbcb", ["squared-against-eps"], 4.5),
        ([0, 3, 6, 9, 12, 15], 7, "nnnnnn", [], 0),
    ],
)
def test_a_habit_in_neighbourhoods_that_are_not_asked_shows_in_the_types(points, eps, types, mistakes, earned):
    problem = solved(task="dbscan", points=dict(zip("ABCDEFGH", points)), eps=str(eps), min_points=3, ask=["type"])
    words = {"c": "core", "b": "border", "n": "noise"}
    report = mark(problem, {f"type.{label}": words[letter] for label, letter in zip("ABCDEFGH", types)})
    assert ([habit.mistake for habit in report.habits], report.earned) == (mistakes, earned)


def test_of_several_distances_that_explain_two_costs_the_one_that_the_right_costs_allow_is_taken():
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [12, 5]}
    parts = [{"ask": "start.cost", "marks": 2}, {"ask": ["iter1.swap.B", "iter1.swap.E"], "marks": 4}]
    problem = solved(**PAM, points=points, parts=parts)
    report = mark(problem, simulated.worked(problem) | {"start.cost": "22", "iter1.swap.B.C1": "19"})
    assert [part.earned for part in report.parts.values()] == [0, 4]


@pytest.mark.parametrize(
    ("asked", "later"),
    [("type.I", "noise"), ("neighbours.I", "I")],
)
def test_one_distance_on_the_wrong_side_of_eps_is_charged_once(asked, later):
    points = {"F": [7, 5], "G": [8, 5], "H": [8, 6], "I": [9, 7]}
    parts = [{"ask": "neighbours.H", "marks": 2}, {"ask": asked, "marks": 2}]
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=parts)
    report = mark(problem, {"neighbours.H": "F, G, H", asked: later})
    assert [(given.verdict, given.earned) for given in report.marks.values()] == [("incorrect", 0), ("follows", 2)]


def test_clusters_exchanged_in_their_members_and_centroids_cost_one_mark():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 6], "E": [8, 9], "F": [10, 7]}
    parts = [{"ask": "iter1.members", "marks": 6}, {"ask": "iter1.centroid", "marks": 4}]
    typed = {"members.C1": "D E F", "members.C2": "A B C", "centroid.C1": "(8.33, 7.33)", "centroid.C2": "(2.33, 2)"}
    problem = solved(points=points, start={"points": ["A", "D"]}, parts=parts)
    report = mark(problem, {f"iter1.{id}": text for id, text in typed.items()})
    assert (report.earned, [habit.mistake for habit in report.habits]) == (9, ["swapped-clusters"])


def test_a_wrong_method_behind_each_box_of_a_part_loses_them_all():
    keys = SCORED | {"points": {"A": 1, "B": 2, "C": 5, "D": 9, "E": 12}}
    ids = [f"silhouette.{label}" for label in "ABCDE"]
    report = mark(
        solved(**keys, parts=[{"ask": ids, "marks": 5}]), dict(zip(ids, ["11/16", "5/7", "1/8", "1/4", "4/7"]))
    )
    assert (report.earned, [habit.boxes for habit in report.habits]) == (0, [tuple(ids)])


def test_one_habit_behind_the_boxes_is_preferred_to_two_in_them():
    points = dict(zip("ABCDEFGHI", [[1, 1], [2, 2], [3, 1], [2, 4], [9, 1], [8, 6], [8, 8], [9, 7], [11, 7]]))
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=[{"ask": "type", "marks": 9}])
    types = dict.fromkeys("BH", "core") | dict.fromkeys("ACFG", "border") | dict.fromkeys("DEI", "noise")
    report = mark(problem, {f"type.{label}": text for label, text in types.items()})
    assert (report.earned, [habit.mistake for habit in report.habits]) == (7, ["exactly-eps-left-out"])


@pytest.mark.parametrize("listed", [("ABC", "DE"), ("DE", "ABC")])
def test_the_order_of_the_clusters_does_not_change_what_one_wrong_distance_costs(listed):
    parts = [{"ask": "neighbours", "marks": 5}, {"ask": "members", "marks": 2}]
    problem = solved(task="dbscan", points={"A": 1, "B": 2, "C": 4, "D": 10, "E": 11}, eps=1, min_points=2, parts=parts)
    near = {f"neighbours.{label}": text for label, text in zip("ABCDE", ["AB", "ABC", "BC", "DE", "DE"])}
    assert mark(problem, near | dict(zip(["members.C1", "members.C2"], listed))).earned == 6


def test_a_miscopy_behind_two_costs_agrees_with_the_terms_that_were_typed():
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [13, 4]}
    keys = {"points": points, "start": {"points": ["A", "F"]}, "rules": {"distance": "manhattan", "iterations": 1}}
    problem = solved(task="pam", **keys, parts=[{"ask": "start.cost", "marks": 4}, {"ask": "iter1.cost", "marks": 4}])
    report = mark(problem, {"start.cost": "3+7+8+5=23", "iter1.cost": "3+7+3+5=18"})
    assert ([habit.miscopy for habit in report.habits], report.earned) == ([(5, 6)], 7)


@pytest.mark.parametrize("ask", [["purity", "pairs.all", "rand"], ["pairs", "purity", "rand"]])
def test_a_miscounted_number_of_points_is_charged_once(ask):
    problem = solved(task="agreement", counts=[[5, 1, 2], [1, 4, 0]], parts=[{"ask": each} for each in ask])
    sheet = {"purity": "(5+4)/12", "pairs.all": "12*11/2=66", "rand": "(17+19)/66"}
    marks = mark(problem, sheet).marks
    assert [marks[id].verdict for id in ("pairs.all", "purity", "rand")] == ["incorrect", "follows", "follows"]


@pytest.mark.parametrize(("far", "third"), [(8, "8.5"), (9, "(8+6)/2=10")])
def test_one_wrong_link_behind_a_wrong_merge_and_a_later_height_is_charged_once(far, third):
    distances = {"P": [], "Q": [3], "R": [8, 6], "S": [13, 16, 11], "T": [18, 14, 21, far]}
    parts = [{"ask": "merge*.pair", "marks": 4}, {"ask": "merge*.height", "marks": 4}]
    problem = solved(task="hierarchical", distances=distances, rules={"linkage": "average"}, parts=parts)
    merges = zip(["P,Q", "S,T", "PQ,R", "PQR,ST"], ["3", str(far), third, "15.5"])
    sheet = {f"merge{n}.{kind}": text for n, row in enumerate(merges, 1) for kind, text in zip(("pair", "height"), row)}
    report = mark(problem, sheet)
    assert (report.earned, [id for id, one in report.marks.items() if one.verdict == "incorrect"]) == (
        7,
        ["merge2.pair"],
    )


@pytest.mark.parametrize(
    ("kind", "first", "last"),
    [
        ("centroid", ["(1, 1)", "(6.4, 4.6)"], ["(26/3, 17/3)", "(7/3, 7/3)"]),
        ("members", ["A", "BCDEF"], ["DEF", "ABC"]),
    ],
)
def test_final_clusters_that_alone_change_places_cost_one_mark(kind, first, last):
    points = {"A": [1, 1], "B": [2, 4], "C": [4, 2], "D": [7, 5], "E": [9, 8], "F": [10, 4]}
    parts = [{"ask": f"iter1.{kind}", "marks": 4}, {"ask": kind, "marks": 4}]
    ids = [f"{stage}{kind}.C{number}" for stage in ("iter1.", "") for number in (1, 2)]
    report = mark(solved(points=points, start={"points": ["A", "C"]}, parts=parts), dict(zip(ids, first + last)))
    assert (report.earned, report.marks[ids[2]].mistake) == (7, "swapped-clusters")


def test_a_later_wcss_about_undivided_centroids_earns_half_though_they_are_not_asked():
    parts = [{"ask": "k2.wcss", "marks": 4}, {"ask": "k3.wcss", "marks": 4}]
    problem = solved(task="elbow", points=[1, 2, 4, 11, 12, 15, 25, 27], parts=parts)
    assert [part.earned for part in mark(problem, {"k2.wcss": "9965", "k3.wcss": "3358"}).parts.values()] == [0, 2]


def test_one_wrong_distance_in_the_total_of_every_probability_is_charged_once():
    points = {"A": [1, 9], "B": [6, 2], "C": [4, 5], "D": [3, 9], "E": [5, 2], "F": [2, 5]}
    start, parts = {"rule": "k-means++", "points": ["F"]}, [{"ask": "seed2.probability", "marks": 6}]
    problem = solved(points=points, k=2, start=start, rules={"distance": "squared"}, parts=parts)
    typed = ["17/80", "5/16", "1/20", "1/5", "9/40", "0"]
    assert mark(problem, {f"seed2.probability.{label}": text for label, text in zip(points, typed)}).earned == 5
