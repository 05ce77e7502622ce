"""Markers at their keyboards, in Chromium."""

import csv
import re
from pathlib import Path
from urllib.parse import urlsplit

from course.classroom import table, text_of, tutor, write
from course.scans.sitting import CENTROIDS, CHOICE, DISTANCES, WCSS, WHY, build_set, every_page, sit, take_in
from desk_server import running_desk
from playwright.sync_api import expect

FIRST = "q1.iter1.centroid.C1"


def differences(number, key):
    x, y = map(int, re.findall(r"\d+", key[FIRST]))
    no_root = {id: text.strip("sqrt()") for id, text in key.items() if ".distance." in id}
    return [{}, {FIRST: f"({x + 1}, {y})"}, {"q1.wcss": "", CHOICE: ""}, no_root, {CHOICE: "True"}, {}][number]


def invite(page, link, name, questions):
    page.goto(f"{link}sets/set/markers/")
    form = page.locator("form", has_text="Add a marker")
    form.get_by_label("Name").fill(name)
    for number in questions:
        form.get_by_label(f"Question {number}").check()
    form.get_by_role("button").click()
    return page.locator("form.card", has_text=name).locator("[readonly]").input_value()


def on_screen(page):
    """The id of the script that is shown, or None once the part has ended."""
    page.wait_for_selector("#work:not(.waiting, [hidden]), #end:not([hidden])")
    return None if page.is_visible("#end") else page.get_attribute("#work", "data-script")


def mark_one(page, scripts):
    """Marks what is on screen as its student wrote it, with one key unless it must be typed."""
    if not (id := on_screen(page)):
        return False
    expect(page.locator("#rows [aria-busy]")).to_have_count(0)
    boxes = page.locator("[data-box]").evaluate_all("rows => rows.map(row => row.dataset.box)")
    typed = [scripts[id].typed.get(box) for box in boxes]
    row = page.locator("#rows li", has_text="; ".join(filter(None, typed)) or "no such row").locator("kbd")
    if typed and set(typed) == {""}:
        page.keyboard.press("b")
    elif row.count():
        page.keyboard.press(row.inner_text())
    else:
        page.keyboard.type(f"t{typed[0]}\n" if any(typed) else "\n")
    expect(page.locator(f'#work:not(.waiting, [hidden])[data-script="{id}"]')).to_have_count(0)
    return True


def test_two_markers_work_at_once_through_a_restart_and_the_marks_are_those_of_typed_answers(
    new_page, tmp_path, faults, axe_faults, overflow
):
    for name in ("set", "typed"):
        build_set(tmp_path / name, students=6, versions=2)
    sat = sit(tmp_path / "set", differences)
    take_in(tmp_path / "set", every_page(sat))
    scripts, ana, ben = {script.copy: script for script in sat}, new_page(), new_page("phone")
    with running_desk(tmp_path) as link:
        hers, his = invite(ana, link, "Ana", [1]), invite(ana, link, "Ben", [1, 2])
        assert axe_faults(ana) == []
        ana.goto(f"{hers}part?part={CENTROIDS}")
        ben.goto(f"{his}part?part={DISTANCES}")
        assert mark_one(ana, scripts) and mark_one(ben, scripts) and on_screen(ana) and on_screen(ben)
        assert (axe_faults(ana), overflow(ben)) == ([], 0)
    ana.keyboard.press("ArrowRight")
    ben.keyboard.press("p")
    with running_desk(tmp_path, "--port", str(urlsplit(link).port)):
        while mark_one(ana, scripts) | mark_one(ben, scripts):
            pass
        for part in (CENTROIDS, WCSS):
            for page, address in ((ana, hers), (ben, his)):
                page.goto(f"{address}part?part={part}")
            while mark_one(ana, scripts) | mark_one(ben, scripts):
                pass

        ben.goto(f"{his}part?part={CHOICE}&view=blank")
        expect(ben.locator(".tile")).to_have_count(1)
        assert (axe_faults(ben), overflow(ben)) == ([], 0)
        ben.keyboard.press("Enter")
        ana.goto(f"{hers}part?part={WHY}&view=many")
        picked = ana.locator(".tile").nth(1).get_attribute("data-script")
        ana.keyboard.press("2")
        expect(ana.locator(".tile")).to_have_count(6)
        ana.mouse.wheel(0, 2000)
        expect(ana.locator(".tile").last).to_be_in_viewport(ratio=1)
        ana.keyboard.press("Enter")
        ana.get_by_text("Go through those left").click()
        assert on_screen(ana) == picked
        ana.keyboard.type("c1.5")
        ana.keyboard.press("Tab")
        ana.keyboard.type("Say why they are finite\n")
        for page in (ana, ben):
            expect(page.locator("#outcome")).to_have_text("Nothing is left to mark in this part.")
    faults[:] = [fault for fault in faults if "net::ERR_" not in fault]

    write(tmp_path / "answers.csv", table([{"id": script.student, **script.answers} for script in sat]))
    why = [{"id": script.student, WHY: 1.5 if script.copy == picked else 2} for script in sat]
    tutor("mark", tmp_path / "typed", tmp_path / "answers.csv", "--marks", write(tmp_path / "why.csv", table(why)))
    tutor("mark", tmp_path / "set")
    for name in ("gradebook.csv", "by-question.csv"):
        assert text_of(tmp_path / "set/marks" / name) == text_of(tmp_path / "typed/marks" / name)
    rows = csv.DictReader(text_of(Path(tmp_path, "set/marks/by-question.csv")).splitlines())
    assert [[row[part] for part in (CENTROIDS, WCSS, DISTANCES, CHOICE)] for row in rows] == [
        ["4", "2", "2", "1"],
        ["2", "2", "2", "1"],
        ["4", "0", "2", "0"],
        ["4", "2", "1.5", "1"],
        ["4", "2", "2", "0"],
        ["4", "2", "2", "1"],
    ]


def test_a_double_click_marks_one_script_and_keys_typed_ahead_each_find_their_own(new_page, tmp_path):
    build_set(tmp_path / "set", students=4)
    take_in(tmp_path / "set", every_page(sit(tmp_path / "set", lambda *_: {})))
    page = new_page()
    with running_desk(tmp_path) as link:
        page.goto(f"{link}sets/set/by-part/part?part={WCSS}")
        on_screen(page)
        page.wait_for_load_state("networkidle")
        page.locator("[data-key=enter]").dblclick()
        expect(page.locator("#left")).to_have_text("3 of 4 left")
        page.keyboard.type("t1\nt2\nt5\n")
        expect(page.locator("#outcome")).to_have_text("Nothing is left to mark in this part.")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#work:not(.waiting, [hidden]) #key input")).to_have_value("5")
        page.keyboard.type("t7\n")
        expect(page.locator("#last")).to_contain_text("0 of 2")
        page.get_by_text("Every script").click()
        expect(page.locator(".listing .quiet")).to_have_text([re.compile(r"\d\d"), "1", "2", "7"])
