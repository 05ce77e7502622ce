import re

import pytest

from tutor.exercise.tasks import task_named, task_names
from tutor.interfaces.editor.form import files_in, form
from tutor.interfaces.editor.jobs import preview
from tutor.interfaces.editor.routes import examples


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


def test_a_workbook_with_macros_is_offered_as_data(tmp_path):
    for name in ("points.xlsm", "points.xlsx", "notes.docx"):
        (tmp_path / name).touch()
    assert files_in(tmp_path)["file"] == ["points.xlsm", "points.xlsx"]


def every_field(fields, within=""):
    for field in fields:
        yield within + field["key"], field
        yield from every_field(field.get("fields", []), f"{within}{field['key']}.")


@pytest.mark.parametrize("task", task_names())
def test_a_task_leaves_out_only_fields_that_it_has_and_no_help_speaks_of_the_file(task):
    fields = dict(every_field(form()["tasks"][task]["fields"]))
    assert {path for path, field in fields.items() if not field["isUsed"]} == {*task_named(task).unused, "edition"}
    of_the_file = re.compile(r"[`→*_{]|\b(ids?|true|false|of ask|\.po)\b")
    assert [path for path, field in fields.items() if of_the_file.search(field["title"] + field["help"])] == []


def test_the_language_is_a_choice_in_words():
    language = dict(every_field(form()["tasks"]["pam"]["fields"]))["language"]
    assert [language["words"][code] for code in language["options"]] == [
        "English",
        "German",
        "Spanish",
        "French",
        "Portuguese",
    ]


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        ("points: {A: 0, B: 2, C: 4}\nstart: {points: [A, C]}", "A tie: Iteration 1: the cluster that B joins."),
        ("points: [1, 2, 4]\nstart: {centroids: [2, 50]}", "An empty cluster: Iteration 1: cluster 2 is empty;"),
        ("points: [0, 1, 2, 3, 4, 5, 7]\nk: 1", "Ugly arithmetic: Iteration 1: centroid of cluster 1 is "),
    ],
)
def test_the_preview_names_what_would_surprise(keys, finding):
    assert [one for one in preview(keys, None, "key")["findings"] if one["cause"].startswith(finding)]


def test_steps_are_offered_in_words_with_those_that_only_a_part_can_ask():
    steps = {
        id: words for id, words, _ in preview(examples()["exam"].read_text("utf-8"), None, "key")["askable"][0]["steps"]
    }
    assert [steps[id] for id in ("iter1.distance", "iter2.distance.B", "iter*.centroid", "members", "iterations")] == [
        "Iteration 1: distance from each point to each centroid",
        "Iteration 2: distance from B to each centroid",
        "Every iteration: centroid of each cluster",
        "Final members of each cluster",
        "Number of iterations, the last one included",
    ]


@pytest.mark.parametrize("name", examples())
def test_every_example_has_a_preview(name):
    assert preview(examples()[name].read_text("utf-8"), None, "worksheet", True).get("faults") is None


def test_a_plain_problem_has_no_findings_and_offers_only_steps_that_a_part_can_ask():
    text = "points: {A: 1, B: 3, C: 10}\nstart: {points: [A, C]}\n"
    shown = preview(text, None, "key")
    assert shown["findings"] == []
    for id, *_ in shown["askable"][0]["steps"]:
        assert "marked out of 2." in preview(f"{text}parts: [{{ask: '{id}', marks: 2}}]", None, "key")["summary"]
