"""What the pages ask of the desk, beyond the path that the browser tests walk."""

import io
from pathlib import Path
from threading import Event
from zipfile import ZipFile

from course.classroom import ROSTER, gradebook, sheets, text_of, tutor, typed, write
from interfaces.desk.conftest import PARTS, PROBLEM, file, give, roster
from pypdf import PdfReader

from tutor.exercise.tasks import derive

WORKSHEET = "Identifier,Full name,Email address\nParticipant 41,Asha Rao,asha@example.org\n"


def test_a_draft_is_kept_apart_and_a_save_replaces_no_other_change(desk):
    write("mine.yaml", PROBLEM)
    base = desk.post("write/mine.yaml", action="keep", text="k: 1", base="").json["base"]
    desk.post("write/mine.yaml", action="keep", text="k: 2", base=base)
    assert text_of("mine.yaml") == PROBLEM and '"k: 2"' in desk.get("write/mine.yaml").text
    write("mine.yaml", "k: 3")
    assert desk.post("write/mine.yaml", action="save", text="k: 4", base=base).status_code == 409
    assert text_of("mine.yaml") == "k: 3" and '"k: 4"' in desk.get("write/mine.yaml").text
    desk.post("write/mine.yaml", action="overwrite", text="k: 4", base=base)
    assert text_of("mine.yaml") == "k: 4" and "unsaved" not in desk.get("").text


def test_versions_are_dealt_and_a_newcomer_changes_nobodys_sheet(desk):
    write("mine.yaml", PROBLEM)
    listed = {"roster": roster(desk, ROSTER), "student": ["007", "008", "009"], "format": "html"}
    desk.post("hand-out/mine.yaml", dealing="versions", count="2", folder="set", **listed)
    before = {id: sheet.code for id, sheet in sheets().items()}
    assert len(set(before.values())) == 2
    listed = {**listed, "roster": roster(desk, ROSTER + "010,New,n@example.org\n"), "student": [*before, "010"]}
    desk.post("sets/set/change", file="", **listed)
    assert {id: sheet.code for id, sheet in sheets().items()} == before | {"010": before["008"]}


def test_a_changed_problem_needs_the_lecturers_leave(desk, marked):
    write("mine.yaml", f"title: Other\n{PROBLEM}{PARTS}")
    asked = desk.post("sets/set/change", file="mine.yaml", format="html").json["question"]
    assert (
        ": title. The sheets will change and keep their numbers" in asked and sheets()["007"].problem.title != "Other"
    )
    desk.agree("sets/set/change", file="mine.yaml", format="html")
    assert sheets()["007"].problem.title == "Other" and gradebook()["007"][1] == "incomplete"


def test_a_bad_roster_is_refused_by_its_own_name(desk):
    error = desk.post("rosters", files=file("class list.csv", "id,name\n1,A\n1,B\n")).json["error"]
    assert error.casefold() == "class list.csv, line 3: the id '1' is repeated (first on line 2)."


def test_a_file_dropped_on_a_students_page_is_theirs(desk, marked):
    desk.post("sets/set/submissions", id="009", files=file("my work.yaml", typed(marked["009"])))
    assert gradebook()["009"] == ("", "incomplete")


def test_a_written_mark_is_refused_once_the_answer_is_another(desk, marked):
    page = desk.get("sets/set/written").text
    assert "&lt;b&gt;Because" in page and "2 students:" in page
    likeness = page.split('name="likeness" value="')[1][:16]
    tutor("mark", "set", write("008.yaml", typed(marked["008"] | {"part.b": "Other words"})))
    desk.wait()
    given = {"question": "part.b", "likeness": likeness, "marks": "3", "comment": "", "seen": 0}
    assert desk.post("sets/set/written", id=["007", "008"], **given).status_code == 409
    assert desk.post("sets/set/written", id="007", **given).status_code == 200
    assert gradebook()["007"] == ("5", "marked")


def test_a_script_with_a_bad_mark_saves_nothing(desk, marked):
    script = {"id": "009", "code": sheets()["009"].code, "seen": 0, "answer:wcss": "-", "confirmed-part": "part.a"}
    assert (
        desk.post("sets/set/script", **script, **{"marks:part.b": "4"}).json["error"]
        == "'4' is not a mark from 0 to 3."
    )
    assert gradebook()["009"] == ("", "missing")
    desk.post("sets/set/script", **script, **{"marks:part.b": "2"})
    assert gradebook()["009"][0] == "2"


