"""What each weight of mistake costs, how parts are rounded, and what the lecturer can change."""

import copy
import json
import pickle
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from marking import simulated
from support import page_text, run, solved

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.marking.marker import mark
from tutor.marking.policy import rounded_score
from tutor.pages.documents import key
from tutor.pages.results import answers
from tutor.problem.mistakes import wording

TEN_MARKS = {
    "points": {"A": [9, 6], "B": [6, 9], "C": [9, 10], "D": [4, 4], "E": [1, 2], "F": [4, 3], "G": [4, 7]},
    "start": {"points": ["F", "B"]},
    "rules": {"distance": "squared"},
    "parts": [{"ask": "iter1.cluster", "marks": 3}, {"ask": "iter1.centroid", "marks": 3}, {"ask": "wcss", "marks": 4}],
}
CLUSTERS = {f"iter1.cluster.{label}": cluster for label, cluster in zip("ABCDEFG", "2221112")}


def script(first="(3, 3)", second="(7, 8)", wcss="36"):
    return CLUSTERS | {"iter1.centroid.C1": first, "iter1.centroid.C2": second, "wcss": wcss}


NEVER_MOVES = script("(4, 3)", "(6, 9)", "47")
NEVER_DIVIDES = script("(9, 9)", "(28, 32)", "15792")
ADDS_WRONGLY = script(wcss="2+5+1+8+2+8+10 = 35")
NOT_SQUARED = script(wcss="14.884")


def by_part(sheet, **policy):
    return [float(part.earned) for part in mark(solved(**TEN_MARKS, marking=policy), sheet).parts.values()]


@pytest.mark.parametrize(
    ("sheet", "policy", "marks"),
    [
        (script(), {}, [3, 3, 4]),
        (NEVER_MOVES, {}, [3, 0, 2]),
        (NEVER_DIVIDES, {}, [3, 0, 2]),
        (ADDS_WRONGLY, {}, [3, 3, 3]),
        (NOT_SQUARED, {}, [3, 3, 3]),
        (script(wcss="35"), {}, [3, 3, 0]),
        (script(wcss="2+5+1+8+2+8+9 = 35"), {}, [3, 3, 0]),
        (script(first="((4+1+4)/3, (4+2+3)/3) = (3, 4)", wcss=""), {"round_to": 0}, [3, 2.625, 0]),
        (script(first="((4+1+4)/3 = 3, (4+2+3)/3 = 4)", wcss=""), {"round_to": 0}, [3, 2.625, 0]),
        (script() | {"iter1.cluster.A": ""}, {}, [2.5, 3, 4]),
        (script() | {"iter1.cluster.A": ""}, {"round_to": 1}, [2, 3, 4]),
        (NEVER_DIVIDES, {"absurd": 0}, [3, 0, 4]),
        (NEVER_DIVIDES, {"absurd": 1}, [3, 0, 0]),
        (NEVER_DIVIDES, {"method": "1/2"}, [3, 1.5, 2]),
        (NEVER_DIVIDES, {"weights": {"sum-not-mean": "detail"}}, [3, 2.5, 2]),
        (NEVER_DIVIDES, {"accept": ["sum-not-mean"]}, [3, 3, 4]),
        (ADDS_WRONGLY, {"arithmetic": "1/2"}, [3, 3, 2]),
        (ADDS_WRONGLY, {"weigh_slips": False}, [3, 3, 0]),
        (NOT_SQUARED, {"detail": "1/2"}, [3, 3, 2]),
        (NOT_SQUARED, {"weights": {"detail": "method"}}, [3, 3, 0]),
    ],
)
def test_each_part_earns_what_the_policy_says(sheet, policy, marks):
    assert by_part(sheet, **policy) == marks


