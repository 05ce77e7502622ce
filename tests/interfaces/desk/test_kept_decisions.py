"""No ordinary action loses a mark, a comment or an answer, or changes a total unasked."""

import errno
import os
from pathlib import Path

import pytest
from course.classroom import QUICK, build, gradebook, key, sheets, snapshot, text_of, tutor, typed, write
from interfaces.desk.conftest import PARTS, PROBLEM, feedback, file, give, roster, script
from support import page_text


@pytest.mark.parametrize("order", [1, -1])
def test_a_mark_and_a_comment_leave_each_other_alone(desk, marked, order):
    for given in [{"marks": "1"}, {"comment": "Say more"}][::order]:
        give(desk, "007", "part.b", **given)
    assert gradebook()["007"] == ("3", "marked") and "Say more" in feedback("007")


def test_deductions_add_up(desk, marked):
    give(desk, "007", "part.b", "3")
    for amount, reason in [("1", "Late"), ("10%", "No name on it")]:
        desk.post("sets/set/decide/deduct", id="007", amount=amount, comment=reason, seen=999)
    assert gradebook()["007"][0] == "3.5" and "Late" in feedback("007") and "No name on it" in feedback("007")


def test_a_comment_replaces_another_only_once_agreed(desk, marked):
    give(desk, "007", "", comment="See me")
    question = give(desk, "007", "total", "4", "Moderated").json["question"]
    assert question == "This replaces your comment “See me”. To keep both, type them as one."
    assert "See me" in feedback("007") and gradebook()["007"] == ("", "incomplete")
    give(desk, "007", "total", "4", "See me. Moderated")
    assert "See me. Moderated" in feedback("007") and gradebook()["007"][0] == "4"


@pytest.mark.parametrize(("amount", "reason"), [("1", "Late"), ("-1", "Late"), ("1", "Two  days late")])
def test_the_same_deduction_is_made_again_only_once_agreed(desk, marked, amount, reason):
    give(desk, "007", "part.b", "3")
    questions = [desk.agree("sets/set/decide/deduct", id="007", amount=amount, comment=reason) for _ in range(2)]
    assert list(map(len, questions)) == [0, 1] and "You have already made this deduction" in questions[1][0]
    assert gradebook()["007"][0] == "3"


def test_undoing_a_script_takes_its_written_marks_too(desk, marked):
    script(desk, **{"confirmed-part": "part.a", "marks:part.b": "3"})
    assert gradebook()["009"] == ("5", "marked")
    desk.post("sets/set/decide/undo", number=1)
    assert gradebook()["009"] == ("", "missing")
    script(desk, **{"confirmed-part": "part.a"})
    assert gradebook()["009"] == ("", "incomplete")


def test_a_part_of_a_script_earns_nothing_until_it_is_confirmed(desk, marked):
    script(desk, **{"marks:part.b": "3"})
    assert gradebook()["009"] == ("", "incomplete") and "li@example.org" not in text_of("set/marks/moodle.csv")
    script(desk, **{"confirmed-part": "part.a", "marks:part.b": "3"})
    assert gradebook()["009"] == ("5", "marked")


@pytest.mark.parametrize("rebuild", ["desk", "command"])
def test_updating_the_sheets_keeps_the_desks_policy(desk, rebuild):
    problem = PROBLEM + "parts: [{ask: wcss, marks: 4}]\n"
    right = key(build(problem=write("mine.yaml", problem))["007"])["wcss"]
    tutor("mark", "set", write("007.yaml", f"wcss: ({right})/6\n"))
    assert gradebook()["007"][0] == "3"
    desk.post("sets/set/decide/policy", detail="1/2", seen=0)
    assert gradebook()["007"][0] == "2"
    if rebuild == "desk":
        desk.agree("sets/set/change", file="mine.yaml", format="html")
    else:
        tutor("build", "mine.yaml", "--roster", "roster.csv", "-o", "set", *QUICK)
    tutor("mark", "set")
    assert gradebook()["007"][0] == "2"


