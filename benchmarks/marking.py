"""How fairly and how fast whole sheets are marked: `python benchmarks/marking.py [VARIANTS [PROBLEM…]]`.

The students are those of `tests/marking/simulated.py`, on 30 variants of every bundled problem and paper.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from statistics import median
from time import process_time

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.marking.fit import whose_key
from tutor.marking.marker import mark
from tutor.marking.policy import weight_of
from tutor.marking.report import Report
from tutor.maths.exact.working import Expr
from tutor.variants import Family

sys.path.append(str(Path(__file__).parent.parent / "tests" / "marking"))
students = import_module("simulated")

VARIANTS = 30
CLASS = 200
Sheet = Mapping[str, str]
Sheets = dict[str, list[tuple[Derivation, Sheet]]]
Tally = dict[str, list[bool]]


def variants_of(name: str, count: int) -> list[Derivation]:
    family, taken, variants = Family(load(name)), set[str](), []
    for number in range(count):
        variant = family.draw(str(number), taken)
        taken.add(variant.fingerprint)
        variants.append(derive(variant.problem))
    return variants


def throughout(paper: Derivation, work: Callable[[Derivation], Sheet | None]) -> Sheet | None:
    """Each question as this student works it, or rightly where they cannot. None if they can in none."""
    sheets = [work(one) for one in paper.each]
    whole = {id: text for one, own in zip(paper.each, sheets) for id, text in (own or students.worked(one)).items()}
    return whole if any(sheets) else None


def students_on(own: Derivation, other: Derivation, number: int, name: str) -> dict[str, Sheet | None]:
    draw, places, worked = students.draws(name, number), max(2, own.problem.rules.places - number % 2), students.worked
    ways = {
        "honest exact": worked,
        "honest rounded": lambda one: worked(one, students.to_places(places), carries=number % 4 < 2),
        "honest calculator": lambda one: worked(one, students.from_a_calculator, carries=number % 2 == 0),
        **{f"slips {n}": lambda one, n=n: students.with_slips(one, n, draw)[0] for n in (1, 2, 3)},
        "habit one place": lambda one: worked(one, students.to_places(1), carries=number % 2 == 0),
        "habit cut off": lambda one: worked(one, students.cut_to(2), carries=number % 2 == 0),
        "habit renumbered": students.renumbered,
        "habit miscopied": lambda one: students.miscopied(one, draw),
        "suspect invented": lambda one: students.invented(one, draw),
    }
    return {student: throughout(own, way) for student, way in ways.items()} | {
        "suspect copied": throughout(other, worked)
    }


def sheets_of(name: str, variants: list[Derivation]) -> Sheets:
    sheets: Sheets = defaultdict(list)
    habits = sorted({habit for one in derive(load(name)).each for habit in students.habits_of(one)})
    for number, own in enumerate(variants):
        written = students_on(own, variants[number - 1], number, name)
        for habit in habits:
            written[f"habit {habit[1]} in {habit[0]}"] = throughout(
                own, lambda one, h=habit: students.worked(one, habit=h)
            )
        for student, sheet in written.items():
            sheets[student] += [(own, sheet)] if sheet else []
    return sheets


def share(report: Report) -> Fraction:
    """Of the marks that need no person."""
    return report.earned / (report.total - report.to_be_marked)


def percent(part: Fraction | float) -> str:
    return f"{float(100 * part):.1f}%"


def in_a_class(own: Derivation, sheet: Sheet, keys: list[Derivation]) -> Report:
    report = mark(own, sheet)
    others = (("another", key) for key in keys if key is not own)
    return mark(own, sheet, copied=True) if whose_key(report, others) else report


def is_steady(reports: list[Report]) -> bool:
    """Whether the marks lie within 5% of the total, or one box, of their median."""
    marks, first = [report.earned for report in reports], reports[0]
    allowed = max(
        first.total / 20, *(step.marks for step in first.derivation.questions if step.shape.name != "written")
    )
    return all(abs(earned - median(marks)) <= allowed for earned in marks)


def orders_in(question: Derivation) -> Iterator[tuple[str, str, bool]]:
    """For each part: whether every slip with working earns what any wrong detail does, and that more than a method."""
    earned: dict[tuple[str, str], list[Fraction]] = defaultdict(list)
    asked = [step for step in question.questions if isinstance(step.working, Expr) and not step.offered]
    for part, step in {question.part_of[step.id]: step for step in asked if step.working.parts}.items():
        earned[part, "slip"].append(mark(question, students.with_working(question, step)).parts[part].earned)
    made = {(step.kind_name, one.mistake) for step in asked for one in step.rivals(question.values) if one.common}
    for habit in sorted(made):
        report = mark(question, students.worked(question, habit=habit))
        if report.first_slip:
            part = question.part_of[report.first_slip.step.id]
            earned[part, weight_of(question.problem.marking, habit[1])].append(report.parts[part].earned)
    for part in question.boxes_by_part:
        slip, detail, method = (earned[part, weight] for weight in ("slip", "detail", "method"))
        if slip and detail:
            yield part, "a slip with working earns at least what a wrong detail does", min(slip) >= max(detail)
        if detail and method:
            yield part, "a wrong detail earns more than a wrong method", min(detail) > max(method)


def report_on(name: str, variants: list[Derivation], tally: Tally, suspect: list[Fraction]) -> None:
    sheets = sheets_of(name, variants)
    marked = {student: [in_a_class(*one, variants) for one in each] for student, each in sheets.items() if each}
    remarks = []
    for student, reports in marked.items():
        if student.startswith("suspect"):
            suspect += map(share, reports)
            tally["copied and invented sheets under 25%"] += (share(one) < Fraction(1, 4) for one in reports)
            tally["copied and invented sheets flagged"] += (one.is_suspect for one in reports)
            remarks.append(f"{student[8:]} {percent(median(map(share, reports)))}")
            continue
        tally["other sheets not flagged"] += (not one.is_suspect for one in reports)
        if student.startswith("honest"):
            tally["honest sheets with full marks"] += (share(one) == 1 for one in reports)
        elif student.startswith("habit"):
            tally["students within 5%, or one box, on every variant"].append(is_steady(reports))
            lowest, highest = min(map(share, reports)), max(map(share, reports))
            remarks += [f"{student[6:]} {percent(lowest)} to {percent(highest)}"] * (not is_steady(reports))
    orders = [order for variant in variants for question in variant.each for order in orders_in(question)]
    for _, claim, holds in orders:
        tally[f"parts {'of papers' if name in bundled_papers() else 'of problems'} where {claim}"].append(holds)
    remarks += sorted({f"out of order in {part}" for part, _, holds in orders if not holds})
    print(f"{name:18}{'; '.join(remarks)}", flush=True)


def seconds_for_a_class(sheets: Sheets) -> float:
    """Each kind of student in turn, so that it is a far weaker class than any real one."""
    kinds = [each for _, each in sorted(sheets.items()) if each]
    start = process_time()
    for number in range(CLASS):
        each = kinds[number % len(kinds)]
        derivation, sheet = each[number // len(kinds) % len(each)]
        _ = mark(derive(derivation.problem), sheet).earned
    return process_time() - start


def main(count: str = str(VARIANTS), *names: str) -> None:
    tally: Tally = defaultdict(list)
    suspect: list[Fraction] = []
    for name in names or [*bundled_problems(), *bundled_papers()]:
        report_on(name, variants_of(name, int(count)), tally, suspect)
    for figure, found in sorted(tally.items()):
        print(f"{figure:90}{sum(found)} of {len(found)}")
    print(f"{'median mark of copied and invented sheets':90}{percent(median(suspect))}")
    seconds = seconds_for_a_class(sheets_of("students", variants_of("students", int(count))))
    print(f"{f'{CLASS} sheets of students, of every kind above':90}{seconds:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
