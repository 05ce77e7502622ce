"""The other methods, with files and answers as lecturers and students write them."""

import pytest
from support import page_text, solved

from tutor.errors import InputError
from tutor.exercise.steps.names import Names
from tutor.loading.load import load
from tutor.marking.marker import mark
from tutor.pages import documents

LINE = {"A": 1, "B": 2, "C": 4, "D": 9, "E": 13}
TIED = {"task": "hierarchical", "points": {"A": 0, "B": 2, "C": 4, "D": 7}, "rules": {"linkage": "complete"}, "k": 2}


def verdicts(derivation, answers):
    marks = mark(derivation, answers).marks
    return [marks[id].verdict for id in answers]


@pytest.mark.parametrize(
    ("height", "clusters", "expected"),
    [
        ("3", ("AB", "CD"), ["correct"] * 3),
        ("4", ("ABC", "D"), ["correct"] * 3),
        ("4", ("D", "ABC"), ["correct"] * 3),
        ("5", ("A", "BCD"), ["incorrect"] * 3),
    ],
)
def test_either_route_is_right_where_the_tied_pair_is_not_asked(height, clusters, expected):
    answers = {"merge2.height": height, "members.C1": clusters[0], "members.C2": clusters[1]}
    assert verdicts(solved(**TIED, ask=["height", "members"]), answers) == expected


def test_a_route_may_leave_the_key_at_several_ties():
    pam = solved(task="pam", points={"A": 0, "B": 2, "C": 10, "D": 12}, k=2, parts=[{"ask": "cluster"}])
    for medoids in ("BBCC", "BBDD", "AACC"):
        assert mark(pam, {f"cluster.{point}": medoid for point, medoid in zip("ABCD", medoids)}).earned == 4


def test_no_swap_stands_for_the_students_own_medoids():
    pam = solved(task="pam", points={"A": 0, "B": 2, "C": 10, "D": 12}, k=2)
    report = mark(pam, {"iter1.medoids": "No swap", "build1.pick": "C", "build2.pick": "A"})
    assert (report.marks["iter1.medoids"].verdict, report.marks["iter1.medoids"].read_as) == ("correct", "{A, C}")
    unasked = solved(task="pam", points={"A": 0, "B": 2}, k=1, ask=["medoids", "cluster"])
    assert verdicts(unasked, {"iter1.medoids": "no swap", "cluster.A": "B", "cluster.B": "B"}) == ["correct"] * 3
    improvable = solved(task="pam", points=LINE, start={"points": ["A", "B"]})
    assert verdicts(improvable, {"iter1.medoids": "no swap"}) == ["incorrect"]


def test_a_shared_border_point_must_go_in_one_cluster():
    points = {"A": 0, "B": "0.5", "C": 1, "X": 2, "D": 3, "E": "3.5", "F": 4}
    dbscan = solved(task="dbscan", points=points, eps=1, min_points=4, ask=["members"])
    assert verdicts(dbscan, {"members.C1": "ABC", "members.C2": "XDEF"}) == ["correct", "correct"]
    assert verdicts(dbscan, {"members.C1": "ABC", "members.C2": "DEF"}) == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[(text, "correct") for text in ("AB U C", "{A,B} {C}", "d(AB,C)", "(A-B)-C", "merge C into AB", "AB—C")],
        *[(text, "correct") for text in ("{A,B}+{C} = {A,B,C}", "cluster AB and cluster C", "(((A),(B)),C)")],
        *[(text, "incorrect") for text in ("A U BC", "(A,(B,C))", "D(A,B)", "A + BC = ABC")],
    ],
)
def test_ways_to_write_a_merge(typed, expected):
    assert verdicts(solved(task="hierarchical", points=LINE), {"merge2.pair": typed}) == [expected]


def test_a_label_is_not_taken_for_a_sign():
    tree = solved(task="hierarchical", points={"U": 0, "V": 1, "d": 3, "W": 9})
    assert verdicts(tree, {"merge1.pair": "U V", "merge2.pair": "d(U,V)"}) == ["correct", "correct"]


