"""A sheet states all that its key rests on."""

from itertools import combinations

import pytest
from crossings import APART, HALVES, SETTINGS, TIED, asks_of, settings_of
from support import page_text, problem_of, solved

from tutor.documents.printers.text import plain
from tutor.documents.tree.nodes import Paragraph, Table, walk
from tutor.errors import InputError
from tutor.exercise.audit import audit
from tutor.exercise.tasks import derive, task_named, task_names
from tutor.pages.documents import worksheet
from tutor.pages.results import answers
from tutor.problem.keys import sections_of

MATRIX = {"A": [], "B": [2], "C": [5, 4], "D": [9, 8, 3], "E": [10, 9, 6, 4], "F": [12, 11, 8, 7, 5]}
OTHER_VALUES = {
    "points": [APART | {"F": [3, 1]}, TIED],
    "distances": [MATRIX, MATRIX | {"B": [7]}],
    "weights": [{"A": 3}, {"A": 3, "F": 2}],
    "scale": ["min-max", "z-score", "z-score-sample"],
    "classify": [{"Z": [0, 0]}, {"Z": [12, 12]}],
    "k": [2, 3, "1..3", "2..5"],
    "ask_k": ["1..2", "2..3"],
    "start": [
        HALVES,
        {"partition": [["A", "B", "C"], ["D", "E", "F"]]},
        {"points": ["A", "B"]},
        {"points": ["B", "A"]},
        {"points": ["C", "F"]},
        {"centroids": [[0, 1], [4, 3]]},
        {"centroids": [[0, 1], [40, 30]]},
        *({"rule": rule} for rule in ("first", "random", "farthest-first", "k-means++")),
    ],
    "seed": [1, 2, 3],
    "cut": [2, 5],
    "eps": [2, 5],
    "min_points": [2, 4],
    "classes": [[["A", "F"], ["B", "C", "D", "E"]]],
    "counts": [[[3, 1], [0, 2]], [[3, 1], [2, 2]]],
    "distance": ["euclidean", "squared", "manhattan"],
    "update": ["mean", "median", "medoid"],
    "mode": ["batch", "sequential"],
    "ties": ["first", "last", "stay"],
    "empty": ["keep", "farthest", "zero"],
    "iterations": [0, 1, 2],
    "carry": ["exact", "rounded"],
    "places": [1, 2],
    "linkage": ["single", "complete", "average", "centroid", "ward"],
}
IN_PLACE_OF = {"distances": ["points", "scale"], "counts": ["classes", "start"], "cut": ["k"], "k": ["cut"]}
CHANGE_NO_ANSWER = {
    *("title", "teaches", "intro", "course", "date", "instructions", "anonymous", "features", "language", "paper"),
    *("show", "vary", "marking", "follow_through", "total", "effort", "edition"),
    *("cover", "marks_grid", "new_pages", "answer_book"),
}
PRINTED_AS_THEY_ARE = {"task", "ask", "parts", "options_seed", "data"}


def keys_of(task):
    model = task_named(task).keys
    rules = sections_of(model)["rules"].names()
    return [key for key in model.names() if key not in {*CHANGE_NO_ANSWER, *PRINTED_AS_THEY_ARE, "rules"}], rules


def neighbours(keys):
    """The problem, and the problem with each other value of each key."""
    own, rules = keys_of(keys["task"])
    yield keys
    for key in own:
        kept = {name: value for name, value in keys.items() if name not in IN_PLACE_OF.get(key, ())}
        yield from (kept | {key: value} for value in OTHER_VALUES[key])
    for rule in rules:
        yield from (keys | {"rules": keys.get("rules", {}) | {rule: value}} for value in OTHER_VALUES[rule])


@pytest.mark.parametrize("task", task_names())
@pytest.mark.parametrize("shows_rules", [True, False])
@pytest.mark.parametrize("has_parts", [True, False])
def test_two_problems_with_different_keys_never_print_the_same_sheet(task, shows_rules, has_parts):
    keys_by_sheet, tried = {}, []
    for setting in settings_of(task):
        results = [ask for ask in asks_of(setting) if "." not in ask and ask != "iterations"][-2:]
        asked = {"parts": [{"ask": ask, "text": "Go on."} for ask in results]} if has_parts else {}
        for keys in neighbours(setting):
            if keys | asked in tried:
                continue
            tried.append(keys | asked)
            try:
                derivation = derive(problem_of(**keys, **asked, show={"rules": shows_rules, "grid": False}))
            except InputError:
                continue
            keys_by_sheet.setdefault(page_text(worksheet(derivation)), []).append((answers(derivation), keys))
    assert len(keys_by_sheet) > len(SETTINGS[task])
    alike = (pair for found in keys_by_sheet.values() for pair in combinations(found, 2))
    assert [(one, other) for (key, one), (other_key, other) in alike if key != other_key] == []


@pytest.mark.parametrize("task", ["wcss", "silhouette"])
def test_a_part_is_told_the_given_clusters(task):
    sheet = page_text(worksheet(solved(task=task, points=APART, start=HALVES, parts=[{"ask": task}])))
    assert "Take cluster 1 = {A, B, D} and cluster 2 = {C, E, F}." in sheet


