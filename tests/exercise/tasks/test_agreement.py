import random
from fractions import Fraction as F

import pytest
from sklearn import metrics
from support import page_text, problem_of, solved

from tutor.errors import InputError
from tutor.marking.marker import mark
from tutor.pages import documents
from tutor.pages.results import solution_json


def test_the_bundled_problem():
    found = solution_json(solved("agreement"))
    assert found["counts"] == [[4, 1, 0], [0, 3, 1], [1, 0, 2]]
    assert [found[name] for name in ("purity", "rand", "jaccard", "adjusted_rand")] == [
        "3/4",
        "8/11",
        "5/14",
        "299/893",
    ]


def test_counts_alone_are_given_and_not_asked():
    derivation = solved(task="agreement", counts=[[3, 1], [0, 2]])
    assert derivation.findings == {"purity": F(5, 6), "rand": F(2, 3), "jaccard": F(4, 9), "adjusted_rand": F(12, 37)}
    assert [step.id for step in derivation.questions if step.id.startswith("count")] == []
    assert "Class I II Cluster 1 3 1 Cluster 2 0 2" in page_text(documents.worksheet(derivation))


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_scikit_learn(seed):
    draw = random.Random(seed)
    sides = [[draw.randrange(draw.randint(1, 4)) for _ in range(11)] for _ in range(2)]
    clusters, classes = ([[f"p{at}" for at, x in enumerate(side) if x == each] for each in set(side)] for side in sides)
    found = solved(task="agreement", classes=classes, start={"partition": clusters}).findings
    assert float(found["rand"]) == pytest.approx(metrics.rand_score(*sides))
    assert float(found["adjusted_rand"]) == pytest.approx(metrics.adjusted_rand_score(*sides))


@pytest.mark.parametrize("counts", [[[2]], [[1, 0], [0, 1]]])
def test_the_same_partition_scores_one_even_where_an_index_is_zero_over_zero(counts):
    derivation = solved(task="agreement", counts=counts)
    assert set(derivation.findings.values()) == {1}
    assert "comes to 0/0, as the clusters are the classes" in page_text(documents.solution(derivation))


def test_a_miscounted_pair_is_followed_into_the_indices():
    report = mark(solved("agreement"), {"pairs.both": "11", "rand": "50/66", "jaccard": "11/27", "purity": "0.75"})
    assert [report.marks[id].verdict for id in ("pairs.both", "rand", "jaccard")] == ["incorrect", "follows", "follows"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"counts": [[1, 2], [3]]}, "row 2 has 1 counts, but the first has 2."),
        ({"counts": [[1]]}, "at least 2 points"),
        ({"classes": [["A", "B"]]}, "give either 'counts', or both"),
        ({"classes": [["A", "B"]], "start": {"partition": [["A"]]}}, "'B' is in no cluster."),
        ({"counts": [[1] * 21]}, "at most 20 clusters and classes"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        problem_of(task="agreement", **keys)