@pytest.mark.parametrize("given_by", ["desk", "file"])
def test_a_new_written_answer_waits_to_be_marked_again(desk, marked, given_by):
    if given_by == "desk":
        give(desk, "007", "part.b", "3")
    else:
        write("set/marks/overrides.csv", "id,question,marks\n007,part.b,3\n")
    tutor("mark", "set")
    assert "asha@example.org,5" in text_of("set/marks/moodle.csv")
    tutor("mark", "set", write("again/007.yaml", typed(marked["007"] | {"part.b": "No idea"})))
    assert gradebook()["007"] == ("", "incomplete") and "asha" not in text_of("set/marks/moodle.csv")
    assert "This answer has replaced one that you gave 3." in desk.get("sets/set/written").text


@pytest.mark.parametrize("shuffle", ["", ", shuffle: false"])
def test_stored_letters_keep_their_meaning_when_the_choices_are_reordered(desk, shuffle):
    def problem(choices):
        return write("mine.yaml", PROBLEM + f"parts: [{{text: Which, choices: {choices}, answer: mean{shuffle}}}]\n")

    dealt = build(problem=problem("[mean, median, mode]"))
    for id in dealt:
        scores = {x: tutor("check", "set", write(f"{id}.yaml", f"part.a: {x}\n")).stdout for x in "ABC"}
        write(f"in/{id}.yaml", f"part.a: {next(x for x, told in scores.items() if '1 of 1' in told)}\n")
    tutor("mark", "set", "in")
    tutor("build", problem("[median, mode, mean]"), "--roster", "roster.csv", "-o", "set", "--force", *QUICK)
    tutor("mark", "set")
    assert gradebook() == dict.fromkeys(dealt, ("1", "marked"))


@pytest.mark.parametrize(
    "answer",
    [
        "The # of partitions is finite",
        "It falls.\nIt is bounded below.\n\nSo it stops.",
        "Two reasons:\n- it falls\n- it is finite\nNote: ties aside",
        '"Converges" means no change',
    ],
)
def test_all_of_a_written_answer_is_kept(desk, marked, answer):
    desk.post("sets/set/submissions", files=file("009.yaml", f"part.b: {answer}\nwcss: {marked['009']['wcss']}\n"))
    give(desk, "009", "part.b", "1")
    assert gradebook()["009"] == ("3", "marked")
    for page in (page_text(desk.get("sets/set/written").text), feedback("009")):
        assert " ".join(answer.split()) in page


def test_a_mark_for_everyone_is_for_nothing_by_default_and_is_asked_about(desk, marked):
    give(desk, "007", "part.b", "3")
    before = gradebook()
    assert give(desk, "*", "", "2").json == {"error": "Choose what the mark is for."}
    assert give(desk, "*", "wcss", "0.5").json["question"] == (
        "This gives everyone 0.5 out of 2 for “WCSS”, whatever they earned. "
        "It lowers 2 totals by up to 1.5: Asha Rao (007); José Muñoz (008). "
        "That counts the marks so far of 1 student whose marking is not finished."
    )
    assert gradebook() == before


def test_a_roster_of_late_students_withdraws_nobody_unasked(desk, marked):
    late = {"roster": roster(desk, "id,name\n010,Late Comer\n"), "student": "010", "format": "html", "file": ""}
    assert desk.agree("sets/set/change", **late) == []
    assert [id for id, sheet in sheets().items() if sheet.enrolled] == ["007", "008", "009", "010"]
    asked = desk.post("sets/set/change", absent="withdraw", **late).json["question"]
    assert "withdraws 3 of the 4 students" in asked and all(sheet.enrolled for sheet in sheets().values())


@pytest.mark.parametrize("name", ["by-question.csv", "gradebook.csv", "moodle.csv", "report.html"])
def test_a_file_that_cannot_be_replaced_is_named_and_no_other_changes(desk, marked, monkeypatch, name):
    def refusing(move):
        def moved(source, target, **options):
            if Path(target).resolve() == Path("set/marks", name).resolve():
                raise PermissionError(errno.EACCES, "Permission denied")
            return move(source, target, **options)

        return moved

    before, late = snapshot(), write("009.yaml", typed(marked["009"]))
    monkeypatch.setattr(os, "replace", refusing(os.replace))
    assert f"{name}: cannot be replaced" in tutor("mark", "set", late, status=2).stderr
    assert snapshot() == before


def test_files_are_made_in_no_private_folder(desk, marked, monkeypatch):
    """On Windows, a file keeps the permissions of the folder that it was made in."""
    modes, make = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: (modes.append(mode), make(path, mode)))
    tutor("mark", "set")
    assert set(modes) == {0o777}


