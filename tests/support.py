"""Problems, simulated students and page text, for tests of several parts."""

import html
import pickle
import random
import re
import subprocess
from dataclasses import replace
from fractions import Fraction
from functools import cache

from click.testing import CliRunner

from tutor.documents.printers.html import to_html
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.interfaces.cli import main
from tutor.loading.load import from_mapping, load
from tutor.maths.exact.decimals import decimal_text
from tutor.maths.exact.text import exact_text
from tutor.variants import Family

CHOICES = {
    "distance": ["euclidean", "squared", "manhattan"],
    "update": ["mean", "median", "medoid"],
    "mode": ["batch", "sequential"],
    "ties": ["first", "last", "stay"],
    "empty": ["keep", "farthest", "zero"],
    "carry": ["exact", "exact", "rounded"],
    "places": [0, 2, 3, 3, 4],
    "iterations": [None, None, None, 0, 1, 2],
}
USED_BY = {"kmeans": CHOICES, "wcss": ["distance", "update", "ties", "carry", "places"], "silhouette": ["distance"]}


def problem_of(**keys):
    return from_mapping(keys, name="test", source="test.yaml")


def solved(name=None, **keys):
    return derive(load(name) if name else problem_of(**keys))


def family_of(problem):
    """Shared between tests, since no draw sways another."""
    return _family(pickle.dumps(problem))


@cache
def _family(pickled):
    return _SharedFamily(pickle.loads(pickled))


class _SharedFamily(Family):
    """It remembers the versions that it has matched to earlier ones, which take a second or more each."""

    def __init__(self, problem):
        super().__init__(problem)
        self._matched = {}

    def draw(self, key, taken=(), exposing=frozenset(), like=()):
        if not like:
            return super().draw(key, taken, exposing)
        asked = key, frozenset(taken), frozenset(exposing), repr(like)
        if asked not in self._matched:
            self._matched[asked] = super().draw(key, taken, exposing, like)
        return self._matched[asked]


def box_for_box(derivation):
    """Under a policy where a slip costs just its box, so that marks show what the marker took to follow."""
    marking = replace(derivation.problem.marking, absurd=Fraction(0), weigh_slips=False, round_to=Fraction(0))
    return replace(derivation, problem=replace(derivation.problem, marking=marking))


def random_keys(seed):
    """A problem under any task and rules, on a small grid so that ties and empty clusters are common."""
    draw = random.Random(seed)
    task = draw.choice(["kmeans"] * 7 + ["wcss", "elbow", "silhouette"])
    size, features, k = draw.randint(4, 7), draw.randint(1, 3), draw.randint(2, 3)
    scale = draw.choice([1, 1, 1, 10, 3])

    def point():
        return [str(Fraction(draw.randint(-6, 9), scale)) for _ in range(features)]

    labels = list("ABCDEFG"[:size])
    shuffled = draw.sample(labels, size)
    starts = [
        {"points": shuffled[:k]},
        {"centroids": [point() for _ in range(k)]},
        {"partition": [shuffled[cluster::k] for cluster in range(k)]},
    ]
    if task != "wcss":
        starts += [{"rule": rule} for rule in ("first", "farthest-first", "k-means++", "random")]
    keys = {"task": task, "points": {label: point() for label in labels}, "seed": seed}
    keys["rules"] = {name: draw.choice(CHOICES[name]) for name in USED_BY.get(task, ["places"])}
    if task != "elbow":
        keys |= {"k": k, "start": draw.choice(starts)}
    if task != "silhouette" and draw.random() < 0.25:
        keys["weights"] = {label: draw.choice(["1", "2", "3", "0.5"]) for label in labels}
    return keys


def random_derivation(seed):
    """The first problem from this seed on that is not refused."""
    for attempt in range(20):
        try:
            return solved(**random_keys(seed * 20 + attempt))
        except InputError:
            continue
    raise AssertionError(f"every problem from seed {seed} was refused")


def typed(step, value, places=None):
    """A value as a student types it: exact, or rounded to some places."""
    number = exact_text if places is None else lambda x: decimal_text(x, places)
    match step.shape.name:
        case "number":
            return number(value) if len(number(value)) < 300 else decimal_text(value, 8)
        case "point":
            return "(" + ", ".join(map(number, value)) + ")"
        case "cluster":
            return str(value + 1)
        case "members":
            return "{" + ", ".join(sorted(value)) + "}"
        case "pair":
            return " + ".join("{" + ", ".join(sorted(side)) + "}" for side in value)
    return str(value)


def work(derivation, slips=None):
    """The answers of a student who puts in the given values and works rightly from them."""
    values, answers = {}, {}
    for id, step in derivation.steps.items():
        values[id] = slips[id] if slips and id in slips else step.rule(values).evaluate()
        if step.marks:
            answers[id] = typed(step, values[id])
    return answers


def page_text(page):
    """What a reader sees, with each fraction as 5/3."""
    page = page if isinstance(page, str) else to_html(page)
    body = re.sub(r"<(style|script)\b.*?</\1>", "", page, flags=re.DOTALL)
    body = re.sub(r"</?(span|b|strong|em|bdi)\b[^>]*>", "", body)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


def pdf_text(path):
    return subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, text=True, check=True).stdout


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
