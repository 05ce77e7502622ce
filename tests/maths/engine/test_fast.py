"""The fast engine equals the sympy engine at every iteration."""

import random
from fractions import Fraction as F
from itertools import combinations, permutations, product

import pytest

from tutor import limits
from tutor.errors import InputError
from tutor.maths.engine.distances import distance_named, distance_names
from tutor.maths.engine.fast import arithmetic, bands, lanes, membership, scorer, table, tiles
from tutor.maths.engine.kmeans import kmeans, run_kmeans
from tutor.maths.engine.loop import MODES, UNPLACED
from tutor.maths.engine.rules import CARRY, EMPTY, TIES, UPDATES, Rules

COORDINATES = {
    "ties and duplicates": lambda rng: rng.randint(0, 3),
    "negatives": lambda rng: rng.randint(-9, 9),
    "fractions": lambda rng: F(rng.randint(-40, 40), rng.choice([1, 2, 3, 7])),
    "floats": lambda rng: round(rng.uniform(-5, 5), rng.randint(0, 3)),
    "byte edges": lambda rng: rng.choice([0, 255, 256, -128, -129, 32767, 32768, -32769, 2**31, -(2**63)]),
    "far from zero": lambda rng: 10**25 + rng.randint(0, 5),
    "far apart": lambda rng: rng.randint(-2, 2) * 10**25 + rng.randint(0, 2),
}


def assert_engines_agree(points, start, rules, weights=None, placed=None):
    fast, slow = (run_kmeans(points, start, rules, engine, weights, placed) for engine in ("fast", "sympy"))
    assert fast == slow, (points, start, rules, weights, placed)


def small_case(rng, coordinate):
    features, k = rng.randint(1, 3), rng.randint(1, 4)
    points = [[coordinate(rng) for _ in range(features)] for _ in range(rng.randint(1, 9))]
    elsewhere = [[coordinate(rng) * rng.choice([1, 1, -1000]) for _ in range(features)] for _ in range(2)]
    weights = [F(rng.randint(1, 4), rng.randint(1, 2)) for _ in points] if rng.random() < 0.3 else None
    placed = [rng.choice([*range(k), *[None] * rng.randint(0, 1)]) for _ in points] if rng.random() < 0.3 else None
    return points, rng.choices(points + elsewhere, k=k), weights, placed


@pytest.mark.parametrize(("distance", "update", "mode"), list(product(distance_names(), UPDATES, MODES)))
def test_every_combination_of_rules(distance, update, mode):
    rng = random.Random(distance + update + mode)
    for ties, empty, carry in product(TIES, EMPTY, CARRY):
        points, start, weights, placed = small_case(rng, rng.choice(list(COORDINATES.values())))
        rules = Rules(distance, update, mode, ties, empty, rng.choice([None, None, 2, 7]), rng.randint(0, 1), carry)
        assert_engines_agree(points, start, rules, weights, placed)


@pytest.mark.parametrize("kind", COORDINATES)
def test_every_kind_of_coordinate(kind):
    rng = random.Random(kind)
    for _ in range(25):
        points, start, weights, placed = small_case(rng, COORDINATES[kind])
        assert_engines_agree(points, start, Rules(), weights, placed)


@pytest.fixture
def scaled_down(monkeypatch):
    """Thresholds so low that a hundred points take the branches that otherwise need many thousands."""
    monkeypatch.setattr(lanes, "_GMP_FROM", 10)
    monkeypatch.setattr(table, "_BYTEWISE_FROM", 10)
    for module in (scorer, bands, arithmetic, membership, tiles):
        monkeypatch.setattr(module, "BLOCK", 32)
    monkeypatch.setattr(bands, "SMALLEST_SPLIT", 8)
    monkeypatch.setattr(bands, "_SAMPLE", 30)
    monkeypatch.setattr(bands, "_SHARE", 0.8)
    monkeypatch.setattr(bands, "_CALM", 2)
    monkeypatch.setattr(bands, "_FEWEST_STEPS", 7)
    monkeypatch.setattr(bands, "_PATIENCE", 0)
    monkeypatch.setattr(arithmetic, "_FEW", 0)
    monkeypatch.setattr(arithmetic, "_DETAIL", 4)
    monkeypatch.setattr(arithmetic, "_CLOSE_CALLS", 0)


