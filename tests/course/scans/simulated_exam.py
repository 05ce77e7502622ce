"""A whole class sits a paper, with every way of writing and ticking, and its pages come back in a mess."""

import random

from course.scans import simulated_ink as ink
from course.scans.simulated_scripts import AWKWARD_TICKS, CLEAN_TICKS, blank_back, foreign, loose_sheet, printed_scripts

PAPER = """
title: Clustering examination
course: CS 340
anonymous: true
points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}
questions:
  - start: {points: [A, B]}
    parts:
      - {ask: iter1.centroid, marks: 4, lines: 4}
      - {ask: iterations, marks: 1}
      - {ask: members, marks: 2}
      - {text: "Why does the run end?", marks: 3, answer: "There are finitely many partitions.", lines: 4}
      - {text: "K-Means always finds the best clusters.", answer: false}
  - start: {points: [A, D]}
    parts:
      - {ask: iter1.distance.B, marks: 2, lines: 3}
      - {ask: wcss, marks: 2, as: choice}
      - {text: "Which run is tighter?", choices: [The first, The second, Neither], answer: Neither}
  - parts:
      - {text: "Which needs no K?", choices: [K-Means, K-Medoids, DBSCAN, Fuzzy c-means], answer: DBSCAN}
      - {text: "Which linkage makes chains?", choices: [Single, Complete, Average, Ward], answer: Single}
      - {text: "A silhouette can be negative.", answer: true}
      - {text: "Name a weakness of K-Means.", marks: 2, lines: 5}
      - {text: "How would you choose K?", marks: 2, lines: 8}
"""
PENS = [ink.BLUE] * 4 + [ink.BLACK] * 3 + [ink.FELT, ink.PENCIL, ink.PENCIL, ink.FAINT_PENCIL]
ANSWERS = ["1", "3", "-2", "4/3", "7.25", "√98", "(1.5, 2)", "A, B, C", "no idea"]


def sat(folder, seed=0):
    """Every page of a set, in order. A sixth of the parts are left blank, and a quarter of the ticks are awkward."""
    rng, pages = random.Random(seed), []
    for script in printed_scripts(folder, seed):
        script.pen = rng.choice(PENS)
        if script.layout.name_line:
            script.sign(str(rng.randrange(10**6)))
        for part, frames in script.layout.writing.items():
            if frames and rng.random() > 1 / 6:
                script.write(part, *[rng.choice(ANSWERS) for _ in frames[: rng.randint(1, max(1, len(frames) - 1))]])
                if len(frames) > 1 and rng.random() < 0.5:
                    script.work(part)
        for question, boxes in script.layout.ticks.items():
            if rng.random() > 1 / 6:
                how = rng.choice(AWKWARD_TICKS if rng.random() < 0.25 else CLEAN_TICKS)
                script.tick(question, rng.choice(sorted(boxes)), how)
        pages += script.pages()
    return pages


def messy_pile(folder, other_set, seed=0):
    """A class's pages, with some missing, scanned twice, or photocopied for a second student; and other paper."""
    rng, pages = random.Random(seed), sat(folder, seed)
    few = len(pages) // 60 + 1
    picked = rng.sample([index for index, page in enumerate(pages) if page.written], 3 * few)
    missing, twice, photocopied = picked[:few], picked[few:-few], picked[-few:]
    in_another_hand = sat(folder, seed + 1)
    return [
        *[page for index, page in enumerate(pages) if index not in missing],
        *[pages[index] for index in twice],
        *[in_another_hand[index] for index in photocopied],
        *map(blank_back, rng.sample(pages, len(pages) // 8)),
        *[loose_sheet(rng.choice(["", "", "1(d) so it stops"]), rng.random()) for _ in range(few)],
        *map(foreign, sat(other_set, seed)),
    ]