def test_a_problem_is_renamed_with_its_draft_and_deleted_to_a_bin(desk):
    write("mine.yaml", PROBLEM)
    write("other.yaml", PROBLEM + PARTS)
    desk.post("write/mine.yaml", action="keep", text="k: 7", base="")
    assert "already something named other.yaml" in desk.post("problems/mine.yaml/rename", name="other").json["error"]
    desk.post("problems/mine.yaml/rename", name="week 3")
    assert text_of("week-3.yaml") == PROBLEM and '"k: 7"' in desk.get("write/week-3.yaml").text
    assert "question" in desk.post("problems/week-3.yaml/delete").json and Path("week-3.yaml").exists()
    desk.agree("problems/week-3.yaml/delete")
    assert [path.name for path in Path().glob("*.yaml")] == ["other.yaml"]
    assert [text_of(path) for path in Path(".desk/deleted").glob("*/week-3.yaml")] == [PROBLEM]


def test_a_class_is_renamed_and_deleted_with_its_marks(desk, marked):
    give(desk, "007", "part.b", "3")
    desk.post("sets/set/rename", name="resit")
    assert "Set part (b) to 3" in desk.get("sets/resit/history").text and not Path("set").exists()
    assert ".yaml</bdi></a>" in desk.get("sets/resit/student?id=007").text
    assert len(desk.agree("sets/resit/delete")) == 1 and desk.get("sets/resit/").status_code == 404
    (kept,) = Path(".desk/deleted").glob("*/resit")
    tutor("mark", kept.rename("back"))
    assert gradebook("back")["007"] == ("5", "marked")


def test_an_answer_that_quotes_an_option_outlasts_its_rewording(desk):
    def problem(right):
        return write("mine.yaml", PROBLEM + f"parts: [{{text: Which, choices: [{right}, Depth], answer: {right}}}]\n")

    build(problem=problem("Squared eror"))
    tutor("mark", "set", write("007.yaml", "part.a: squared  eror.\n"), write("008.yaml", "part.a: Depth\n"))
    script(desk, **{"confirmed-part": "part.a"})
    for mended in ("Squared error", "The squared error", "Squared eror"):
        problem(mended)
        desk.agree("sets/set/change", file="mine.yaml", format="html")
        assert gradebook() == {"007": ("1", "marked"), "008": ("0", "marked"), "009": ("1", "marked")}
        assert "1 of 1" in tutor("check", "set", "007.yaml").stdout


def test_a_class_that_is_drawn_again_keeps_the_desks_policy_and_the_earlier_one_its_files(desk, marked):
    desk.post("sets/set/decide/policy", small="0", seen=0)
    write("mine.yaml", PROBLEM.replace("[8, 7]", "[9, 7]") + PARTS)
    desk.agree("sets/set/change", file="mine.yaml", format="html")
    for name in ("set", "set:earlier-1"):
        assert 'name="small" value="0"' in desk.get(f"sets/{name}/policy").text
    assert "007.yaml</bdi></a>" in desk.get("sets/set:earlier-1/student?id=007").text
    assert "going too, is earlier-1." in desk.post("sets/set/delete").json["question"]


def test_a_script_keeps_its_answers_when_the_key_is_mended(desk):
    problem = PROBLEM + "parts: [{text: Which is a weakness, choices: [Outliers, Speed], answer: Speed, marks: 2}]\n"
    build(problem=write("mine.yaml", problem))
    script(desk, **{"confirmed-part": "part.a"})
    write("mine.yaml", problem.replace("answer: Speed", "answer: Outliers"))
    desk.agree("sets/set/change", file="mine.yaml", format="html")
    assert gradebook()["009"][0] == "0"
    assert 'name="answer:part.a" value="Speed"' in desk.get("sets/set/script?who=009").text


def test_a_mark_that_no_longer_fits_can_be_removed(desk, marked):
    give(desk, "007", "part.b", "3")
    write("mine.yaml", PROBLEM + PARTS.replace("marks: 3", "marks: 2"))
    desk.agree("sets/set/change", file="mine.yaml", format="html")
    assert "A mark for part (b) no longer fits the problem" in desk.get("sets/set/student?id=007").text
    assert "Remove this mark" in desk.get("sets/set/student?id=007").text
    desk.post("sets/set/decide/remove", subject="mark", student="007", part="part.b", seen=999)
    assert "no longer fits" not in desk.get("sets/set/student?id=007").text
