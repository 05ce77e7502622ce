"""The lecturer's decisions, made one at a time."""

import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
from course.classroom import ROSTER, build, gradebook, key, sheets, text_of, tutor, typed, write

from tutor.course.decisions.record import Slot
from tutor.course.grades import editing, markbook
from tutor.course.grades.editing import Conflict, Given, give, undo
from tutor.course.grades.history import summary
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.receiving import mark_submissions
from tutor.course.sets import questions
from tutor.errors import InputError
from tutor.loading.bundled import bundled_problems


@pytest.fixture
def book():
    keys = {id: key(sheet) for id, sheet in build().items()}
    write("in/007.yaml", typed(keys["007"] | {"wcss": "idk"}))
    write("in/008.yaml", typed(keys["008"]) + "Sorry this is late\n")
    opened = Markbook(Path("set"))
    mark_submissions(opened, [Path("in")])
    return opened


def marks(book):
    """The same from this book, from its files, and from the command."""
    grades = {one.student.id: (one.earned, one.status) for one in book.current().grades}
    written = gradebook()
    tutor("mark", "set")
    assert gradebook() == written
    assert grades == {id: (Fraction(earned) if earned else None, status) for id, (earned, status) in written.items()}
    return written


def queue(book):
    return [
        (group.student.id, concern.kind)
        for group in book.current().queue
        if group.student
        for concern in group.concerns
    ]


def test_an_override_regrades_one_student_and_can_be_undone(book, monkeypatch):
    graded, real = [], markbook.grade
    monkeypatch.setattr(markbook, "grade", lambda *given: graded.append(given[-1].student.id) or real(*given))
    give(book, Given("007", "wcss", "1/2", "=Right, «in part»"))
    assert book.current().grade_of("007").earned == Fraction(85, 2) and graded == ["007"]
    assert "<bdi>=Right, «in part»</bdi>" in text_of("set/marks/feedback/007.html")
    editing.deduct(book, ["007"], "10%")
    editing.remove(book, Slot("mark", "007", "wcss"))
    assert marks(book)["007"] == ("37.7", "overridden")
    for earned in ("38.2", "42.5", "42"):
        undo(book)
        assert marks(book)["007"][0] == earned
    with pytest.raises(Conflict, match="nothing to undo"):
        undo(book)
    changes = Markbook(Path("set")).log.read().changes
    first = "Set “WCSS” to 1/2 and commented “=Right, «in part»” on “WCSS”"
    assert [summary(change, changes, book.current()) for change in changes[::5]] == [
        f"{first} for Asha Rao (007)",
        f"Undid: {first} for Asha Rao (007)",
    ]


def test_the_file_of_overrides_is_never_written_and_the_later_word_stands(book):
    lines = "id;marks;question;marker\n7;0,5;wcss;TA\n8;40;;TA\n999;1;;TA\n"
    write("set/marks/overrides.csv", lines)
    assert marks(book)["007"][0] == "42.5"
    give(book, Given("007", "wcss", "1"))
    assert (marks(book)["007"][0], text_of("set/marks/overrides.csv")) == ("43", lines)
    assert "A later decision has replaced 1 line of overrides.csv (2)." in tutor("mark", "set").stderr
    write("set/marks/overrides.csv", "id,marks\n")
    assert (marks(book)["007"][0], marks(book)["008"][0]) == ("43", "43")
    write("set/marks/overrides.csv", "id,question,marks\n007,wcss,0.25\n")
    assert marks(book)["007"][0] == "42.25"


def test_a_bad_decision_changes_nothing(book):
    for line in [("007", "wcss", "2"), ("777", "wcss", "1"), ("007", "wcs", "1"), ("007", "", "-44")]:
        with pytest.raises(InputError):
            give(book, Given(*line))
    assert book.log.read().changes == () and text_of("set/marks/overrides.csv") == "id,question,marks,comment\n"


def test_two_tabs_cannot_overwrite_each_other(book):
    seen, other = book.current().revision, Markbook(Path("set"))
    first = give(other, Given("007", "wcss", "1"), seen=seen)
    with pytest.raises(Conflict, match="Set “WCSS” to 1 for Asha Rao"):
        give(book, Given("7", "WCSS", "0"), seen=seen)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda id: give(book, Given(id, "", "40"), seen=seen), ["007", "008", "009"]))
    assert set(marks(book).values()) == {("40", "overridden")}
    editing.remove(book, Slot("mark", "007", "wcss"))
    with pytest.raises(Conflict, match="changed again since"):
        undo(book, first.number)


