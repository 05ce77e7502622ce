import json
import random
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import random_derivation

from tutor.errors import InputError
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import from_mapping, load, parse_problem
from tutor.loading.schema import json_schema
from tutor.loading.store import to_mapping

CLEAN = "title: Café\npoints:\n  A: [1, -2]\n  B: [0.1, 5/3]\n  no: [010, 4]\nk: 2\nrules: {distance: manhattan}\n"
TWO = "points: {A: [1, 2], B: [3, 4]}\n"


def parsed(text):
    return parse_problem(text, name="p", source="p.yaml")


def test_numbers_and_labels_are_exact_as_typed():
    problem = parsed(CLEAN)
    assert problem.labels == ("A", "B", "no")
    assert problem.points == ((1, -2), (F(1, 10), F(5, 3)), (10, 4))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("  ", "\t").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace("-2", "−2").encode(),
        CLEAN.replace("Café", "“Café”").replace("5/3", "‘5/3’").encode(),
        CLEAN.replace("k:", "K:").replace("points", "Points").replace("manhattan", "Manhattan").encode(),
        CLEAN.replace("[0.1, 5/3]", "(0,1; 5/3)").replace("[1, -2]", "(1, -2)").encode(),
        CLEAN.replace("0.1", '"0,1"').encode(),
        f"---\n\n{CLEAN}start:\n---\n".encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_problem(tmp_path, saved):
    (tmp_path / "p.yaml").write_bytes(saved)
    assert replace(load(tmp_path / "p.yaml"), source="p.yaml", notes=()) == parsed(CLEAN)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TWO + "k: 2\ntitel: x", 3, "titel: unknown key. Did you mean 'title'?"),
        (TWO + "k: 2\ndistance: squared", 3, "It belongs under 'rules'."),
        (TWO + "k: 2\nrules:\n  distance: manhatan", 4, "Did you mean 'manhattan'?"),
        (TWO + "k: 2\nrules:\n  tie: last", 4, "Did you mean 'ties'?"),
        (TWO + "k: 2\nk: 1", 3, "'k' is given twice (first on line 2)."),
        (TWO + "k: 2\nK: 1", 1, "'K' is given twice."),
        (TWO, 1, "'k' is missing"),
        (TWO + "k: 3", 2, "K = 3 is above the number of distinct points, 2"),
        (TWO + "k: 0", 2, "K starts at 1"),
        (TWO + "k: 1.5", 2, "not a whole number"),
        (TWO + "k: 1..2", 2, "add task: elbow"),
        (TWO + "k:2\nseed: 1", 2, "a space is missing after the colon"),
        (TWO + "k: 2\nstart: {points: [A, Z]}", 3, "no point is labelled 'Z'"),
        (TWO + "k: 2\nstart: {points: [A, A]}", 3, "'A' is listed twice"),
        (TWO + "k: 2\nstart: {points: [A]}", 3, "gives 1 clusters, but k is 2. Add a rule"),
        (TWO + "start: {partition: [[A]]}", 2, "'B' is in no cluster"),
        (TWO + "start: {partition: [[A, B], []]}", 2, "a starting cluster is empty"),
        (TWO + "start: {centroids: [1, 2]}", 2, "centroid 1 has 1 coordinate, but the points have 2"),
        (TWO + "start: {centroids: [[1, 2]], rule: first}", 2, "give one of"),
        (TWO + "start: {centroids: [[1, 2]]}\nrules: {iterations: 0}", 3, "the centroids are given"),
        (TWO + "k: 2\nweights: {A: 0}", 3, "0 is not positive"),
        (TWO + "k: 2\nfeatures: [x]", 3, "1 are named, but each point has 2 coordinates"),
        (TWO + "k: 2\nask: [elbow]", 3, "task 'kmeans' can ask"),
        (TWO + "task: elbow\nrules: {distance: manhattan}", 3, "no meaning for task 'elbow'"),
        (TWO + "task: wcss\nk: 2", 1, "needs something to score"),
        (TWO + "task: silhouette\nk: 1", 3, "at least 2 clusters"),
        (TWO + "k: 2\ntitle: Week 3: clusters", 3, "quotes round text that holds a colon"),
        ("k: 1\npoints:\n  - [1, 2]\n  - [3]\n  - [4, 5]", 4, "'x2' has 1 coordinate, but other points have 2"),
        ("k: 1\npoints:\n  - 1\n  - one", 4, "'one' is not a number"),
        ("k: 1\npoints:\n  A: 1/0", 3, "divides by zero"),
        ("k: 1\npoints:\n  A: 1e999999999", 3, "more than 60 digits"),
        ("k: 1\npoints:\n  A: [1,5, 2,5]", 3, "some commas here may be decimal marks"),
        ("k: 1\npoints:\n  A: 1,5", 3, "could be one number or several"),
        ("k: 1\npoints: [(1, 2), (3, 4)]", 2, "square brackets"),
        ("k: 1\npoints: {A: [1, 2\n", 2, "is never closed"),
        ("k: 1\ndata: {file: secrets.csv}", 2, "a file cannot be named here"),
        ("points: " + "[" * 30 + "]" * 30, 1, "nested more than 20 deep"),
        ("a: &a [1, 1]\n" + "".join(f"a{n}: &a [*a, *a, *a, *a]\n" for n in range(30)), 8, "counting aliases"),
        (f"k: 1\npoints: [{', '.join(f'1/{10**50 + n}' for n in range(9))}]", 2, "common denominator"),
        ("just words", 1, "a problem file needs keys"),
        ("", None, "a problem file needs keys"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError) as raised:
        parsed(text)
    assert (raised.value.source, raised.value.line) == ("p.yaml", line)
    assert cause in raised.value.cause


