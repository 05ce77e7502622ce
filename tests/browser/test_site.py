import re

import pytest
from playwright.sync_api import expect
from practising import running, variant_at

from tutor.loading.bundled import bundled_problems
from tutor.marking.marker import mark
from tutor.pages.results import answer_text, answers


@pytest.fixture(scope="module")
def site():
    with running("students", "exam") as server:
        yield server


def press(page, name):
    """Tab to a link or button, and press Enter on it."""
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(e => e.ariaLabel ?? e.innerText)(document.activeElement)").startswith(name):
            return page.keyboard.press("Enter")
    return pytest.fail(f"The keyboard cannot reach {name}.")


def answer(page, id, text):
    expect(page.locator("#turn")).to_have_attribute("data-question", id)
    expect(page.locator("#answer")).to_be_focused()
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def test_a_problem_is_finished_by_keyboard_with_a_slip_a_hint_and_a_reload(site, page, new_page, axe_faults, overflow):
    def is_sound():
        assert (axe_faults(page), overflow(page)) == ([], 0)

    page.goto(site.url)
    is_sound()
    press(page, "Study hours")
    page.wait_for_selector("#answer")
    derivation = variant_at(page.url)
    slip = next(step for step in derivation.questions if step.id == "iter1.centroid.C1")
    for step in derivation.questions:
        if step is slip:
            total = next(rival for rival in step.rivals(derivation.values) if rival.mistake == "sum-not-mean")
            answer(page, step.id, ", ".join(map(str, total.working.evaluate())))
            expect(page.locator("#reply")).to_contain_text("does not divide by how many there are")
            press(page, "Hint")
            expect(page.locator(".hint")).to_have_count(1)
            page.reload()
            expect(page.locator("#reply")).to_contain_text("does not divide by how many there are")
            expect(page.locator(".hint")).to_have_count(1)
            is_sound()
            page.keyboard.press("ControlOrMeta+a")
        answer(page, step.id, answer_text(step, derivation.problem.labels))
    expect(page.locator("#result")).to_have_text("42 of 43 right first time")
    is_sound()
    press(page, "See the worked solution")
    expect(page.locator(".kind")).to_have_text("Worked solution")
    is_sound()
    press(page, "Back to your summary")
    page.wait_for_selector("#result")
    press(page, "Try another")
    expect(page.locator(".chosen-for")).to_contain_text("Sum not divided")
    assert re.fullmatch(rf"{site.url}practice/students/\w{{6}}", page.url)
    friend = new_page()
    friend.goto(page.url)
    expect(friend.locator("#statement table")).to_have_text(page.locator("#statement table").text_content())
    expect(friend.locator(".chosen-for")).to_have_count(0)


def test_a_restart_with_a_new_title_loses_neither_work_nor_a_half_typed_answer(new_page, faults, tmp_path):
    page, corrected = new_page(), tmp_path / "sums-of-squares.yaml"
    corrected.write_text(re.sub("title:.*", "title: Corrected", bundled_problems()[corrected.stem].read_text()))
    with running("sums-of-squares") as server:
        page.goto(f"{server.url}practice/sums-of-squares/abcdef")
        first, second, *_ = answers(variant_at(page.url)).items()
        answer(page, *first)
        expect(page.locator("#progress")).to_contain_text("Step 2 of 8")
    answer(page, *second)
    expect(page.locator("#status")).to_contain_text("cannot be reached")
    assert "ERR_CONNECTION" in faults.pop()
    with running(str(corrected), port=server.port):
        page.reload()
        expect(page.locator("h1")).to_have_text("Corrected")
        expect(page.locator("#answer")).to_have_value(second[1])
        page.keyboard.press("Enter")
        expect(page.locator("#progress")).to_contain_text("Step 3 of 8")


def test_practice_works_without_scripts(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}practice/students")
    page.fill("#answer", next(iter(answers(variant_at(page.url)).values())))
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_contain_text("Step 2 of 43")


