import random
import re
from importlib.resources import files

import pytest
import yaml

import tutor
from tutor.errors import InputError
from tutor.files.yaml_faults.lines import find_faults
from tutor.files.yaml_text import parse_yaml, read_yaml
from tutor.loading.bundled import bundled_problems

STARTER = (files("tutor.templates") / "starter.yaml").read_text("utf-8")
OPTION = re.compile(r"(?m)^( *)#(?=\w)")


def faults(text):
    with pytest.raises(InputError) as raised:
        parse_yaml(text, "p.yaml")
    return [(fault.line, fault.cause) for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("title: Homework #3 on cafés", "Homework #3 on cafés"),
        ("title: Homework #3  # the third", "Homework #3"),
        ("Title: Sheets #1, #2 and #A3\r\n", "Sheets #1, #2 and #A3"),
        ("title: #1 of many", "#1 of many"),
        ("intro: Take shop #1\n  and shop #2.", "Take shop #1 and shop #2."),
        ("intro: |\n  Shop #1 # and more", "Shop #1 # and more"),
        ("features: [Test #1, Test #2] #2 of them", ["Test #1", "Test #2"]),
        ("features: #2 of them\n- Test #1\n- Test #2", ["Test #1", "Test #2"]),
        ("file: week #3.csv", "week #3.csv"),
        ("file: week.csv #2027", "week.csv"),
        ("title: Shops   #2 clusters", "Shops"),
        ("title: Shops  # a remark, #2", "Shops"),
        ('title: "Shops" #2 clusters', "Shops"),
        ("title: 'The # of shops'", "The # of shops"),
        ("title: Shops\n  #2 clusters", "Shops"),
        ("title: C# at 10:30", "C# at 10:30"),
        ("k: 2 #3 is too many", "2"),
        ("points: {10:30: [1], B: [2]}", {"10:30": ["1"], "B": ["2"]}),
    ],
)
def test_text_is_kept_and_comments_are_not(text, value):
    document = parse_yaml(text, None)
    assert (list(document.value.values()), document.notes) == ([value], [])


@pytest.mark.parametrize("rest", ["# of clusters", "#answer is 16/3", "# 3"])
def test_a_doubtful_comment_stays_private_and_is_pointed_out(rest):
    document = parse_yaml(f"k: 2\nintro: Find the {rest}", None)
    assert document.value["intro"] == "Find the"
    assert [note.split(". ")[0] for note in document.notes] == [
        "On line 2, '#' starts a comment, so the intro ends there"
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("title:Six cafés", 1, "a space is missing after the colon. Write 'title: Six cafés'."),
        ("points:\n  A:[1, 2]\n  B: [3, 4]", 2, "Write 'A: [1, 2]'."),
        ("points:\n  A: [1, 2]\n  B:[3, 4]", 3, "Write 'B: [3, 4]'."),
        ("points: {A:[1, 2], B: [3, 4]}", 1, "Write 'A: [1, 2]'."),
        ("start:{points: [A]}", 1, "Write 'start: {points: [A]}'."),
        ("rules:\n  ties:last", 2, "Write 'ties: last'."),
        ("rules: {ties:last}", 1, "Write 'ties: last'."),
        ("title: [CS101] Shops", 1, "starts with '[' needs quotes round it, as in \"[CS101] Shops\"."),
        ("title: *Shops* again", 1, "starts with '*'"),
        ("title: !Urgent shops", 1, "starts with '!'"),
        ("title: &Co shops", 1, "starts with '&'"),
        ("title: Week 3: shops", 1, "quotes round text that holds a colon"),
        ("intro: One line,\n  and so: another", 1, "quotes round text that holds a colon"),
        ('title: "Six" cafés', 1, "the quotes end before the text does"),
        ("title: 'Bob's shops'", 1, "the quotes end before the text does"),
        ('title: "Six cafés', 1, "is never closed"),
        (r'intro: "Take $\sqrt 2$"', 1, r"'\s' has no meaning between double quotes"),
        (r'intro: "Take $2 \times 3$"', 1, "Use single quotes"),
        ("points: {A: [1, 2] B: [3, 4]}", 1, "a comma is missing before 'B'."),
        ("points: {\n  A: [1, 2],\n  B: [3, 4]\n  C: [5, 6]}", 3, "a comma is missing at the end of this line."),
        ("points: [[1, 2] [3, 4]]", 1, "a comma is missing before '['."),
        ("rules: {ties: last update: median}", 1, "a comma is missing before 'update'."),
        ("points: {A [1, 2], B: [3, 4]}", 1, "a colon is missing after 'A'."),
        ("points:\n  A: [1 -2]", 2, "a comma is missing in '1 -2'"),
        ("points: [1,, 2]", 1, "a comma too many"),
        ("points:\n  A: [1, 2],\n  B: [3, 4]", 2, "remove the ',' after the closing bracket."),
        ("points: [1, 2], [3, 4]", 1, "stands after the closing bracket"),
        ("points:\n  A: [1, 2\n  B: [3, 4]", 2, "the '[' of '[1, 2' is never closed."),
        ("points: {A: [1, 2],\n  B: [3, 4}", 2, "the '[' of '[3, 4}' is never closed."),
        ("points:\n  Shop #1: [1, 2]\n  B: [3, 4]", 2, "the '#' in 'Shop #1' starts a comment"),
        ("points: {Shop #1: [1, 2]}", 1, "starts a comment"),
        ("title: Shops\n seed: 0", 2, "'seed' does not line up with the other keys. Remove a space"),
        (" title: Shops", 1, "'title' does not line up"),
        ("start: {points: [A]}\n rules:\n   ties: last", 2, "'rules' does not line up"),
        ("title: Shops\n# rules:\n  ties: last", 3, "or put the name of its section above it"),
        ("parts:\n  - ask: wcss\n     marks: 2", 3, "'marks' does not line up"),
        ("parts:\n  - {text: Say why: briefly, marks: 2}", 2, "Put quotes round text that holds a colon"),
        ("title: Shops\nseed = 0", 2, "'seed = 0' needs a key, a colon and a space"),
    ],
)
def test_a_slip_gets_its_cause_and_its_own_line(text, line, cause):
    ((found_line, found_cause),) = faults(f"{text}\n\n# a remark\nk: 2\n")
    assert cause in found_cause
    assert found_line == line