@pytest.fixture(params=["as given", "tiled"])
def either_order(scaled_down, monkeypatch, request):
    if request.param == "tiled":
        monkeypatch.setattr(tiles, "_TILE_POINTS", 4)
        monkeypatch.setattr(tiles, "_FEWEST_STRIPS", 2)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(ties="stay", empty="farthest"),
        Rules(ties="last", empty="zero", carry="rounded", places=0),
        Rules(distance="manhattan", update="median"),
        Rules(mode="sequential"),
        Rules(distance="manhattan", mode="sequential", ties="stay"),
    ],
)
@pytest.mark.parametrize(("span", "offset"), [(12, 10**25), (40_000, -30_000)])
def test_the_tuned_branches(scaled_down, monkeypatch, rules, span, offset):
    rng = random.Random(f"{rules}{span}")
    points = [[offset + rng.randint(0, span), rng.randint(0, span)] for _ in range(150)]
    start = [points[0], *points[:3]]
    expected = run_kmeans(points, start, rules, "sympy")
    assert run_kmeans(points, start, rules, "fast") == expected
    monkeypatch.setattr(tiles, "_TILE_POINTS", 4)
    assert run_kmeans(points, start, rules, "fast") == expected


@pytest.mark.parametrize("kind", COORDINATES)
def test_tiles_change_nothing(monkeypatch, kind):
    rng = random.Random(kind)
    monkeypatch.setattr(tiles, "_FEWEST_STRIPS", 2)
    for distance, update, ties, features in product(["squared", "manhattan"], UPDATES, TIES, [1, 2, 3]):
        points = [[COORDINATES[kind](rng) for _ in range(features)] for _ in range(40)]
        start = [*rng.choices(points, k=rng.randint(1, 4)), [x * rng.choice([1, -50]) for x in points[0]]]
        weights = rng.choice([None] * 5 + [[rng.randint(1, 9) for _ in points]])
        placed = rng.choice([None] * 5 + [[rng.randrange(2) for _ in points]])
        rules = Rules(distance, update, rng.choice([*MODES, "batch", "batch"]), ties, rng.choice(list(EMPTY)), 12)
        runs = []
        for tile_points in (1, 1000):
            monkeypatch.setattr(tiles, "_TILE_POINTS", tile_points)
            runs.append(run_kmeans(points, start, rules, "fast", weights, placed))
        assert runs[0] == runs[1], (points, start, rules, weights, placed)


@pytest.mark.parametrize("distance", ["squared", "manhattan"])
@pytest.mark.parametrize("seed", range(12))
def test_no_point_is_skipped_wrongly_when_centroids_swerve_stop_and_turn_back(either_order, distance, seed):
    rng = random.Random(seed)
    features, count = 1 + seed % 2, 400
    cells = [rng.randint(0, 1000) for _ in range(count * features)]
    labels = bytearray([UNPLACED]) * count
    fast = arithmetic.FastArithmetic(table.read_table(cells, features, "point"), None, labels, 3, Rules(distance))
    places = [rng.randint(900, 2100) for _ in range(3 * features)]
    speeds = [rng.randint(-12, 12) for _ in places]
    for _ in range(50):
        if rng.random() < 0.3:
            speeds = [speed * rng.choice([1, 1, 0, -1]) + rng.randint(-6, 6) for speed in speeds]
        if rng.random() < 0.04:
            fast.relabel([rng.randrange(3) for _ in labels])
        places = [place + speed for place, speed in zip(places, speeds)]
        centroids = [fast.hold([F(x, 3) for x in places[cluster::3]]) for cluster in range(3)]
        ties = dict(fast.assign_clear(centroids))
        for index, tied in ties.items():
            fast.move(index, rng.choice(tied))
        found = [ties.get(index, [label]) for index, label in enumerate(labels)]
        assert found == [fast.nearest(index, centroids) for index in range(count)]