def test_a_wrong_method_is_charged_only_in_the_first_iteration_that_shows_it():
    points = {"A": 1, "B": 2, "C": 10, "D": 11}
    problem = solved(
        points=points, start={"centroids": [0, 20]}, ask=["centroid"], rules={"iterations": 2}, marking={"absurd": 0}
    )
    assert list(answers(problem).values()) == ["13/3", "11", "3/2", "21/2"]
    # They divide by all four points. Then C₂ = 11/4 takes A and B, and C₁ = 13/4 takes C and D.
    sheet = dict(zip(answers(problem), ["13/4", "11/4", "21/4", "3/4"]))
    report = mark(problem, sheet)
    assert [part.earned for part in report.parts.values()] == [0, 2]
    assert [(habit.cost, len(habit.boxes)) for habit in report.habits] == [(2, 4)]


@pytest.mark.parametrize(("policy", "earned"), [({}, 3), ({"small": 2}, 2), ({"small": "none"}, 0)])
def test_coarse_rounding_loses_at_most_one_mark(policy, earned):
    keys = {"task": "wcss", "points": {"A": 0, "B": 1, "C": 4, "D": 20, "E": 21, "F": 25}, "marking": policy}
    problem = solved(
        **keys, start={"partition": [["A", "B", "C"], ["D", "E", "F"]]}, parts=[{"ask": "wcss", "marks": 4}]
    )
    assert answers(problem) == {"wcss": "68/3"}
    assert mark(problem, {"wcss": "22.7"}).earned == earned


@pytest.mark.parametrize(
    ("earned", "total", "shown"),
    [("18/7", 3, "5/2"), ("29/10", 3, "5/2"), ("1/4", 3, "1/2"), ("1/5", 3, 0), (3, 3, 3), ("3/8", "1/2", 0)],
)
def test_a_part_goes_to_the_nearest_half_but_never_up_to_full_marks(earned, total, shown):
    assert rounded_score(Fraction(earned), Fraction(total), Fraction(1, 2)) == Fraction(shown)


def test_check_speaks_in_parts(tmp_path):
    keys = TEN_MARKS | {"parts": [*TEN_MARKS["parts"], {"text": "Why?", "marks": 2}]}
    files = tmp_path / "problem.yaml", tmp_path / "answers.yaml"
    for file, content in zip(files, (keys, ADDS_WRONGLY | {"iter1.cluster.A": ""})):
        file.write_text(yaml.safe_dump(content, sort_keys=False))
    printed = " ".join(run("check", *files).stdout.split())
    assert "(a) 2.5 of 3 (b) 3 of 3 (c) 3 of 4 (d) … not yet marked" in printed
    assert printed.startswith("8.5 of 12 marks so far") and "/7" not in printed
    parts = json.loads(run("check", *files, "--json").stdout)["parts"]
    assert (parts["part.a"], parts["part.c"]) == ({"earned": "5/2", "total": "3"}, {"earned": "3", "total": "4"})


@pytest.mark.parametrize(
    ("policy", "said"),
    [
        ({"weights": {"no-rot": "method"}}, "no-root"),
        ({"weights": {"no-root": "heavy"}}, "method"),
        ({"absurd": 2}, "1"),
    ],
)
def test_a_policy_that_makes_no_sense_is_refused(policy, said):
    with pytest.raises(InputError, match=said):
        solved(**TEN_MARKS, marking=policy)


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_miscopy_is_found_when_the_problems_numbers_have_been_copied(copied):
    keys = {"start": {"centroids": [[0, 0], [9, 9]]}, "rules": {"distance": "squared"}}
    points = {"A": [1, 2], "B": [2, 2], "C": [8, 7], "D": [9, 7]}
    problem = solved(points=points, **keys).problem
    problem = replace(problem, points=tuple(tuple(map(copied, point)) for point in problem.points))
    report = mark(derive(problem), answers(solved(points=points | {"A": [1, 3]}, **keys)))
    assert [(habit.miscopy, habit.cost) for habit in report.habits] == [((2, 3), 1)]


