"""The lesson, walked as a student would."""

import html

import pytest
from support import solved

from tutor.pages.lesson.page import lesson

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


def step(page):
    return int(page.locator("#count").text_content().split()[1])


@pytest.mark.parametrize(
    ("name", "touch"),
    [
        ("students", lambda page: page.locator(".slide.current h2").click()),
        ("students", lambda page: (page.locator("#rounds").focus(), page.locator("#rounds").select_option("0"))),
        ("number-line", lambda page: page.locator("#rounds").click()),
        ("number-line", lambda page: page.locator("#rounds").focus()),
    ],
    ids=["the working", "the list", "the slider", "the slider by keyboard"],
)
def test_a_remote_goes_one_step_whatever_was_touched(new_page, show, name, touch):
    page = show(new_page("projector"), lesson(solved(name)))
    touch(page)
    before, steps = step(page), []
    for key in ("PageDown", "PageDown", "PageUp"):
        press(page, key)
        steps.append(step(page) - before)
    assert steps == [1, 2, 1]


def test_a_remote_that_sends_arrows_reaches_past_the_last_k(new_page, show):
    page = show(new_page("projector"), lesson(solved("number-line")))
    page.locator("#rounds").click()
    press(page, "ArrowRight", 3)
    assert heading(page) == "The curve"


def test_a_run_that_has_not_converged_never_lights_the_stop(new_page, show):
    page = show(new_page(), lesson(solved("farthest-first")))
    page.get_by_role("button", name="Result").click()
    assert "The picks are A, F and D." in page.locator(".slide.current").inner_text()
    assert page.locator("#rays .ring").count() == 3
    assert page.locator(".lit").count() == 0


def test_printing_breaks_no_centroid(new_page, show):
    page = show(new_page(), lesson(solved("students")))
    page.emulate_media(media="print")
    tops = page.evaluate(
        """() => Array.from({ length: 60 }, (_, width) => {
          document.querySelector("main").style.width = `${300 + 7 * width}px`;
          const all = [...document.querySelectorAll("p .math")];
          const centroids = all.filter((each) => /^C.\\s=\\s\\(/.test(each.textContent));
          return centroids.map((each) => new Set([...each.getClientRects()].map((box) => Math.round(box.bottom))).size);
        }).flat()"""
    )
    assert set(tops) == {1}
