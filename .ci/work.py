"""A little of each job, through the `tutor` beside this Python, with spawned workers. Writes in the current folder."""

import csv
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from time import sleep
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

from openpyxl import Workbook
from pypdf import PdfReader, PdfWriter
from pypdfium2 import PdfDocument

TUTOR = Path(sys.executable).with_name("tutor")
LOG = Path("work.log").resolve()
SPAWNING = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().with_name("spawning")), "WORK_LOG": str(LOG)}
PROBLEM = """\
# A comment to keep
title: Six shops in Москва
points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
k: 2
start: {points: [A, D]}
ask: {centroid: 2, members: 1, wcss: 3}
"""
NAMES = ["Ada", "Bo", "Zoë", "Di"]
BROWSER = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def tutor(command):
    print("tutor", command, flush=True)
    return subprocess.check_output([TUTOR, *command.split()], env=SPAWNING, encoding="utf-8", timeout=300)


@contextmanager
def by_spawned_workers():
    before = LOG.read_text().count("spawned-worker")
    yield
    assert LOG.read_text().count("spawned-worker") > before, "no worker was spawned"


@contextmanager
def serving(command):
    print("tutor", command, flush=True)
    words = [TUTOR, *command.split(), "--port", "0"]
    with subprocess.Popen(words, env=SPAWNING, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(link[0] for line in server.stdout if (link := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def visit(link, **form):
    return BROWSER.open(link, urlencode(form).encode() if form else None, timeout=120)


def rows(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def build_and_check():
    tutor("build shops.yaml --format html,pdf,docx,tex -o shops")
    assert "Six shops" in PdfReader("shops/solution.pdf").pages[0].extract_text()
    assert any(name.endswith(".png") for name in ZipFile("shops/solution.docx").namelist())
    assert r"\tutorDraw{0}" in Path("shops/solution.tex").read_text("utf-8")
    tutor("build homework --format html --language de -o homework")
    assert "Zentroid" in Path("homework/solution.html").read_text("utf-8")
    Path("answers.yaml").write_text("# Zoë\nwcss: sqrt(256)/3\n", "cp1252")
    assert re.search("(?m)^3 of 13 marks", tutor("check shops.yaml answers.yaml"))


def set_and_mark_a_class():
    roster = Workbook()
    roster.active.append(["id", "name"])
    for number, name in enumerate(NAMES, 1):
        roster.active.append([number, name])
        roster.active.cell(number + 1, 1).number_format = "000"
    roster.save("roster.xlsx")
    with by_spawned_workers():
        tutor("build shops.yaml --roster roster.xlsx --seed 1 --only worksheet,key -o class")
    Path("returned").mkdir()
    for sheet in rows("class/teacher/sheets.csv"):
        answers = json.loads(tutor(f"solve class --student {sheet['id']} --json --engine fast"))["answers"]
        form = PdfWriter(clone_from=f"class/handout/{sheet['code']}.pdf")
        form.update_page_form_field_values(None, answers | {"wcss": "1000"})
        form.write(f"returned/{sheet['code']}.pdf")
    with by_spawned_workers():
        tutor("mark class returned")
    marks = {row["id"]: (row["name"], row["earned"]) for row in rows("class/marks/gradebook.csv")}
    assert marks == {f"{number:03}": (name, "10") for number, name in enumerate(NAMES, 1)}, marks


def scan_a_class():
    tutor("build shops.yaml --roster roster.xlsx --seed 2 --only worksheet -o hall")
    pages = [page.render(2).to_pil() for page in PdfDocument("hall/teacher/print.pdf")]
    pages[0].save("scans.pdf", save_all=True, append_images=pages[1:], resolution=144)
    assert f"{len(pages)} placed in 4 scripts" in tutor("mark hall scans.pdf")
    assert len(PdfReader("hall/marks/scripts/001.pdf").pages) == len(pages) / 4


def export():
    with by_spawned_workers():
        tutor("export moodle shops.yaml --variants 4 --seed 1 -o moodle.xml")
    assert Path("moodle.xml").read_text("utf-8").count('type="cloze"') == 4
    with by_spawned_workers():
        tutor("export canvas class -o canvas.zip")
    assert "imsmanifest.xml" in ZipFile("canvas.zip").namelist()


def choose_k():
    points = (f"{n % 3 * 100 + n % 7},{n % 3 * 50 + n % 11}\n" for n in range(300))
    Path("table.csv").write_text("x,y\n" + "".join(points))
    tutor("elbow table.csv --k 1..6 -o elbow")
    assert len({[*row.values()][-1] for row in rows("elbow/clusters.csv")}) == 3


def use_the_desk():
    with by_spawned_workers(), serving("desk .") as desk:
        assert b"shops.yaml" in visit(desk).read()
        assert json.load(visit(f"{desk}editor/form"))
        value = json.load(visit(f"{desk}editor/read", text=PROBLEM))["value"]
        changed = json.dumps(value).replace("Six", "Some")
        text = json.load(visit(f"{desk}editor/rewrite", text=PROBLEM, value=changed))["text"]
        assert text == PROBLEM.replace("Six", "Some"), text
        assert visit(f"{desk}editor/download", text=text, file="key.pdf").read().startswith(b"%PDF")


def practise():
    with by_spawned_workers(), serving("serve shops.yaml") as site:
        page = visit(f"{site}practice/shops")
        for _ in range(120):
            if page.status == 202:
                sleep(0.5)
                page = visit(page.url)
        turn = re.search(r'name="turn" value="(.*?)"', page.read().decode())[1]
        visit(page.url, move="finish", turn=turn)
        assert visit(f"{page.url}/solution").url.endswith("/solution")


def unused_dependencies():
    def plain(name):
        return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", name)[0].lower())

    owners = packages_distributions()
    used = {plain(owner) for module in set(LOG.read_text().split()) for owner in owners.get(module, ())}
    return {plain(needed) for needed in requires("kmeans-tutor") if "extra ==" not in needed} - used


Path("shops.yaml").write_text(PROBLEM, "utf-8")
for job in (build_and_check, set_and_mark_a_class, scan_a_class, export, choose_k, use_the_desk, practise):
    job()
assert not unused_dependencies(), f"add work that uses {unused_dependencies()}"
