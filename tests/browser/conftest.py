"""Chromium and Firefox, found on PATH. A page fails its test if it logs an error or reaches beyond this machine."""

import gc
import shutil
import warnings
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

SCREENS = {
    "desktop": {"width": 1280, "height": 800},
    "phone": {"width": 360, "height": 740},
    "phone on its side": {"width": 740, "height": 360},
    "projector": {"width": 1280, "height": 720},
    "large projector": {"width": 1920, "height": 1080},
}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # This takes the place of Playwright's own list. The last line spares each new profile two renderers.
    "--disable-features=AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,PaintHolding,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,ThirdPartyStoragePartitioning,"
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]
GRAVE_FAULTS = """async () => {
  // Text that is still fading in has not yet its own contrast.
  await Promise.allSettled(document.getAnimations()
    .filter(each => each.playState === "running" && each.effect.getComputedTiming().endTime < Infinity)
    .map(each => each.finished));
  const slight = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
  const rules = Object.fromEntries(slight.map(rule => [rule.id, { enabled: false }]));
  const { violations } = await axe.run({ resultTypes: ["violations"], rules });
  return violations
    .filter(violation => ["serious", "critical"].includes(violation.impact))
    .flatMap(violation => violation.nodes.map(node => `${violation.id}: ${node.html.slice(0, 200)}`));
}"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"These tests need {names[0]} on PATH.")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # The shell is Chromium without its windows, and so quicker.
        path = shutil.which("chromium-headless-shell") or program("chromium", "chromium-browser")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    """A Marionette session, for one short run through each interactive page. Playwright needs a Firefox of its own.

    `firefox.navigate(url)`, `firefox.find_element("css selector", "#next").click()`, `firefox.execute_script(…)`.
    """
    folder, binary = tmp_path_factory.mktemp("firefox"), str(Path(program("firefox-esr", "firefox")).resolve())
    # The library imports telnetlib, and leaves sockets unclosed while it waits for the browser.
    with warnings.catch_warnings(action="ignore"):
        from marionette_driver.marionette import Marionette

        session = Marionette(bin=binary, port=0, headless=True, workspace=str(folder), gecko_log=str(folder / "log"))
        gc.collect()
    try:
        session.start_session()
        session.set_window_rect(width=1280, height=800)
        session.timeout.implicit = 15
        yield session
    finally:
        session.cleanup()


@pytest.fixture
def faults():
    """What the test's pages have done wrong. A test that provokes a fault takes it out of this list."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, faults):
    """Opens a page in a fresh profile: `new_page("phone", java_script_enabled=False)`."""
    contexts = []

    def note_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            faults.append(f"requested {request.url}")

    def open_page(screen="desktop", **options):
        context = browser.new_context(viewport=SCREENS[screen], **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        context.on("request", note_request)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(params=["desktop", "phone"])
def page(request, new_page):
    """Runs the test once at each width."""
    return new_page(request.param)


@pytest.fixture
def show(tmp_path):
    """Saves HTML as a file and opens it, as from a memory stick: `show(page, html)`."""
    numbers = count()

    def open_file(page, html):
        path = tmp_path / f"page{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        # Every transition still plays, but in a few frames.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 20})
        return page

    return open_file


@pytest.fixture(scope="session")
def axe_faults():
    """The serious and critical faults that axe-core finds: `assert axe_faults(page) == []`."""

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        return page.evaluate(GRAVE_FAULTS)

    return check


@pytest.fixture(scope="session")
def overflow():
    """How many pixels a page scrolls sideways: `assert overflow(page) == 0`."""
    return lambda page: page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
