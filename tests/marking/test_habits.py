from dataclasses import replace
from fractions import Fraction as F

import pytest
from marking import simulated
from support import box_for_box, page_text, solved, work

from tutor.documents.printers.html import to_html
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping
from tutor.loading.store import to_mapping
from tutor.marking.fit import whose_key
from tutor.marking.marker import completed, mark
from tutor.pages.documents import key
from tutor.pages.feedback import feedback, summary
from tutor.pages.results import answers, report_json
from tutor.problem.model import Marking
from tutor.variants import Family

POINTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}


def students(**keys):
    return solved(**{"points": POINTS, "start": {"points": ["A", "D"]}} | keys)


def costs(report):
    return {habit.mistake: habit.cost for habit in report.habits}


SQUARED = answers(students(rules={"distance": "squared"}))
ONE_PLACE = simulated.worked(students(), simulated.to_places(1), carries=True)


def test_squared_distances_throughout_cost_a_quarter_and_settle_a_doubtful_name():
    report = mark(students(), SQUARED)
    assert (report.earned, costs(report)) == (37, {"no-root": 6})
    assert (report.marks["iter1.distance.B.C1"].typed, report.marks["iter1.distance.B.C1"].mistake) == ("2", "no-root")
    assert report_json(report)["habits"][0]["cost"] == "6"


def test_a_doubtful_name_is_settled_by_one_plain_slip():
    marks = mark(students(), answers(students()) | {"iter1.distance.B.C1": "2", "iter1.distance.A.C2": "14"}).marks
    assert (marks["iter1.distance.B.C1"].mistake, marks["iter1.distance.B.C1"].earned) == ("manhattan", 0)


@pytest.mark.parametrize(
    ("changes", "earned"),
    [({"iter1.distance.A.C2": "√98"}, 37), ({"iter1.distance.A.C2": "97"}, 36), ({"wcss": "7"}, 36)],
)
def test_a_habit_stands_beside_a_right_answer_or_a_slip(changes, earned):
    assert mark(students(), SQUARED | changes).earned == earned


def test_a_habit_never_costs_more_than_its_boxes():
    report = mark(students(), {id: SQUARED[id] for id in ("iter1.distance.A.C2", "iter1.distance.B.C2")})
    assert (report.earned, costs(report)) == (0, {"no-root": 2})


def test_two_habits_are_each_charged():
    sheet = simulated.worked(students(), simulated.to_places(1), carries=True, habit=("distance", "no-root"))
    assert costs(mark(students(), sheet)) == {"no-root": 6, "rounding": 1}


def test_coarse_rounding_costs_one_box_throughout_or_here_and_there():
    assert mark(students(), ONE_PLACE).earned == 42
    twice = {"iter1.distance.B.C1": "1.4", "iter1.distance.C.C2": "8.5"}
    assert mark(students(), simulated.worked(students(), simulated.to_places(3)) | twice).earned == 42


def test_centroids_written_exactly_and_used_to_one_place_cost_one_box():
    used = {"iter1.centroid.C1": lambda *_: (F("1.7"), F(2)), "iter1.centroid.C2": lambda *_: (F("8.3"), F(8))}
    coarse = simulated.worked(students(), simulated.to_places(3), instead=used)
    exact = {id: text for id, text in answers(students()).items() if "distance" not in id}
    assert mark(students(), coarse | exact).earned == 42


def test_clusters_numbered_the_other_way_cost_one_box_even_past_a_tie():
    points = {"A": [1, 1], "B": [2, 3], "C": [4, 4], "D": [7, 7], "E": [8, 5]}
    own, theirs = (solved(points=points, start={"points": order}) for order in (["A", "D"], ["D", "A"]))
    report = mark(own, answers(theirs))
    assert (report.total - report.earned, costs(report)) == (1, {"swapped-clusters": 1})


def test_a_miscopied_coordinate_costs_one_box_and_is_told():
    report = mark(students(), answers(students(points=POINTS | {"E": [9, 3]})))
    assert (report.earned, report.habits[0].miscopy) == (42, (8, 3))
    assert "Your answers are what comes of working with 3 where the sheet has 8 (E, X₂)." in summary(report)


def test_a_habit_is_kept_to_in_steps_that_are_not_asked():
    derivation = box_for_box(solved("sequential"))
    report = mark(derivation, simulated.worked(derivation, habit=("centroid", "sum-not-mean")))
    assert report.total - report.earned == costs(report)["sum-not-mean"]


