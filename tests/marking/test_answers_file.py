import json
import random

import pytest
import yaml

from tutor.errors import InputError
from tutor.marking.answers_file import parse_answers, read_answers

SHEET = {"iter1.centroid.C1": "(5/3, 2)", "members.C1": "{A, B, C}", "wcss": "7√2", "iter1.cluster.New York": "1"}
TEXT = "".join(f"{id}: {answer}\n" for id, answer in SHEET.items())


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.replace(": ", ":"),
        TEXT.replace(": ", "\u00a0:\t"),
        "My answers\n\n" + TEXT,
        "---\n" + "".join(f"  {line}  # done\n" for line in TEXT.splitlines()),
        "".join(f"{id}: “{answer}”\n" for id, answer in SHEET.items()),
        json.dumps(SHEET),
        json.dumps(SHEET, indent=1),
        yaml.safe_dump(SHEET),
        yaml.safe_dump(SHEET, default_style='"', width=12),
        yaml.safe_dump(SHEET | {"iter1.centroid.C1": ["5/3", 2]}),
    ],
)
def test_files_as_people_and_programs_write_them(text):
    assert parse_answers(text, "a.yaml").answers == SHEET


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.yaml").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert read_answers(tmp_path / "a.yaml").answers == SHEET


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("answer", ["2½", "5²", "7×2", "–5"])
def test_a_very_short_file_is_not_taken_for_another_encoding(tmp_path, answer, encoding):
    (tmp_path / "a.yaml").write_bytes(f"w: {answer}\n".encode(encoding))
    assert read_answers(tmp_path / "a.yaml").answers == {"w": answer}


@pytest.mark.parametrize(
    "answer", ["|1 - 8| + 2", "{A} or {B}", "=5/3", "#VALUE!", "010", "no", "- 5", "C1: (1, 2)", "'5"]
)
def test_an_answer_that_yaml_would_spoil_stays_as_typed(answer):
    assert parse_answers(f"a: {answer}\nb: 1\n", "a.yaml").answers == {"a": answer, "b": "1"}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("wcss: 1\n\nwcss: 2\n", 3, "'wcss' is answered twice. The first answer, on line 1, was marked."),
        ("wcss: 1\n16/3\n  and so on\n", 2, "'16/3   and so on' is not an answer, so it was not marked."),
        ("elbow 2\nwcss: 1\n", 1, "'elbow 2' is not an answer, so it was not marked."),
        ("wcss: 1\nwcss: 1\nSorry this is late\n", 3, "'Sorry this is late' is not an answer"),
    ],
)
def test_a_stray_line_is_listed_and_costs_no_other(text, line, cause):
    answers, _, (skipped,), _ = parse_answers(text, "a.yaml")
    assert answers == {"wcss": "1"}
    assert str(skipped).startswith(f"a.yaml, line {line}: {cause}")


def test_a_file_with_no_answers_is_refused():
    with pytest.raises(InputError, match=r"a\.yaml: holds no answers"):
        parse_answers("# nothing\nwcss 1\n", "a.yaml")


def test_damaged_text_is_refused_or_read_but_never_crashes():
    draw, refused = random.Random(0), 0
    for _ in range(3000):
        text = draw.choice([TEXT, json.dumps(SHEET, indent=1), yaml.safe_dump(SHEET)])
        for _ in range(draw.randint(1, 4)):
            place = draw.randrange(len(text))
            text = text[:place] + draw.choice("[]{}:,-#&*!|>'\"\n\t ~?=\\") + text[place + draw.choice([0, 1, 9]) :]
        try:
            assert all(isinstance(answer, str) for answer in parse_answers(text, "a.yaml").answers.values())
        except InputError:
            refused += 1
    assert 100 < refused < 2500
