"""A small class answers a paper by hand, in known ways, and its scripts are scanned and taken in."""

from pathlib import Path

from course.classroom import tutor, write
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import printed_scripts

from tutor.course.sets.class_set import read_set
from tutor.course.sets.questions import completed, key_of
from tutor.exercise.tasks import derive

PAPER = """
title: Clustering test
points: {A: [1, 3], B: [3, 3], C: [2, 6], D: [7, 4], E: [9, 6], F: [8, 8]}
show: {rules: false}
questions:
  - start: {points: [A, D]}
    parts:
      - {ask: iter1.centroid, marks: 4}
      - {ask: wcss, marks: 2}
      - {text: Say why it stops., marks: 2, answer: There are finitely many partitions., lines: 2}
  - start: {points: [A, C]}
    parts:
      - {ask: iter1.distance.E, marks: 2}
      - {text: K-Means always finds the best clusters., answer: false}
"""
CENTROIDS, WCSS, WHY, DISTANCES, CHOICE = "q1.part.a", "q1.part.b", "q1.part.c", "q2.part.a", "q2.part.b"
NAMES = ["Asha Rao", "José Muñoz", "Li Ming", "Dara Quinn", "Eve Stone", "Femi Okoro"]


def build_set(folder, students=3, paper=PAPER, versions=1):
    folder = Path(folder)
    rows = "".join(f"s{n:03},{NAMES[n % len(NAMES)]}\n" for n in range(students))
    problem, roster = write(folder.with_name("paper.yaml"), paper), write(folder.with_name("r.csv"), f"id,name\n{rows}")
    dealt = ["--variants", versions] * bool(versions)
    tutor(
        "build",
        problem,
        "--roster",
        roster,
        *dealt,
        "--seed",
        1,
        "--only",
        "worksheet",
        "--format",
        "pdf",
        "-o",
        folder,
    )


def sit(folder, differences):
    """Returns the scripts, each with its `answers`. `differences(n, key)` gives those that do not follow, or ""."""
    problems = {sheet.code: sheet.problem for sheet in read_set(Path(folder)).sheets}
    scripts = printed_scripts(folder)
    for number, script in enumerate(scripts):
        problem = problems[script.code]
        script.typed = differences(number, key_of(problem))
        script.answers = {id: text for id, text in completed(problem, script.typed).items() if text}
        for part, boxes in derive(problem).boxes_by_part.items():
            if (box := boxes[0]).id in script.layout.ticks:
                for letter, value in box.letters.items():
                    if box.shape.text(value, ()) == script.answers.get(box.id):
                        script.tick(box.id, letter)
            else:
                words = "it must end" * (box.shape.is_written and box.id not in script.typed)
                script.write(part, *(script.answers.get(one.id, words) for one in boxes))
    return scripts


def take_in(folder, pages, name="scans.pdf"):
    scan(pages, path := Path(folder).with_name(name))
    return tutor("mark", folder, path)


def every_page(scripts):
    return [page for script in scripts for page in script.pages()]
