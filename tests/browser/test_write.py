"""The desk's Write page."""

import json
from threading import Thread

import pytest
from desk_server import running_desk
from playwright.sync_api import expect
from practising import SECRET, Unvaried, client_for
from werkzeug.serving import make_server

from tutor.files.yaml_text import parse_yaml
from tutor.interfaces.editor.routes import examples
from tutor.loading.load import load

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


def faults_listed(page):
    keys(page)
    return page.locator("#verdict .error").all_text_contents()


def marked(page):
    return page.locator("[aria-invalid]").evaluate_all("fields => fields.map(field => field.dataset.path)")


def turn_to(page, name):
    page.get_by_role("navigation").get_by_role("button", name=name).press("Enter")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    keys(other)
    return other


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
    expect(page.locator("#message")).to_contain_text("Pasted 3 points,", **WAIT)
    assert (keys(page)["points"]["R"], keys(page)["features"]) == (["4", "0.5"], ["Visits", "Spend"])
    expect(page.locator("#verdict")).to_contain_text("A tie: Iteration 1: the cluster that R joins.")
    expect(page.locator("#verdict")).not_to_contain_text("sound")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("F, column 1")).to_have_value("9", **WAIT)


def test_a_pasted_row_with_a_blank_cell_stays_and_the_cell_is_marked(opened):
    page = opened("starter")
    page.get_by_label("A, column 1").evaluate(PASTE, "A\t1\t1\nB\t2\t\nC\t8\t9\nD\t\t\n")
    expect(page.locator("#message")).to_have_text("Pasted 4 points, one from each row.", **WAIT)
    assert keys(page)["points"] == {"A": ["1", "1"], "B": ["2", None], "C": ["8", "9"], "D": [None, None]}
    assert marked(page) == ["points.B.1", "points.D.0", "points.D.1"]
    page.get_by_role("button", name="Points, row B, column 2").click()
    page.keyboard.type("3")
    assert (keys(page)["points"]["B"], marked(page)) == (["2", "3"], ["points.D.0", "points.D.1"])


def test_a_pasted_matrix_is_distances_where_the_task_can_use_them(opened, axe_faults):
    page, triangle = opened("starter"), "\tP\tQ\nP\t\t\nQ\t2\t\nR\t6\t5\n"
    before = keys(page)
    page.get_by_label("A, column 1").evaluate(PASTE, triangle)
    expect(page.locator("#message")).to_contain_text("That is a matrix of distances, and coordinates are", **WAIT)
    assert keys(page) == before
    page.select_option("[data-path=task]", "hierarchical")
    page.get_by_label("A, column 1").evaluate(PASTE, triangle)
    page.get_by_label("P, column 3").fill("7")
    expect(page.get_by_label("R, column 1")).to_have_value("7")
    written = keys(page)
    assert written["distances"] == {"P": ["0", "2", "7"], "Q": ["2", "0", "5"], "R": ["7", "5", "0"]}
    assert not {"points", "features", "start"} & set(written)
    expect(page.locator("#verdict")).to_contain_text("The problem is sound.")
    page.get_by_label("Q, column 3").fill("")
    assert (faults_listed(page), marked(page)) == (
        ["Distances, row R The distance to 'Q' is missing."],
        ["distances.R.1"],
    )
    assert axe_faults(page) == []


def test_ticking_a_start_leaves_k_alone(opened):
    page = opened("starter")
    page.get_by_label("Start from F").check()
    assert (keys(page)["k"], keys(page)["start"]) == ("2", {"points": ["A", "C", "F"]})
    assert faults_listed(page) == ["Start This gives 3 clusters, but K is 2. Change one or the other."]
    page.click("#hand-out")
    expect(page.locator("#message")).to_contain_text("Mend the faults first.", **WAIT)


def test_a_task_shows_only_its_own_fields_and_gives_back_what_it_put_aside(opened):
    page = opened("starter")
    before = keys(page)
    page.select_option("[data-path=task]", "elbow")
    assert "start" not in keys(page)
    expect(page.locator("#message")).to_contain_text("“Start”")
    rules = page.locator("[data-path^='rules.'], [data-path^=start]")
    assert rules.evaluate_all("all => all.map(one => one.dataset.path)") == ["rules.places", "rules.distance"]
    page.select_option("[data-path=task]", "agreement")
    assert "start" not in keys(page)
    page.select_option("[data-path=task]", "kmeans")
    assert keys(page) == before | {"task": "kmeans"}


def test_a_change_of_task_and_back_restores_the_data_that_was_last_chosen(opened):
    page = opened("starter")
    for name in ("Make this a paper", "With points"):
        page.get_by_role("button", name=name).click()
    page.select_option("[data-path='questions.1.task']", "hierarchical")
    for way in ("Coordinates", "Distances"):
        page.get_by_role("radio", name=way).check()
    before = keys(page)["questions"][1]
    page.select_option("[data-path='questions.1.task']", label="In words alone")
    page.select_option("[data-path='questions.1.task']", "hierarchical")
    assert keys(page)["questions"][1] == before and "distances" in before


