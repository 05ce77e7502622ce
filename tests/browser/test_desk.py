"""A whole assignment on the desk. Buttons and links are worked by keyboard."""

import re
import shutil
from pathlib import Path

import pytest
from course.classroom import build, gradebook, key, sheets, text_of, tutor, typed, write, zipped
from desk_server import running_desk
from interfaces.desk.conftest import PARTS, PROBLEM
from playwright.sync_api import expect

NAMES = ["Asha Rao", "José Muñoz", "Li <b>Ming", "Tom Baker", "Eva Novak", "Sam Cohen", "Dr Teacher"]
ROSTER = "id,name,email,group\n" + "".join(
    f"{101 + at},{name},{at}@example.org,Lab {at % 2}\n" for at, name in enumerate(NAMES)
)
WAIT = {"timeout": 60_000}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def press(within, name, role="button"):
    within.get_by_role(role, name=name).first.press("Enter")


def settled(page):
    page.wait_for_function(
        "() => document.readyState === 'complete' && !document.querySelector('#working, [aria-busy]')", **WAIT
    )


def leading_on(page, action):
    """Does something that brings another page, and waits until any long work has ended."""
    with page.expect_navigation(**WAIT):
        action()
    settled(page)


def follow(page, name, role="link", within=None):
    leading_on(page, lambda: press(within or page, name, role))


def type_and_enter(page, *pieces):
    """With Tab between them."""
    for at, text in enumerate(pieces):
        page.keyboard.type(text)
        page.keyboard.press("Tab" if pieces[at + 1 :] else "Enter")


def choose_the_total(page):
    page.select_option("select[name=question]", "total")
    page.get_by_role("textbox", name="Mark", exact=True).focus()


def downloaded(page, name):
    with page.expect_download(**WAIT) as download:
        press(page, name, "link")
    return download.value.path().read_bytes()


def write_and_hand_out(page, look):
    look()
    page.get_by_label("Name").fill("week 3")
    follow(page, "Start writing", "button")
    page.get_by_label("Title").fill("Week 3")
    for at, (ask, marks) in enumerate([("iter1.centroid", "4"), ("wcss", "3")]):
        press(page, "Calculation")
        page.select_option(f"[data-path='parts.{at}.ask']", ask)
        page.fill(f"[data-path='parts.{at}.marks']", marks)
    press(page, "Written answer")
    page.fill("[data-path='parts.2.marks']", "3")
    expect(page.locator("#verdict")).to_have_text(
        "The problem is sound. It asks for 4 answers, marked out of 10.", **WAIT
    )
    look()
    follow(page, "Hand out", "button")
    leading_on(page, lambda: page.set_input_files("[type=file]", write("roster.csv", ROSTER)))
    page.get_by_label("Dr Teacher").press("Space")
    page.get_by_role("checkbox", name="PDF").press("Space")
    look()
    follow(page, "Make the sheets", "button")
    expect(page.get_by_text("Made 6 sheets; 1 left out.")).to_be_visible()
    assert downloaded(page, "Mail-merge table").count(b"@example.org") == 6
    look()


def submissions(keys):
    work = {
        "101.yaml": keys["101"] | {"part.c": "It converges."},
        "102.yaml": keys["102"] | {"part.c": "it  converges", "wcss": "see my notes"},
        "103.yaml": keys["103"] | {"part.c": "The WCSS falls"},
        "103 (1).yaml": keys["103"] | {"part.c": "The WCSS falls", "wcss": ""},
        "104.yaml": keys["104"] | {"part.c": "There are finitely many"},
    }
    return write("in.zip", zipped({name: typed(answers) for name, answers in work.items()} | {"cat.jpg": b"\xff\0"}))


