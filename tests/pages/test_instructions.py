"""A sheet's words ask only for what has a box."""

import pytest
from support import solved

from tutor.documents.printers.text import plain
from tutor.documents.tree.flow import inlines
from tutor.pages.layout import lay_out
from tutor.pages.template_context import setting

POINTS = {"A": 1, "B": 2, "C": 8, "D": 9}
PARTITION = {"partition": [["A", "B"], ["C", "D"]]}
CENTROIDS = {"centroids": [[0], [7]]}


@pytest.mark.parametrize(
    ("keys", "ask", "words"),
    [
        ({"task": "elbow", "k": "1..3"}, ["centroid"], "Find each centroid."),
        ({"task": "elbow", "k": "1..3"}, ["wcss"], "Find the WCSS."),
        ({"task": "elbow", "k": "1..3"}, ["centroid", "wcss"], "Find each centroid, then the WCSS."),
        ({"start": CENTROIDS}, ["cluster"], "Put each point in the nearest cluster."),
        ({"start": CENTROIDS}, ["distance"], "Find each point's distance to each centroid."),
        ({"task": "wcss", "start": PARTITION}, ["centroid"], "Find each centroid."),
        ({"task": "wcss", "start": PARTITION}, ["wcss"], "Add up each point's squared distance to its own centroid."),
        (
            {"task": "wcss", "start": PARTITION},
            ["tss"],
            "The total sum of squares is taken about the mean of all the points.",
        ),
        ({"task": "wcss", "start": CENTROIDS}, ["cluster"], "Put each point with its nearest centroid."),
        ({"task": "silhouette", "start": PARTITION}, ["cohesion", "separation"], "Find a and b for each point."),
        ({"task": "silhouette", "start": PARTITION}, ["silhouette"], "Find s for each point. Find the mean of s."),
    ],
)
def test_instructions_follow_what_is_asked(keys, ask, words):
    derivation = solved(points=POINTS, ask=ask, **keys)
    section = next(section for section in lay_out(derivation) if section.gaps)
    assert plain(inlines(setting(derivation).instructions(section))) == words