def test_a_slip_of_the_pen_and_a_carried_slip_cost_one_each():
    sheet = work(students(), {"iter1.cluster.C": 1}) | {"iter1.centroid.C2": "(3, 3)"}
    assert mark(students(), sheet).earned == 41


def test_typing_same_is_no_habit_and_ranks_below_one():
    sheet = {id: text if id.startswith("iter1") else "same" for id, text in answers(students()).items() if "iter" in id}
    report = mark(students(), sheet)
    assert (report.earned, report.habits, report.is_suspect) == (28, (), False)


def test_typing_same_does_not_end_a_longer_run():
    derivation = solved("outlier-means")
    sheet = {
        id: text if "iter1" in id else "same" for id, text in answers(derivation).items() if id[:5] in "iter1 iter2"
    }
    marks = mark(derivation, sheet).marks
    assert {given.verdict for id, given in marks.items() if id.startswith(("iter3", "iter4"))} == {"blank"}


def test_a_tie_in_the_students_own_numbers_is_settled_by_the_printed_rule():
    keys = {"points": {"A": [3, 4], "C": [6, 7], "F": [4, 3]}, "start": {"points": ["F", "A"]}}
    sheet = {"iter1.distance.C.C1": "6", "iter1.distance.C.C2": "6", "iter1.cluster.C": "1"}
    assert mark(solved(**keys), sheet).marks["iter1.cluster.C"].verdict == "follows"


def test_a_near_miss_copied_on_is_charged_once():
    derivation = students(ask=["centroid"])
    sheet = answers(derivation) | {"iter1.centroid.C1": "(1.66, 2)", "iter2.centroid.C1": "(1.66, 2)"}
    assert mark(derivation, sheet).earned == 3


def test_a_run_that_two_wrong_centroids_end_early_keeps_its_marks():
    derivation = solved("outlier-means")
    wrong = {"iter1.centroid.C1": lambda *_: (F(6),), "iter1.centroid.C2": lambda *_: (F(17),)}
    sheet = simulated.worked(derivation, instead=wrong)
    assert "iter3.cluster.A" not in sheet
    assert (mark(derivation, sheet).earned, derivation.total) == (93, 95)


def test_terms_rounded_half_to_even_are_carried_rounding():
    derivation = solved(task="wcss", points=[0, 0, 0, 1], start={"partition": [["x1", "x2", "x3", "x4"]]})
    assert mark(derivation, {"wcss": "0.748"}).marks["wcss"].verdict == "follows"


def test_distances_invented_with_no_arithmetic_earn_nothing():
    derivation = solved("silhouette")
    near = {"distance.A.B", "distance.C.D", "distance.C.E", "distance.D.E"}
    made_up = {id: F(1 if id in near else 2) for id in derivation.steps if id.startswith("distance")}
    report = mark(derivation, work(derivation, made_up))
    assert (report.earned, report.is_suspect, report_json(report)["review"]) == (0, True, True)


def test_a_class_says_whose_key_a_sheet_fits():
    family = Family(solved("sums-of-squares").problem)
    keys = {code: derive(family.draw(code).problem) for code in "abcd"}
    report = mark(keys["a"], answers(keys["c"]) | {"tss": "1"})
    assert whose_key(report, list(keys.items())[1:]) == "c"
    assert whose_key(mark(keys["a"], work(keys["a"], {"centroid.C1": (F(0), F(1))})), keys.items()) is None


@pytest.mark.parametrize(
    ("policy", "sheet", "earned"),
    [
        ({"habit": "1/2"}, SQUARED, 31),
        ({"habit": 1}, SQUARED, 21),
        ({"accept": ["no-root"]}, SQUARED, 43),
        ({"accept": "no-root"}, answers(students()) | {"iter1.distance.A.C2": "98"}, 43),
        ({"accept": ["rounding"]}, ONE_PLACE, 43),
        ({"places": 1}, ONE_PLACE, 43),
        ({"places": 3}, answers(students()) | {"wcss": "5.33"}, 42),
        ({"places": 5}, answers(students()) | {"wcss": "5.333"}, 43),
    ],
)
def test_the_lecturer_sets_the_policy(policy, sheet, earned):
    assert mark(students(marking=policy), sheet).earned == earned


def test_an_accepted_mistake_is_followed_even_with_follow_through_off():
    derivation = students(marking={"accept": ["old-centroid-in-mean"]}, follow_through=False)
    assert mark(derivation, simulated.worked(derivation, habit=("centroid", "old-centroid-in-mean"))).earned == 43