def test_a_lecturer_mends_previews_and_downloads_a_problem(site, page, axe_faults, overflow):
    page.goto(site.editor)
    expect(page.get_by_label("Title")).to_have_value("Six cafés", timeout=30_000)
    page.get_by_text("YAML", exact=True).last.click()
    page.fill("#source", "title: Mine\npoints: [1, 2, 9]\nk: two")
    expect(page.locator("#gutter mark")).to_have_text("3", timeout=30_000)
    page.reload()
    expect(page.get_by_role("button", name="Line 3")).to_be_visible(timeout=30_000)
    press(page, "Line 3")
    expect(page.locator("#source")).to_be_focused()
    assert (axe_faults(page), overflow(page)) == ([], 0)
    page.keyboard.press("Shift+End")
    page.keyboard.insert_text("k: 2")
    expect(page.frame_locator("#page").locator("h1")).to_have_css("color", "rgb(22, 69, 107)", timeout=15_000)
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        press(page, "Key as HTML")
    assert "<title>Mine: " in download.value.path().read_text(encoding="utf-8")


def begun(site, page, steps, link="students/abcdef"):
    """The key, once so many steps are answered."""
    page.goto(f"{site.url}practice/{link}")
    page.wait_for_selector("#asking")
    key = answers(variant_at(page.url))
    for number, (id, text) in enumerate(list(key.items())[:steps], 2):
        answer(page, id, text)
        expect(page.locator("#progress")).to_contain_text(f"Step {number} of")
    return key


def click(page, name):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name=name).click()


def test_a_tab_that_is_behind_says_so(site, new_page):
    behind = new_page()
    begun(site, behind, 0)
    begun(site, behind.context.new_page(), 1)
    behind.fill("#answer", "999")
    click(behind, "Check these boxes")
    expect(behind.locator("#verdict")).to_contain_text("This page was behind")
    ahead = behind.context.pages[1]
    answer(ahead, *list(answers(variant_at(ahead.url)).items())[1])
    expect(ahead.locator("#progress")).to_contain_text("Step 3 of")
    behind.fill("#answer", "999")
    behind.keyboard.press("Enter")
    expect(behind.locator("#verdict")).to_contain_text("Your answer 999 was not checked.")
    expect(behind.locator("#verdict")).not_to_contain_text("Right")
    expect(behind.locator("#progress")).to_contain_text("Step 3 of")


def test_work_is_listed_cleared_with_undo_and_removed_whole(site, new_page):
    page = new_page()
    begun(site, page, 2)
    begun(site, page, 1, "students/bcdefg")
    page.goto(site.url)
    page.locator("#begun li", has_text="2 of 43").get_by_role("link").click()
    page.get_by_text("Skip ahead, or start again").click()
    click(page, "Start these numbers again")
    expect(page.locator("#progress")).to_contain_text("Step 1 of")
    page.reload()
    click(page, "Undo")
    expect(page.locator("#progress")).to_contain_text("Step 3 of")
    page.fill("#answer", "half typed")
    page.get_by_role("link", name="Remove my work").click()
    click(page, "Remove it all")
    expect(page.get_by_role("status")).to_contain_text("has been removed")
    assert [(cookie["name"], cookie["value"]) for cookie in page.context.cookies()] == [("variants", "")]
    assert page.evaluate("sessionStorage.length") == 0


def test_a_double_click_does_not_skip_the_working(site, new_page):
    page = new_page()
    begun(site, page, 0)
    for name in ("Hint", "Hint: the formula", "Hint: the numbers"):
        click(page, name)
    page.get_by_role("button", name="Show the working").dblclick(delay=150)
    expect(page.locator(".hint")).to_have_count(4)
    page.reload()
    expect(page.locator(".hint")).to_have_count(4)
    expect(page.locator("#progress")).to_contain_text("Step 1 of")


