"""How fairly and how fast whole sheets are marked: `python benchmarks/marking.py [VARIANTS [PROBLEM…]]`.

The students are those of `tests/marking/simulated.py`, on 30 variants of every bundled problem.
"""

import sys
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time

from tutor.marking.fit import whose_key
from tutor.marking.marker import mark
from tutor.marking.report import Report
from tutor.problem.bundled import bundled_problems
from tutor.problem.load import load
from tutor.steps.derivation import Derivation
from tutor.tasks import derive
from tutor.variants import Family

sys.path.append(str(Path(__file__).parent.parent / "tests" / "marking"))
students = import_module("simulated")

VARIANTS = 30
CLASS = 200
Sheets = dict[str, list[tuple[Derivation, Mapping[str, str]]]]


def variants_of(name: str, count: int) -> list[Derivation]:
    family, taken, variants = Family(load(name)), set[str](), []
    for number in range(count):
        variant = family.draw(str(number), taken)
        taken.add(variant.fingerprint)
        variants.append(derive(variant.problem))
    return variants


def sheets_of(name: str, variants: list[Derivation]) -> Sheets:
    sheets: Sheets = defaultdict(list)
    habits = students.habits_of(derive(load(name)))
    for number, own in enumerate(variants):
        draw, places = students.draws(name, number), max(2, own.problem.rules.places - number % 2)
        one_slip, made = students.with_slips(own, 1, draw)
        written = {
            "honest exact": students.worked(own),
            "honest rounded": students.worked(own, students.to_places(places), carries=number % 4 < 2),
            "honest calculator": students.worked(own, students.from_a_calculator, carries=number % 2 == 0),
            "slips 1": one_slip if made else None,
            "slips 2": students.with_slips(own, 2, draw)[0],
            "slips 3": students.with_slips(own, 3, draw)[0],
            "habit one place": students.worked(own, students.to_places(1), carries=number % 2 == 0),
            "habit cut off": students.worked(own, students.cut_to(2), carries=number % 2 == 0),
            "habit renumbered": students.renumbered(own),
            "habit miscopied": students.miscopied(own, draw),
            "suspect copied": students.worked(variants[number - 1]),
            "suspect invented": students.invented(own, draw),
        } | {f"habit {mistake} in {kind}": students.worked(own, habit=(kind, mistake)) for kind, mistake in habits}
        for student, sheet in written.items():
            sheets[student] += [(own, sheet)] if sheet else []
    return sheets


def share(report: Report) -> Fraction:
    return report.earned / report.total


def percent(part: Fraction | float) -> str:
    return f"{float(100 * part):.1f}%"


def in_a_class(own: Derivation, sheet: Mapping[str, str], keys: list[Derivation]) -> Report:
    report = mark(own, sheet)
    others = (("another", key) for key in keys if key is not own)
    return mark(own, sheet, copied=True) if not report.is_suspect and whose_key(report, others) else report


def report_on(name: str, sheets: Sheets, everyone: dict[str, list[Report]]) -> None:
    keys = [derivation for derivation, _ in sheets["honest exact"]]
    marked = {student: [in_a_class(*sheet, keys) for sheet in each] for student, each in sheets.items() if each}
    everyone["alone"] += [mark(*sheet) for student in marked if "suspect" in student for sheet in sheets[student]]
    habits = {student: list(map(share, each)) for student, each in marked.items() if student.startswith("habit")}
    lowest = min(habits, key=lambda student: min(habits[student]))
    widest = max(habits, key=lambda student: max(habits[student]) - min(habits[student]))
    print(
        f"{name:18}lowest habit {percent(min(habits[lowest]))} ({lowest[6:]}), "
        f"widest spread {percent(max(habits[widest]) - min(habits[widest]))} ({widest[6:]}); "
        + ", ".join(
            f"{student[8:]} {percent(median(map(share, each)))}, {sum(r.is_suspect for r in each)}/{len(each)} flagged"
            for student, each in marked.items()
            if student.startswith("suspect")
        )
    )
    for student, each in marked.items():
        everyone[student if student == "slips 1" else student.split()[0]] += each


def seconds_for_a_class(sheets: Sheets) -> float:
    """Each kind of student in turn, so that it is a far weaker class than any real one."""
    kinds = [each for each in sheets.values() if each]
    start = process_time()
    for number in range(CLASS):
        each = kinds[number % len(kinds)]
        derivation, sheet = each[number // len(kinds) % len(each)]
        mark(derive(derivation.problem), sheet)
    return process_time() - start


def main(count: str = str(VARIANTS), *names: str) -> None:
    everyone: dict[str, list[Report]] = defaultdict(list)
    for name in names or bundled_problems():
        report_on(name, sheets_of(name, variants_of(name, int(count))), everyone)
    sound = [*everyone["honest"], *everyone["slips 1"], *everyone["slips"], *everyone["habit"]]
    suspect = everyone["suspect"]
    for figure, found in {
        "honest sheets with full marks": [share(report) == 1 for report in everyone["honest"]],
        "single slips that cost their own box": [
            report.first_slip is not None and report.total - report.earned == report.first_slip.step.marks
            for report in everyone["slips 1"]
        ],
        "honest sheets flagged": [report.is_suspect for report in sound],
        "copied and invented sheets flagged": [report.is_suspect for report in suspect],
        "the same, with no other key to try": [report.is_suspect for report in everyone["alone"]],
        "copied and invented sheets with follow-through": [
            any(one.verdict == "follows" and one.after for one in report.marks.values()) for report in suspect
        ],
    }.items():
        print(f"{figure:48}{sum(found)} of {len(found)}")
    print(f"{'median mark of copied and invented sheets':48}{percent(median(map(share, suspect)))}")
    seconds = seconds_for_a_class(sheets_of("students", variants_of("students", int(count))))
    print(f"{f'{CLASS} sheets of students, of every kind above':48}{seconds:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
