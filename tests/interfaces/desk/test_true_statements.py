"""What the report, the feedback and the desk's messages say is so."""

import re

import pytest
from course.classroom import ROSTER, build, gradebook, key, sheets, text_of, tutor, typed, write
from interfaces.desk.conftest import PARTS, PROBLEM, feedback, file, give, roster, script
from support import page_text


def report():
    return page_text(text_of("set/marks/report.html"))


def clear_the_queue(desk):
    for form in re.findall(r'decide/settle">(.*?)</form>', desk.get("sets/set/").text, re.DOTALL):
        desk.post("sets/set/decide/settle", seen=999, key=re.findall('name="key" value="(.*?)"', form))


def test_the_report_names_who_has_no_mark_once_the_queue_is_cleared(desk, marked):
    for id in ("007", "008"):
        give(desk, id, "part.b", "0")
    clear_the_queue(desk)
    assert "Everyone has a mark" not in report() and "Nothing handed in: 1 student 李明 (009)" in report()


def test_the_hardest_steps_include_written_parts(desk, marked):
    give(desk, "007", "part.b", "0")
    assert "Part (b)" in report().partition("The hardest steps")[2]


def test_the_report_says_whose_sheet_was_copied_after_the_notice_is_accepted(desk):
    keys = {id: key(sheet) for id, sheet in build().items()}
    tutor("mark", "set", *(write(f"{id}.yaml", typed(keys["007"])) for id in ("007", "008")))
    clear_the_queue(desk)
    assert re.search(rf"José Muñoz[^.]*fits the key of {sheets()['007'].code}, for Asha Rao", report())


def test_feedback_gives_what_was_earned_and_labels_the_model_answer(desk):
    parts = "parts: [{ask: wcss, marks: 2}, {text: Say why., marks: 3, answer: It is finite.}]\n"
    build(problem=write("mine.yaml", PROBLEM + parts))
    tutor("mark", "set", write("007.yaml", "wcss: 1000\npart.b: Just so\n"))
    give(desk, "007", "wcss", "1.5")
    give(desk, "007", "part.b", "0")
    told = feedback("007")
    assert "1.5 of 2" in told and "0 of 3" in told and re.search(r"[Mm]odel answer\W+It is finite", told)
    assert "0 of 2" not in told and "3 marks" not in told


def test_feedback_on_a_paper_script_does_not_say_that_nothing_was_typed(desk, marked):
    script(desk, **{"confirmed-part": "part.a", "marks:part.b": "2"})
    assert "Nothing was typed" not in feedback("009") and "2 of 3" in feedback("009")


def test_the_sheets_are_made_from_an_unsaved_mend_after_asking(desk, marked):
    base = desk.post("write/mine.yaml", action="keep", text=PROBLEM + PARTS, base="").json["base"]
    desk.post("write/mine.yaml", action="keep", text=f"title: Mended\n{PROBLEM}{PARTS}", base=base)
    listed = {"roster": roster(desk, ROSTER), "student": list(marked), "format": "html"}
    assert "has changes that are not saved" in desk.agree("sets/set/change", file="mine.yaml", **listed)[0]
    assert sheets()["007"].problem.title == "Mended"


def test_a_discarded_file_is_not_said_to_be_marked(desk, marked):
    sent = re.search('name="key" value="(.*?)"', desk.get("sets/set/student?id=007").text.split("decide/discard")[1])
    desk.post("sets/set/decide/discard", id="007", key=sent[1], seen=0)
    desk.post("sets/set/submissions", files=file("007.yaml", typed(marked["007"] | {"part.b": "<b>Because</b>"})))
    told = page_text(desk.client.get("/secret/sets/set/").text)
    assert "Nothing was marked." in told and "you had discarded it" in told and "Read and marked" not in told
    assert gradebook()["007"] == ("", "missing")


def test_history_counts_students_and_says_what_a_policy_change_was(desk, marked):
    likeness = re.search('name="likeness" value="(.*?)"', desk.get("sets/set/written").text)[1]
    given = {"question": "part.b", "likeness": likeness, "marks": "2", "comment": "Fair", "seen": 0}
    desk.post("sets/set/written", id=["007", "008"], **given)
    desk.post("sets/set/decide/policy", detail="1/2", seen=1)
    told = page_text(desk.get("sets/set/history").text)
    assert "Changed the policy: the cost of a wrong detail from 1/4 to 1/2" in told
    assert "Set part (b) to 2 and commented “Fair” on part (b) for 2 students" in told


@pytest.mark.parametrize("sought", ["jose munoz", "MUÑOZ", "Munoz, Jose"])
def test_a_name_is_found_without_its_accents(desk, marked, sought):
    assert "<h1><bdi>José Muñoz (008)" in desk.get("sets/set/script", query_string={"who": sought}).text


PAGES = ["", "students", "student?id=007", "written", "script?who=007", "script?who=0", "policy", "history", "results"]


