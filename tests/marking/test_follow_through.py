import random
from fractions import Fraction as F

import pytest
from support import solved, work

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.marking.marker import mark, mark_strictly
from tutor.pages.results import answers
from tutor.variants import Family

STUDENTS = {"points": {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}}
STUDENTS |= {"start": {"points": ["A", "D"]}}


def by_hand(points, centroids, misplace):
    """A student who shares no code with the product, misplaces one point, and stops when their own run does."""
    sheet, before = {}, None
    for number in range(1, 50):
        labels = []
        for name, point in points.items():
            squares = [sum((x - c) ** 2 for x, c in zip(point, centroid)) for centroid in centroids]
            sheet |= {f"iter{number}.distance.{name}.C{c + 1}": f"sqrt({s})" for c, s in enumerate(squares)}
            labels.append((squares.index(min(squares)) + ((number, name) == misplace)) % len(centroids))
            sheet[f"iter{number}.cluster.{name}"] = str(labels[-1] + 1)
        groups = [[name for name, label in zip(points, labels) if label == c] for c in range(len(centroids))]
        centroids = [
            [F(sum(column), len(group)) for column in zip(*map(points.get, group))] if group else old
            for group, old in zip(groups, centroids)
        ]
        sheet |= {f"iter{number}.centroid.C{c + 1}": f"({x}, {y})" for c, (x, y) in enumerate(centroids)}
        if labels == before:
            break
        before = labels
    sheet |= {f"members.C{c + 1}": "{" + ", ".join(group) + "}" for c, group in enumerate(groups)}
    terms = (x - c for point, label in zip(points.values(), labels) for x, c in zip(point, centroids[label]))
    return sheet | {"wcss": str(sum(term**2 for term in terms))}, number


def test_one_misplaced_point_costs_one_mark_however_long_the_run_becomes():
    draw, lengths = random.Random(3), set()
    for _ in range(6):
        points = {name: [draw.randint(0, 12), draw.randint(0, 12)] for name in "ABCDEF"}
        start = [[draw.randint(0, 12), draw.randint(0, 12)] for _ in range(draw.randint(2, 3))]
        derivation = solved(points=points, start={"centroids": start})
        on_sheet = len(derivation.findings.run.iterations)
        for place in [(number, name) for number in range(1, on_sheet + 1) for name in points]:
            sheet, taken = by_hand(points, start, place)
            report = mark_strictly(derivation, sheet)
            assert report.total - report.earned == 1
            assert report.first_slip.step.id == "iter{}.cluster.{}".format(*place)
            assert bool(report.beyond) == (taken > on_sheet)
            lengths.add((taken > on_sheet) - (taken < on_sheet))
    assert lengths == {-1, 0, 1}


@pytest.mark.parametrize(
    ("id", "text"),
    [
        ("iter2.distance.A.C2", "√89.773 = 9.475"),
        ("iter2.distance.A.C2", "√((1 − 8.33)² + 36) = √89.73 = 9.473"),
        ("iter2.distance.A.C2", "9.4749"),
        ("iter2.distance.B.C1", "1.053"),
        ("wcss", "5.332"),
        ("wcss", "0.44 + 1.11 + 1.11 + 1.11 + 0.44 + 1.11 = 5.32"),
        ("wcss", "2.67 + 2.67 = 5.34"),
        ("wcss", "5.334"),
    ],
)
@pytest.mark.parametrize("follow_through", ["true", "false", "1/2"])
def test_carried_rounding_earns_the_whole_mark(id, text, follow_through):
    derivation = solved(**STUDENTS, follow_through=follow_through)
    assert mark(derivation, answers(derivation) | {id: text}).earned == 43


