"""Times the optimal curve, K = 1 to 20, beside scikit-learn with n_init=10, and compares their WCSS.

python benchmarks/optima.py [--up-to POINTS] [--seed N] [FOLDER]

FOLDER holds CSV files and a best-known.json of the form {file: {"columns": [...], "wcss": {k: fraction}}}.
"""

import argparse
import csv
import json
import sys
from fractions import Fraction
from pathlib import Path
from random import Random
from time import perf_counter

from sklearn.cluster import KMeans

from tutor.maths.engine.elbow import find_elbow
from tutor.maths.engine.optimum import optimal_curve

KS = range(1, 21)
SEEDS = 10
SPREADS = {"separated": 25, "overlapping": 120, "uniform": None}
CASES = [
    (24, 2, "separated"),
    (30, 2, "separated"),
    (30, 2, "uniform"),
    (30, 4, "uniform"),
    (60, 2, "overlapping"),
    (5_000, 1, "overlapping"),
    *((size, features, shape) for size in (200, 2_000, 20_000, 200_000) for features in (2, 8) for shape in SPREADS),
]
HEADER = """\
| Data | Seconds | scikit-learn | Speed | Rows proved | Lower WCSS | Higher WCSS | Worst excess | Elbow |
|---|---|---|---|---|---|---|---|---|"""


def generate(size, features, shape, random):
    """Six groups, or none, with one decimal place."""
    if shape == "uniform":
        rows = [[random.uniform(0, 1000) for _ in range(features)] for _ in range(size)]
    else:
        centres = [[random.uniform(0, 1000) for _ in range(features)] for _ in range(6)]
        rows = [[random.gauss(x, SPREADS[shape]) for x in centres[index % 6]] for index in range(size)]
    return [tuple(Fraction(round(10 * x), 10) for x in row) for row in rows]


def timed(job):
    start = perf_counter()
    return job(), perf_counter() - start


def compare(name, points, seed):
    floats = [list(map(float, point)) for point in points]
    rows, ours = timed(lambda: optimal_curve(points, KS))
    inertias, theirs = timed(lambda: [KMeans(k, n_init=10, random_state=seed).fit(floats).inertia_ for k in KS])
    excesses = [float(row.wcss) / inertia - 1 for row, inertia in zip(rows, inertias)]
    lower, higher = sum(excess < -1e-9 for excess in excesses), sum(excess > 1e-9 for excess in excesses)
    cells = [name, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.2f}×", sum(row.proven for row in rows)]
    cells += [lower, higher, f"{max(excesses):.3%}" if higher else "none"]
    cells += [find_elbow({row.k: row.wcss for row in rows}, len(points))]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def read_best_known(folder):
    for name, entry in json.loads((folder / "best-known.json").read_text(encoding="utf-8")).items():
        with (folder / name).open(encoding="utf-8", newline="") as file:
            points = [tuple(Fraction(row[column]) for column in entry["columns"]) for row in csv.DictReader(file)]
        yield name, points, {int(k): Fraction(value) for k, value in entry["wcss"].items()}


def misses(name, points, best):
    """Tries several seeds, each with the curve ending at the last known K and at 20."""
    curves = [optimal_curve(points, range(1, last + 1), seed=seed) for last in (max(best), 20) for seed in range(SEEDS)]
    missed = sum(curve[k - 1].wcss > value for curve in curves for k, value in best.items())
    print(f"{name}: {missed} of {len(curves) * len(best)} rows above the best known", flush=True)
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--up-to", type=int, default=20_000, help="the most points to try; 200000 takes many minutes")
    parser.add_argument("--seed", type=int, default=2718)
    options = parser.parse_args()
    known = list(read_best_known(options.folder)) if options.folder else []
    KMeans(2).fit([[0], [1], [2]])
    print(HEADER)
    for name, points, _ in known:
        compare(name, points, options.seed)
    for size, features, shape in CASES:
        if size <= options.up_to:
            points = generate(size, features, shape, Random(options.seed))
            compare(f"{size:,} × {features}, {shape}", points, options.seed)
    print()
    return 1 if sum(misses(*entry) for entry in known) else 0


if __name__ == "__main__":
    sys.exit(main())