@pytest.mark.parametrize(
    ("choices", "answer"), [("This one!\nThat one", "This one!"), ("That one\nthis 1", "This one")]
)
def test_the_answer_follows_its_reworded_choice_and_never_moves_to_another(opened, choices, answer):
    page = opened("starter")
    page.get_by_role("button", name="Multiple choice").click()
    page.fill("[data-path='parts.0.choices']", choices)
    assert keys(page)["parts"][0]["answer"] == answer


def test_two_labels_can_be_exchanged(opened):
    page = opened("starter")
    before = keys(page)
    first, second = list(before["points"])[:2]
    page.get_by_label("Label of row 1").fill(second)
    page.get_by_label("Label of row 2").fill(first)
    after = keys(page)
    assert [after["points"][x] for x in (second, first)] == [before["points"][x] for x in (first, second)]
    assert [after["points"][x] for x in after["start"]["points"]] == [
        before["points"][x] for x in before["start"]["points"]
    ]


def test_a_question_in_words_stays_so_without_its_last_part(opened):
    page = opened("starter")
    for name in ("Make this a paper", "In words alone", "Remove part (a)"):
        page.get_by_role("button", name=name).click()
    assert "A question in words alone needs a part" in faults_listed(page)[0]
    page.get_by_role("button", name="Written answer").click()
    assert faults_listed(page) == []


def test_words_that_had_not_been_sent_outlive_a_reload(opened):
    page = opened("starter")
    page.on("dialog", lambda dialog: dialog.accept())
    page.route("**/rewrite", lambda route: None, times=1)
    with page.expect_request("**/rewrite"):
        page.get_by_label("Title").fill("Last words")
    page.reload()
    assert keys(page)["title"] == "Last words"


def test_a_claim_is_a_fault_until_it_is_written_and_its_answer_picked(opened):
    page = opened("starter")
    page.get_by_role("button", name="True or false").click()
    assert [fault.endswith("Say what this part asks.") for fault in faults_listed(page)] == [True]
    page.fill("[data-path='parts.0.text']", "It always ends.")
    assert [fault.endswith("Say which choice is right.") for fault in faults_listed(page)] == [True]
    page.select_option("[data-path='parts.0.answer']", "false")
    assert keys(page)["parts"] == [{"text": "It always ends.", "answer": "false"}]


def test_a_choice_typed_in_front_of_the_right_one_leaves_the_answer(opened):
    page = opened("starter")
    page.get_by_role("button", name="Multiple choice").click()
    page.locator("[data-path='parts.0.choices']").press("Control+Home")
    page.keyboard.type("New\n")
    assert keys(page)["parts"] == [{"choices": ["New", "This one", "That one"], "answer": "This one"}]


def test_what_was_put_aside_moves_with_its_question(opened):
    page = opened("starter")
    start = keys(page)["start"]
    page.select_option("[data-path=task]", "elbow")
    for name in ("Make this a paper", "With points", "Move question 2 up"):
        page.get_by_role("button", name=name).click()
    turn_to(page, "Question 2")
    page.select_option("[data-path='questions.1.task']", "kmeans")
    assert [question.get("start") for question in keys(page)["questions"]] == [None, start]


def test_a_setting_that_has_no_field_is_removed_with_one_press(opened):
    page = opened("exam")
    page.get_by_text("YAML", exact=True).last.click()
    page.fill("#source", page.input_value("#source").replace("ask_k:", "askk:"))
    assert faults_listed(page) == ["Line 34 askk: unknown key. Did you mean 'ask_k'?"]
    page.get_by_text("Form", exact=True).click()
    page.get_by_role("button", name="Remove it").press("Enter")
    assert "askk" not in keys(page)["questions"][2]


def test_a_fault_marks_its_field_until_it_is_mended(opened):
    page = opened("starter")
    page.fill("[data-path=k]", "two")
    expect(page.locator("[data-path=k]")).to_have_attribute("aria-invalid", "true", **WAIT)
    page.fill("[data-path=k]", "2")
    expect(page.locator("[aria-invalid], #verdict .error")).to_have_count(0)
    expect(page.locator("#verdict")).to_contain_text("The problem is sound.", **WAIT)