@pytest.mark.parametrize(
    ("keys", "stated", "left_out"),
    [
        ({"points": APART}, [], ["Distance.", "Ties.", "Update.", "Empty clusters."]),
        ({"points": APART, "rules": {"distance": "manhattan"}}, ["Distance. Manhattan"], ["Ties.", "Update."]),
        (
            {"points": TIED, "start": {"points": ["A", "C"]}},
            ["Ties. A point equally near"],
            ["Distance.", "Empty clusters."],
        ),
        ({"points": APART, "start": {"centroids": [[0, 0], [90, 90]]}}, ["Empty clusters."], ["Ties."]),
    ],
)
def test_without_the_box_of_rules_a_sheet_states_those_that_cannot_be_assumed(keys, stated, left_out):
    keys = {"start": {"points": ["A", "D"]}, "show": {"rules": False}, "parts": [{"ask": "wcss"}]} | keys
    sheet = page_text(worksheet(solved(**keys)))
    assert [rule for rule in stated + left_out if rule in sheet] == stated


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"task": "elbow", "points": APART}, "The elbow is the K with the largest ratio"),
        ({"task": "dbscan", "points": APART, "eps": "2.3", "min_points": 3}, "ε = 2.3 and"),
        ({"task": "dbscan", "points": APART, "eps": 2, "min_points": 3}, "It holds the point itself"),
        ({"task": "agreement", "counts": [[3, 1], [0, 2]]}, "T counts all the pairs"),
        ({"task": "hierarchical", "points": [0, 1, 2, 9]}, "any of the tied pairs is right"),
        ({"task": "pam", "points": [0, 1, 3, 7], "k": 1}, "Any of the tied choices is right"),
    ],
)
def test_what_books_differ_on_is_always_stated(keys, rule):
    assert rule in page_text(worksheet(solved(**keys, show={"rules": False})))


@pytest.mark.parametrize("style", ["choice", "find-the-error"])
@pytest.mark.parametrize(("third", "is_told"), [(2, True), (3, False)])
def test_a_part_that_follows_one_of_several_tied_routes_says_so(style, third, is_told):
    keys = {"task": "hierarchical", "points": [0, 1, third, 20, 50], "rules": {"linkage": "complete"}}
    sheet = page_text(worksheet(solved(**keys, parts=[{"ask": "merge1.link", "as": style}])))
    assert ("this part follows one of them" in sheet) == is_told


def test_an_error_among_unlike_lines_is_in_one_of_those_that_are_numbered():
    keys = {"task": "hierarchical", "points": [0, 1, 3, 20, 50]}
    several = solved(**keys, parts=[{"ask": "merge2", "as": "find-the-error"}])
    assert several.parts[0].planted.numbered == ("merge2.height", "merge2.link.1", "merge2.link.2")
    one = page_text(
        worksheet(solved(**keys, parts=[{"ask": ["merge2.pair", "merge2.height"], "as": "find-the-error"}]))
    )
    assert ("(1) The two clusters that merge" in one, "The mistake is in line (1)." in one) == (True, True)


@pytest.mark.parametrize(
    ("keys", "is_dropped", "lacking"),
    [
        ({"task": "wcss", "start": HALVES}, "Take cluster", "the given clusters"),
        ({"start": {"centroids": [["1/2", 1], [7, 7]]}}, "Start from", "the start"),
        ({"task": "dbscan", "eps": "sqrt(13)", "min_points": 3}, "Use DBSCAN", "ε and MinPts"),
        ({"k": 2, "start": {"rule": "k-means++"}}, "The random number", "a random number"),
        ({"task": "elbow"}, "Take cluster", "the given clusters"),
        ({"k": 2}, "Point", "the data"),
    ],
)
def test_the_audit_misses_a_fact_that_is_not_on_the_page(keys, is_dropped, lacking):
    def opens_so(block):
        words = (
            block.content
            if isinstance(block, Paragraph)
            else block.header[0]
            if isinstance(block, Table) and block.header
            else ()
        )
        return is_dropped in plain(words)

    derivation = solved(points=APART, **keys)
    page = [block for block in walk(worksheet(derivation).blocks) if not hasattr(block, "blocks")]
    audit(derivation, page)
    with pytest.raises(InputError, match=f"the page does not state {lacking}"):
        audit(derivation, [block for block in page if not opens_so(block)])


@pytest.mark.parametrize("ask", ["tss", "bcss"])
def test_a_part_that_asks_another_sum_of_squares_has_it_defined(ask):
    sheet = worksheet(solved(task="wcss", points=APART, start=HALVES, parts=[{"ask": ask}]))
    assert "The total sum of squares is taken about the mean of all the points." in page_text(sheet)


def test_wards_heights_are_defined_though_the_box_of_rules_is_off():
    keys = {"rules": {"linkage": "ward"}, "show": {"rules": False}, "parts": [{"ask": "merge*.height"}]}
    text = page_text(worksheet(solved(task="hierarchical", points=[1, 3, 8], **keys)))
    assert "Δ, the rise in WCSS if they merge" in text and "that entry is the height of the merge" in text


def test_a_table_of_updates_says_what_goes_in_it():
    keys = {"points": [1, 2, 4, 9, 12], "k": 2, "rules": {"mode": "sequential"}, "parts": [{"ask": "iter1.update"}]}
    assert "Under each point, give the centroid of the cluster that it joins" in page_text(worksheet(solved(**keys)))
