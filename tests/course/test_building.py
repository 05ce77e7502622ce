import json
import re
from pathlib import Path

import pytest
import yaml
from course.classroom import (
    QUICK,
    ROSTER,
    build,
    filled,
    gradebook,
    key,
    sheets,
    snapshot,
    text_of,
    tutor,
    typed,
    write,
)
from pypdf import PdfReader

from tutor.course.rosters.student import numbered
from tutor.course.sets.allocation import draw_set
from tutor.course.sets.class_set import read_set, set_bytes
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import load
from tutor.variants import Family

PROBLEM = text_of(bundled_problems()["students"])


def test_the_set_and_its_documents():
    made = build(options=("--only", "worksheet,key"))
    codes = [sheet.code for sheet in made.values()]
    assert {path.name for path in Path("set/handout").iterdir()} == {
        f"{code}.{suffix}" for code in codes for suffix in ("html", "pdf", "yaml")
    }
    assert sorted(path.name for path in Path("set/teacher").iterdir()) == [
        "keys",
        "mail-merge.csv",
        "print.pdf",
        "sheets.csv",
    ]
    assert text_of(
        "set/teacher/sheets.csv"
    ) == "id,name,code\n007,Asha Rao,{}\n008,José Muñoz,{}\n009,李明,{}\n".format(*codes)
    for sheet in made.values():
        form = PdfReader(f"set/handout/{sheet.code}.pdf")
        assert form.get_form_text_fields(full_qualified_name=True) == dict.fromkeys(key(sheet))
        texts = [text_of(f"set/handout/{sheet.code}.{suffix}") for suffix in ("html", "yaml")]
        public = " ".join([*texts, str(form.metadata), *(page.extract_text() for page in form.pages)])
        secrets = [sheet.student.name, sheet.student.identity["email"], f"({sheet.student.id})"]
        assert not [secret for secret in [*secrets, key(sheet)["iter1.centroid.C1"]] if secret in public]
    pages = [page.extract_text() for page in PdfReader("set/teacher/print.pdf").pages]
    firsts = [next(number for number, text in enumerate(pages) if code in text) for code in codes]
    assert firsts == [0, len(pages) // 3, 2 * len(pages) // 3]
    assert firsts[1] % 2 == 0
    assert "Asha Rao (007)" in pages[0]

    form = Path(f"set/handout/{codes[0]}.pdf")
    typed_in = filled(form.read_bytes(), {"wcss": "4"})
    form.write_bytes(typed_in)
    assert "Kept" in tutor("build", "set", "--only", "worksheet").stderr
    assert form.read_bytes() == typed_in
    build()
    assert Path("set/teacher/print.pdf").exists()
    build(ROSTER.replace("Asha Rao", "Asha Roy"))
    assert not Path("set/teacher/print.pdf").exists()
    assert {path.stem for path in Path("set/teacher/keys").iterdir()} == {"008", "009"}
    assert "Name" in text_of(f"set/handout/{codes[1]}.html")
    assert "Name" not in PdfReader(f"set/handout/{codes[1]}.pdf").pages[0].extract_text()


def test_a_reworded_problem_leaves_no_old_document_but_those_filled_in():
    made = build(problem=write("mine.yaml", PROBLEM), options=("--only", "worksheet,key"))
    form = Path(f"set/handout/{made['007'].code}.pdf")
    form.write_bytes(filled(form.read_bytes(), {"wcss": "4"}))
    write("mine.yaml", PROBLEM + "paper: letter\n")
    build(ROSTER.replace("009,李明,li@example.org\n", ""), (*QUICK, "--force"), "mine.yaml")
    fresh = {f"set/handout/{made[id].code}.{suffix}" for id in ("007", "008") for suffix in ("html", "yaml")}
    left = {name for name, content in snapshot().items() if content}
    records = {f"set/{name}" for name in ("class.json", "copies.json", "teacher/sheets.csv", "teacher/mail-merge.csv")}
    assert left == {*fresh, str(form), *records}


@pytest.mark.parametrize("step", [1, -1])
def test_a_roster_and_numbered_sheets_replace_each_other_only_by_force(step):
    first, second = [("--roster", write("roster.csv", ROSTER)), ("--variants", 2)][::step]
    tutor("build", "students", *first, "-o", "set", *QUICK)
    whole = snapshot()
    assert "would withdraw" in tutor("build", "students", *second, "-o", "set", *QUICK, status=2).stderr
    assert snapshot() == whole
    tutor("build", "students", *second, "-o", "set", *QUICK, "--force")
    assert read_set(Path("set")).has_roster == (step == -1)


@pytest.mark.parametrize(
    ("problem", "hazards"),
    [
        ("students", []),
        ("tie", ["a tie (Iteration 1: the cluster that C joins)"]),
        ("empty-cluster", ["an empty cluster (Iteration 1: cluster 3 is empty)"]),
    ],
)
def test_a_tie_or_an_empty_cluster_on_every_sheet_is_mentioned(problem, hazards):
    result = tutor("build", problem, "--variants", 1, "-o", "set", *QUICK)
    assert re.findall("The problem has (.*), so every sheet does too", result.stderr) == hazards


def test_only_and_format():
    tutor("build", "students", "--variants", 2, "-o", "set", "--only", "solution", "--format", "html")
    written = sorted(name for name, content in snapshot().items() if content)
    names = ["class.json", "teacher/sheets.csv", "teacher/solutions/1.html", "teacher/solutions/2.html"]
    assert written == [f"set/{name}" for name in names]


@pytest.mark.own_families
def test_the_same_input_gives_the_same_bytes():
    build(options=(*QUICK, "--seed", 7))
    tutor("build", "students", "--roster", "roster.csv", "-o", "again", *QUICK, "--seed", 7)
    assert Path("again/class.json").read_bytes() == Path("set/class.json").read_bytes()
    assert set_bytes(read_set(Path("set"))) == Path("set/class.json").read_bytes()


def test_a_changing_roster_changes_nobodys_sheet():
    first = build()
    second = build("id,name\n010,New\n009,Li Ming\n007,Asha Rao\n")
    assert [(id, sheet.enrolled) for id, sheet in second.items()] == [
        ("010", True),
        ("009", True),
        ("007", True),
        ("008", False),
    ]
    third = build(ROSTER.replace("008,", "S8,"))
    assert [third[id].problem for id in ("007", "S8", "009")] == [sheet.problem for sheet in first.values()]
    assert [third[id].code for id in ("007", "S8", "009")] == [sheet.code for sheet in first.values()]


def test_a_code_depends_on_more_than_the_id():
    code = build(problem=write("mine.yaml", PROBLEM + "seed: 918273\n"))["007"].code
    tutor("build", "students", "--roster", "roster.csv", "-o", "other", *QUICK)
    assert re.fullmatch(r"[A-Z]\d[A-Z\d]{4}", code)
    assert code != sheets("other")["007"].code


def test_a_changed_problem_needs_force_and_loses_nothing():
    before = build(problem=write("mine.yaml", PROBLEM))
    tutor("mark", "set", write("007.yaml", typed(key(before["007"]))))
    whole = snapshot()
    again = ("build", "mine.yaml", "--roster", "roster.csv", "-o", "set", *QUICK)
    write("mine.yaml", PROBLEM + "seed: 5\n")
    assert "differs in 'seed'" in tutor(*again, status=2).stderr
    assert snapshot() == whole
    tutor(*again, "--force")
    assert {name.replace("/earlier-1", ""): data for name, data in snapshot("set/earlier-1").items()} == whole
    assert {path.stem for path in Path("set/handout").iterdir()} == {sheet.code for sheet in sheets().values()}
    assert not {sheet.code for sheet in sheets().values()} & {sheet.code for sheet in before.values()}


def test_new_wording_and_marks_keep_the_numbers():
    before = build(problem=write("mine.yaml", PROBLEM))
    tutor("mark", "set", write("007.yaml", typed(key(before["007"]))))
    asked = "ask: {distance: 1, cluster: 1, centroid: 1, members: 1, wcss: 8}\n"
    write("mine.yaml", PROBLEM + "paper: letter\n" + asked)
    after = build(problem="mine.yaml", options=(*QUICK, "--force"))
    assert [(s.code, s.problem.points) for s in after.values()] == [(s.code, s.problem.points) for s in before.values()]
    assert "size: letter" in text_of(f"set/handout/{after['007'].code}.html")
    tutor("mark", "set")
    assert gradebook()["007"] == ("50", "marked")


def test_a_new_policy_reaches_the_set_that_is_named_without_its_roster():
    text = "points: [1, 2, 8, 9, 10]\nk: 2\n"
    tutor("build", write("p.yaml", text), "--variants", 2, *QUICK)
    write("p.yaml", text + "marking: {places: 1}\n")
    assert "add -o output/p." in tutor("build", "p.yaml", *QUICK).stderr
    assert [sheet.problem.marking.places for sheet in sheets("output/p").values()] == [2, 2]
    tutor("build", "p.yaml", "-o", "output/p", *QUICK)
    assert [sheet.problem.marking.places for sheet in sheets("output/p").values()] == [1, 1]


def test_a_filled_answer_sheet_is_kept_and_checks_by_its_code():
    sheet = build()["008"]
    path = Path(f"set/handout/{sheet.code}.yaml")
    rewritten = yaml.safe_dump(yaml.safe_load(text_of(path)) | key(sheet))
    write(path, rewritten)
    build()
    assert text_of(path) == rewritten
    assert json.loads(tutor("check", "set", write("any.yaml", rewritten), "--json").stdout)["earned"] == "43"
    assert "belongs to a class set" in tutor("check", "students", "any.yaml", status=2).stderr
    assert "only a class set can read" in tutor("check", "students", write("any.PDF", "%PDF-"), status=2).stderr


def test_solve_and_check_for_one_student():
    sheet = build()["009"]
    assert json.loads(tutor("solve", "set", "--student", "009", "--json").stdout)["answers"] == key(sheet)
    write("a.yaml", typed(key(sheet)))
    assert json.loads(tutor("check", "set", "a.yaml", "--student", "009", "--json").stdout)["earned"] == "43"
    assert "--student" in tutor("check", "set", "a.yaml", status=2).stderr
    assert "--student" in tutor("solve", "set", status=2).stderr
    assert "has no student '5'" in tutor("solve", "set", "--student", "5", status=2).stderr
    assert "is not a class set" in tutor("solve", "students", "--student", "5", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 3', '"format": 4', "needs a later release"),
        ('"code"', '"cod"', "is damaged"),
        ("}", "", "is damaged"),
    ],
)
def test_a_set_that_cannot_be_read_is_left_alone(old, new, message):
    build()
    write("set/class.json", text_of("set/class.json").replace(old, new))
    whole = snapshot()
    assert message in tutor("build", "students", "--roster", "roster.csv", "-o", "set", "--force", status=2).stderr
    assert snapshot() == whole


def test_a_plain_build_has_the_lesson():
    tutor("build", "students", "-o", "one", "--only", "lesson")
    assert [path.name for path in Path("one").iterdir()] == ["lesson.html"]


@pytest.mark.own_families
def test_students_who_draw_the_same_variant_are_given_different_ones():
    problem = load(write("tight.yaml", "points: [1, 2, 3, 8, 9, 11]\nk: 2\nvary: {range: [0, 14]}\n"))
    students, family = numbered(30), Family(problem)
    assert len({family.draw(f"0:{student.key}").fingerprint for student in students}) < 30
    drawn = draw_set(problem, students, has_roster=False, seed=0).sheets
    assert len({sheet.fingerprint for sheet in drawn}) == 30
    assert draw_set(problem, students[::-1], has_roster=False, seed=0).sheets == drawn[::-1]