@pytest.mark.parametrize("metric", [distance_named(name).packed.metric for name in ("squared", "manhattan")])
def test_boxes_change_no_verdict(monkeypatch, metric):
    monkeypatch.setattr(tiles, "_TILE_POINTS", 2)
    rng = random.Random(1)
    tiling = tiles.tiled(table.read_table([rng.randint(0, 60) for _ in range(600)], 2, "point"))
    boxed = scorer.Scorer(tiling.table, tiling, metric, 3, [255, 255], 8)
    for _ in range(60):
        start, end = ([boxed.metric.form(((rng.randrange(180), rng.randrange(180)), 3)) for _ in "abc"] for _ in "ab")
        tube = rng.choice([None, scorer.Tube(start, end, boxed.metric.error + rng.randrange(boxed.reach // 100))])
        unboxed = boxed.verdicts(boxed.gather(range(300)), start, tube)
        assert b"".join(boxed.verdicts(boxed.everything, start, tube)) == b"".join(unboxed)


def test_points_that_start_in_clusters_keep_them_among_tiles(monkeypatch):
    monkeypatch.setattr(tiles, "_TILE_POINTS", 1)
    run = run_kmeans([9, 1, 5, 5, 0, 10], [0, 10], Rules(ties="stay"), "fast", placed=[1, 0, 1, 0, 0, 1])
    assert (run.labels, len(run.iterations)) == ((1, 0, 1, 0, 0, 1), 1)


def test_a_band_forgets_its_labels_while_a_narrower_one_moves_points(scaled_down, monkeypatch):
    """A boundary creeps on, then leaps back to where a wider band last saw it, so that band's verdicts repeat."""
    monkeypatch.setattr(bands, "_SHARE", 0.3)
    monkeypatch.setattr(bands, "_CALM", 1000)
    monkeypatch.setattr(bands, "_FEWEST_STEPS", 2)
    for back, steps in combinations(range(0, 40, 2), 2):
        labels = bytearray([UNPLACED]) * 300
        fast = arithmetic.FastArithmetic(table.read_table(list(range(300)), 1, "point"), None, labels, 2, Rules())
        for thirds in [*range(steps), back]:
            assert not fast.assign_clear([fast.hold([start + F(thirds, 3)]) for start in (50, 151)])
        assert labels == bytes(101 + (back + 1) // 3).ljust(300, b"\1")


def test_a_manhattan_tie_that_rounding_hides():
    centroids = [("1/5", "1/5", "1/5", "2/5"), (1, 0, 0, 0), ("-1/5", "-1/5", "-1/5", "-2/5")]
    for ties, order in product(["first", "last"], permutations(centroids, 2)):
        assert_engines_agree([(0, 0, 0, 0)], order, Rules("manhattan", ties=ties, iterations=1))


@pytest.mark.parametrize("distance", distance_names())
@pytest.mark.parametrize(
    "points",
    [
        list(product(range(4), repeat=2)),
        [(x, x) for x in range(12)],
        [(x, x * x % 7) for x in range(12)] + [(10**25, 0)],
        [(x * 10**55, y) for x, y in [(0, 0), (1, 2), (2, 1), (3, 0)]],
    ],
)
def test_medoids_that_tie_or_nearly_tie(distance, points):
    assert_engines_agree(points, points[:1], Rules(distance=distance, update="medoid"))


def test_hopeless_medoids_are_refused(monkeypatch):
    with pytest.raises(InputError, match="Finding medoids"):
        kmeans(range(50_000), [0, 1], update="medoid", mode="sequential")
    monkeypatch.setattr(limits, "MEDOID_WORK", 1000)
    with pytest.raises(InputError, match="more than 1,000 steps"):
        kmeans(range(600), [0, 1], update="medoid")
