"""Our documents against R/exams' in one sitting, as whole processes. Where it cannot be run, there are no ratios."""

import argparse
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, Cost, process_cost, row, table

# tinytex would otherwise try to install any package that TeX lacks.
R_PROGRAM = (
    "given <- commandArgs(TRUE); options(tinytex.install_packages = FALSE); library(exams); "
    "invisible(get(paste0('exams2', given[1]))(given[2], n = as.integer(given[3]), dir = '.'))"
)
SHORT_RUNS = 5


def is_installed() -> bool:
    if not shutil.which("Rscript"):
        return False
    return subprocess.run(["Rscript", "-e", "library(exams)"], capture_output=True).returncode == 0


def afresh(command: list[object], count: int) -> Cost:
    """In an empty folder each time, since a class set that is there already is not drawn again."""
    costs = []
    for _ in range(SHORT_RUNS if count == 1 else 1):
        with TemporaryDirectory() as folder:
            costs.append(process_cost(command, repeats=1, cwd=Path(folder)))
    return min(costs)


@cache
def peer_cost(exercise: Path, format: str, count: int) -> Cost:
    return afresh(["Rscript", "-e", R_PROGRAM, format, exercise, count], count)


def compare(exercise: Path | None, students: int) -> None:
    build, variants = ["build", "students"], ["--variants", students]
    solution = ["--only", "solution", "--format"]
    table("Whole process", "Seconds", "Peak MB", *["R/exams: seconds", "Peak MB", "Speed"] * bool(exercise))
    for name, arguments, format, count in [
        (f"{students} solutions, PDF", [*build, *variants, *solution, "pdf"], "pdf", students),
        (f"the default class build for {students}, against its PDFs alone", [*build, *variants], "pdf", students),
        (f"{students} solutions, HTML", [*build, *variants, *solution, "html"], "html", students),
        ("one solution, PDF", [*build, *solution, "pdf"], "pdf", 1),
        ("one solution, HTML", [*build, *solution, "html"], "html", 1),
        (f"{students} Moodle variants", ["export", "moodle", "students", *variants], "moodle", students),
    ]:
        ours = afresh([*TUTOR, *arguments], count)
        peer = peer_cost(exercise, format, count) if exercise else None
        beside = [peer.seconds, round(peer.megabytes), peer.seconds / ours.seconds] if peer else []
        row(name, ours.seconds, round(ours.megabytes), *beside)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rexams", type=Path, metavar="FOLDER", help="holds an .Rmd exercise like `students`")
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    exercise = None
    if not options.rexams:
        print("R/exams is not run: --rexams names no exercise for it.")
    elif not is_installed():
        print("R/exams is not run: it is not installed.")
    elif not (exercise := min(options.rexams.resolve().glob("*.Rmd"), default=None)):
        parser.error(f"{options.rexams} holds no .Rmd file.")
    compare(exercise, options.students)


if __name__ == "__main__":
    main()