@pytest.mark.parametrize(
    ("id", "text", "mistake"),
    [
        ("iter1.distance.A.C2", "14", "manhattan"),
        ("iter1.distance.D.C1", "14", "manhattan"),
        ("iter1.distance.A.C2", "98", "no-root"),
        ("iter1.distance.A.C2", "9.8", "rounding"),
        ("iter1.distance.B.C1", "2", None),
        ("iter1.distance.A.C2", "31", None),
        ("iter1.cluster.B", "2", "farthest-centroid"),
        ("iter1.centroid.C1", "(5, 6)", "sum-not-mean"),
        ("iter1.centroid.C1", "(0.833, 1)", "divided-by-n"),
        ("iter1.centroid.C1", "(1.5, 2)", "old-centroid-in-mean"),
        ("iter1.centroid.C1", "(2, 5/3)", "swapped-coordinates"),
        ("iter1.centroid.C1", "(1.66, 2)", "rounding"),
        ("iter1.centroid.C1", "(1.7, 2)", "rounding"),
        ("iter2.distance.A.C2", "√98", "stale-centroids"),
        ("iter2.distance.A.C2", "89.773", "no-root"),
        ("wcss", "5.55", "unsquared-wcss"),
        ("wcss", "8/9", "mean-wcss"),
        ("wcss", "5.2", "rounding"),
        ("wcss", "5.8", None),
    ],
)
def test_the_mistake_is_named_only_where_one_explains_it(id, text, mistake):
    given = mark(solved("students"), {id: text}).marks[id]
    assert (given.verdict, given.mistake) == ("incorrect", mistake)


@pytest.mark.parametrize(("setting", "earned"), [("true", 42), ("1/2", 39), ("off", 36)])
def test_follow_through_can_be_off_or_earn_part_marks(setting, earned):
    derivation = solved(**STUDENTS, follow_through=setting)
    report = mark(derivation, work(derivation, {"iter1.centroid.C1": (F(3, 2), F(2))}))
    assert report.earned == earned
    assert len(report.carried_from("iter1.centroid.C1")) == (0 if setting == "off" else 6)


def test_a_slip_reaches_through_blank_answers():
    report = mark(solved("students"), {"iter1.cluster.C": "2", "iter2.distance.A.C1": "sqrt(1/2)"})
    assert report.marks["iter2.distance.A.C1"].verdict == "follows"
    assert report.marks["iter2.distance.A.C1"].after == ("iter1.cluster.C",)


def test_a_rounded_slip_is_followed_as_the_fraction_it_stands_for():
    sheet = {"iter1.centroid.C1": "(2.33, 2)", "iter2.distance.A.C1": "4/3", "iter2.distance.B.C1": "1.053"}
    marks = mark(solved("students"), sheet).marks
    assert [marks[id].verdict for id in sheet] == ["incorrect", "follows", "follows"]


def test_a_wrong_centroid_copied_into_an_unchanged_iteration_is_charged_once():
    derivation = solved("students")
    wrong = (F(2), F(5, 2))
    report = mark(derivation, work(derivation, {"iter1.centroid.C1": wrong, "iter2.centroid.C1": wrong}))
    assert report.earned == 42


def test_equal_made_up_centroids_are_not_followed_but_one_slip_is():
    derivation = solved("students")
    made_up = work(derivation, {"iter1.centroid.C1": (F(0), F(0)), "iter1.centroid.C2": (F(0), F(0))})
    assert "follows" not in {given.verdict for given in mark(derivation, made_up).marks.values()}
    assert mark(derivation, work(derivation, {"iter1.centroid.C1": (F(25, 3), F(8))})).earned == 42


def test_ending_the_run_early_earns_nothing_for_work_never_shown():
    derivation = solved("first-steps")
    copied = {f"iter{n}.cluster.{name}": "1" if name in "AB" else "2" for n in (1, 2) for name in "ABCDEF"}
    marks = mark(derivation, copied).marks
    assert {marks[step.id].verdict for step in derivation.questions if step.kind.name == "distance"} == {"blank"}


def test_an_exact_mean_is_right_where_centroids_are_carried_rounded():
    derivation = solved(**STUDENTS, rules={"carry": "rounded", "places": 1})
    for text in ("(5/3, 2)", "(1.7, 2)", "(1.67, 2)"):
        assert mark(derivation, {"iter1.centroid.C1": text}).marks["iter1.centroid.C1"].verdict == "correct"


def test_an_answer_of_unseen_characters_is_blank():
    assert mark(solved("students"), {"wcss": "\u200e\u00a0"}).marks["wcss"].verdict == "blank"


def test_marks_follow_ask():
    report = mark(
        solved(**STUDENTS, ask={"centroid": "1.5", "wcss": 4}), {"WCSS": "16/3", "iter1.centroid.c1": "5/3, 2"}
    )
    assert (report.earned, report.total) == (F(11, 2), 10)


