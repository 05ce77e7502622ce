"""Two markers in Chromium at once, on a scanned class: how long after a key the next answer is on screen.

Each takes every part of one question, one script at a time. Needs the `dev` extra and Chromium.
"""

import argparse
import re
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import row, table
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from course.scans.sitting import CENTROIDS, DISTANCES, WCSS, build_set, every_page, sit, take_in
from desk_server import running_desk

# Presses Enter on each script after a pause for reading, and times the frame that shows the next.
MARKER = """pause => { window.waits = (async () => {
  const work = document.getElementById("work"), end = document.getElementById("end"), waits = [];
  const frame = () => new Promise(requestAnimationFrame), sleep = ms => new Promise(go => setTimeout(go, ms));
  const shown = () => !work.matches(".waiting, [hidden]") && work.dataset.script;
  while (!shown()) await frame();
  while (end.hidden) {
    await sleep(pause);
    const last = shown(), pressed = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    do await frame(); while (end.hidden && [false, last].includes(shown()));
    await sleep(0);
    if (end.hidden) waits.push(performance.now() - pressed);
  }
  return waits;
})(); }"""


def invited(page: Page, link: str, name: str) -> str:
    page.request.post(f"{link}sets/set/markers/", form={"name": name, "question": f"q{name[-1]}", "seen": 0})
    page.goto(f"{link}sets/set/markers/")
    return page.locator("form.card", has_text=name).locator("[readonly]").input_value(timeout=300_000)


def measured(folder: Path, students: int, versions: int, pause: int) -> list[float]:
    build_set(folder / "set", students, versions=versions)
    take_in(folder / "set", every_page(sit(folder / "set", lambda *_: {})))
    with running_desk(folder) as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        one, two = (browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2))
        links, waits = [invited(one, link, f"Marker {number}") for number in (1, 2)], []
        for parts in ([CENTROIDS, DISTANCES], [WCSS]):
            for page, address, part in zip((one, two), links, parts):
                page.goto(f"{address}part?part={part}")
                page.evaluate(MARKER, pause)
            for page, _ in zip((one, two), parts):
                waits += page.evaluate("window.waits")
                assert re.match(rf"0 of {students} left", page.inner_text("#left"))
        return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=180)
    parser.add_argument("--pause", type=int, default=400, help="milliseconds that a marker spends on each answer")
    options = parser.parse_args()
    table("Class", "Keys", "Median, ms", "95th percentile", "Longest", "Within 100 ms")
    for versions in (2, 0):
        with TemporaryDirectory() as folder:
            waits = sorted(measured(Path(folder), options.students, versions, options.pause))
        times = (statistics.median(waits), waits[len(waits) * 95 // 100], waits[-1])
        dealt = f"{options.students} scripts, {f'{versions} versions' if versions else 'a sheet each'}"
        row(dealt, len(waits), *map(round, times), sum(wait <= 100 for wait in waits))


if __name__ == "__main__":
    main()
