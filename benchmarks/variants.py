"""Times certified variants: a class of each bundled problem and paper, then ever larger classes of `students`.

python benchmarks/variants.py [--count N] [PROBLEM ...]

The cost of a variant is also given in derivations of the problem itself, which does not depend on the machine.
A paper is followed by its questions, drawn apart.
"""

import argparse
from time import process_time
from timeit import repeat

from tutor import limits
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.variants import Family

HEADER = """\
| Problem | Variants | Analysis, s | Drawing, s | ms each | Derivations each | Mistakes exposed |
|---|---|---|---|---|---|---|"""


def row(name, problem, count):
    derivation = min(repeat(lambda: derive(problem), timer=process_time, number=1, repeat=5))
    began = process_time()
    family, taken = Family(problem), set()
    analysed = process_time()
    for key in range(1, count + 1):
        taken.add(family.draw(str(key), taken).fingerprint)
    drawing = process_time() - analysed
    each = drawing / count
    figures = f"{analysed - began:.2f} | {drawing:.2f} | {1000 * each:.1f} | {each / derivation:.1f}"
    return f"| {name} | {len(taken):,} | {figures} | {len(family.mistakes)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("problems", nargs="*")
    arguments = parser.parse_args()
    cases = [(name, arguments.count) for name in arguments.problems or [*bundled_problems(), *bundled_papers()]]
    if not arguments.problems:
        cases += [("students", 2_000), ("students", limits.STUDENTS)]
    print(HEADER)
    for name, count in cases:
        print(row(name, problem := load(name), count), flush=True)
        for question in getattr(problem, "questions", ()):
            if question.labels:
                print(row(f"{name}, {question.prefix} alone", question, count), flush=True)


if __name__ == "__main__":
    main()
