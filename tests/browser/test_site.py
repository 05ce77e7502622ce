import pytest
from playwright.sync_api import expect
from practising import running, variant_at

from tutor.pages.results import answer_text, answers


@pytest.fixture(scope="module")
def site():
    with running("students") as server:
        yield server


def press(page, name):
    """Tab to a link or button, and press Enter on it."""
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(e => e.ariaLabel ?? e.innerText)(document.activeElement)").startswith(name):
            return page.keyboard.press("Enter")
    return pytest.fail(f"The keyboard cannot reach {name}.")


def answer(page, id, text):
    box = page.locator("#answer")
    expect(box).to_have_attribute("data-question", id)
    expect(box).to_be_focused()
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def test_a_problem_is_finished_by_keyboard_with_a_slip_a_hint_and_a_reload(site, page, axe_faults, overflow):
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


def test_a_restart_loses_neither_work_nor_a_half_typed_answer(new_page, faults):
    page = new_page()
    with running("sums-of-squares") as server:
        page.goto(f"{server.url}practice/sums-of-squares/abcdef")
        first, second, *_ = answers(variant_at(page.url)).items()
        answer(page, *first)
        expect(page.locator("#progress")).to_contain_text("Question 2 of 8")
    answer(page, *second)
    expect(page.locator("#reply")).to_contain_text("cannot be reached")
    assert "ERR_CONNECTION" in faults.pop()
    with running("sums-of-squares", port=server.port):
        page.reload()
        expect(page.locator("#answer")).to_have_value(second[1])
        page.keyboard.press("Enter")
        expect(page.locator("#progress")).to_contain_text("Question 3 of 8")


def test_practice_works_without_scripts(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}practice/students")
    page.fill("#answer", next(iter(answers(variant_at(page.url)).values())))
    page.keyboard.press("Enter")
    expect(page.locator("#progress")).to_contain_text("Question 2 of 43")


def test_a_lecturer_mends_previews_and_downloads_a_problem(site, page, axe_faults, overflow):
    page.goto(site.editor)
    page.fill("#problem", "title: Mine\npoints: [1, 2, 9]\nk: two")
    page.reload()
    press(page, "Check and preview")
    expect(page.locator("#gutter mark")).to_have_text("3", timeout=15_000)
    assert (axe_faults(page), overflow(page)) == ([], 0)
    page.keyboard.press("Shift+End")
    page.keyboard.insert_text("k: 2")
    press(page, "Check and preview")
    heading = page.frame_locator("iframe[title=Worksheet]").locator("h1")
    expect(heading).to_have_css("color", "rgb(22, 69, 107)", timeout=15_000)
    assert (axe_faults(page), overflow(page)) == ([], 0)
    with page.expect_download() as download:
        press(page, "Answer key as HTML")
    assert "<title>Mine: " in download.value.path().read_text(encoding="utf-8")


def test_the_start_up_message_says_what_will_be_solved(site):
    assert site.said.startswith("Students will see variants of these problems fully solved:\n  students\n")
    assert site.url.startswith("http://127.0.0.1:")