def test_every_fault_of_a_file_is_reported_at_once():
    with pytest.raises(InputError) as raised:
        parsed("title:Shops\npoints: {A: [1, 2] B: [3, x]}\nk: two\n seed: 0\nrules: {tie: last}\ndata: {fiel: t.csv}")
    assert [fault.line for fault in raised.value.faults] == [1, 2, 2, 3, 4, 5, 6]
    assert len(str(raised.value).splitlines()) == 7


def test_what_may_have_been_misread_is_noted(tmp_path):
    (tmp_path / "t.csv").write_bytes("name,x\nŁukasz,1\n".encode("cp1250"))
    text = "title: Café # one\nk: 1\ndata: {file: t.csv, label: name, encoding: windows-1250}"
    (tmp_path / "p.yaml").write_bytes(text.encode("cp1252"))
    problem = load(tmp_path / "p.yaml")
    assert problem.labels == ("Łukasz",)
    assert "read as Windows-1252" in problem.notes[0]
    assert "'#' starts a comment, so the title ends there" in problem.notes[1]


def test_a_binary_or_oversized_file_is_refused(tmp_path):
    for content, cause in [(bytes(range(256)) * 4, "not a text file"), (b"#" * 1_000_001, "larger than the limit")]:
        (tmp_path / "p.yaml").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            load(tmp_path / "p.yaml")


def test_damaged_text_is_refused_or_read_but_never_crashes():
    draw, refused = random.Random(0), 0
    texts = [path.read_text("utf-8") for path in bundled_problems().values()]
    pieces = [*"[]{}:,-#&*!|>'\"\n\t ~?\x00\x85", "k", "0", "1e9", "null", "[]", "{}", "points", "rules: ", "\ud800"]
    for _ in range(1500):
        text = draw.choice(texts)
        for _ in range(draw.randint(1, 3)):
            place = draw.randrange(len(text))
            text = text[:place] + draw.choice(pieces) + text[place + draw.choice([0, 1, 6]) :]
        try:
            parsed(text)
        except InputError:
            refused += 1
    assert 500 < refused < 1400


def test_a_table_is_read_relative_to_the_problem(tmp_path):
    (tmp_path / "t.csv").write_text("name;x;y\nP;1,5;2\nQ;3;4\n")
    (tmp_path / "p.yaml").write_text("data: {file: t.csv, label: name}\nstart: {points: [q]}\n")
    problem = load(tmp_path / "p.yaml")
    assert (problem.labels, problem.points, problem.start.picks) == (("P", "Q"), ((F(3, 2), 2), (3, 4)), (1,))


@pytest.mark.parametrize("seed", range(60))
def test_a_stored_problem_opens_the_same(seed):
    problem = random_derivation(seed).problem
    stored = json.loads(json.dumps(to_mapping(problem)))
    assert from_mapping(stored, name=problem.name, source=problem.source) == problem


def test_the_published_schema_is_current_and_checks_files():
    assert json.loads((Path(__file__).parents[2] / "docs/problem.schema.json").read_text("utf-8")) == json_schema()
    checker = jsonschema.Draft202012Validator(json_schema())
    assert [
        name for name, path in bundled_problems().items() if not checker.is_valid(yaml.safe_load(path.read_bytes()))
    ] == []
    assert not checker.is_valid({"points": [1], "rules": {"ties": "middle"}})
    assert not checker.is_valid({"pionts": [1]})
