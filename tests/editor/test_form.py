import pytest

from tutor.editor.form import form
from tutor.editor.jobs import preview
from tutor.editor.pasting import pasted_points
from tutor.tasks import task_named, task_names


@pytest.mark.parametrize("task", task_names())
def test_every_key_of_every_task_has_a_field_and_some_help(task):
    fields = form()["tasks"][task]["fields"]
    assert {field["key"] for field in fields} == set(task_named(task).keys.names()) - {"task"}
    assert all(field["help"] for field in fields)


def test_a_field_is_chosen_by_its_schema():
    fields = {field["key"]: field for field in form()["tasks"]["kmeans"]["fields"]}
    kinds = {"k": "text", "intro": "prose", "anonymous": "switch", "paper": "choice", "points": "rows"}
    kinds |= {"weights": "pairs", "features": "list", "start": "group", "parts": "groups"}
    assert {key: fields[key]["kind"] for key in kinds} == kinds
    assert fields["start"]["short"] == "rule"


def test_a_paste_may_have_headings_names_and_decimal_commas():
    pasted = pasted_points("Shop\tVisits\tSpend\nEast\t1,5\t-2\nWest\t3\t4,25\n")
    assert pasted["points"] == {"East": ["1.5", "-2"], "West": ["3", "4.25"]}
    assert pasted["features"] == ["Visits", "Spend"]


def test_bare_numbers_are_given_letters():
    pasted = pasted_points("1\t7\r\n5\t2\r\n4\t4\r\n")
    assert (pasted["points"], pasted["features"]) == ({"A": ["1", "7"], "B": ["5", "2"], "C": ["4", "4"]}, None)


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        ("points: {A: 0, B: 2, C: 4}\nstart: {points: [A, C]}", "A tie: Iteration 1: the cluster that B joins."),
        ("points: [1, 2, 4]\nstart: {centroids: [2, 50]}", "An empty cluster: Iteration 1: cluster 2 is empty;"),
        ("points: [0, 1, 2, 3, 4, 5, 7]\nk: 1", "Ugly arithmetic: Iteration 1: centroid of cluster 1 is "),
    ],
)
def test_the_preview_names_what_would_surprise(keys, finding):
    assert [one for one in preview(keys, None, "key")["findings"] if one.startswith(finding)]


def test_a_plain_problem_has_no_findings_and_offers_only_steps_that_a_part_can_ask():
    text = "points: {A: 1, B: 3, C: 10}\nstart: {points: [A, C]}\n"
    shown = preview(text, None, "key")
    assert shown["findings"] == []
    for id, _ in shown["askable"][0]["steps"]:
        assert "marked out of 2." in preview(f"{text}parts: [{{ask: {id}, marks: 2}}]", None, "key")["summary"]
