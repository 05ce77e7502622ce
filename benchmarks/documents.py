"""One problem through the command line and through Python: each bundled one, each rule, and ten times the size."""

import argparse
import json
import random
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, call_seconds, process_cost, row, table

import tutor
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.pages.files import FORMATS

DOCUMENTS = ["--only", "worksheet,key,solution"]

RULES = {
    "default": {},
    **{f"start: {rule}": {"start": {"rule": rule}} for rule in ("farthest-first", "k-means++", "random")},
    **{
        f"{name}: {value}": {"rules": {name: value}}
        for name, values in {
            "distance": ["squared", "manhattan"],
            "update": ["median", "medoid"],
            "mode": ["sequential"],
            "ties": ["last", "stay"],
            "empty": ["farthest", "zero"],
            "carry": ["rounded"],
            "iterations": [1],
        }.items()
        for value in values
    },
    "weights": {"weights": {"x1": 3, "x2": "0.5"}},
    "start: partition": {"start": {"partition": [[f"x{n}" for n in range(first, 31, 5)] for first in range(1, 6)]}},
    "task: wcss": {"task": "wcss", "start": {"points": ["x1", "x2", "x3", "x4", "x5"]}},
    "task: silhouette": {"task": "silhouette"},
    "task: elbow": {"task": "elbow"},
}


def write_problem(folder: Path, seed: int, size: int, k: int, **keys: object) -> tuple[Path, Path]:
    """A generated problem, and its right answers."""
    draw = random.Random(seed)
    points = [[draw.randint(0, 10 + size), draw.randint(0, 10 + size)] for _ in range(size)]
    problem, answers = folder / "problem.yaml", folder / "answers.yaml"
    if size > 1000:
        (folder / "points.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in points))
    data = {"data": {"file": "points.csv"}} if size > 1000 else {"points": points}
    problem.write_text(json.dumps(data | {"k": k} | keys))
    answers.write_text(json.dumps(tutor.solve(problem, "fast").answers))
    return problem, answers


def lessons(folder: Path) -> None:
    answers = folder / "students.yaml"
    answers.write_text(json.dumps(tutor.solve("students").answers))
    build = ["build", "students", "-o", folder / "out"]
    table("`students`, whole process", "Seconds", "Peak MB")
    for name, arguments in [
        ("`--help`", ["--help"]),
        ("`list`", ["list"]),
        ("`solve`", ["solve", "students"]),
        ("`solve --engine fast`", ["solve", "students", "--engine", "fast"]),
        ("`check`", ["check", "students", answers]),
        ("one solution, HTML", [*build, "--only", "solution", "--format", "html"]),
        ("three pages, HTML", [*build, *DOCUMENTS, "--format", "html"]),
        ("one solution, PDF", [*build, "--only", "solution", "--format", "pdf"]),
        ("everything", build),
    ]:
        cost = process_cost([*TUTOR, *arguments], repeats=5)
        row(name, cost.seconds, round(cost.megabytes))


def every_format(folder: Path) -> None:
    table("Worksheet, key and solution", *(f"{format}, s" for format in FORMATS), "Peak MB")
    for name in bundled_problems() | bundled_papers():
        build = [*TUTOR, "build", name, *DOCUMENTS, "-o", folder / "out", "--format"]
        costs = [process_cost([*build, format], repeats=1) for format in FORMATS]
        row(f"`{name}`", *(cost.seconds for cost in costs), round(max(cost.megabytes for cost in costs)))


def rules(folder: Path, seed: int) -> None:
    table("30 points, K = 5", "Questions", "`build`, HTML, s", "`check`, s", "`tutor.solve`, ms", "`tutor.check`, ms")
    for name, keys in RULES.items():
        problem, answers = write_problem(folder, seed, 30, 5, **keys)
        loaded, typed = tutor.load(problem), json.loads(answers.read_text())
        built = process_cost([*TUTOR, "build", problem, "--format", "html", "-o", folder / "out"], repeats=1)
        checked = process_cost([*TUTOR, "check", problem, answers], repeats=1)
        in_python = [
            call_seconds(call, 2) for call in (partial(tutor.solve, loaded), partial(tutor.check, loaded, typed))
        ]
        row(name, len(typed), built.seconds, checked.seconds, *(round(1000 * seconds) for seconds in in_python))


def ten_times(folder: Path, seed: int) -> None:
    table("Command", "Usual size", "Seconds", "MB", "Ten times the size: seconds", "MB")
    for size in (6, 20_000):
        costs = []
        for points in (size, 10 * size):
            problem, answers = write_problem(folder, seed, points, 2, rules={"iterations": 2})
            build = ["build", problem, "-o", folder / "out", "--format"]
            commands = {
                "solve": ["solve", problem],
                "check": ["check", problem, answers],
                "build, HTML": [*build, "html"],
                "build, PDF": [*build, "pdf"],
            }
            costs.append([process_cost([*TUTOR, *command], repeats=1) for command in commands.values()])
        for name, usual, larger in zip(commands, *costs):
            row(
                name, f"{size:,} points", usual.seconds, round(usual.megabytes), larger.seconds, round(larger.megabytes)
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--quick", action="store_true", help="time the lessons alone")
    options = parser.parse_args()
    print(f"seed {options.seed}", file=sys.stderr)
    with TemporaryDirectory() as name:
        lessons(Path(name))
        if not options.quick:
            every_format(Path(name))
            rules(Path(name), options.seed)
            ten_times(Path(name), options.seed)


if __name__ == "__main__":
    main()