def test_no_marking_page_has_a_name_when_the_paper_is_anonymous(desk):
    dealt = build(problem=write("mine.yaml", f"anonymous: true\n{PROBLEM}{PARTS}"))
    work = ["Asha Rao_41_assignsubmission_file_007.yaml", "munozjose_008.yaml"]
    for words in ("First", "Second"):
        text = typed(key(dealt["007"]) | {"sheet": dealt["007"].code, "part.b": words})
        desk.post("sets/set/submissions", files=[*(file(name, text) for name in work), file("Jose Munoz.jpg", "\0")])
    give(desk, "007", "part.b", "2")
    for page in [*PAGES, "files/marks/report.html"]:
        text = page_text(desk.get(f"sets/set/{page}").text)
        assert re.findall("(?i).{0,30}(?:asha|rao|jos[eé]|mu[nñ]oz|李明|example.org).{0,30}", text) == [], page
    assert "Candidate 007" in desk.get("sets/set/students").text and "Asha Rao" in text_of("set/marks/gradebook.csv")


def test_no_address_form_or_question_has_an_id_that_gives_a_candidate_away(desk):
    build("id,name\ngtaylor,Gus Taylor\n", problem=write("mine.yaml", f"anonymous: true\n{PROBLEM}{PARTS}"))
    tutor("mark", "set", write("gtaylor.yaml", "wcss: see my notes\n"))
    (address,) = re.findall(r'href="/secret/(sets/set/student\?.*?)"', desk.get("sets/set/students").text)
    id = address.partition("=")[2]
    give(desk, id, "wcss", "1")
    pages = [desk.get(path).text for path in (address, f"sets/set/script?who={id}")]
    assert all("<h1><bdi>Candidate " in page for page in pages)
    pages += [desk.get(f"sets/set/{page}").text for page in ("", "students", "written", "files/marks/report.html")]
    for table in ("id,part.b\ngtaylor,1\ngtaylorr,2\n", "id,part.b\ngtaylor,9\n"):
        pages.append(desk.post("sets/set/decide/marks", files=file("Taylor.csv", table), seen=1).text)
    assert [found for page in pages for found in re.findall("(?i).{0,40}taylor", page)] == []
    assert desk.post("sets/set/decide/remove", subject="mark", student=id, part="wcss", seen=1).json["saved"] == 2


def test_a_mark_for_everyone_is_not_stated_where_a_students_own_outranks_some_of_it(desk, marked):
    give(desk, "007", "part.b", "1")
    (asked,) = desk.agree("sets/set/decide/override", id="*", question="total", marks="100%", seen=1)
    assert asked.endswith("It raises 1 total. What you gave 1 student for any of it stands.")
    assert gradebook()["007"][0] == "3" and "The total, but for what has a mark of its own below." in feedback("007")
    assert gradebook()["008"][0] == "5" and "The total: 5 marks" in feedback("008")


def test_an_outranked_mark_is_not_said_to_apply(desk, marked):
    give(desk, "007", "wcss", "1")
    write("set/marks/overrides.csv", "id,question,marks\n007,,4\n")
    write("mine.yaml", PROBLEM + PARTS.replace("marks: 2", "marks: 4"))
    desk.agree("sets/set/change", file="mine.yaml", format="html")
    assert re.findall(r"(\S+) was given \d for", report()) == ["total"]


def test_a_file_dropped_on_another_students_page_is_said_to_be_its_owners(desk, marked):
    sent = typed(marked["007"] | {"sheet": sheets()["007"].code, "student": "007"})
    desk.post("sets/set/submissions", id="009", files=file("work.yaml", sent))
    assert "is on record as the work of Asha" in page_text(desk.client.get("/secret/sets/set/student?id=009").text)


def test_a_refused_policy_is_named_in_words(desk, marked):
    error = desk.post("sets/set/decide/policy", detail="50", seen=0).json["error"]
    assert error == "The cost of a wrong detail: give a share from 0 to 1, such as 1/2 or 50%."


def test_feedback_compares_a_mark_with_what_was_earned_and_not_with_one_that_it_outranks(desk, marked):
    desk.agree("sets/set/decide/override", id="*", question="wcss", marks="0", comment="", seen=999)
    give(desk, "007", "wcss", "1")
    assert "1 mark, in place of 2." in feedback("007")


def test_a_table_of_marks_says_that_it_removes_a_total(desk, marked):
    give(desk, "007", "total", "1")
    table = file("marks.csv", "id,part.a,part.b\n007,2,3\n")
    question = desk.post("sets/set/decide/marks", files=table, seen=999).json["question"]
    assert "It removes 1 mark that you gave for a whole part, question or sheet." in question


def test_a_total_leaves_the_hardest_steps_as_they_were_and_is_named_on_the_written_page(desk, marked):
    give(desk, "007", "part.b", "1")
    give(desk, "007", "total", "5")
    assert '<td data-verdict="partly right">1</td>' in text_of("set/marks/report.html")
    assert "The mark that counts is the one that you gave for the total." in desk.get("sets/set/written").text


def test_an_update_names_the_parts_that_changed(desk, marked):
    write("mine.yaml", PROBLEM + PARTS.replace("marks: 3", "marks: 2") + "title: Mended\n")
    (question,) = desk.agree("sets/set/change", file="mine.yaml", format="html")
    assert question.startswith("The problem has changed since it was handed out: title; marks of part (b).")