def test_unknown_and_repeated_ids_are_named():
    derivation = solved("students")
    assert mark(derivation, {"wcs": "5", "iter3.cluster.A": "1"}).unknown == ("wcs", "iter3.cluster.A")
    with pytest.raises(InputError, match=r"'wcs' is not a question of this problem\. Did you mean 'wcss'"):
        mark_strictly(derivation, {"wcs": "5"})
    with pytest.raises(InputError, match="'wcss' is answered twice"):
        mark_strictly(derivation, {"wcss": "5", "WCSS": "6"})


def test_never_moving_the_centroids_does_not_excuse_the_later_iterations():
    derivation = solved("outlier-means")
    unmoved = {f"iter{n}.centroid.C{c + 1}": start for n in (1, 2) for c, start in enumerate(derivation.findings.start)}
    sheet = {id: text for id, text in work(derivation, unmoved).items() if id.startswith(("iter1", "iter2"))}
    marks = mark(derivation, sheet).marks
    assert {given.verdict for id, given in marks.items() if id.startswith(("iter3", "iter4"))} == {"blank"}


@pytest.mark.parametrize(
    ("name", "sheet", "verdict"),
    [
        ("medoids", {"iter1.centroid.C1": "b"}, "correct"),
        ("medoids", {"iter1.centroid.C2": "E (8, 6)"}, "correct"),
        ("medoids", {"iter1.centroid.C2": "D (8, 6)"}, "incorrect"),
        ("medoids", {"iter1.centroid.C1": "A"}, "incorrect"),
        ("students", {"iter1.centroid.C1": "(5/3, 2)", "iter2.centroid.C1": "Unchanged"}, "correct"),
        ("students", {"iter2.centroid.C1": "same"}, "unreadable"),
        ("students", {"wcss": "5.3"}, "incorrect"),
        ("students", {"wcss": "5.33334"}, "correct"),
        ("empty-cluster", {"iter1.cluster.F": "2"}, "correct"),
        ("empty-cluster", {"iter1.cluster.F": "3"}, "correct"),
        ("empty-cluster", {"iter1.cluster.E": "3"}, "incorrect"),
        ("silhouette", {"distance.B.A": "2"}, "correct"),
    ],
)
def test_the_last_answer_gets_its_verdict(name, sheet, verdict):
    assert [given.verdict for given in mark(solved(name), sheet).marks.values() if given.typed][-1] == verdict


def test_rounding_as_the_sheet_asks_is_followed():
    assert mark(solved(**STUDENTS, rules={"places": 1}), {"wcss": "5.4"}).marks["wcss"].earned == 1


def test_data_in_thirds_may_be_rounded_before_use():
    derivation = solved(points=[["1/3", 0], [5, 9], [6, 9]], k=2)
    assert mark(derivation, {"iter1.distance.x2.C1": "10.139"}).marks["iter1.distance.x2.C1"].earned == 1
    assert mark(derivation, {"iter1.distance.x1.C2": "10.139"}).marks["iter1.distance.x1.C2"].earned == 1


def test_a_slip_in_one_centroid_does_not_halve_rounded_work_on_the_other():
    sheet = {"iter1.centroid.C1": "(1.5, 2)", "iter2.distance.A.C2": "9.473"}
    given = mark(solved(**STUDENTS, follow_through="1/2"), sheet).marks["iter2.distance.A.C2"]
    assert (given.verdict, given.earned, given.after) == ("follows", 1, ())


def test_a_sheet_copied_from_another_variant_is_not_followed():
    family = Family(solved("students").problem)
    own, *others = (derive(family.draw(str(number)).problem) for number in range(4))
    for other in others:
        report = mark(other, answers(own))
        assert report.is_suspect
        assert 2 * report.earned < report.total
        assert "follows" not in {given.verdict for given in report.marks.values()}


def test_one_method_used_wrongly_throughout_is_still_followed():
    report = mark(solved("students"), answers(solved(**STUDENTS, rules={"distance": "manhattan"})))
    assert not report.is_suspect
    assert {given.verdict for given in report.marks.values() if given.step.kind.name != "distance"} == {"correct"}