@pytest.mark.parametrize("misread", [[9, 7], [8, 6], [9, 5]])
def test_a_miscopy_is_found_in_parts_that_skip_the_steps_between(misread):
    keys = TEN_MARKS | {"parts": TEN_MARKS["parts"][1:]}
    theirs = solved(**keys | {"points": keys["points"] | {"A": misread}})
    report = mark(solved(**keys), answers(theirs))
    assert (report.earned, [habit.mistake for habit in report.habits]) == (6, ["miscopied"])


def test_the_manual_gives_each_mistake_the_weight_that_it_has():
    rows = (line.split("|") for line in (Path(__file__).parents[2] / "docs/mistakes.md").read_text().splitlines())
    stated = {name: row[3].strip() for row in rows if row[3:] for name in re.findall("`(.*?)`", row[1])}
    assert stated == {name: words["weight"] for name, words in wording().items()}


def test_a_habit_that_goes_on_from_absurd_values_earns_no_more_than_right_work_on_them():
    keys = {"points": {"A": 1, "B": 2, "C": 5, "D": 8, "E": 12}, "start": {"partition": [list("ABC"), list("DE")]}}
    parts = [{"ask": ["cohesion.C", "separation.C"], "marks": 2}, {"ask": "silhouette", "marks": 3}]
    problem, sums = solved(task="silhouette", **keys, parts=parts), {"cohesion.C": "7", "separation.C": "10"}
    assert [mark(problem, sums | {"silhouette": mean}).earned for mean in ("3.379", "0.676")] == [1.5, 1.5]


def test_the_right_answer_rounded_coarsely_is_charged_as_that_though_a_mistake_gives_it_too():
    keys = {"points": {"A": 1, "B": 2, "C": 5, "D": 8, "E": 12}, "start": {"partition": [list("ABC"), list("DE")]}}
    problem = solved(task="silhouette", **keys, parts=[{"ask": "silhouette", "marks": 8}])
    report = mark(problem, {"silhouette": "0.5"})
    assert (report.earned, set(report.marks["silhouette"].likeliest)) == (7, {"rounding", "mean-of-clusters"})


def test_a_papers_key_states_the_follow_through_of_its_questions():
    same = solved(
        questions=[TEN_MARKS, TEN_MARKS | {"points": [1, 2, 9], "start": {"points": ["x1", "x3"]}}],
        follow_through=False,
    )
    assert "An answer that follows from an earlier slip earns nothing. A wrong" in page_text(key(same))
    mixed = solved(questions=[TEN_MARKS | {"follow_through": False}, {"problem": "dbscan"}])
    assert "slip earns nothing. Question 2. An answer that follows rightly" in page_text(key(mixed))


@pytest.mark.parametrize(("first", "second", "lost"), [("5.33", "0.8", 1), ("5.3", "0.8", 1), ("5.3", "0.75", 0.5)])
def test_a_further_case_of_coarse_rounding_never_earns_more(first, second, lost):
    line = {"points": {"A": 1, "B": 2, "C": 5, "D": 8, "E": 11}, "start": {"partition": [list("ABC"), list("DE")]}}
    scored = line | {"task": "silhouette", "parts": [{"ask": "separation.D", "marks": 0.5}]}
    paper = solved(questions=[scored, {"task": "agreement", "counts": [[5, 1], [2, 4]], "parts": [{"ask": "purity"}]}])
    report = mark(paper, {"q1.separation.D": first, "q2.purity": second})
    assert report.total - report.earned == lost


def test_a_wrong_detail_in_a_cost_takes_no_share_of_the_medoids_marks():
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [12, 4]}
    keys = {"start": {"points": ["A", "D"]}, "rules": {"distance": "manhattan", "iterations": 1}}
    parts = [{"ask": "medoids", "marks": 10}, {"ask": "cost", "marks": 2}]
    sheet = {"medoids": "B, D", "cost": "11.708"}
    report = mark(solved(task="pam", points=points, **keys, parts=parts), sheet)
    assert [part.earned for part in report.parts.values()] == [10, 1.5]


