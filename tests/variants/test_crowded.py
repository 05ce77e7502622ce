"""Twenty points on a small grid, where few changes keep the ties and the course of the work."""

from collections import Counter
from random import Random

import pytest

from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping
from tutor.variants import Family

POINTS = Random(5).sample([[x, y] for x in range(16) for y in range(16)], 20)


def drawn(keys):
    problem = from_mapping({"points": POINTS, **keys}, name="crowded", source="crowded")
    family, variants = Family(problem), {}
    for key in range(10):
        variant = family.draw(str(key), variants)
        variants[variant.fingerprint] = derive(variant.problem)
    assert len(variants) == 10
    return derive(problem), variants.values()


@pytest.mark.parametrize("distance", ["euclidean", "squared", "manhattan"])
def test_dbscan_keeps_its_core_border_and_noise_points(distance):
    eps = 9 if distance == "squared" else 3
    model, variants = drawn({"task": "dbscan", "eps": eps, "min_points": 3, "rules": {"distance": distance}})
    assert all(Counter(one.findings.types) == Counter(model.findings.types) for one in variants)


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_a_tree_keeps_its_shape(linkage):
    def shape(derivation):
        return [sorted(map(len, merge.pair)) for merge in derivation.findings.merges]

    model, variants = drawn({"task": "hierarchical", "k": 2, "rules": {"linkage": linkage}})
    assert all(shape(one) == shape(model) for one in variants)
