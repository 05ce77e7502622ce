"""Each task against K-Means, each format against HTML, each language against English, a paper against its questions.

Every figure is a whole process on generated points: its seconds, its multiple of the first row's, and its peak memory.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from classes import hand_in
from measuring import TUTOR, Cost, process_cost, row, table

import tutor
from tutor.interfaces.practice.variant_id import fresh_variant_id
from tutor.loading.languages import shipped_codes
from tutor.pages.files import FORMATS

SIZES = (6, 16)
HTML = ("--format", "html")
INTERFACES = ("`build`", "Python: solve, check", "Class build", "`mark`", "`export moodle`", "`serve`, first page")
IN_PYTHON = "import sys, tutor; solved = tutor.solve(sys.argv[1]); tutor.check(solved, solved.answers)"
PAPER = ("kmeans", "hierarchical", "dbscan")


def problems(size: int, seed: int) -> dict[str, dict[str, object]]:
    """Every task on the same points, which lie in two loose groups. Agreement needs twice as many to vary."""
    draw, side = random.Random(f"{seed} {size}"), 4 + size // 3
    groups = [draw.sample([[x + at, y + at] for x in range(side) for y in range(side)], size // 2) for at in (1, side)]
    points = {f"P{number}": point for number, point in enumerate(groups[0] + groups[1], 1)}
    matrix = {name: [abs(x - u) + abs(y - v) for u, v in points.values()] for name, (x, y) in points.items()}
    labels, start = [f"P{n}" for n in range(2 * size)], {"start": {"points": draw.sample(list(points), 2)}}
    mixed = draw.sample(labels, len(labels))
    return {
        "kmeans": {"points": points, **start},
        "scale": {"points": points, "scale": "z-score", **start},
        "hierarchical": {"task": "hierarchical", "points": points, "k": 2},
        "distances": {"task": "hierarchical", "distances": matrix, "k": 2, "rules": {"linkage": "average"}},
        "pam": {"task": "pam", "points": points, **start},
        "dbscan": {"task": "dbscan", "points": points, "eps": 3, "min_points": 3},
        "agreement": {
            "task": "agreement",
            "classes": [mixed[at::3] for at in range(3)],
            "start": {"partition": [labels[at::3] for at in range(3)]},
        },
    }


def paper_questions(size: int, seed: int) -> list[dict[str, object]]:
    return [problems(size, seed + at)[name] for at, name in enumerate(PAPER)]


def saved(root: Path, name: str, keys: dict[str, object]) -> Path:
    (path := root / f"{name}.yaml").write_text(json.dumps(keys))
    return path


def command(*arguments: object) -> Cost:
    return process_cost([*TUTOR, *arguments], repeats=1)


def first_page(problem: Path) -> Cost:
    """From starting a server on loopback until a student has a variant. The memory is read from /proc."""
    started, link = time.perf_counter(), f"/practice/{problem.stem}/{fresh_variant_id(problem.stem).code}"
    serve = [*TUTOR, "serve", problem, "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            port = urlsplit(next(line for line in server.stdout if "http://" in line).split()[-1]).port
            status = 202
            while status == 202:
                (connection := HTTPConnection("127.0.0.1", port)).request("GET", link)
                status = connection.getresponse().status
            if status != 200:
                raise SystemExit(f"status {status} from the practice page of {problem.name}")
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
            return Cost(time.perf_counter() - started, int(peak) / 1024)
        finally:
            server.terminate()


def through_every_interface(problem: Path, students: int, seed: int) -> list[Cost]:
    out, variants = problem.with_suffix(""), ("--variants", students, "--seed", seed)
    built = command("build", problem, *HTML, "-o", out / "one")
    in_python = process_cost([sys.executable, "-c", IN_PYTHON, problem], repeats=1)
    try:
        for_a_class = command("build", problem, *variants, *HTML, "-o", out / "set")
    except SystemExit as failure:
        # Some generated problems have too few variants. The rest of the row is left empty.
        print(failure, file=sys.stderr)
        return [built, in_python]
    hand_in(out / "set")
    marked = command("mark", out / "set", out / "set" / "in" / "table")
    exported = command("export", "moodle", problem, *variants, "-o", out / "bank.xml")
    return [built, in_python, for_a_class, marked, exported, first_page(problem)]


def against_the_first(titles: Iterable[str], rows: Iterable[tuple[str, list[Cost]]]) -> None:
    table(*titles)
    first: list[Cost] = []
    for name, costs in rows:
        first = first or costs
        row(
            name,
            *(f"{c.seconds:.2f} s, {c.seconds / f.seconds:.1f}×, {c.megabytes:.0f} MB" for c, f in zip(costs, first)),
        )


def tasks(root: Path, options: argparse.Namespace) -> None:
    for size in options.sizes:
        cases = problems(size, options.seed) | {"paper": {"questions": paper_questions(size, options.seed)}}
        files = [saved(root, f"{name}-{size}", keys) for name, keys in cases.items()]
        measure = partial(through_every_interface, students=options.students, seed=options.seed)
        rows = ((f"{file.stem}: {len(tutor.solve(file, 'fast').answers)} boxes", measure(file)) for file in files)
        against_the_first([f"{size} points, a class of {options.students}", *INTERFACES], rows)


def formats(root: Path, options: argparse.Namespace) -> None:
    files = {f"{size} points": saved(root, f"{size}", problems(size, options.seed)["kmeans"]) for size in options.sizes}
    files["A paper"] = saved(root, "whole", {"questions": paper_questions(options.sizes[0], options.seed)})
    only = ("--only", "worksheet,key,solution", "-o", root / "formats", "--format")
    rows = ((name, [command("build", file, *only, name) for file in files.values()]) for name in FORMATS)
    against_the_first(["Worksheet, key and solution", *files], rows)


def languages(root: Path, options: argparse.Namespace) -> None:
    keys, codes = problems(options.sizes[0], options.seed)["kmeans"], [c for c in shipped_codes() if c != "en"]
    chosen = ["en", *random.Random(options.seed).sample(codes, min(1, len(codes)))]
    measure = partial(through_every_interface, students=options.students, seed=options.seed)
    rows = ((code, measure(saved(root, f"in-{code}", keys | {"language": code}))) for code in chosen)
    against_the_first([f"Language, a class of {options.students}", *INTERFACES], rows)


def papers(root: Path, options: argparse.Namespace) -> None:
    def for_the_cohort(name: str, keys: dict[str, object]) -> Cost:
        variants = ("--variants", options.cohort, "--seed", options.seed)
        return command("build", saved(root, name, keys), *variants, *HTML, "-o", root / name)

    questions = paper_questions(options.sizes[0], options.seed)
    seconds, megabytes = zip(*map(for_the_cohort, PAPER, questions))
    apart, whole = Cost(sum(seconds), max(megabytes)), for_the_cohort("paper", {"questions": questions})
    rows = [(f"{', '.join(PAPER)}, apart", [apart]), ("as one paper", [whole])]
    against_the_first([f"A class of {options.cohort}", "Class build"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (tasks, formats, languages, papers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="even numbers of points")
    parser.add_argument("--students", type=int, default=8, help="for each task and language")
    parser.add_argument("--cohort", type=int, default=200, help="the students who sit the paper")
    options = parser.parse_args()
    print(f"seed {options.seed}", file=sys.stderr)
    with TemporaryDirectory() as root:
        for name in options.only:
            parts[name](Path(root), options)


if __name__ == "__main__":
    main()