def test_the_sheet_that_the_manual_traces():
    problem, slip = solved("students"), {"iter1.centroid.C1": lambda *_: (Fraction(4, 3), Fraction(2))}
    sheet = simulated.worked(problem, habit=("distance", "no-root"), instead=slip)
    for typed, earned in [("((1+2+2)/3 = 4/3, 2)", 0.75), ("(4/3, 2)", 0)]:
        report = mark(problem, sheet | {"iter1.centroid.C1": typed})
        assert (report.marks["iter1.centroid.C1"].earned, report.habits[0].mistake) == (earned, "no-root")


@pytest.mark.parametrize(("typed", "earned"), [("0", 0), ("1", 0), ("0.5", 0), ("0.7", 3), ("0.6", 3), ("0.67", 4)])
def test_a_guess_of_0_or_1_for_an_index_is_no_rounding(typed, earned):
    problem = solved(task="agreement", counts=[[5, 1, 0], [1, 3, 2]], parts=[{"ask": "purity", "marks": 4}])
    assert mark(problem, {"purity": typed}).earned == earned


def test_right_working_that_is_rounded_coarsely_loses_no_more_than_a_slip():
    problem = solved(task="agreement", counts=[[5, 1, 0], [2, 3, 5]], parts=[{"ask": "purity"}])
    assert [mark(problem, {"purity": typed}).earned for typed in ("10/16 = 0.6", "0.6")] == [0.5, 0]


LINE = {
    "points": {"G": 1, "H": 2, "I": 5, "J": 9, "K": 11, "L": 16},
    "start": {"partition": [list("GHI"), list("JKL")]},
}


def test_rounding_is_charged_once_in_a_paper_and_its_cost_is_told_once():
    planted = {"ask": ["silhouette.G", "silhouette.H", "silhouette.L"], "marks": 2, "as": "find-the-error"}
    scores = {"task": "silhouette", **LINE}
    other = scores | {"points": {"G": 0, "H": 3, "I": 4, "J": 11, "K": 12, "L": 20}, "parts": [{"ask": "silhouette.*"}]}
    paper = solved(questions=[other, scores | {"parts": [planted]}])
    report = mark(paper, simulated.worked(paper, simulated.to_places(1)))
    assert report.marks["q2.part.a.value"].mistake == "rounding" and report.total - report.earned == 1
    assert [(habit.mistake, habit.cost) for habit in report.habits] == [("rounding", 1)]


@pytest.mark.parametrize(("marks", "earned"), [(2, [2, 0]), (4, [0, 3])])
def test_a_wrong_method_is_charged_in_the_dearer_of_the_first_part_and_the_first_merge(marks, earned):
    parts = [{"ask": "merge2.link", "marks": marks}, {"ask": "merge1.link", "marks": 3}]
    matrix = {"A": [], "B": [2], "C": [6, 5], "D": [12, 9, 3], "E": [11, 8, 7, 4]}
    problem = solved(task="hierarchical", distances=matrix, rules={"linkage": "complete"}, parts=parts)
    single = solved(task="hierarchical", distances=matrix, rules={"linkage": "single"}, parts=parts)
    assert [part.earned for part in mark(problem, simulated.worked(single)).parts.values()] == earned


MEDOIDS = {
    "task": "pam",
    "points": {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [12, 4]},
    "start": {"points": ["A", "D"]},
    "rules": {"distance": "euclidean"},
}
IN_A_PLANE = {
    "task": "silhouette",
    "points": {"P": [1, 2], "Q": [2, 4], "R": [5, 3], "S": [8, 7], "U": [9, 10]},
    "start": {"partition": [list("PQR"), list("SU")]},
}
ON_A_LINE = {
    "task": "silhouette",
    "points": {"A": 1, "B": 2, "C": 4, "D": 8, "E": 11},
    "start": {"partition": [list("ABC"), list("DE")]},
}


