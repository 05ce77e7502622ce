"""The lesson, walked as a student would."""

import html

import pytest
from support import random_derivation, solved

from tutor.lesson.page import lesson
from tutor.problem.bundled import bundled_problems

LOOP = ["distance"] * 6 + ["assignment", "update"]
FLOWERS = {"features": ["Sepal", "Petal", "Stem"], "points": [[1, 9, 2], [2, 8, 9], [8, 1, 1], [9, 3, 8]], "k": 2}


def attributes(page, selector, name):
    return page.locator(selector).evaluate_all("(all, name) => all.map((each) => each.getAttribute(name))", name)


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).filter(visible=True).all_text_contents()]


def titles(page):
    return [text for text in texts(page, "#axes text") if "X" in text]


def heading(page):
    return texts(page, ".slide h2")[0]


def clusters(page):
    return attributes(page, "#points > g", "data-cluster")


def places(page, selector):
    return attributes(page, selector, "style")


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def tab_to(page, id):
    for _ in range(40):
        press(page, "Tab")
        if page.evaluate("document.activeElement.id") == id:
            return
    raise AssertionError(f"Tab never reaches #{id}")


def test_arrow_keys_walk_every_stage_and_light_it(page, show, overflow):
    page.emulate_media(reduced_motion="reduce")
    show(page, lesson(solved("students")))
    layers = set(attributes(page, ".overview [data-stage]", "data-stage"))
    expected = ["input", "k", "start", *LOOP, "update", "repeat", *LOOP, "repeat", *["result"] * 4]
    for stage in expected:
        assert attributes(page, '[aria-current="step"]', "data-goes") == [stage]
        assert attributes(page, ".flow .lit", "data-stage") == [stage]
        assert set(attributes(page, ".overview .lit", "data-stage")) == layers & {stage}
        assert overflow(page) == 0
        press(page, "ArrowRight")
    assert heading(page) == "K-Means beside a neural network"
    assert attributes(page, "#next", "aria-disabled") == ["true"]
    press(page, "ArrowLeft", len(expected))
    assert heading(page) == "The data"


def test_the_plot_moves_with_the_working(page, show, axe_faults):
    show(page, lesson(solved("students")))
    assert axe_faults(page) == []
    tab_to(page, "next")
    press(page, "Enter", 4)
    assert heading(page) == "Distances from B = (2, 1)"
    assert texts(page, "#lengths text") == ["≈1.414", "10"]
    assert texts(page, ".so-far tbody th")[-1] == "B"
    assert clusters(page) == [""] * 6
    assert axe_faults(page) == []

    press(page, "Shift+ArrowRight")
    assert clusters(page) == list("000111")
    assert texts(page, ".reading") == ["WCSS = 10 in iteration 1"]
    assert axe_faults(page) == []
    start, boundary = places(page, "#centroids > g"), attributes(page, "#borders path", "d")
    assert start == [places(page, "#points > g")[index] for index in (0, 3)]

    press(page, "Space", 2)
    assert not set(places(page, "#centroids > g")) & set(start)
    assert attributes(page, "#borders path", "d") != boundary
    assert page.locator("#trails > g").count() == 2
    assert texts(page, ".reading") == ["WCSS ≈ 5.333 after iteration 1"]
    assert attributes(page, "#plot", "aria-label") == [
        "Plot for: Iteration 1: Update C₂. Cluster 1 has A, B and C. Cluster 2 has D, E and F. "
        "C₁ ≈ (1.667, 2). C₂ ≈ (8.333, 8)."
    ]
    assert page.locator("#announcer").text_content() == "Step 12 of 26. Iteration 1: Update C₂"

    press(page, "Shift+ArrowLeft", 2)
    assert places(page, "#centroids > g") == start
    assert page.locator("#trails > g").count() == 0


def test_the_slider_moves_the_curve_the_clusters_and_the_working(page, show, axe_faults, overflow):
    show(page, lesson(solved("number-line")))
    press(page, "ArrowRight", 2)
    tab_to(page, "rounds")
    cursors = set()
    for k, wcss in enumerate(["70", "2.5", "1", "0.5", "0"], 1):
        assert heading(page) == f"K = {k}"
        assert texts(page, ".reading") == [f"WCSS = {wcss} at K = {k}"]
        assert len(set(clusters(page))) == len(texts(page, "#centroids text")) == k
        assert overflow(page) == 0
        cursors.update(places(page, "#cursor"))
        press(page, "ArrowRight")
    assert len(cursors) == 5
    assert axe_faults(page) == []
    press(page, "PageDown", 3)
    assert clusters(page) == list("00111")
    assert texts(page, ".remark") == ["elbow"]
    assert "The elbow is at K = 2" in page.locator(".slide.current").inner_text()
    assert axe_faults(page) == []
    assert overflow(page) == 0