def test_a_settled_concern_leaves_the_queue_and_the_report_until_the_work_changes(book):
    assert queue(book) == [("008", "submission"), ("007", "unread"), ("009", "missing")]
    editing.settle(book, *(group.concerns[0].key for group in book.current().queue))
    assert queue(book) == [] and marks(book)["008"] == ("43", "marked")
    assert "Sorry" not in text_of("set/marks/report.html")
    tutor("mark", "set", write("in/007.yaml", text_of("in/007.yaml").replace("idk", "dunno")))
    assert queue(book) == [("007", "unread")]
    undo(book)
    assert marks(book)["008"] == ("43", "review")


def test_a_paper_script_needs_only_what_differs(book):
    right = key(sheets()["009"])
    editing.enter_script(book, "009", {}, confirmed=book.latest.parts)
    assert marks(book)["009"] == ("43", "marked")
    x, y = map(Fraction, right["iter2.centroid.C1"].strip("()").split(","))
    editing.enter_script(
        book, "009", {"iter2.centroid.C1": f"({x + 1}, {y})", "members.C2": ""}, confirmed=book.latest.parts
    )
    assert marks(book)["009"] == ("41", "marked")
    assert Fraction(book.current().grade_of("009").counted.answers["wcss"]) == Fraction(right["wcss"]) + 3
    editing.remove(book, Slot("script", "009"))
    assert marks(book)["009"] == ("", "missing") and not Path("set/marks/feedback/009.html").exists()


def test_choosing_and_discarding_submissions(book):
    mark_submissions(book, [write("late/007.yaml", typed(key(sheets()["007"])))])
    (first, _), (second, _) = book.current().grade_of("007").attempts
    editing.choose_submission(book, "007", first.key)
    assert marks(book)["007"] == ("42", "review")
    editing.discard_submission(book, "007", first.key)
    assert marks(book)["007"] == ("43", "marked") and book.current().grade_of("007").counted.key == second.key


def test_the_report_is_grouped_by_student_and_averages_the_enrolled():
    roster = ROSTER + "010,Low Mark,low@example.org\n"
    keys = {id: key(sheet) for id, sheet in build(roster + "011,Gone Away,gone@example.org\n").items()}
    write("in/007.yaml", typed(dict.fromkeys(keys["007"], "idk")))
    write("in/008.yaml", typed(keys["008"]))
    write("in/010.yaml", typed(dict.fromkeys(keys["010"], "") | {"wcss": keys["010"]["wcss"]}))
    write("in/011.yaml", typed(keys["011"]))
    build(roster)
    tutor("mark", "set", "in")
    report = text_of("set/marks/report.html")
    assert "over the 3 enrolled students with a mark: lowest 0.0, median 1.0, mean 14.7" in report
    assert report.count("idk") == 1 and "43 answers could not be read" in report
    assert "A very low mark: 1 of 43, with 42 answers left blank." in report
    assert "Nothing handed in: 1 student" in report and 'href="./../../in/011.yaml"' in report


def cut_short(sheet):
    """Right but for one distance, which is given to one decimal place."""
    roots = {id: int(text[5:-1]) ** 0.5 for id, text in key(sheet).items() if re.fullmatch(r"sqrt\(\d+\)", text)}
    id = next(id for id, root in roots.items() if abs(root - round(root, 1)) > 0.02)
    return typed(key(sheet) | {id: f"{roots[id]:.1f}"})


def test_the_policy_changes_in_the_file_without_force_or_by_a_decision():
    problem = text_of(bundled_problems()["students"])
    before = build(problem=write("mine.yaml", problem))
    tutor("mark", "set", write("007.yaml", cut_short(before["007"])))
    assert gradebook()["007"] == ("42", "marked")
    after = build(problem=write("mine.yaml", problem + "marking: {places: 1}\n"))
    assert [(one.code, key(one)) for one in after.values()] == [(one.code, key(one)) for one in before.values()]
    book = Markbook(Path("set"))
    assert marks(book)["007"] == ("43", "marked")
    editing.set_policy(book, None)
    assert marks(book)["007"] == ("42", "marked")
    undo(book)
    assert marks(book)["007"] == ("43", "marked")


def test_regrading_a_copied_sheet_does_not_search_the_keys_again(book, monkeypatch):
    copied = mark_submissions(book, [write("009.yaml", typed(key(sheets()["008"])))]).marked.grade_of("009")
    monkeypatch.delattr(questions, "whose_key")
    give(book, Given("009", "", comment="See me"))
    assert book.current().grade_of("009").earned == copied.earned
    assert f"fits the key of {sheets()['008'].code}" in text_of("set/marks/report.html")