def test_a_whole_assignment_with_a_restart_gives_the_commands_gradebook(new_page, axe_faults, overflow):
    page = new_page()

    def look():
        assert axe_faults(page) == []
        page.set_viewport_size({"width": 360, "height": 740})
        assert overflow(page) == 0
        page.set_viewport_size({"width": 1280, "height": 800})

    with running_desk("desk") as link:
        page.goto(link)
        write_and_hand_out(page, look)
        shutil.copytree("desk/week-3", "by-command")
        keys = {id: key(sheet) for id, sheet in sheets("desk/week-3").items()}
        follow(page, "Go on to marking")
        leading_on(page, lambda: page.set_input_files("[type=file]", submissions(keys)))
        expect(page.get_by_text("3 for your attention")).to_be_visible()
        look()
        follow(page, "Count this one", "button")
        follow(page, "Accept as it is", "button")
        page.get_by_label("Mark for “WCSS”").focus()
        leading_on(page, lambda: type_and_enter(page, "1.5"))

    with running_desk("desk") as link:
        page.goto(link)
        follow(page, re.compile("^week-3$"))
        expect(page.get_by_text("1 for your attention")).to_be_visible()
        follow(page, "Dismiss", "button")
        follow(page, "Part (c)")
        look()
        type_and_enter(page, "1", "Say why")
        expect(page.locator("#left")).to_have_text("2 of 3 left to mark.", **WAIT)
        type_and_enter(page, "", "Say why")
        type_and_enter(page, "3")
        expect(page.locator("#left")).to_have_text("All are marked.", **WAIT)
        leading_on(page, lambda: page.keyboard.press("Enter"))

        follow(page, "Enter a paper script")
        leading_on(page, lambda: type_and_enter(page, "eva"))
        expect(page.locator("#total")).to_have_text("0 of 0 in the parts confirmed", **WAIT)
        page.keyboard.press("Enter")
        type_and_enter(page, "9999")
        expect(page.locator("#total")).to_have_text("4 of 7 in the parts confirmed", **WAIT)
        look()
        type_and_enter(page, "2")
        leading_on(page, lambda: page.keyboard.press("Enter"))

        follow(page, "Students")
        page.get_by_text("Take marks off").press("Enter")
        page.get_by_label("Tick Tom").press("Space")
        look()
        page.get_by_label("Marks off").focus()
        leading_on(page, lambda: type_and_enter(page, "10%", "Late"))
        follow(page, "Asha Rao")
        look()
        choose_the_total(page)
        leading_on(page, lambda: type_and_enter(page, "2"))
        assert gradebook("desk/week-3")["101"] == ("2", "overridden")
        follow(page, "Undo", "button")
        follow(page, "Policy")
        page.get_by_label("Decimal places").fill("1")
        follow(page, "Change the policy", "button")
        follow(page, "Mark again", "button")
        look()
        follow(page, "History")
        expect(page.locator(".told")).to_have_count(12)
        look()
        follow(page, "Results")
        expect(page.frame_locator("iframe").get_by_text("over the 5 enrolled students")).to_be_visible(**WAIT)
        look()
        from_desk = {
            name: downloaded(page, title)
            for name, title in [
                ("gradebook", "The gradebook"),
                ("moodle", "Marks for Moodle"),
                ("canvas", "Marks for Canvas"),
            ]
        }

    write("mine.yaml", text_of("desk/week-3.yaml") + "marking: {places: 1}\n")
    tutor("build", "mine.yaml", "--roster", "roster.csv", "-o", "by-command", "--format", "html", "--only", "worksheet")
    tutor("mark", "by-command", "in.zip", write("105.yaml", typed(keys["105"] | {"wcss": "9999"})), "--attempt", "best")
    lines = [
        "101,part.c,1",
        "102,part.c,1",
        "103,part.c,1",
        "104,part.c,3",
        "105,part.c,2",
        "102,wcss,1.5",
        "104,,-10%",
    ]
    write("by-command/marks/overrides.csv", "\n".join(["id,question,marks", *lines]))
    tutor("mark", "by-command")
    marks = {id: earned for id, (earned, _) in gradebook("by-command").items()}
    assert marks == {"101": "8", "102": "6.5", "103": "8", "104": "9", "105": "6", "106": ""}
    # Only the desk can settle a notice, so the command still has the second submission under review.
    assert from_desk.pop("gradebook") == Path("by-command/marks/gradebook.csv").read_bytes().replace(
        b"review", b"marked"
    )
    assert from_desk == {name: Path(f"by-command/marks/{name}.csv").read_bytes() for name in from_desk}
    tutor("mark", "desk/week-3")
    assert {id: earned for id, (earned, _) in gradebook("desk/week-3").items()} == marks


def test_two_tabs_cannot_overwrite_each_others_marks(new_page, faults):
    tutor("mark", "set", write("007.yaml", typed(key(build()["007"]))))
    first, second = new_page(), new_page()
    with running_desk(".") as link:
        for page in (first, second):
            page.goto(f"{link}sets/set/student?id=007")
            settled(page)
            choose_the_total(page)
        leading_on(first, lambda: type_and_enter(first, "30"))
        type_and_enter(second, "20")
        expect(second.get_by_role("alert")).to_contain_text("This was changed meanwhile: Set the total to 30", **WAIT)
        expect(second.get_by_role("textbox", name="Mark", exact=True)).to_have_value("20")
        second.get_by_label("Marks off").focus()
        leading_on(second, lambda: type_and_enter(second, "1"))
    assert gradebook()["007"] == ("29", "overridden")
    assert "409" in faults.pop()