@pytest.mark.parametrize(
    ("keys", "id", "typed", "mistake", "earned"),
    [
        (MEDOIDS, "start.cost", "2.2+4.2+2.2+5 = 13.6", "rounding", 3),
        (MEDOIDS, "start.cost", "13.6", "rounding", 3),
        (MEDOIDS, "start.cost", "13.5", None, 0),
        (IN_A_PLANE, "separation.R", "(5+8.1)/2 = 6.55", "rounding", 3),
        (ON_A_LINE, "silhouette.D", "(5.7-3)/5.7 = 0.474", "rounding", 3),
        (ON_A_LINE, "silhouette.D", "(17/3-3)/(17/3) = 0.51", "arithmetic", 3),
    ],
)
def test_terms_that_are_rounded_to_one_place_are_a_rounding(keys, id, typed, mistake, earned):
    report = mark(solved(**keys, parts=[{"ask": id, "marks": 4}]), {id: typed})
    assert (report.marks[id].mistake, report.earned) == (mistake, earned)


MATRIX = {"P": [], "Q": [3], "R": [8, 6], "S": [11, 13, 9], "T": [15, 17, 14, 5]}
AVERAGE = {"task": "hierarchical", "distances": MATRIX, "rules": {"linkage": "average"}}
COUNTED = {"task": "agreement", "counts": [[12, 3, 1], [2, 9, 4]]}
SPREAD = {"points": {"A": 1, "B": 3, "C": 17, "D": 30, "E": 34}}
SILHOUETTES = SPREAD | {"task": "silhouette", "start": {"partition": [list("ABC"), list("DE")]}}
SWAPS = SPREAD | {"task": "pam", "start": {"points": ["A", "D"]}, "rules": {"distance": "manhattan"}}
FIVE = {"A": [], "B": [17], "C": [4, 15], "D": [9, 20, 12], "E": [23, 7, 26, 19]}
STRETCHED = {
    "points": {"A": [1, 2], "B": [3, 1], "C": [4, 5], "D": [8, 7], "E": [9, 4], "F": [13, 6]},
    "start": {"points": ["A", "C"]},
}
SIX = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [7, 6], "E": [9, 5], "F": [8, 9]}


@pytest.mark.parametrize(
    ("keys", "id", "typed", "earned", "mistake"),
    [
        (AVERAGE, "merge1.link.3", "(15+71)/2 = 43", 3, "miscopied"),
        (AVERAGE | {"distances": {"A": [], "B": [17], "C": [4, 15]}}, "merge2.height", "(71+15)/2", 3, "miscopied"),
        (SILHOUETTES, "cohesion.A", "((3-1)+(71-1))/2 = 36", 3, "miscopied"),
        (SILHOUETTES, "cohesion.A", "(2+70)/2 = 36", 0, None),
        (SWAPS, "start.cost", "(3-1)+(30-17)+(43-30) = 28", 3, "miscopied"),
        (AVERAGE | {"distances": FIVE}, "merge4.height", "(17+23+15+62+20+19)/6 = 26", 3, "miscopied"),
        (STRETCHED, "iter1.centroid.C2", "((4+8+9+31)/4, (5+7+4+6)/4) = (52/4, 22/4) = (13, 5.5)", 3, "miscopied"),
        (COUNTED, "purity", "(21+9)/31", 3, "miscopied"),
        (COUNTED, "purity", "30/31 = 0.968", 0, None),
        (AVERAGE, "merge1.link.3", "43", 0, None),
        (AVERAGE, "merge1.link.3", "(51+71)/2 = 61", 0, None),
        (AVERAGE, "merge1.link.3", "(15+17)/2 = 43", 3, "arithmetic"),
        ({"points": SIX, "start": {"points": ["A", "D"]}}, "centroid.C2", "((7+9+8)/3, (6+5+6)/3)", 3, "miscopied"),
        ({"points": SIX, "start": {"points": ["A", "D"]}}, "centroid.C2", "(8, 5.67)", 0, None),
    ],
)
def test_one_answer_shows_a_miscopy_only_by_its_working(keys, id, typed, earned, mistake):
    report = mark(solved(**keys, parts=[{"ask": id, "marks": 4}]), {id: typed})
    assert (report.earned, report.marks[id].mistake) == (earned, mistake)


