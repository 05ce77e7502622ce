"""The fast engine beside scikit-learn, on the same Python lists and starting centroids, run to convergence.

    python benchmarks/clustering.py [--seed N] [--quick]

Each case runs in a process of its own. Both sides are timed from the lists to the final labels, centroids and WCSS.
scikit-learn is timed on one thread and on all, and its better time counts. Its labels may differ from ours: it works
in floats, and it refounds an empty cluster where we keep its centroid.
"""

import argparse
import random
import resource
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import product
from multiprocessing import get_context
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from tutor.maths.engine.kmeans import kmeans

SPREADS = {"separated": 2, "overlapping": 15, "uniform": None}
"""The standard deviation of each group, where the groups' middles lie between 0 and 100."""


class Row(NamedTuple):
    work: str
    target: float
    sizes: list[tuple[int, int, int]]
    """Points, features and K."""


ROWS = [
    Row("up to 200 points", 2, [(12, 2, 3), (50, 2, 3), (200, 2, 3), (200, 4, 8)]),
    Row("2,000 to 200,000 points, 2 to 4 features", 0.5, [(2000, 2, 3), (2000, 4, 8), (20_000, 3, 5), (200_000, 2, 8)]),
    Row("the same, 6 to 8 features", 0.33, [(2000, 6, 3), (20_000, 8, 8), (200_000, 8, 5)]),
    Row("1,000,000 points, 2 features", 1, [(1_000_000, 2, 5)]),
]
QUICK_POINTS = 20_000


class Result(NamedTuple):
    iterations: int
    seconds: float
    their_seconds: float
    megabytes: float
    same_labels: bool


def generate(seed: int, size: tuple[int, int, int], shape: str, decimal: bool) -> list[list[float]]:
    count, features, k = size
    rng, spread = random.Random(f"{seed} {size} {shape} {decimal}"), SPREADS[shape]
    middles = [[rng.uniform(0, 100) for _ in range(features)] for _ in range(k)]
    rows = ([rng.gauss(x, spread) if spread else 100 * rng.random() for x in rng.choice(middles)] for _ in range(count))
    return [[round(x, 2) if decimal else round(100 * x) for x in row] for row in rows]


def best_time(job: Callable[[], Any], repeats: int) -> tuple[float, Any]:
    """A job that takes long is repeated less."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 0.5:
        began = perf_counter()
        outcome = job()
        times.append(perf_counter() - began)
    return min(times), outcome


def ours(points: list[list[float]], k: int) -> tuple[int, tuple[int, ...], object, object]:
    run = kmeans(points, points[:k])
    return len(run.iterations), run.labels, run.centroids, run.wcss


def theirs(points: list[list[float]], k: int) -> Any:
    return import_module("sklearn.cluster").KMeans(k, init=points[:k], n_init=1, tol=0, max_iter=10**6).fit(points)


def measure(seed: int, size: tuple[int, int, int], shape: str, decimal: bool) -> Result:
    points, k = generate(seed, size, shape, decimal), size[2]
    seconds, (iterations, labels, _, _) = best_time(partial(ours, points, k), 20)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    with import_module("threadpoolctl").threadpool_limits(1):
        one_thread, model = best_time(partial(theirs, points, k), 20)
    all_threads, _ = best_time(partial(theirs, points, k), 20)
    return Result(iterations, seconds, min(one_thread, all_threads), peak, list(labels) == model.labels_.tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=2718, help="chooses the data")
    parser.add_argument("--quick", action="store_true", help=f"leave out the cases above {QUICK_POINTS:,} points")
    options = parser.parse_args()
    context = get_context("forkserver")
    context.set_forkserver_preload(["sklearn.cluster", "gmpy2"])
    summary = []
    print(
        "   points  features  K  data                 iterations    ours, ms  theirs, ms  speed  peak MB  same labels"
    )
    for row in ROWS:
        results = []
        sizes = [size for size in row.sizes if not options.quick or size[0] <= QUICK_POINTS]
        for size, shape, decimal in product(sizes, SPREADS, (False, True)):
            with context.Pool(1) as pool:
                results.append(result := pool.apply(measure, (options.seed, size, shape, decimal)))
            print(
                f"{size[0]:9,} {size[1]:9} {size[2]:2}  {shape:12}{'decimal' if decimal else 'integer'}"
                f"{result.iterations:12}{result.seconds * 1e3:12.2f}{result.their_seconds * 1e3:12.2f}"
                f"{result.their_seconds / result.seconds:7.2f}{result.megabytes:9.0f}",
                " yes" if result.same_labels else " no",
                flush=True,
            )
        if results:
            speeds = sorted(result.their_seconds / result.seconds for result in results)
            met, peak = sum(speed >= row.target for speed in speeds), max(result.megabytes for result in results)
            summary.append(
                f"| {row.work} | {row.target} | {speeds[0]:.2f} | {median(speeds):.2f} | {speeds[-1]:.2f} "
                f"| {met} of {len(speeds)} | {peak:.0f} |"
            )
    print("\nSpeed as a multiple of scikit-learn's. Peak memory is the process's, with the lists, before its turn.\n")
    print("| Work | Target | Worst | Median | Best | Cases on target | Peak MB |\n|---|---|---|---|---|---|---|")
    print(*summary, sep="\n")


if __name__ == "__main__":
    main()
