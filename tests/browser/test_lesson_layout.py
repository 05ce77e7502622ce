"""What can be seen of a lesson, in a lecture hall and on a phone."""

from pathlib import Path

import pytest
from support import random_derivation, solved

from tutor.documents.figures.frame import frame_for
from tutor.documents.tree.drawing import Drawing, Ellipse, Label, Marker, Style
from tutor.exercise.task_interface.slide import INPUT, Badge, Lesson, Scene, Slide
from tutor.exercise.tasks import task_named
from tutor.loading.bundled import bundled_problems
from tutor.pages.lesson.page import lesson

WALK = (Path(__file__).parent / "lesson_walk.js").read_text(encoding="utf-8")
PAGE_DOWN = "\ue00f"
WINES = {
    "Cabernet Sauvignon": [10, 20],
    "Cabernet Franc": [15, 22],
    "Cabernet Sauvignon Grande Réserve": [12, 21],
    "Cabernet Sauvignon Grande Réserve 1998": [12, 21],
    "Merlot": [80, 90],
}


@pytest.fixture(scope="module")
def bundled():
    return {name: lesson(solved(name)) for name in bundled_problems()}


@pytest.mark.parametrize("screen", ["projector", "phone"])
def test_every_bundled_lesson_shows_each_conclusion_and_label(new_page, show, bundled, screen):
    page = new_page(screen, reduced_motion="reduce")
    found = {name: show(page, html).evaluate(WALK, screen == "projector") for name, html in bundled.items()}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("screen", ["large projector", "phone on its side"])
def test_other_screens_do_too(new_page, show, bundled, screen):
    page = new_page(screen, reduced_motion="reduce")
    for name in ("students", "four-groups"):
        assert show(page, bundled[name]).evaluate(WALK, screen == "large projector") == [], name


def test_other_problems_do_too(new_page, show):
    page = new_page("projector", reduced_motion="reduce")
    large = solved(points=[[n * n % 101, n * 7 % 53] for n in range(200)], k=3)
    for number, derivation in enumerate([large, *map(random_derivation, range(3))]):
        assert show(page, lesson(derivation)).evaluate(WALK, False) == [], number


@pytest.mark.parametrize(
    ("damage", "fault"),
    [(".live .conclusion { position: static }", "hides its conclusion"), ("#names text { font-size: 60px }", "over")],
)
def test_the_walk_notices_a_fault(new_page, show, bundled, damage, fault):
    page = show(new_page("phone", reduced_motion="reduce"), bundled["farthest-first"])
    page.add_style_tag(content=damage)
    assert any(fault in found for found in page.evaluate(WALK, False))


def test_a_slide_may_bring_a_drawing_over_beside_or_in_place_of_the_plot(new_page, show, monkeypatch):
    derivation = solved("silhouette")
    frame = frame_for(derivation.problem.points, ["x", "y"], to_scale=True)
    disc = Ellipse(frame.at(derivation.problem.points[0]), (30, 30))
    scene = Scene(shapes=(disc,), badges=(Badge("Core", (0, 1), Marker(radius=8), Style()),))
    tree = Drawing.around([Label((0, 0), "a tree")], "A tree.")
    views = [(scene, None), (Scene(), tree), (None, tree), (None, None)]
    plan = Lesson([Slide(INPUT, "mean_slide", (), *view) for view in views], frame)
    monkeypatch.setattr(task_named("silhouette"), "lesson", lambda derivation: plan)
    page, seen = show(new_page("projector"), lesson(derivation)), []
    for _ in views:
        parts = ("#plot", "#shapes ellipse", "#badges path", "[data-badge]", ".still")
        seen.append([page.locator(part).filter(visible=True).count() for part in parts])
        page.keyboard.press("PageDown")
    assert seen == [[1, 1, 2, 1, 0], [1, 0, 0, 0, 1], [0, 0, 0, 0, 1], [0, 0, 0, 0, 0]]


def test_long_names_stay_whole_and_apart(new_page, show):
    features = ["Acidity, in tenths of a gram of tartaric acid for each litre of wine", "Tannin"]
    page = show(new_page("projector", reduced_motion="reduce"), lesson(solved(points=WINES, features=features, k=2)))
    assert page.evaluate(WALK, True) == []
    labels, key = (page.locator(each).all_text_contents() for each in ("#names text", ".point-key li"))
    names = dict(entry.split(" ", 1) for entry in key)
    assert [names.get(label, label) for label in labels] == list(WINES)
    assert "litre of wine (X₁)" in " ".join(page.locator("#axes text").all_text_contents())


def test_a_number_line_can_be_read_on_a_phone(new_page, show, bundled):
    page = show(new_page("phone"), bundled["number-line"])
    sizes = page.locator("#names text, #axes text").evaluate_all(
        "(all) => all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"
    )
    assert min(sizes) >= 11


def test_the_plot_fills_a_phone_on_its_side(new_page, show, bundled):
    page = show(new_page("phone on its side"), bundled["students"])
    assert page.locator("#plot").bounding_box()["height"] >= 240


def test_it_plays_in_firefox(firefox, bundled, tmp_path):
    path = tmp_path / "lesson.html"
    path.write_text(bundled["students"], encoding="utf-8")
    firefox.navigate(path.as_uri())
    firefox.find_element("id", "working").send_keys(PAGE_DOWN * 9)
    assert firefox.find_element("css selector", ".current h2").text == "Each point joins the nearest"
    marks = firefox.find_elements("css selector", "#points > g")
    assert [mark.get_attribute("data-cluster") for mark in marks] == list("000111")
    firefox.find_element("css selector", "[data-goes=input]").click()
    firefox.execute_script("document.styleSheets[0].insertRule('* { transition: none !important }')")
    assert firefox.execute_script(f"return (\n{WALK})(true)", sandbox=None) == []
