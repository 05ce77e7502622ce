"""The manual's examples run, and its lists are complete."""

import doctest
import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pytest
from support import run

from tutor import limits
from tutor.pages.mistakes import wording
from tutor.problem.keys import sections_of
from tutor.problem.load import parse_problem
from tutor.tasks import derive, task_named, task_names

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    lines += re.findall(r"Run `(tutor export [^`]*)`", text_of(page))
    typed = (shlex.split(part, comments=True) for line in lines for part in line.split("&&"))
    return [words[1:] for words in typed if words and words[0].endswith("tutor") and words[1] not in ("serve", "desk")]


@pytest.mark.parametrize("text", [text for page in PAGES for text in blocks(page, "yaml") if "points:" in text])
def test_problems_can_be_set(text):
    assert derive(parse_problem(text, name="example", source="example.yaml")).questions


@pytest.mark.parametrize("page", ["README.md", "marking.md", "class.md", "moodle.md", "canvas.md"])
def test_commands_succeed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.yaml").write_text(blocks("README.md", "yaml")[0], "utf-8")
    Path("roster.csv").write_text("id,name\n007,Ada\n012,Bo\n")
    with ZipFile("submissions.zip", "w") as archive:
        archive.writestr("007.yaml", "wcss: 1\n")
    assert {run(*words).exit_code for words in commands(page)} == {0}


def test_python_examples():
    results = doctest.testfile(str(PAGES["python.md"]), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 10) == (0, True)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", text_of(page))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_every_key_and_mistake_is_documented():
    tops = [task_named(name).keys for name in task_names()]
    keys = {key for top in tops for section in (top, *sections_of(top).values()) for key in section.model_fields}
    manual = "".join(map(text_of, PAGES))
    assert [key for key in keys if not re.search(rf"[`{{ ]{key}[`:,}}]", manual)] == []
    assert [name for name in wording() if f"`{name}`" not in manual] == []


def test_the_table_of_limits_is_the_code():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", text_of("limits.md"))
    stated = {name: int(limit.replace(",", "")) for limit, name in rows}
    assert stated == {name: limit for name, limit in vars(limits).items() if name.isupper()}
