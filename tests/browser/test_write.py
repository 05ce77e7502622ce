"""The desk's Write page."""

import pytest
from desk_server import running_desk
from playwright.sync_api import expect

from tutor.editor.routes import examples
from tutor.files.yaml_text import parse_yaml
from tutor.problem.load import load

WAIT = {"timeout": 60_000}
PASTE = """(cell, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    with running_desk(folder) as link:
        yield folder, link


@pytest.fixture
def opened(desk, new_page):
    page = new_page()

    def open_example(name):
        (desk[0] / "mine.yaml").write_bytes(examples()[name].read_bytes())
        (desk[0] / ".desk/drafts/mine.yaml.json").unlink(missing_ok=True)
        page.goto(f"{desk[1]}write/mine.yaml")
        keys(page)
        return page

    return open_example


def keys(page):
    """Once the page has caught up."""
    page.wait_for_function(
        "() => document.querySelector('#verdict .note') && !document.querySelector('[aria-busy]')", **WAIT
    )
    return parse_yaml(page.input_value("#source"), None).value


def test_points_are_placed_dragged_and_chosen_by_mouse_or_by_keyboard(opened):
    page = opened("starter")
    page.locator(".plot").scroll_into_view_if_needed()
    boxes = {label: page.locator(f"[data-label={label}] .dot").bounding_box() for label in "ABCE"}
    x, y = ({label: box[at] + box["width"] / 2 for label, box in boxes.items()} for at in "xy")
    page.mouse.click(x["E"], y["A"])
    page.mouse.move(x["B"], y["B"])
    page.mouse.down()
    page.mouse.move(x["C"], y["E"], steps=4)
    page.mouse.up()
    page.locator("[data-label=C] .dot").click()
    page.locator("[data-label=D]").focus()
    for name in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(name)
    page.locator("[data-label=F]").press("Delete")
    page.get_by_label("Label of row 1").fill("Z")
    page.keyboard.press("Tab")
    written = keys(page)
    assert written["points"] == {
        "Z": ["1", "1"],
        "B": ["4", "8"],
        "C": ["4", "2"],
        "D": ["6", "5"],
        "E": ["8", "8"],
        "G": ["8", "1"],
    }
    assert (written["k"], written["start"]) == ("2", {"points": ["Z", "D"]})
    assert "# exact as typed" in page.input_value("#source")


def test_a_paste_replaces_the_points_and_can_be_undone(opened):
    page = opened("starter")
    page.get_by_label("A, column 1").evaluate(PASTE, "Shop\tVisits\tSpend\nP\t0\t0\nQ\t8\t0\nR\t4\t0,5\n")
    expect(page.locator("#message")).to_contain_text("Pasted 3 points.", **WAIT)
    assert (keys(page)["points"]["R"], keys(page)["features"]) == (["4", "0.5"], ["Visits", "Spend"])
    expect(page.locator("#verdict")).to_contain_text("A tie: Iteration 1: the cluster that R joins.")
    expect(page.locator("#verdict")).not_to_contain_text("sound")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("F, column 1")).to_have_value("9", **WAIT)


def test_a_pasted_triangle_of_distances_can_replace_the_points(opened):
    page = opened("starter")
    page.select_option("[data-path=task]", "hierarchical")
    page.get_by_role("button", name="Clear").click()
    page.get_by_text("More: data file").click()
    page.get_by_text("Distances", exact=True).click()
    page.get_by_role("button", name="+ Row").last.click()
    page.get_by_label("A, column 1").last.evaluate(PASTE, "\tP\tQ\nP\t\t\nQ\t2\t\nR\t6\t5\n")
    assert keys(page)["distances"] == {"P": [], "Q": ["2"], "R": ["6", "5"]}
    expect(page.locator("#verdict")).to_contain_text("The problem is sound.")


def test_a_key_that_a_new_task_refuses_is_removed_with_one_press(opened):
    page = opened("starter")
    page.select_option("[data-path=task]", "elbow")
    page.fill("[data-path=k]", "1..4")
    keys(page)
    page.get_by_role("button", name="Remove it").press("Enter")
    assert "start" not in keys(page)
    expect(page.locator("#verdict")).to_contain_text("It asks for")


def test_a_fault_marks_its_field_until_it_is_mended(opened):
    page = opened("starter")
    page.fill("[data-path=k]", "two")
    expect(page.locator("[data-path=k]")).to_have_attribute("aria-invalid", "true", **WAIT)
    page.fill("[data-path=k]", "2")
    expect(page.locator("[aria-invalid], #verdict .error")).to_have_count(0)
    expect(page.locator("#verdict")).to_contain_text("The problem is sound.", **WAIT)


def test_an_example_replaces_work_only_when_told_to(opened):
    page = opened("starter")
    page.get_by_label("Title").fill("Mine")
    keys(page)
    page.get_by_text("Open", exact=True).click()
    page.select_option("#example", "exam")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog", **WAIT):
        page.click("#open-example")
    assert keys(page)["title"] == "Mine"


def test_a_draft_outlives_its_tab_and_the_desk(tmp_path, new_page):
    (tmp_path / "mine.yaml").write_text("points: [1, 2, 9]\nk: 2\n")
    with running_desk(tmp_path) as link:
        page = new_page()
        page.goto(f"{link}write/mine.yaml")
        page.get_by_label("Title").fill("Half done")
        expect(page.locator("#kept")).to_have_text("Draft kept, not yet saved", **WAIT)
        keys(page)
        page.close()
    assert load(tmp_path / "mine.yaml").title != "Half done"
    with running_desk(tmp_path) as link:
        page = new_page()
        page.goto(f"{link}write/mine.yaml")
        expect(page.get_by_label("Title")).to_have_value("Half done", **WAIT)
        page.keyboard.press("Control+s")
        expect(page.locator("#kept")).to_have_text("Saved", **WAIT)
        keys(page)
    assert load(tmp_path / "mine.yaml").title == "Half done"


def test_a_problem_grows_into_a_paper(opened, axe_faults):
    page = opened("starter")
    for name in ("Make this a paper", "In words alone", "Move question 2 up"):
        page.get_by_role("button", name=name).press("Enter")
    assert [set(question) for question in keys(page)["questions"]] == [{"parts"}, {"k", "start"}]
    expect(page.locator("#verdict")).to_contain_text("It asks for 64 answers, marked out of 65.")
    assert axe_faults(page) == []


def test_the_form_opens_one_example_of_each_task_and_changes_nothing_else(opened):
    for name in {load(path).task: name for name, path in examples().items()}.values():
        page = opened(name)
        before = keys(page)
        page.fill("[data-path=title]", "Mine")
        after = keys(page)
        expect(page.frame_locator("#page").locator("h1")).to_have_text("Mine", **WAIT)
        assert after == before | {"title": "Mine"}
