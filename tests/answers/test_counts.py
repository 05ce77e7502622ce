import re

import pytest

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision

CONTEXT = Context(labels=("A", "B", "C1", "3", "x1"), clusters=3)


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\|",
        r"""2 | 2. | 2.0 | (2) | #2 | ২ | ② | C2 | c 2 | C₂ | C_2 | $C_{2}$ | C-2 | \mu_2 | K2 | cluster2 | Cluster #2
    | Cluster no. 2 | Cluster C2 | cluster two | Cluster II | two | second | 2nd | the second cluster | centroid 2
    | group 2 | \text{Cluster } 2 | B → Cluster 2 | B -> C2 | B ∈ C2 | B: 2 | cluster = 2 | x1 → 2 | 3 → C2 | C1 → C2
    | B belongs to cluster 2 | B is in C2. | A stays in cluster 2 | 9.899 > 0, so A joins cluster 2 | C2 is closer
    | d(A, C1) > d(A, C2) so C2 | C2 (closer) | C2 (8, 9) | Cluster 2 (C2) | C2 because 0 < 9.9 | moves from C3 to C2
    | nearest centroid is C2 | Clúster 2 | Cluster: C2 | Cluster 2 = C2 | C2 (tie) | {C2} | cluster(B) = 2""",
    ),
)
def test_cluster_two(text):
    answer = shapes.CLUSTER.read(text, CONTEXT)
    assert (answer.value(0), answer.shown(0)) == (1, "cluster 2")
    assert (answer.judge([1], Precision(3)), answer.judge([0, 2], Precision(3))) == ("correct", "incorrect")


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\|",
        """1 or 2 | C1/C2 | C1, C2 | 1 2 | C1 and C2 | cluster | B | not C2 | 1.5 | -1 | C3 = C2
    | 1 = 2 | C2 (C3) | both
    | x1 | C2 → C3 | 1 to 2 | C2 as well as C3 | 1:2 | anything but C2 | C2 (3) | C2 is farther""",
    ),
)
def test_no_one_cluster(text):
    with pytest.raises(Unreadable, match="Type"):
        shapes.CLUSTER.read(text, CONTEXT)


@pytest.mark.parametrize("text", ["0", "C4", "12"])
def test_a_cluster_that_does_not_exist_is_incorrect(text):
    assert shapes.CLUSTER.read(text, CONTEXT).judge([0, 1, 2], Precision(3)) == "incorrect"


@pytest.mark.parametrize(
    "text",
    re.split(
        r"\|",
        """2 | K = 2 | k=2 | K2 | $K^* = 2$ | elbow at 2 | The elbow is at K = 2. | 2 clusters | two | 2.0 | ২
    | optimal k: 2 | K = 2 (elbow) | I would choose K = 2 | K = 2 because the curve flattens after 2""",
    ),
)
def test_k_is_two(text):
    answer = shapes.K.read(text, Context())
    assert (answer.value(None), answer.shown(None)) == (2, "K = 2")
    assert (answer.judge([2], Precision(3)), answer.judge([None, 3], Precision(3))) == ("correct", "incorrect")


@pytest.mark.parametrize("text", ["none", "None.", "no elbow", "There is no elbow", "K = none", "no clear elbow"])
def test_no_elbow(text):
    answer = shapes.K.read(text, Context())
    assert (answer.judge([None], Precision(3)), answer.judge([2], Precision(3)), answer.shown(2)) == (
        "correct",
        "incorrect",
        "no elbow",
    )


@pytest.mark.parametrize("text", ["2 or 3", "2-3", "2, 3", "2.5", "K", "not 2", "K > 2", "-2", "I"])
def test_no_one_k(text):
    with pytest.raises(Unreadable, match="one K"):
        shapes.K.read(text, Context())