def test_a_late_refusal_does_not_send_the_next_mark_astray(new_page, faults):
    dealt = build(problem=write("mine.yaml", PROBLEM + PARTS))
    tutor("mark", "set", *(write(f"{id}.yaml", typed(key(one) | {"part.b": id})) for id, one in dealt.items()))
    page = new_page()
    with running_desk(".") as link:
        page.goto(f"{link}sets/set/written")
        settled(page)
        expect(page.locator("#left")).to_have_text("3 of 3 left to mark.", **WAIT)
        type_and_enter(page, "22")
        expect(page.get_by_role("alert")).to_contain_text("'22' is not a mark from 0 to 3.", **WAIT)
        type_and_enter(page, "1")
        type_and_enter(page, "0")
        expect(page.locator("#left")).to_have_text("1 of 3 left to mark.", **WAIT)
        press(page, "1 mark was not saved")
        page.keyboard.press("Control+a")
        type_and_enter(page, "2")
        expect(page.locator("#left")).to_have_text("All are marked.", **WAIT)
    tutor("mark", "set")
    assert [earned for earned, _ in gradebook().values()] == ["4", "3", "2"]
    assert "400" in faults.pop()


def test_a_mark_for_everyone_waits_for_a_click_and_the_default_shares_can_be_put_back(new_page):
    problem = write("mine.yaml", PROBLEM + "parts: [{ask: wcss, marks: 2}]\nmarking: {round_to: 0}\n")
    tutor("mark", "set", write("007.yaml", typed(key(build(problem=problem)["007"]))))
    page = new_page()
    with running_desk(".") as link:
        page.goto(f"{link}sets/set/policy")
        settled(page)
        follow(page, "Switch to the default", "button")
        expect(page.get_by_label("Round each part to")).to_have_value("1/2")
        choose_the_total(page)
        type_and_enter(page, "1")
        expect(page.get_by_role("alert")).to_contain_text("It lowers 1 total by up to 1: Asha Rao", **WAIT)
        page.keyboard.press("Enter")
        assert gradebook()["007"][0] == "2"
        follow(page, "Go ahead", "button")
        assert gradebook()["007"][0] == "1"


def test_dropping_in_a_roster_leaves_the_chosen_problem(new_page):
    build(problem=write("mine.yaml", PROBLEM))
    write("other.yaml", f"title: Other\n{PROBLEM}")
    page = new_page()
    with running_desk(".") as link:
        page.goto(f"{link}sets/set/change")
        settled(page)
        page.select_option("[name=file]", "other.yaml")
        leading_on(page, lambda: page.set_input_files("[type=file]", "roster.csv"))
        expect(page.locator("[name=file]")).to_have_value("other.yaml")


def test_a_dropped_file_is_marked(new_page):
    answers = typed(key(build()["007"]))
    page = new_page()
    with running_desk(".") as link:
        page.goto(f"{link}sets/set/")
        settled(page)
        carried = page.evaluate_handle(
            "text => { const all = new DataTransfer(); all.items.add(new File([text], '007.yaml')); return all; }",
            answers,
        )
        leading_on(page, lambda: page.dispatch_event(".drop", "drop", {"dataTransfer": carried}))
    assert gradebook()["007"] == ("43", "marked")


def test_firefox_writes_and_marks(firefox):
    tutor("mark", "set", write("007.yaml", typed(key(build()["007"]))))
    tutor("new", "mine")

    def found(selector):
        """A search that began on one page does not go on in the next, so it is begun again."""
        return next(element for _ in range(8) for element in firefox.find_elements("css selector", selector))

    with running_desk(".") as link:
        firefox.navigate(f"{link}write/mine.yaml")
        found("[aria-label='Start from C']").click()
        found("[aria-label='Start from F']").click()
        found("[data-path=title]").send_keys("!")
        found("#hand-out").click()
        found("[name=folder]")
        assert "start: {points: [A, F]}" in text_of("mine.yaml") and "!" in text_of("mine.yaml")
        firefox.navigate(f"{link}sets/set/student?id=007")
        found("body:not(:has(#working)) option[value=total]").click()
        found("[name=marks]").send_keys("30\ue007")
        assert found(".large:has(.overridden)").text.startswith("30 of 43")