def test_the_policy_is_stored_and_checked_and_draws_the_same_variants():
    problem = students(marking={"habit": "10%", "accept": ["Manhattan"]}).problem
    assert problem.marking == Marking(detail=F(1, 10), accept=("manhattan",))
    assert from_mapping(to_mapping(problem), name="test", source="test.yaml") == problem
    assert replace(Family(problem).draw("x").problem, marking=Marking()) == Family(students().problem).draw("x").problem
    with pytest.raises(InputError, match=r"'no-rot' is not the name of a mistake\. Did you mean 'no-root'"):
        students(marking={"accept": ["no-rot"]})


def test_feedback_tells_a_habit_once_and_states_the_policy_as_the_key_does():
    derivation = students(marking={"habit": "1/3", "accept": ["tie-rule"]})
    told = page_text(to_html(feedback(mark(derivation, SQUARED))))
    assert told.count("still needs its square root") == told.count("The correct working") == 1
    assert "It shows in 22 answers, and costs 8 marks in all." in told
    for page in (told, page_text(to_html(key(derivation)))):
        assert "A wrong detail costs at most 1/3 of the marks for that kind of question." in page
        assert "These cost nothing: Tie settled the other way." in page


def test_feedback_does_not_call_an_accepted_mistake_right():
    told = page_text(to_html(feedback(mark(students(marking={"accept": ["no-root"]}), SQUARED))))
    assert "Every answer is accepted." in told and "Every answer is right." not in told
    assert "It also marks a mistake that costs nothing on this sheet." in told


def test_a_wcss_added_up_from_the_students_own_table_follows_its_slip():
    report = mark(students(), answers(students()) | {"iter2.distance.A.C1": "2", "wcss": "80/9"})
    assert (report.earned, report.marks["wcss"].after) == (42, ("iter2.distance.A.C1",))


def test_follow_through_bridges_the_rounds_that_parts_do_not_ask():
    parts = [{"ask": ask, "marks": 2} for ask in ("iter1.centroid", "iterations", "members")]
    derivation = students(parts=parts)
    sheet = answers(derivation) | {"iter1.centroid.C2": "(2, 3)", "iterations": "4"}
    report = mark(derivation, sheet)
    assert (report.earned, report.marks["iterations"].verdict) == (5, "follows")


def test_a_habit_is_kept_to_through_a_longer_run_that_no_part_asks():
    derivation = solved("exam").each[0]
    sheet = simulated.worked(derivation, habit=("centroid", "sum-not-mean"))
    report = mark(derivation, sheet)
    assert (report.earned, report.to_be_marked, costs(report)) == (4, 2, {"sum-not-mean": 4})
    assert mark(derivation, simulated.renumbered(derivation)).to_be_marked == 2


@pytest.mark.parametrize("distance", ["squared", "euclidean"])
def test_a_slip_beside_a_root_in_a_scaled_point_is_followed_and_told(distance):
    derivation = students(scale="z-score", rules={"distance": distance})
    y = answers(derivation)["scaled.C"].split(", ")[1]
    slip = {"scaled.C": f"(-2, {y}"}
    sheet = completed(derivation, slip) | {"iter2.distance.A.C1": "7"}
    report = mark(derivation, sheet)
    assert [id for id, given in report.marks.items() if not given.earned] == ["scaled.C", "iter2.distance.A.C1"]
    assert "From your own earlier answers" in page_text(to_html(feedback(report)))


def test_a_slip_that_leaves_a_divisor_of_zero_is_marked():
    derivation = solved("min-max")
    slips = {"scale.min.X1": "5", "scale.range.X1": "0", "scaled.A": "(7, 7)"}
    marks = mark(derivation, answers(derivation) | slips).marks
    assert [marks[id].verdict for id in (*slips, "scaled.B")] == ["incorrect", "follows", "incorrect", "correct"]


def test_the_keys_pair_after_a_slip_is_right_though_the_student_has_no_such_clusters():
    derivation = solved("hierarchical")
    marks = mark(derivation, answers(derivation) | {"merge1.pair": "B, C", "merge3.link.1": "1"}).marks
    assert [id for id, given in marks.items() if not given.earned] == ["merge1.pair", "merge3.link.1"]


def test_a_run_stays_ended_though_a_swap_that_was_miscounted_would_lower_the_cost():
    derivation = solved("pam")
    better = [id for id, value in derivation.values.items() if id.startswith("iter1.swap")]
    better = [id for id in better if derivation.values[id] < derivation.values["iter1.cost"] + 3]
    sheet = simulated.worked(derivation, instead=dict.fromkeys(better, lambda step, value, values: value + 20))
    report = mark(derivation, sheet)
    assert {id for id, given in report.marks.items() if not given.earned} == set(better)
