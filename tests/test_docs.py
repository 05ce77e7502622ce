"""The manual's examples run, its links lead somewhere, and its lists are complete."""

import csv
import doctest
import json
import re
import shlex
from pathlib import Path

import click
import pytest
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import printed_scripts
from pypdf import PdfWriter
from support import run

from tutor import limits
from tutor.exercise.tasks import derive
from tutor.interfaces.cli import main
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import parse_problem
from tutor.loading.schema import json_schema
from tutor.problem.mistakes import wording

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
SERVERS = ("serve", "desk")
CUSTOMERS = "Name,Income,Score,class\nAda,1,2,x\nBo,2,1,x\nCy,2,NA,x\nDi,8,9,y\nEd,9,8,y\nFlo,8,7,y\nGus,1,1,x\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(text, language):
    return [block for kind, block in FENCE.findall(text) if kind == language]


def commands(text):
    lines = [line for block in blocks(text, "sh") for line in block.splitlines()]
    lines += re.findall(r"Run `(tutor export [^`]*)`", text)
    typed = (shlex.split(part, comments=True) for line in lines for part in line.split("&&"))
    return [words[1:] for words in typed if words and words[0].endswith("tutor") and words[1] not in SERVERS]


def sections(text):
    return dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", text, re.DOTALL | re.MULTILINE))


def files_shown(text, introduction):
    return re.findall(rf"{introduction}:\n\n```\w*\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def follow(text):
    """Save the files that a text says to save, and run its commands."""
    for name, content in files_shown(text, "Save this as `([^`]+)`"):
        Path(name).write_text(content, "utf-8")
    for words in commands(text):
        if "scans.pdf" in words:
            scan(printed_scripts(words[1])[0].pages(), "scans.pdf")
        result = run(*words)
        assert result.exit_code == 0, result.output


def words_in_code(text):
    return set(re.findall(r"[\w+-]+", " ".join(re.findall(r"`([^`]+)`", FENCE.sub("", text)))))


def json_of(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.mark.parametrize(
    "text",
    [text for page in PAGES.values() for text in blocks(page, "yaml") if re.search("points:|distances:|task:", text)],
    ids=lambda text: text[:30],
)
def test_problems_can_be_set(text):
    assert derive(parse_problem(text, name="example", source="example.yaml")).questions


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if commands(text) and page != "docs/start.md"])
def test_commands_succeed(page):
    Path("roster.csv").write_text("id,name\n007,Ada\n012,Bo\n")
    Path("customers.csv").write_text(CUSTOMERS)
    follow(PAGES[page])


def answer_as_ada():
    with Path("week3/teacher/sheets.csv").open(encoding="utf-8-sig") as sheets:
        code = next(row["code"] for row in csv.DictReader(sheets) if row["name"] == "Ada")
    form = PdfWriter(clone_from=f"week3/handout/{code}.pdf")
    form.update_page_form_field_values(None, json_of("solve", "week3", "--student", "007")["answers"] | {"wcss": "100"})
    Path("returned").mkdir()
    form.write("returned/my homework.pdf")


def test_the_walk_ends_in_the_gradebooks_that_it_shows():
    shown, written = [], []
    for title, text in sections(PAGES["docs/start.md"]).items():
        follow(text)
        if title.endswith("Be a student"):
            answer_as_ada()
        for name, content in files_shown(text, "`([^`]+)` reads"):
            shown.append(content)
            written.append(Path(name).read_text("utf-8-sig"))
    assert (len(shown), written) == (2, shown)
    named = re.findall(r"`([\w/]+\.(?:pdf|html|csv))`", PAGES["docs/start.md"])
    assert [name for name in named if not any(Path().rglob(name))] == []


def test_python_examples():
    results = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 10) == (0, True)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    def leads(name, anchor):
        target = (ROOT / page).parent / name if name else ROOT / page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", FENCE.sub("", PAGES[page]))
    links += [(image, "") for image in re.findall(r'<img src="([^"]+)"', PAGES[page])]
    assert [link for link in links if not leads(*link)] == []


def test_the_index_lists_every_page():
    listed = set(re.findall(r"\]\(([\w-]+\.md)", PAGES["docs/README.md"]))
    assert listed | {"README.md"} == {path.name for path in DOCS.glob("*.md")}


def test_the_commands_and_options_are_those_documented():
    documented = {
        title.split()[1]: set(re.findall(r"`(--?[a-z-]+)", " ".join(re.findall(r"^\| (.*?) \|", text, re.MULTILINE))))
        for title, text in sections(PAGES["docs/commands.md"]).items()
    }
    context = click.Context(main)
    parameters = {name: main.get_command(context, name).params for name in main.list_commands(context)}
    assert documented == {
        name: {flag for parameter in each for flag in parameter.opts if flag.startswith("-")}
        for name, each in parameters.items()
    }


def keys_and_values(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        yield from (value for value in schema.get("enum", ()) if isinstance(value, str))
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from keys_and_values(inner)


def test_every_key_and_fixed_value_is_documented():
    text = "".join(PAGES[f"docs/{name}.md"] for name in ("problems", "papers", "methods", "marking"))
    shown = set(re.findall(r"(\w+):", "".join(blocks(text, "yaml"))))
    assert set(keys_and_values(json_schema())) - words_in_code(text) - shown == set()


def fields(result):
    """At the top, and in lists. Any other object is keyed by the problem's own labels or ids."""
    yield from result
    for row in (row for value in result.values() if isinstance(value, list) for row in value):
        if isinstance(row, dict) and row.keys() - result.get("points", {}).keys():
            yield from fields(row)


def test_every_json_field_is_documented():
    Path("customers.csv").write_text(CUSTOMERS)
    Path("squared.yaml").write_text(
        "".join(
            f"{id}: ({answer})^2\n" for id, answer in json_of("solve", "students")["answers"].items() if "dist" in id
        )
    )
    table, report = json_of("elbow", "customers.csv"), json_of("check", "students", "squared.yaml")
    solutions = [json_of("solve", name, "--engine", "fast") for name in [*bundled_problems(), *bundled_papers()]]
    results = [*solutions, table, table["agreement"], report, report["habits"][0], report["marks"]["wcss"]]
    documented = words_in_code(PAGES["docs/python.md"] + PAGES["docs/methods.md"])
    assert {field for result in results for field in fields(result)} - documented == set()


def test_the_mistakes_are_those_documented():
    assert set(wording()) - words_in_code(PAGES["docs/mistakes.md"]) == set()


def test_the_limits_are_those_documented():
    stated = [int(limit.replace(",", "")) for limit in re.findall(r"\| ([\d,]+) \|", PAGES["docs/limits.md"])]
    assert sorted(stated) == sorted(limit for name, limit in vars(limits).items() if name.isupper())


def test_every_file_and_folder_that_the_architecture_names_exists():
    paths = ["/tutor/"] + [
        f"/{path.as_posix()}{'/' * path.is_dir()}"
        for top in ("tutor", "templates", "tests")
        for path in (ROOT / top).rglob("*")
    ]
    named = re.findall(r"`([a-z_./]+(?:/|\.py|\.jinja|\.yaml))`", PAGES["docs/architecture.md"])
    assert len(named) > 80
    assert [name for name in named if name != ".jinja" and not any(path.endswith(f"/{name}") for path in paths)] == []