def test_a_paper_shows_one_question_and_each_fault_leads_to_its_field(opened, axe_faults, overflow):
    page = opened("exam")
    assert page.locator("#form h2").all_text_contents() == ["Question 1", "Points", "What is asked"]
    page.get_by_text("Give the centroids after").first.click()
    page.select_option("[data-path='questions.0.parts.1.ask']", label="Iteration 1: the cluster that A joins")
    turn_to(page, "Question 3")
    page.fill("[data-path='questions.2.k']", "many")
    turn_to(page, "Front page")
    page.get_by_label("Language").select_option(label="German")
    assert faults_listed(page) == [
        "Question 1, part (b), What it asks “Iteration 1: the cluster that A joins” is already asked in part (a).",
        "Question 3, K 'many' is not a whole number, or a range like 1..20.",
    ]
    assert (keys(page)["language"], keys(page)["questions"][0]["parts"][1]["ask"]) == ("de", "iter1.cluster.A")
    for width, name, path in [(1280, "Question 3, K", "2.k"), (360, "Question 1, part (b)", "0.parts.1.ask")]:
        page.set_viewport_size({"width": width, "height": 740})
        page.get_by_role("button", name=name).click()
        expect(page.locator(f"[data-path='questions.{path}']")).to_be_focused()
        assert (marked(page), axe_faults(page), overflow(page)) == ([f"questions.{path}"], [], 0)


def test_every_page_of_a_paper_opens_and_changes_nothing(opened, axe_faults):
    for name in ("tutorial", "homework"):
        page = opened(name)
        before = keys(page)
        for at in range(page.locator(".outline li").count()):
            page.locator(".outline li button").nth(at).click()
        page.locator("#form details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        assert axe_faults(page) == []
        page.fill("[data-path=seed]", "7")
        assert keys(page) == before | {"seed": "7"}


def test_a_label_that_is_still_being_typed_is_kept_and_saved(opened, desk):
    page = opened("starter")
    page.get_by_role("button", name="Calculation").click()
    page.select_option("[data-path='parts.0.ask']", "iter1.distance.A.C1")
    page.get_by_label("Label of row 1").select_text()
    page.keyboard.type("C1x")
    keys(page)
    page.reload()
    written = keys(page)
    assert (written["start"], written["parts"]) == ({"points": ["C1x", "C"]}, [{"ask": "iter1.distance.C1x.C1"}])
    page.get_by_label("Label of row 2").fill("C")
    page.keyboard.press("Control+s")
    expect(page.locator("#message")).to_have_text("Not saved. Each row needs a label of its own.")
    page.get_by_label("Label of row 2").fill("Bo")
    page.keyboard.press("Control+s")
    expect(page.locator("#kept")).to_have_text("Saved", **WAIT)
    assert load(desk[0] / "mine.yaml").labels == ("C1x", "Bo", "C", "D", "E", "F")


def test_a_second_tab_replaces_the_draft_only_when_told_to(opened, desk):
    def draft():
        return parse_yaml(json.loads((desk[0] / ".desk/drafts/mine.yaml.json").read_bytes())[0], None).value["title"]

    def retitle(page, title, state):
        page.get_by_label("Title").fill(title)
        expect(page.locator("#kept")).to_have_text(state, **WAIT)

    first = opened("starter")
    second = second_tab(first)
    retitle(first, "First", "Draft kept, not yet saved")
    for view in ("YAML", "Form"):
        second.get_by_text(view, exact=True).last.click()
        keys(second)
    assert draft() == "First"
    retitle(second, "Second", "Not kept")
    second.click("#save")
    expect(second.locator("#message")).to_contain_text("Not saved.", **WAIT)
    assert (draft(), load(desk[0] / "mine.yaml").title) == ("First", "Six cafés")
    second.get_by_role("button", name="Keep this version").click()
    expect(second.locator("#kept")).to_have_text("Draft kept, not yet saved", **WAIT)
    retitle(first, "First again", "Not kept")
    first.get_by_role("button", name="Use the other tab's version").click()
    expect(first.get_by_label("Title")).to_have_value("Second", **WAIT)
    expect(first.locator("#clash")).to_be_hidden()
    assert draft() == "Second"


def test_on_the_practice_site_too_no_tab_overwrites_another(new_page):
    server = make_server("127.0.0.1", 0, client_for(Unvaried(load("students"))).application, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        first = new_page()
        first.goto(f"http://127.0.0.1:{server.port}/lecturer/{SECRET}")
        keys(first)
        second = second_tab(first)
        for page, title in [(first, "First"), (second, "Second")]:
            page.get_by_label("Title").fill(title)
            keys(page)
        expect(second.locator("#clash")).to_be_visible()
        assert keys(second_tab(first))["title"] == "First"
    finally:
        server.shutdown()
        server.server_close()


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
        if "questions" in before:
            turn_to(page, "Front page")
        page.fill("[data-path=title]", "Mine")
        after = keys(page)
        expect(page.frame_locator("#page").locator("h1")).to_have_text("Mine", **WAIT)
        assert after == before | {"title": "Mine"}
