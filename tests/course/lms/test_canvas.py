import io
import re
from decimal import Decimal
from functools import cache

import pytest
from course.lms.canvas_site import Quiz
from course.lms.moodle_site import as_text
from course.lms.students import (
    CASES,
    HOSTILE,
    HOSTILE_TITLE,
    derivation_of,
    entries,
    has_other_right_runs,
    hostile_problem,
    right_workers,
    sheets_of,
    wrong_entries,
)
from PIL import Image
from support import problem_of

from tutor.course.lms.canvas.export import question_bank
from tutor.exercise.steps.names import Names
from tutor.loading.load import load


def exported(problem, variants=None):
    return Quiz(b"".join(question_bank(sheets_of(problem, variants))))


@cache
def varied(name, variants):
    return exported(load(name), variants)


def code_of(item):
    return re.match(r"Sheet (\w+)", as_text(item.html))[1]


def stated(item):
    _, _, table = item.html.partition("already worked out")
    return {as_text(name): as_text(value) for name, value in re.findall(r"<td>(.*?)</td><td>(.*?)</td>", table)}


def first_item(quiz, title):
    return next(group for group in quiz.groups if group.title == title).items[0]


@pytest.mark.parametrize("case", CASES)
def test_right_work_earns_full_marks_and_named_mistakes_none(case):
    derivation = derivation_of(case)
    quiz = exported(derivation.problem)
    assert abs(sum(group.points for group in quiz.groups) - quiz.points) < Decimal("0.01")
    assert quiz.points == sum(step.marks for step in derivation.questions)
    workers, waiting = list(right_workers(derivation)), iter(quiz.items)
    for step in derivation.questions:
        items = [next(waiting) for _ in (step.value if step.shape.name == "point" and not step.offered else [step])]
        assert all(item.title.startswith(Names(derivation.problem).question(step)) for item in items)
        if step.shape.name == "written":
            assert items[0].kind == "essay_question"
        elif step.offered:
            assert [ident in items[0].right for ident in items[0].choices.values()] == [
                value == step.value for value in step.offered
            ]
        else:
            for values, places in workers:
                texts = entries(derivation, step, values[step.id], places)
                assert [item.credit(text) for item, text in zip(items, texts)] == [1] * len(items)
            for _, box, text in wrong_entries(derivation, step) if derivation.problem.rules.places >= 2 else ():
                assert items[box].credit(text) < 1 or has_other_right_runs(derivation)
    assert next(waiting, None) is None


@pytest.mark.parametrize(
    ("name", "variants"),
    [("students", None), ("students", 2), ("students", 17), ("silhouette", 7), ("hierarchical", 7), ("number-line", 7)],
)
def test_no_item_states_an_answer_that_the_same_attempt_may_ask_for(name, variants):
    quiz = varied(name, variants)
    assert len({code_of(item) for item in quiz.items}) == (variants or 1)
    assert len({item.ident for item in quiz.items}) == len(quiz.items)
    asked = {(code_of(item), re.sub(r", X.$", "", group.title)) for group in quiz.groups for item in group.items}
    given = {(code_of(item), words) for item in quiz.items for words in stated(item)}
    assert not asked & given
    assert {words for _, words in given} <= {words for _, words in asked} and bool(given) == bool(variants)
    assert all(group.items and {item.points for item in group.items} == {group.points} for group in quiz.groups)


def test_an_item_can_be_answered_from_its_own_text():
    item = first_item(varied("students", 17), "Iteration 2: distance from A to C₂")
    text = as_text(item.html)
    point = [int(re.search(rf"\({axis}\) (\d+)", text)[1]) for axis in ("X₁", "X₂")]
    centroid = re.search(r"\(([\d.]+), ([\d.]+)\)$", stated(item)["Iteration 1: centroid of cluster 2"]).groups()
    distance = sum((x - Decimal(c)) ** 2 for x, c in zip(point, centroid)).sqrt()
    assert item.credit(f"{distance:.3f}") == 1
    assert "Type numbers rounded to 3 decimal places." in text and "exact value" not in text


def test_an_item_is_given_the_clusters_and_random_numbers_that_it_needs():
    elbow = as_text(first_item(exported(load("number-line")), "The K at the elbow").html)
    assert "K = 2. Take cluster 1 = {x₁, x₂} and cluster 2 = {x₃, x₄, x₅}." in elbow
    assert as_text(first_item(exported(load("kmeans-plus-plus")), "WCSS").html).count("The random number is") == 2


def test_every_box_for_a_cluster_is_told_the_order_so_that_none_shows_how_many_there_are():
    quiz = exported(problem_of(questions=[{"problem": "dbscan", "ask": ["members"]}]))
    texts = [as_text(group.items[0].html) for group in quiz.groups]
    assert ["number the clusters in the order of their first points" in text for text in texts] == [True] * 4


def test_an_error_in_a_single_line_says_what_to_type():
    parts = [{"ask": "start.cost", "as": "find-the-error"}]
    quiz = exported(problem_of(task="pam", points=[0, 1, 3, 20, 50], k=2, parts=parts))
    assert "what that line should come to." in as_text(quiz.groups[0].items[0].html)


def test_feedback_has_the_working_and_names_a_wrong_choice():
    quiz = varied("students", None)
    assert "√[49 + 49] = √98" in first_item(quiz, "Iteration 1: distance from A to C₂").feedback["general_fb"]
    item = first_item(quiz, "Iteration 1: the cluster that A joins")
    assert item.feedback[item.choices["Cluster 2"] + "_fb"].startswith("Cluster 2 goes with the largest distance")


def test_the_working_is_not_shown_between_attempts():
    assert varied("students", None).hide_results == "until_after_last_attempt"


def test_the_questions_of_sixty_points_fit():
    points = [[100 * (n % 2) + n % 7, n] for n in range(60)]
    problem = problem_of(points=points, start={"centroids": [[0, 30], [100, 30]]}, ask=["cluster", "wcss"])
    quiz = exported(problem, 3)
    assert len(stated(first_item(quiz, "WCSS"))) >= 60 and max(len(item.html) for item in quiz.items) < 16_000


def test_plots_are_png_files_in_the_package():
    quiz = varied("number-line", 7)
    pages = "".join(page for item in quiz.items for page in [item.html, *item.feedback.values()])
    assert set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)" alt="\w', pages)) == set(quiz.images)
    assert not re.search(r"<svg|<style|class=", pages)
    for data in quiz.images.values():
        image = Image.open(io.BytesIO(data))
        assert image.format == "PNG" and image.convert("L").getextrema()[0] < 64


def test_hostile_titles_and_labels_stay_text():
    quiz = exported(hostile_problem())
    assert quiz.title == HOSTILE_TITLE
    for item in quiz.items:
        assert not re.search(r"<script|<b>d|<i>|\\\(|\$\$", item.html + "".join(item.feedback.values()))
        assert all(label in as_text(item.html).replace("\u2060", "") for label in HOSTILE)
    assert [text.replace("\u2060", "") for text in first_item(quiz, "Pick 2: the point picked").choices] == HOSTILE
