"""`tutor elbow` against the usual scikit-learn and matplotlib script, whole process, K = 1 to 20.

The first row is the Mall Customers table if `--data` names it, and otherwise 200 generated rows. The last column is
the most by which our WCSS is above the script's at any K; below zero, ours is lower at every K but the first.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, process_cost, row, table

USUAL_SCRIPT = """
import csv, json, sys
import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
from sklearn.cluster import KMeans

path, columns, out = sys.argv[1:]
points = [[float(row[name]) for name in columns.split(",")] for row in csv.DictReader(open(path))]
curve = [KMeans(k, n_init=10, random_state=0).fit(points).inertia_ for k in range(1, 21)]
plt.plot(range(1, 21), curve, marker="o")
plt.savefig(out + "/elbow.png")
json.dump(curve, open(out + "/curve.json", "w"))
"""
MALL_COLUMNS = "Annual Income (k$),Spending Score (1-100)"
SIZES = [(200, 2), (440, 6), (2_000, 4), (9_000, 17), (100_000, 4)]
QUICK_ROWS = 2_000
SHAPES = ["groups", "skewed", "uniform"]


def generate(size: int, features: int, shape: str, draw: random.Random) -> list[list[float]]:
    """Six overlapping groups; the same with long tails and unlike ranges, as sums of money have; or no groups."""
    if shape == "uniform":
        return [[round(draw.uniform(0, 100), 2) for _ in range(features)] for _ in range(size)]
    centres = [[draw.uniform(0, 100) for _ in range(features)] for _ in range(6)]
    rows = [[draw.gauss(x, 15) for x in centre] for centre in draw.choices(centres, k=size)]
    if shape == "skewed":
        units = [10 ** draw.uniform(0, 2) for _ in range(features)]
        rows = [[unit * 2 ** (x / 20) for x, unit in zip(cells, units)] for cells in rows]
    return [[round(x, 2) for x in cells] for cells in rows]


def compare(name: str, path: Path, columns: str, folder: Path, repeats: int) -> None:
    ours = [*TUTOR, "elbow", str(path), "--columns", columns]
    cost = process_cost([*ours, "--format", "html", "-o", folder], repeats)
    usual = process_cost([sys.executable, "-c", USUAL_SCRIPT, path, columns, folder], repeats)
    found = json.loads(subprocess.run([*ours, "--json"], capture_output=True, check=True).stdout)
    theirs = json.loads((folder / "curve.json").read_text())
    gap = max(Fraction(best["wcss"]) / Fraction(wcss) - 1 for best, wcss in zip(found["curve"][1:], theirs[1:]))
    speed = usual.seconds / cost.seconds
    row(name, cost.seconds, round(cost.megabytes), usual.seconds, round(usual.megabytes), speed, f"{float(gap):+.3%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, help="a CSV file to time in place of the smallest generated table")
    parser.add_argument("--columns", default=MALL_COLUMNS, help="its features")
    parser.add_argument("--shape", choices=SHAPES, default=SHAPES[0], help="of the generated tables")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--quick", action="store_true", help=f"leave out tables of more than {QUICK_ROWS:,} rows")
    options = parser.parse_args()
    print(f"seed {options.seed}", file=sys.stderr)
    draw = random.Random(options.seed)
    table("Table", "Ours, s", "MB", "Script, s", "MB", "Speed", "Worst WCSS gap")
    with TemporaryDirectory() as name:
        folder = Path(name)
        if options.data:
            compare(options.data.name, options.data, options.columns, folder, repeats=3)
        for size, features in SIZES[bool(options.data) :]:
            if options.quick and size > QUICK_ROWS:
                break
            columns, path = [f"x{feature + 1}" for feature in range(features)], folder / "data.csv"
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([columns, *generate(size, features, options.shape, draw)])
            repeats = 3 if size <= QUICK_ROWS else 1
            compare(f"{size:,} × {features}, {options.shape}", path, ",".join(columns), folder, repeats)


if __name__ == "__main__":
    main()