def test_an_average_linkage_that_is_never_divided_is_charged_in_the_first_part():
    problem = solved(**AVERAGE, parts=[{"ask": "merge1.link", "marks": 3}, {"ask": "merge2.link", "marks": 4}])
    ids = [step.id for step in problem.questions]
    report = mark(problem, dict(zip(ids, ["14", "24", "32", "56", "23"], strict=True)))
    assert [habit.mistake for habit in report.habits] == ["sum-not-mean"]
    assert [part.earned for part in report.parts.values()] == [0, 2]


def test_spare_boxes_count_beside_a_cluster_that_a_named_slip_gives():
    points = {"A": [1, 1], "B": [2, 2], "C": [3, 1], "D": [2, 4], "E": [9, 1], "F": [7, 6], "G": [8, 7], "H": [7, 8]}
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=[{"ask": "members", "marks": 4}])
    assert [mark(problem, {"members.C1": typed}).earned for typed in ("A, B, C", "A, E")] == [2, 0]
    assert mark(problem, {"members.C3": "noise: E"}).marks["members.C3"].verdict == "unreadable"


def test_a_habits_cost_includes_the_half_lost_on_what_follows_from_it():
    parts = [{"ask": ask, "marks": 3} for ask in ("iter1.centroid", "iter2.cluster", "wcss")]
    problem = solved(points=SIX, start={"points": ["A", "B"]}, parts=parts)
    report = mark(problem, simulated.worked(problem, habit=("centroid", "sum-not-mean")))
    assert [habit.cost for habit in report.habits] == [9 - report.earned]


def test_a_habit_of_coarse_rounding_costs_no_more_than_a_slip_where_the_working_is_right():
    problem = solved(**COUNTED, parts=[{"ask": "purity", "marks": 2}, {"ask": "rand", "marks": 2}])
    report = mark(problem, {"purity": "(12+9)/31 = 0.7", "rand": "297/465 = 0.6"})
    assert [part.earned for part in report.parts.values()] == [Fraction(3, 2), 2]


def test_rounded_means_that_happen_to_be_the_medians_are_taken_as_rounding():
    points = {"A": [1, 2], "B": [2, 1], "C": [2, 4], "D": [8, 9], "E": [9, 8], "F": [8, 6]}
    parts = [{"ask": "centroid", "marks": 4}, {"ask": "wcss", "marks": 4}]
    problem = solved(points=points, start={"points": ["A", "D"]}, parts=parts)
    report = mark(problem, {"centroid.C1": "(2, 2)", "centroid.C2": "(8, 8)", "wcss": "12"})
    assert (report.earned, [habit.mistake for habit in report.habits]) == (7, ["rounding"])


@pytest.mark.parametrize(("result", "earned"), [("0.31", 2), ("0.307", 1), ("0.35", 0)])
def test_working_that_holds_a_rounded_whole_number_costs_no_more_than_its_bare_result(result, earned):
    problem = solved(task="agreement", counts=[[12, 3, 1], [2, 14, 5]], parts=[{"ask": "adjusted_rand", "marks": 2}])
    assert mark(problem, {"adjusted_rand": f"(171-120)/(286-120) = {result}"}).earned == earned


def test_a_miscopy_that_working_shows_is_followed_though_an_earlier_part_had_the_number_right():
    points = {"A": [1, 1], "B": [2, 4], "C": [4, 2], "D": [7, 6], "E": [9, 5], "F": [8, 9], "G": [13, 7]}
    parts = [{"ask": "iter1.centroid", "marks": 3}, {"ask": "centroid", "marks": 3}, {"ask": "wcss", "marks": 2}]
    problem = solved(points=points, start={"points": ["A", "C"]}, parts=parts)
    wrong = {"centroid.C2": "((7+9+8+12)/4, (6+5+9+7)/4) = (9, 6.75)", "wcss": "32.08"}
    assert mark(problem, simulated.worked(problem) | wrong).earned == 7


