"""Runs the audit on variants of every bundled problem and on every crossing of task and part, tries to guess their
options, and says what sympy and the audit add to a build.

python benchmarks/audit.py [--count N] [passing] [crossings] [guessing] [cost]
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from measuring import TUTOR, process_cost, row, table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from crossings import SETTINGS, lone_parts, on_every_surface, random_paper
from guessing import best_guesses
from support import problem_of

from tutor.course.rosters.student import numbered
from tutor.course.sets.allocation import draw_set
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.parallel import in_parallel

SEED = 4417
CHOICES = {
    "students": "iter1.distance.B.C2 iter1.cluster.C iter1.centroid.C1 centroid.C2 members.C1 wcss",
    "first-steps": "iter1.centroid.C1 wcss",
    "min-max": "scale.range.X2 scaled.B centroid.C1 wcss",
    "z-scores": "scale.sd.X1 scaled.A centroid.C1",
    "kmeans-plus-plus": "seed2.probability.C seed2.pick",
    "number-line": "k1.centroid k2.members.C1 k2.wcss",
    "silhouette": "cohesion.A silhouette.A",
    "hierarchical": "merge1.pair merge2.pair merge3.height merge1.link.1 count",
    "ward": "merge2.height members.C1",
    "pam": "distance.A.B iter1.swap.B.C1 medoids cost cluster.B",
    "dbscan": "neighbours.A type.B members.C1",
    "agreement": "count.I.C1 pairs.both purity rand adjusted_rand",
}
ERRORS = {
    "students": "iter1.distance iter1.cluster iter1.centroid",
    "silhouette": "cohesion",
    "hierarchical": "merge*.pair merge*.height merge1.link",
    "pam": "distance iter1.swap",
    "dbscan": "neighbours type",
    "agreement": "count pairs",
}
WITHOUT_AUDIT = """
import sys, types
nothing = lambda *_, **__: None
names = "audit", "fault_in", "first_fault", "is_shown_by_another"
sys.modules["tutor.exercise.audit"] = types.SimpleNamespace(**dict.fromkeys(names, nothing))
from tutor.interfaces.cli import main
main()
"""


def variants(problem, count):
    return [sheet.problem for sheet in draw_set(problem, numbered(count), has_roster=False, seed=SEED).sheets]


def outcome(problem):
    made = on_every_surface(problem)
    if not isinstance(made, InputError):
        return "passed"
    return "OUR FAULT" if "please report" in made.cause else "refused"


def outcomes(problems):
    return ", ".join(f"{n} {what}" for what, n in Counter(in_parallel(outcome, problems, len(problems))).items())


def passing(count):
    table("Problem", "Variants, on every surface")
    for name in [*bundled_problems(), *bundled_papers()]:
        row(name, outcomes(variants(load(name), count)))


def crossings(count):
    table("Generated", "On every surface")
    for task in SETTINGS:
        row(f"{task}, one part", outcomes([problem_of(**keys) for keys in lone_parts(task)]))
    row("papers", outcomes([problem_of(**random_paper(seed)) for seed in range(SEED, SEED + count)]))


def guessing(count):
    table("Problem", "Box", "The best rule", "Points above chance")
    problems = [load("exam")]
    for style, asks in (("choice", CHOICES), ("find-the-error", ERRORS)):
        for name, ask in ((name, ask) for name, listed in asks.items() for ask in listed.split()):
            keys = to_mapping(load(name)) | {"ask": None, "parts": [{"ask": ask, "as": style}]}
            problems.append(from_mapping(keys, name=f"{name}, {ask} as {style}", source=name))
    for problem in problems:
        for id, (rule, lead) in best_guesses(list(map(derive, variants(problem, count)))).items():
            row(problem.name, id, rule, round(100 * lead))


def cost(count):
    table("Work", "Seconds", "sympy adds", "The audit adds")
    whole_class = f"--variants {count} --seed {SEED}"
    for work in (
        "build students",
        "build students --format html",
        "build exam",
        f"build students {whole_class}",
        f"build exam {whole_class}",
        f"export moodle students {whole_class}",
    ):

        def seconds(command, *more, work=work):
            repeats = 2 if "--variants" in work else 7
            with tempfile.TemporaryDirectory() as folder:
                fresh = (tempfile.mkdtemp(dir=folder) for _ in range(repeats))
                return min(process_cost([*command, *work.split(), *more], 1, cwd=cwd).seconds for cwd in fresh)

        usual, fast = seconds(TUTOR), seconds(TUTOR, "--engine", "fast")
        bare = seconds([sys.executable, "-c", WITHOUT_AUDIT], "--engine", "fast")
        row(work, usual, f"{usual / fast - 1:.0%}", f"{fast / bare - 1:.0%}")


def main():
    sections = {each.__name__: each for each in (passing, crossings, guessing, cost)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("sections", nargs="*", default=list(sections))
    arguments = parser.parse_args()
    for name in arguments.sections:
        sections[name](arguments.count)


if __name__ == "__main__":
    main()