def test_every_slip_is_shown_at_once_and_the_rest_can_be_checked():
    text = "title:Six cafés\npoints: {A:[1, 2] B: [3, 4]}\nk: 2\n seed: 0\nk: 3\n"
    assert [line for line, _ in faults(text)] == [1, 2, 2, 4, 5]
    meant = read_yaml(text, None).value
    assert meant == {"title": "Six cafés", "points": {"A": ["1", "2"], "B": ["3", "4"]}, "k": "3", "seed": "0"}
    assert [line for line, _ in faults(f"ask: [wcss\n{text}")] == [1, 2, 3, 3, 5, 6]


def test_sound_files_have_no_slips():
    texts = [STARTER, *(path.read_text("utf-8") for path in bundled_problems().values())]
    styles = [{"default_flow_style": flow, "width": width} for flow in (None, False) for width in (30, 200)]
    texts += [yaml.safe_dump(yaml.safe_load(text), **style) for text in texts for style in styles]
    assert [text for text in texts if find_faults(text)[0]] == []


def test_damaged_text_is_read_or_refused_with_a_line():
    draw = random.Random(0)
    pieces = [*"[]{}:,-#&*!|>'\"\n ?\\", "- ", " #1", "title: ", "\n  "]
    for _ in range(3000):
        text = STARTER[draw.randrange(400) :][:300]
        for _ in range(draw.randint(1, 5)):
            place = draw.randrange(len(text))
            text = text[:place] + draw.choice(pieces) + text[place + draw.choice([0, 1, 6]) :]
        try:
            parse_yaml(text, "p.yaml")
        except InputError as error:
            assert all(fault.line for fault in error.faults), text


def test_each_line_of_the_starter_works_without_its_hash(tmp_path):
    singly = [STARTER[: option.end() - 1] + STARTER[option.end() :] for option in OPTION.finditer(STARTER)]
    assert len(singly) >= 17
    for text in [*singly, OPTION.sub(r"\1", STARTER)]:
        (tmp_path / "p.yaml").write_text(text, encoding="utf-8")
        assert tutor.solve(tmp_path / "p.yaml").clusters == [["A", "B", "C"], ["D", "E", "F"]]


def test_the_starter_has_no_tie():
    keys = yaml.safe_load(STARTER)
    runs = [tutor.solve(keys | {"rules": {"ties": ties}}).answers for ties in ("first", "last")]
    assert runs[0] == runs[1]