def test_a_mark_lowered_on_purpose_raises_no_concern(desk, marked):
    desk.post("sets/set/decide/override", id="007", question="wcss", marks="1", seen=0)
    assert "for your attention" not in desk.get("sets/set/").text


def test_moodles_zips_take_their_numbers_from_a_worksheet(desk, marked):
    query = f"?roster={roster(desk, WORKSHEET)}"
    feedback = ZipFile(io.BytesIO(desk.get(f"sets/set/zip/moodle-feedback{query}").data))
    assert feedback.namelist() == ["Asha Rao_41_assignsubmission_file_feedback.html"]
    assert "It leaves out 1 student" in desk.get(f"sets/set/results{query}").text
    handouts = ZipFile(io.BytesIO(desk.get(f"sets/set/zip/moodle-handouts{query}").data))
    assert f"Asha Rao_41_assignsubmission_file_{sheets()['007'].code}.html" in handouts.namelist()


def test_a_handout_that_was_filled_in_is_never_zipped_for_the_class(desk, marked):
    assert len(ZipFile(io.BytesIO(desk.get("sets/set/zip/handouts").data)).namelist()) == 6
    write(f"set/handout/{sheets()['007'].code}.yaml", typed(marked["007"]))
    for what in ("handouts", "moodle-handouts"):
        assert "has been filled in" in desk.get(f"sets/set/zip/{what}").text


def test_long_work_holds_up_no_page_and_no_save(desk, marked):
    opened, began, ended = desk.app.extensions["desk"].open_sets["set"], Event(), Event()

    def work(progress):
        with opened.book.held():
            began.set()
            return [] * ended.wait(60)

    opened.start("Reading", work)
    began.wait(60)
    page = desk.client.get("/secret/sets/set/students").text
    given = {"id": "007", "question": "total", "marks": "1", "seen": 0}
    reply = desk.client.post("/secret/sets/set/decide/override", data=given)
    assert reply.json["summary"] == "Set the total to 1 for Asha Rao (007)" and opened.is_busy
    ended.set()
    desk.wait()
    assert "Asha Rao" in page and "<progress" in page and gradebook()["007"] == ("1", "overridden")


def test_a_damaged_file_is_named_and_no_stale_gradebook_is_given(desk, marked):
    write("set/marks/overrides.csv", "id,question,marks,comment\n007,wcss,lots,\n")
    assert "set/marks/overrides.csv, line 2: &#39;lots&#39; is not a mark" in desk.get("sets/set/").text
    assert desk.get("sets/set/files/marks/gradebook.csv").status_code == 400


def test_a_set_that_a_command_made_in_output_is_found(desk):
    tutor("build", "students", "--variants", 1, "--format", "html", "--only", "worksheet")
    assert "output/students" in desk.get("").text
    for page in ("", "hand-out", "change", "students", "student?id=1", "policy", "results", "history", "script?who=1"):
        assert desk.get(f"sets/output:students/{page}").status_code == 200
    assert Path("output/students/marks/report.html").exists()


def test_a_script_shows_the_letter_that_the_right_choice_has_on_its_own_sheet(desk):
    Path("p.yaml").write_text("points: [1, 2, 4, 20, 23]\nk: 2\nparts: [{ask: wcss, as: choice}]")
    tutor("build", "p.yaml", "--variants", 1, "-o", "set", "--format", "html", "--only", "worksheet")
    (step,) = derive(sheets()["1"].problem).questions
    assert f'placeholder="{"ABCD"[step.offered.index(step.value)]}: ' in desk.get("sets/set/script?who=1").text


def test_feedback_stays_in_the_format_that_the_command_last_wrote(desk, marked):
    tutor("mark", "set", "--format", "pdf")
    desk.get("sets/set/results")
    give(desk, "007", "part.b", "2")
    assert ZipFile(io.BytesIO(desk.get("sets/set/zip/feedback").data)).namelist() == [
        "feedback/007.pdf",
        "feedback/008.pdf",
    ]
    assert "4 of 5 marks" in PdfReader("set/marks/feedback/007.pdf").pages[0].extract_text()