@pytest.mark.parametrize("typed", ["noise", "border"])
def test_following_on_from_a_wrong_neighbourhood_earns_no_less_than_ignoring_it(typed):
    points = {"A": [1, 1], "B": [2, 2], "C": [3, 1], "D": [2, 4], "E": [9, 1], "F": [8, 2], "G": [9, 3], "H": [11, 3]}
    parts = [{"ask": ["neighbours.B", "neighbours.G"], "marks": 2}, {"ask": "type.D", "marks": 2}]
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=parts)
    assert mark(problem, {"neighbours.B": "ABC", "neighbours.G": "EFGH", "type.D": typed}).earned == Fraction(7, 2)


@pytest.mark.parametrize("typed", ["81.657", "81.57", "(3*2/5)*((8.5-2.667)^2+(7.5-1.667)^2) = 81.657"])
def test_a_ward_height_may_be_worked_from_rounded_centroids(typed):
    points = {"A": [1, 1], "B": [2, 3], "C": [5, 1], "D": [8, 6], "E": [9, 9]}
    keys = {"task": "hierarchical", "points": points, "rules": {"linkage": "ward"}}
    assert mark(solved(**keys, parts=[{"ask": "merge4.height", "marks": 2}]), {"merge4.height": typed}).earned == 2


@pytest.mark.parametrize("purity", ["21/31", "21/31 = 0.7", "0.7"])
def test_a_further_coarse_answer_never_raises_the_mark(purity):
    problem = solved(**COUNTED, parts=[{"ask": "purity", "marks": 2}, {"ask": "rand", "marks": 2}])
    assert mark(problem, {"purity": purity, "rand": "0.6"}).earned == 3


@pytest.mark.parametrize("typed", ["3/5", "0.6", "(7.5-3)/7.5 = 0.6"])
def test_a_mistake_that_gives_the_very_decimals_is_not_taken_for_rounding(typed):
    points = {"A": [1, 1], "B": [2, 3], "C": [6, 2], "D": [7, 4], "E": [3, 9], "F": [4, 8]}
    ids, start = ["silhouette.A", "silhouette.D"], {"partition": [list("AB"), list("CD"), list("EF")]}
    problem = solved(task="silhouette", points=points, start=start, parts=[{"ask": id, "marks": 3} for id in ids])
    report = mark(problem, dict.fromkeys(ids, typed))
    assert (report.earned, [habit.mistake for habit in report.habits]) == (Fraction(9, 2), ["manhattan"])


def test_right_clusters_keep_their_spare_boxes_on_a_sheet_that_is_reviewed():
    points = {"A": [1, 1], "B": [2, 2], "C": [3, 1], "D": [2, 4], "E": [9, 1]}
    parts = [{"ask": "neighbours", "marks": 5}, {"ask": "members", "marks": 3}]
    problem = solved(task="dbscan", points=points, eps=2, min_points=3, parts=parts)
    report = mark(problem, {"members.C1": "ABCD"}, copied=True)
    assert (report.is_suspect, report.earned) == (True, 3)


def test_a_habit_whose_results_are_rounded_coarsely_is_not_taken_for_invented_work():
    points = {"A": [1, 2], "B": [3, 1], "C": [2, 5], "D": [7, 6], "E": [9, 4], "F": [12, 9], "G": [4, 3]}
    parts = [{"ask": "iter1.centroid", "marks": 4}, {"ask": "iter2.centroid", "marks": 4}]
    problem = solved(points=points, start={"points": ["A", "G"]}, rules={"iterations": 2}, parts=parts)
    typed = ["(1.7, 1.7)", "(6.3, 5)", "(2.3, 2.5)", "(8.6, 6)"]
    report = mark(problem, {step.id: text for step, text in zip(problem.questions, typed)})
    assert (report.earned, [habit.mistake for habit in report.habits]) == (6, ["old-centroid-in-mean"])


