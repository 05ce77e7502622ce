"""No rule that ignores the data finds the right option, or the wrong line, much more often than chance."""

import re
from collections import Counter
from fractions import Fraction as F
from functools import cache

import pytest
from guessing import best_guesses
from support import page_text, problem_of, solved

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.pages.documents import key, scheme, worksheet
from tutor.variants import Family

OWN = {"text": "Which?", "choices": ["Raising K", "Adding a point", "Moving all", "Scaling"], "answer": "Scaling"}


def variants(problem, count=200):
    family, taken = Family(problem), set()
    for number in range(count):
        variant = family.draw(str(number), taken)
        taken.add(variant.fingerprint)
        yield derive(variant.problem)


def with_parts(name, *parts):
    return from_mapping(to_mapping(load(name)) | {"ask": None, "parts": list(parts)}, name=name, source=name)


def choices(*asks):
    return [{"ask": ask, "as": "choice"} for ask in asks]


@pytest.mark.parametrize(
    "problem",
    [
        with_parts("hierarchical", *choices("merge1.pair", "merge1.link.2")),
        with_parts("first-steps", OWN, *choices("wcss")),
        with_parts("pam", *choices("medoids", "cost", "distance.A.B")),
        with_parts("students", *choices("iter1.distance.B.C2", "centroid.C1", "members.C2", "wcss")),
        with_parts("students", {"ask": "iter1.distance", "as": "find-the-error"}),
        with_parts("dbscan", {"ask": "type", "as": "find-the-error"}),
        problem_of(
            points={"A": [1, 3], "B": [3, 3], "C": [2, 6], "D": [7, 4], "E": [9, 6], "F": [8, 8]},
            start={"centroids": [[0, 3], [6, 9]]},
            rules={"distance": "manhattan", "iterations": 1},
            parts=[{"ask": ["iter1.distance.A", "iter1.distance.B"], "as": "find-the-error"}],
        ),
    ],
    ids=lambda problem: f"{problem.name}-{problem.parts[-1].ask[0]}",
)
def test_no_rule_beats_chance_by_more_than_15_points_over_200_variants(problem):
    guesses = best_guesses(list(variants(problem)))
    assert len(guesses) == len(problem.parts)
    assert {id: guess for id, guess in guesses.items() if guess[1] > F(15, 100)} == {}


@pytest.mark.parametrize("seed", range(20))
def test_no_option_lies_outside_the_data(seed):
    points = [["1", "1.2"], ["1.5", "2"], ["3", "4"], ["4.5", "4.6"], ["3.5", "4.4"], ["4", "3.9"]]
    derivation = solved(points=points, k=2, options_seed=seed, parts=choices("centroid"))
    numbers = [x for step in derivation.questions for point in step.offered for x in point]
    assert (len(numbers), min(numbers) >= 1, max(numbers) <= F("4.6")) == (16, True, True)


def test_every_option_for_a_purity_could_be_that_of_so_many_points():
    keys = {"task": "agreement", "counts": [[3, 1], [2, 2]], "parts": choices("purity")}
    offered = [solved(**keys, options_seed=seed).questions[0].offered for seed in range(30)]
    assert {(8 * value).denominator for each in offered for value in each} == {1}


def test_the_options_for_an_elbow_are_those_that_the_rule_allows():
    assert solved(task="elbow", points=[2, 3, 7, 21, 24, 27], k="1..5", parts=choices("elbow")).questions[
        0
    ].offered == (2, 3)


@pytest.mark.parametrize("seed", range(20))
def test_a_wrong_count_of_pairs_is_still_of_the_form_n_times_n_less_1(seed):
    parts = [{"ask": "pairs", "as": "find-the-error"}]
    sheet = page_text(worksheet(solved(task="agreement", counts=[[5, 1], [2, 4]], options_seed=seed, parts=parts)))
    assert {(int(n) - int(m), over) for n, m, over in re.findall(r"(\d+) × (\d+)\)?/(\d+)", sheet)} == {(1, "2")}


def test_the_wrong_line_of_the_bundled_exam_looks_like_the_others():
    for paper in [derive(load("exam")), *variants(load("exam"), 5)]:
        working = page_text(worksheet(paper)).partition("one mistake in this working")[2].partition("The line with")[0]
        assert (working.count("|"), "²" in working) == (24, False)


@cache
def orders(*options, **keys):
    problem = with_parts("first-steps", {"ask": "wcss"}, {"text": "Which?", "choices": options, "answer": "A"} | keys)
    assert derive(problem).questions[1].offered == options
    sheets = list(variants(problem, 12))
    for sheet in sheets:
        letter = "ABCD"[sheet.questions[1].offered.index(options[0])]
        assert mark(sheet, {"part.b": letter}).earned == 1
    return Counter(sheet.questions[1].offered for sheet in sheets)


def test_the_lecturers_options_are_shuffled_between_variants_unless_that_is_turned_off():
    assert len(orders("Up", "Down", "Level")) > 3
    assert list(orders("Up", "Down", "Level", shuffle=False)) == [("Up", "Down", "Level")]


def test_options_that_speak_of_the_others_keep_their_meaning():
    assert {order[2] for order in orders("Up", "Down", "None of the above")} == {"None of the above"}
    assert list(orders("Up", "Down", "Both A and B")) == [("Up", "Down", "Both A and B")]


