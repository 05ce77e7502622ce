"""The desk with a class of 500: how soon each page and a saved mark are answered, also during long work.

The class answers a 10-mark question with a written part. Every fifth student makes a slip, every tenth types something
unreadable, and one in twenty sends nothing.
"""

import csv
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from measuring import TUTOR, row, table

from tutor.course.sets.class_set import read_set
from tutor.course.sets.questions import key_of

STUDENTS = int(sys.argv[1]) if sys.argv[1:] else 500
PROBLEM = """\
points: {A: [1, 1], B: [1, 3], C: [4, 2], D: [7, 6], E: [8, 8], F: [9, 4]}
start: {points: [A, C]}
parts:
  - {ask: iter1.centroid, marks: 3}
  - {ask: members, marks: 2}
  - {ask: wcss, marks: 2}
  - {text: Why does the run end?, marks: 3}
"""
SAVES, EVERY_CHANGE = 100, 10**6
PAGES = ["", "hand-out", "students", "student?id=1001", "written", "script?who=1001", "policy", "results", "history"]


def mark_a_class(folder: Path) -> None:
    (folder / "quiz.yaml").write_text(PROBLEM)
    (folder / "roster.csv").write_text("id,name\n" + "".join(f"{1000 + n},Student {n}\n" for n in range(STUDENTS)))
    build = ["build", "quiz.yaml", "--roster", "roster.csv", "-o", "set", "--format", "html", "--only", "worksheet"]
    subprocess.run([*TUTOR, *build], cwd=folder, check=True, capture_output=True)
    rows = []
    for number, sheet in enumerate(read_set(folder / "set").sheets):
        answers = key_of(sheet.problem) | {"part.d": f"Reason {number % 400}: the WCSS cannot fall for ever."}
        answers |= {"wcss": "idk" if number % 10 == 0 else "1000"} if number % 5 == 0 else {}
        rows += [{"id": sheet.student.id, **answers}] * (number % 20 != 19)
    with (folder / "answers.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    subprocess.run([*TUTOR, "mark", "set", "answers.csv"], cwd=folder, check=True, capture_output=True)


class Browser:
    def __init__(self, link: str) -> None:
        self._address, self._opener = f"{link}sets/set/", build_opener(ProxyHandler({}))
        self._saves = 0

    def read(self, path: str, **form: object) -> bytes:
        with self._opener.open(self._address + path, urlencode(form).encode() if form else None) as response:
            return response.read()

    def milliseconds(self, path: str, **form: object) -> int:
        started = time.perf_counter()
        self.read(path, **form)
        return round(1000 * (time.perf_counter() - started))

    @property
    def is_busy(self) -> bool:
        return bool(json.loads(self.read("progress"))["busy"])

    def save(self, student: int) -> int:
        """A mark that is new each time."""
        self._saves += 1
        given = {"id": 1000 + student, "question": "part.d", "marks": f"{self._saves}/1000"}
        return self.milliseconds("decide/override", **given, seen=EVERY_CHANGE)

    def saves_until_done(self) -> list[int]:
        """Ten a second. Each starts more marking, so at most `SAVES` are made."""
        times: list[int] = []
        while self.is_busy and len(times) < SAVES:
            times.append(self.save(len(times) % STUDENTS))
            time.sleep(0.1)
        self.pages_until_done()
        return times

    def pages_until_done(self) -> list[int]:
        times = []
        while self.is_busy:
            times.append(self.milliseconds("students"))
            time.sleep(0.25)
        return times


def report(what: str, times: list[int]) -> None:
    row(what, len(times), round(median(times)) if times else "", max(times, default=""))


def measure(browser: Browser) -> None:
    table(f"{STUDENTS} students", "Requests", "Median, ms", "Slowest, ms")
    report("The first page, which starts marking everyone", [browser.milliseconds("")])
    report("The list of students while it does", browser.pages_until_done())
    for page in PAGES:
        report(f"Page: {page.partition('?')[0] or 'queue'}", [browser.milliseconds(page) for _ in range(5)])
    saves, pages = [], []
    for number in range(20):
        saves.append(browser.save(number))
        pages.append(browser.milliseconds(f"student?id={1000 + number}"))
        browser.pages_until_done()
    report("A saved mark", saves)
    report("The student's page straight after it", pages)
    browser.read("regrade", again=1)
    report("The list of students while everyone is marked again", browser.pages_until_done())
    browser.read("regrade", again=1)
    report("A saved mark while everyone is marked again", browser.saves_until_done())
    browser.read("decide/policy", detail="1/2", seen=EVERY_CHANGE)
    report("A saved mark while a new policy is applied", browser.saves_until_done())


def main() -> None:
    with TemporaryDirectory() as name:
        mark_a_class(Path(name))
        with subprocess.Popen([*TUTOR, "desk", name, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                measure(Browser(re.findall(r"http://\S+", server.stdout.readline())[0]))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