@pytest.mark.parametrize("third", ["PST+Q", "PSTQ"])
def test_a_wrong_linkage_is_charged_in_the_heights_that_show_it_first_however_a_merge_is_written(third):
    distances = {"P": [], "Q": [21], "R": [16, 17], "S": [7, 25, 23], "T": [12, 15, 24, 14]}
    parts = [{"ask": "merge*.pair", "marks": 2}, {"ask": "merge*.height", "marks": 6}]
    merges = enumerate(zip(["P+S", "PS+T", third, "PSTQ+R"], ["7", "12", "15", "16"]), 1)
    typed = {f"merge{n}.{box}": text for n, merge in merges for box, text in zip(["pair", "height"], merge)}
    report = mark(solved(**AVERAGE | {"distances": distances}, parts=parts), typed)
    assert [part.earned for part in report.parts.values()] == [2, Fraction(3, 2)]
    assert report.marks["merge4.pair"].verdict == "follows"


def test_sums_of_the_right_clusters_are_named_and_not_taken_for_invented_work():
    points = {"A": [1, 1], "B": [2, 4], "C": [4, 2], "D": [7, 6], "E": [9, 5], "F": [8, 9]}
    parts = [{"ask": "iter1.centroid", "marks": 2}, {"ask": "centroid", "marks": 2}, {"ask": "wcss", "marks": 3}]
    problem = solved(points=points, start={"points": ["A", "C"]}, parts=parts)
    typed = ["(1, 1)", "(30, 26)", "(7, 7)", "(24, 20)", "1452"]
    report = mark(problem, {step.id: text for step, text in zip(problem.questions, typed)})
    assert (report.is_suspect, report.marks["centroid.C2"].mistake) == (False, "sum-not-mean")


def test_a_count_of_pairs_may_be_typed_as_on_a_calculator():
    assert mark(solved(**COUNTED), {"pairs.all": "31C2 = 465"}).marks["pairs.all"].verdict == "correct"


AVERAGED = {"task": "hierarchical", "distances": {"A": [], "B": [17], "C": [4, 15]}, "rules": {"linkage": "average"}}


@pytest.mark.parametrize(
    ("typed", "earned"),
    [
        ("17+15=32/2=16", 1),
        ("d = 17 + 15 = 32 = 32 ÷ 2 = 16", 1),
        ("17+15=32*8=256=sqrt(256)=16", 1),
        ("17+15=32/2=15", Fraction(3, 4)),
        ("17+15=31/2=16", 0),
        ("17+15=16", 0),
        ("8+8=16*2=32", 0),
    ],
)
def test_a_chain_that_runs_on_is_judged_by_its_last_calculation(typed, earned):
    assert mark(solved(**AVERAGED), {"merge1.link.1": typed}).marks["merge1.link.1"].earned == earned


def test_an_earlier_policy_still_wants_each_part_of_a_chain_to_be_right():
    assert mark(solved(**AVERAGED, marking={"weigh_slips": False}), {"merge1.link.1": "17+15=32/2=16"}).earned == 0


def test_a_right_result_of_wrong_working_is_told_why_it_is_wrong():
    report = mark(solved(**AVERAGED), {"merge1.link.1": "17+15=16"})
    assert report.marks["merge1.link.1"].advice == "The working before the result does not come to that result."


def test_what_follows_from_one_undivided_mean_earns_half():
    marks = mark(solved(**AVERAGED), {"merge1.link.1": "32", "merge2.height": "32"}).marks
    assert (marks["merge1.link.1"].mistake, marks["merge2.height"].earned) == ("sum-not-mean", Fraction(1, 2))