@pytest.mark.parametrize(
    "option",
    [
        "The first two",
        "Only the last two options.",
        "Die ersten beiden",
        "Las dos primeras",
        "Les deux premières réponses",
        "As duas últimas",
    ],
)
def test_a_list_with_an_option_that_counts_the_others_is_not_shuffled(option):
    assert list(orders("Up", "Down", "Level", option)) == [("Up", "Down", "Level", option)]


def test_an_option_that_counts_something_else_is_shuffled():
    assert len(orders("Up", "Down", "The first two centroids move")) > 3


def test_a_question_in_words_is_shuffled_too():
    paper = problem_of(questions=["first-steps", {"parts": [OWN]}])
    assert len({sheet.questions[-1].offered for sheet in variants(paper, 8)}) > 3


TIED_PAM = {"task": "pam", "points": {"A": 0, "B": 1, "C": 3, "D": 7}, "k": 1}


@pytest.mark.parametrize("seed", range(20))
def test_a_planted_error_is_an_error_on_every_tied_route(seed):
    """B and C both cost 9, so BUILD may pick either."""
    derivation = solved(**TIED_PAM, options_seed=seed, parts=[{"ask": "iter1.medoids", "as": "find-the-error"}])
    assert derivation.parts[0].planted.lines["iter1.medoids"].evaluate() not in ({"B"}, {"C"})
    assert [mark(derivation, {"part.a.value": typed}).earned for typed in "ABC"] == [0, 1, 1]


@pytest.mark.parametrize("seed", range(20))
def test_no_wrong_option_is_right_on_a_tied_route(seed):
    offered = solved(**TIED_PAM, options_seed=seed, parts=choices("medoids")).questions[0].offered
    assert ({"B"} in offered, {"C"} in offered) == (True, False)


def test_a_correction_from_another_route_is_right_only_if_the_other_lines_fit_that_route():
    """U + X, U + Y and W + X tie. The first two give the rows 19/2, 9, 8 and 19/2, 10, 8, and the third 9, 19/2, 9."""
    matrix = {"U": [], "V": [8], "W": [11, 8], "X": [7, 11, 7], "Y": [7, 11, 9, 9]}
    keys = {"task": "hierarchical", "distances": matrix, "rules": {"linkage": "average"}}
    parts = [{"ask": "merge1.link", "as": "find-the-error"}]
    sheets = {
        each.parts[0].planted.step.tag: each
        for each in (solved(**keys, parts=parts, options_seed=n) for n in range(20))
    }
    assert {line: each.parts[0].planted.corrections for line, each in sheets.items()} == {"1": (), "2": (10,), "3": ()}
    for page in (key, scheme):
        assert [words in page_text(page(sheets["2"])) for words in ("Also right: 10.", "There is a tie here")] == [
            True
        ] * 2


def test_with_too_many_tied_routes_nothing_is_called_wrong():
    grid = [[x, y] for x in range(3) for y in range(3)]
    with pytest.raises(InputError, match=r"part \(a\): so many ties lead to these steps"):
        solved(task="hierarchical", points=grid, parts=choices("merge6.pair"))


@pytest.mark.parametrize("seed", range(30))
def test_the_wrong_line_has_as_many_terms_as_the_others(seed):
    distances = {"P": [], "Q": [3], "R": [7, 5], "S": [10, 9, 4], "T": [12, 11, 8, 6]}
    parts = [{"ask": "iter1.swap", "as": "find-the-error"}]
    (part,) = solved(task="pam", distances=distances, start={"points": ["P", "Q"]}, parts=parts, seed=seed).parts
    assert {len(line.parts) for line in part.planted.lines.values()} == {3}


def test_no_error_is_planted_among_lines_that_all_have_one_value():
    distances = {"P": [], "Q": [4], "R": [4, 4], "S": [4, 4, 4]}
    parts = [{"ask": "iter1.swap", "as": "find-the-error"}]
    with pytest.raises(InputError, match="change the points if all the lines have one value"):
        worksheet(solved(task="pam", distances=distances, start={"points": ["P", "Q"]}, parts=parts))


@pytest.mark.parametrize("seed", range(40))
def test_a_planted_greatest_is_near_the_right_one(seed):
    distances = {"A": [], "B": [5], "C": [11, 10], "D": [5, 5, 4], "E": [8, 2, 6, 10]}
    parts, rules = [{"ask": "merge1.link", "as": "find-the-error"}], {"linkage": "complete"}
    (part,) = solved(task="hierarchical", distances=distances, rules=rules, parts=parts, options_seed=seed).parts
    assert max(line.evaluate() for line in part.planted.lines.values()) <= 15


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_probability_keeps_the_divisor_of_the_other_lines(seed):
    points = {"J": [0, 0], "K": [1, 2], "L": [5, 1], "M": [6, 4], "N": [2, 7]}
    keys = {
        "start": {"rule": "k-means++", "points": ["J"]},
        "parts": [{"ask": "seed2.probability", "as": "find-the-error"}],
    }
    (part,) = solved(points=points, k=2, **keys, options_seed=seed).parts
    assert {line.parts[1].evaluate() for line in part.planted.lines.values()} == {136}
