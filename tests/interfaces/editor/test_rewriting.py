from random import Random

import pytest

from tutor.errors import InputError
from tutor.files.yaml_text import parse_yaml
from tutor.interfaces.editor.rewriting import rewritten
from tutor.interfaces.editor.routes import examples

TEXT = """\
# For week 3
title: Homework #3
points: {007: [0.10, 2], no: [5/3, 1e3]}  # from the lecture

k: 2
# Ask Sam about this.
parts:
  - {ask: wcss}  # first
  - text: Why?  # second
"""
AWKWARD = [
    "",
    "null",
    "~",
    "a: b",
    "x #y",
    "[1, 2]",
    "it's",
    '"',
    "$\\frac{1}{2}$",
    "- a",
    "é 李",
    "# A\n\n- b",
    "*",
    "1,5",
]


def value(text):
    return parse_yaml(text, None).value


def test_only_what_changed_is_written_again():
    assert rewritten(TEXT, value(TEXT) | {"k": "3"}) == TEXT.replace("k: 2", "k: 3")


@pytest.mark.parametrize("typed", ["1 1", "1.5 -2", "1 000 000", "-1 2"])
def test_numbers_typed_with_spaces_are_kept_as_typed(typed):
    wanted = {"points": {"A": [typed]}, "start": {"centroids": [[typed]]}}
    assert parse_yaml(rewritten("k: 1\n", wanted), None).value == wanted


def test_a_hash_in_a_title_goes_with_the_title():
    assert rewritten(TEXT, value(TEXT) | {"title": "Quiz"}) == TEXT.replace("Homework #3", "Quiz")


def test_comments_outlive_the_keys_beside_them():
    wanted = {key: one for key, one in value(TEXT).items() if key not in ("k", "points")}
    wanted["parts"].reverse()
    result = rewritten(TEXT, wanted)
    assert value(result) == wanted
    assert all(f"# {words}" in result for words in ("For week 3", "from the lecture", "Ask Sam", "first", "second"))


def test_a_renamed_point_keeps_its_place():
    wanted = value(TEXT) | {"points": {"Z": ["0.10", "2"], "no": ["5/3", "1e3"]}}
    assert "points: {Z: [0.10, 2], no: [5/3, 1e3]}" in rewritten(TEXT, wanted)


def test_the_starters_rules_can_still_be_uncommented():
    starter = examples()["starter"].read_text(encoding="utf-8")
    result = rewritten(starter, value(starter) | {"rules": {"distance": "manhattan"}, "total": "5"})
    assert value(result.replace("#ties:", "ties:"))["rules"] == {"distance": "manhattan", "ties": "first"}


@pytest.mark.parametrize("text", ["", "# Nothing yet\n"])
def test_an_empty_file_can_be_filled(text):
    assert rewritten(text, {"k": "2"}).splitlines() in (["k: 2"], ["k: 2", text.strip()], [text.strip(), "k: 2"])


def test_a_change_that_an_alias_would_spread_is_refused():
    text = "points: {A: &p [1, 2], B: *p}\n"
    with pytest.raises(InputError, match="YAML view"):
        rewritten(text, {"points": {"A": ["1", "3"], "B": ["1", "2"]}})


@pytest.mark.parametrize("name", examples())
def test_any_text_can_be_put_into_any_example(name):
    text, random = examples()[name].read_text(encoding="utf-8"), Random(name)
    words, others = random.sample(AWKWARD[1:], 2)
    wanted = value(text) | {
        "intro": words,
        "title": others.split("\n")[0],
        "parts": [{"text": others, "choices": [words]}],
    }
    assert value(rewritten(text, wanted)) == wanted


def test_a_question_on_one_line_is_spread_out_when_it_gains_parts():
    wanted = {"questions": [{"k": "2", "parts": [{"ask": "wcss", "marks": "1"}]}]}
    assert rewritten("questions:\n  - {k: 2}\n", wanted) == (
        "questions:\n  - k: 2\n    parts:\n      - {ask: wcss, marks: 1}\n"
    )


def test_a_hash_in_a_value_leaves_no_comment_behind():
    text = "questions:\n  - {title: 'Shop #2', k: 2}\n"
    assert rewritten(text, {"questions": [{"title": "Shop", "k": "3"}]}) == "questions:\n  - {title: 'Shop', k: 3}\n"