def test_stage_buttons_stay_in_the_iteration_and_a_reload_keeps_the_place(new_page, show):
    page = show(new_page(), lesson(solved("students")))
    page.get_by_label("Go to").select_option(label="Iteration 2")
    page.get_by_role("button", name="Update").click()
    page.reload()
    assert heading(page) == "Nothing to update"


def test_the_student_picks_the_axes(page, show, axe_faults, overflow):
    show(page, lesson(solved(**FLOWERS)))
    before = places(page, "#points > g")
    tab_to(page, "up")
    press(page, "ArrowDown")
    assert titles(page) == ["Sepal (X₁)", "Stem (X₃)"]
    assert places(page, "#points > g") != before
    page.locator("#across").select_option(label="Stem (X₃)")
    assert titles(page) == ["Sepal (X₁)", "Stem (X₃)"] and page.locator("#up").input_value() == "0"
    assert axe_faults(page) == []
    assert overflow(page) == 0


@pytest.mark.parametrize("name", ["students", "number-line"])
def test_with_scripts_off_it_is_a_plain_lesson(new_page, show, overflow, name):
    page = show(new_page("phone", java_script_enabled=False), lesson(solved(name)))
    assert len(texts(page, ".slide")) == page.locator(".slide").count()
    assert len(texts(page, ".slide figure")) >= 3
    assert texts(page, "button, input, select") == []
    assert overflow(page) == 0


def test_the_plain_lesson_is_accessible_and_is_what_prints(new_page, show, axe_faults):
    page = show(new_page(), lesson(solved("students")))
    page.emulate_media(media="print")
    assert len(texts(page, ".slide")) == 26
    assert axe_faults(page) == []


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_stills_everything(new_page, show, motion, moves):
    page = show(new_page(reduced_motion=motion), lesson(solved("students")))
    animations = page.evaluate(
        """() => Array.from({ length: 12 }, () => {
          document.getElementById("next").click();
          return document.getAnimations().length;
        })"""
    )
    assert any(animations) == moves


def test_it_works_in_a_sandboxed_frame(new_page, show):
    source = html.escape(lesson(solved("students")))
    page = show(new_page(), f'<iframe sandbox="allow-scripts" width="800" height="600" srcdoc="{source}"></iframe>')
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Next").click()
    assert heading(frame) == "Choose K = 2"


def test_a_users_text_stays_text(new_page, show):
    words = "</script><!--<i>é&"
    keys = {"title": words, "intro": words, "features": [words, "b", "c"], "k": 2}
    page = show(new_page(), lesson(solved(points={"<i>A</i>": [1, 2, 3], "</script>": [4, 5, 9]}, **keys)))
    press(page, "ArrowRight", 5)
    assert texts(page, "h1") == [words]
    assert texts(page, "#names text") == ["<i>A</i>", "</script>"]
    assert page.locator("i").count() == 0


WALK = """() => {
  const [next, root, faults] = [document.getElementById("next"), document.documentElement, []];
  for (const _ of document.querySelectorAll(".slide")) {
    const step = document.getElementById("count").textContent;
    if (root.scrollWidth > root.clientWidth) faults.push(`${step} scrolls sideways`);
    if (/NaN|undefined/.test(document.getElementById("plot").outerHTML)) faults.push(`${step} has a mark astray`);
    next.click();
  }
  return faults;
}"""


def test_every_kind_of_problem_walks_to_its_end_on_a_phone(new_page, show):
    page = new_page("phone", reduced_motion="reduce")
    large = solved(points=[[n * n % 101, n * 7 % 53] for n in range(200)], k=3)
    for derivation in [*map(solved, bundled_problems()), *map(random_derivation, range(12)), large]:
        show(page, lesson(derivation))
        assert page.evaluate(WALK) == [], derivation.problem.name