def test_digits_run_together_name_the_points_of_a_matrix():
    tree = solved(task="hierarchical", distances={1: [], 2: [1], 3: [2, 3], 4: [7, 8, 9]}, k=2)
    assert verdicts(tree, {"merge1.pair": "(12)", "merge2.pair": "(12)3", "members.C1": "123"}) == ["correct"] * 3


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("Border: neighbour of core B", "border"),
        ("boundary point", "border"),
        ("not core, border", "border"),
        ("border (near core B)", "border"),
        ("outlier", "noise"),
        ("Noise (not core or border)", "noise"),
        ("core, since 3 >= 3", "core"),
        ("core-point", "core"),
        *[(text, None) for text in ("non-core", "not core", "core, border", "core/border", "border of B or noise")],
    ],
)
def test_ways_to_write_a_type(typed, meaning):
    given = mark(solved(task="dbscan", points=LINE, eps=1, min_points=2), {"type.A": typed}).marks["type.A"]
    assert (None if given.verdict == "unreadable" else given.read_as) == meaning


@pytest.mark.parametrize(
    ("typed", "linkage"),
    [
        ("MIN", "single"),
        ("max", "complete"),
        ("UPGMA", "average"),
        ("Ward's method", "ward"),
        ("single-link", "single"),
    ],
)
def test_textbook_names_of_linkages(typed, linkage):
    assert load({"task": "agglomerative", "points": LINE, "rules": {"linkage": typed}}).own.linkage == linkage


def test_textbook_names_of_dbscans_keys():
    density = load({"task": "DBSCAN", "points": LINE, "epsilon": "2√2", "MinPts": 3}).own
    assert (density.eps * density.eps, density.min_points) == (8, 3)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"k": 2, "linkage": "single"}, "It is a key of: hierarchical, under 'rules'"),
        ({"task": "dbscan", "min_points": 2, "rules": {"eps": 2}}, "It belongs outside 'rules'"),
        (
            {"task": "hierarchical", "parts": [{"ask": "merge1.pair"}, {"ask": "merge2.pair", "as": "choice"}]},
            r"would show the answer to part \(a\) \('merge1.pair'\)",
        ),
    ],
)
def test_a_refusal_names_its_cause(keys, cause):
    with pytest.raises(InputError, match=cause):
        documents.worksheet(solved(points=LINE, **keys))


def test_the_options_for_a_merge_are_clusters_that_could_merge():
    tree = solved(task="hierarchical", points=LINE | {"F": 30}, parts=[{"ask": "merge2.pair", "as": "choice"}])
    offered = tree.questions[0].offered
    assert len(offered) == 4
    assert {"".join(sorted(side)) for pair in offered for side in pair} <= {"AB", "C", "D", "E", "F"}


@pytest.mark.parametrize(
    ("keys", "explained", "plain", "words"),
    [
        ({"task": "hierarchical"}, "merge2.link", "merge2.pair", "the order in which their first points come"),
        ({"task": "pam", "k": 2}, "iter1.swap", "iter1.cost", "write the present cost"),
    ],
)
def test_a_part_says_what_its_boxes_hold(keys, explained, plain, words):
    for ask in (explained, plain):
        sheet = documents.worksheet(solved(points=LINE, parts=[{"ask": ask, "text": "Go on."}], **keys))
        assert (words in " ".join(page_text(sheet).split())) == (ask == explained)


def test_a_paper_lists_members_in_the_order_of_the_data():
    assert Names(load({"points": LINE, "questions": [{"k": 2}]})).members("EDCBA") == "{A, B, C, D, E}"


@pytest.mark.parametrize("form", ["{}. 4", "({}) 4", "{}) 4", "option {}", "[{}]", "{} - 4", "{} (4)"])
def test_a_choice_may_be_given_by_its_letter_and_its_text(form):
    tree = solved(task="hierarchical", points=[1, 2, 4, 9, 13], parts=[{"ask": "merge3.height", "as": "choice"}])
    for letter, value in tree.questions[0].letters.items():
        assert (verdicts(tree, {"merge3.height": form.format(letter)}) == ["correct"]) == (value == 4)


def test_a_question_takes_no_default_that_its_own_keys_rule_out():
    question = {"task": "hierarchical", "distances": {"A": [], "B": [1], "C": [2, 3]}, "cut": 1}
    defaults = {"points": LINE, "k": 2, "scale": "min-max", "rules": {"distance": "manhattan"}}
    first, second = load({**defaults, "questions": [{"ask": ["wcss"]}, question]}).questions
    assert (first.k, first.scale, first.rules.distance) == (2, "min-max", "manhattan")
    assert (second.ks, second.scale, second.rules.distance) == ((), None, "euclidean")