def test_the_verdict_is_in_view_above_a_phones_keyboard(site, new_page):
    page = new_page("phone")
    page.set_viewport_size({"width": 360, "height": 340})
    key = begun(site, page, 1)
    for part in ("#verdict .right", "#answer"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    answer(page, list(key)[1], "987")
    expect(page.locator("#reply .wrong")).to_be_in_viewport(ratio=1)


def test_a_move_leaves_open_what_the_student_opened(site, new_page):
    page = new_page()
    key = begun(site, page, 0)
    page.get_by_text("Skip ahead, or start again").click()
    click(page, "Fill in the rest of this part")
    page.locator("#finished0 summary").click()
    page.locator("#rules summary").click()
    page.fill("#answer", key["iter2.distance.A.C1"])
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_contain_text("Step 22 of")
    expect(page.locator("#finished0[open], #rules[open]")).to_have_count(2)


def test_a_hung_request_is_shown_and_given_up(site, new_page):
    page = new_page()
    page.clock.install()
    key, held = begun(site, page, 0), []
    page.route(page.url, lambda route: held.append(route))
    answer(page, *next(iter(key.items())))
    expect(page.locator("#status")).to_have_text("Checking…")
    page.clock.fast_forward(20_000)
    expect(page.locator("#status")).to_contain_text("cannot be reached")
    held[0].abort()
    page.unroute(page.url)
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_contain_text("Step 2 of")
    expect(page.locator("#status")).to_be_empty()


def test_a_table_at_once_a_mastered_kind_and_same(site, new_page, axe_faults, overflow):
    page = new_page("phone")
    key = list(begun(site, page, 0).values())
    for place in range(8):
        page.fill(f"#box{place}", "987" if place == 7 else key[place])
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("✓ 7 boxes right.")
    expect(page.locator("#box7[aria-invalid]")).to_be_focused()
    assert (axe_faults(page), overflow(page)) == ([], 0)
    for place in range(7, 20):
        page.fill(f"#box{place}", key[place])
    click(page, "Check these boxes")
    click(page, "Fill these in for me")
    expect(page.locator("#sheet > .scroll .sign", has_text="filled in")).to_have_count(12)
    answer(page, "iter2.cluster.A", "same")
    expect(page.locator("#verdict")).to_contain_text("✓ Right.")


def slips_with_two_explanations(derivation):
    for step in derivation.questions:
        for rival in step.rivals(derivation.values):
            text = step.shape.text(rival.working.evaluate(), derivation.problem.labels)
            slip = mark(derivation, {step.id: text}).marks[step.id]
            if slip.explanations and not slip.mistake and step.stage.is_round:
                yield step, text


def test_the_summary_lists_a_slip_with_two_explanations(site, new_page):
    page = new_page()
    begun(site, page, 0)
    derivation = variant_at(page.url)
    step, text = next(slips_with_two_explanations(derivation))
    page.get_by_text("Skip ahead, or start again").click()
    for _ in range(step.stage.number - 1):
        click(page, "Fill in the rest of this part")
    page.fill(f"#box{derivation.questions.index(step)}", text)
    click(page, "Check these boxes")
    click(page, "Stop, and show every answer")
    expect(page.locator(".summary .reply.wrong")).to_contain_text("Or another mistake gives the same answer")


def test_a_paper_has_choices_an_error_to_find_and_written_parts(site, new_page, axe_faults, overflow):
    page = new_page("phone")
    key = begun(site, page, 0, "exam/abcdef")
    steps = variant_at(page.url).steps
    for id, text in key.items():
        expect(page.locator("#turn")).to_have_attribute("data-question", id)
        step = steps[id]
        if step.shape.name == "written":
            page.fill("#answer", "My own words.")
            click(page, "Show the model answer")
            expect(page.locator("#answer")).to_have_value("My own words.")
            expect(page.locator(".hint")).to_be_in_viewport()
            click(page, "Next question")
        elif step.offered or step.options:
            letter = next((letter for letter, value in step.letters.items() if value == step.value), text)
            page.check(f'.choices [value="{letter}"]')
            assert (axe_faults(page) if step.shape.name == "point" else [], overflow(page)) == ([], 0)
            page.keyboard.press("Enter")
        else:
            answer(page, id, text)
    expect(page.locator("#result")).to_have_text("Every answer right first time")


def test_a_short_run_in_firefox(site, firefox):
    # The fixture has imported the library, with its warnings caught.
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        Wait(firefox, 15).until(lambda _: words in firefox.execute_script(script, [selector]))

    firefox.navigate(link := f"{site.url}practice/students/abcdef")
    wait_for("#progress", "Step 1 of 43")
    key = list(answers(variant_at(link)).values())
    find("#answer").send_keys(key[0] + Keys.ENTER)
    wait_for("#verdict", "✓ Right.")
    find("#help").click()
    wait_for(".hint", "one feature at a time")
    find("#box1").send_keys(key[1])
    find("#box2").send_keys(key[2] + Keys.ENTER)
    wait_for("#progress", "Step 4 of 43")
    assert find("#verdict").text == "✓ 2 boxes right."


def test_the_start_up_message_says_what_will_be_solved(site):
    assert site.said.startswith("Students will see variants of these problems fully solved:\n  students, exam\n")
    assert site.url.startswith("http://127.0.0.1:")
