"""What the form calls each key and each fixed value. Any other key goes by its own name, with the schema's help."""

from tutor.maths.engine.distances import distance_named, distance_names
from tutor.problem.fields import key_name

_TITLES = {
    "intro": "Introduction",
    "teaches": "Description",
    "paper": "Page size",
    "problem": "Taken from",
    "ask": "Marks",
    "ask_k": "Values of K to ask",
    "cut": "Height of the cut",
    "eps": "Radius ε",
    "min_points": "Fewest points",
    "counts": "Table of counts",
    "classify": "New points",
    "scale": "Scaling",
    "data": "Data file",
    "data.label": "Column of labels",
    "start.points": "Starting points",
    "start.partition": "Clusters",
    "rules.update": "Centre",
    "rules.mode": "Updates",
    "rules.empty": "Empty clusters",
    "rules.carry": "Centroids go on",
    "rules.places": "Decimal places",
    "total": "Total marks",
    "follow_through": "Follow-through",
    "options_seed": "Seed for options",
    "vary": "Variants",
    "vary.denominator": "Largest denominator",
    "show": "What the pages show",
    "show.grid": "Blank plot",
    "marking.method": "Wrong method",
    "marking.detail": "Wrong detail",
    "marking.small": "Small slips",
    "marking.absurd": "Absurd values",
    "marking.accept": "Accepted mistakes",
    "marking.weights": "Reweighed mistakes",
    "marking.places": "Decimal places needed",
    "parts.ask": "What it asks",
    "parts.as": "Set as",
    "parts.text": "Wording",
}
HELP = {
    "ask": "The marks for each answer of a kind. With 0, it is not asked.",
    "parts": "Parts (a), (b), …",
    "points": "The coordinates of each point.",
    "distances": "The distance between each pair of points.",
    "weights": "A point that is not listed weighs 1.",
    "classify": "Each is put in one of the final clusters.",
    "counts": "In place of classes and clusters: each cluster's number of points of each class.",
    "language": "What students see.",
    "follow_through": "The share of its mark that an answer earns by following from an earlier slip: 1, 1/2 or 0.",
    "total": "Scales the marks to this.",
    "data.file": "A CSV, TSV, ARFF or spreadsheet file in the desk's folder.",
    "data.columns": "The features; by default every column of measurements.",
    "start.points": "Their labels, in order.",
    "marking.weigh_slips": "Without this, a mistake that is no habit costs its whole box.",
    "parts.ask": "",
    "parts.marks": "By default 1 a box.",
    "parts.lines": "Of room to write in.",
    "parts.as": "",
    "parts.choices": "One to a line.",
    "parts.answer": "A model answer to mark by.",
}
VALUES = {
    "paper": {"a4": "A4", "letter": "US Letter"},
    "language": {"en": "English", "de": "German", "es": "Spanish", "fr": "French", "pt": "Portuguese"},
    "scale": {"": "None", "z-score": "Z-scores", "z-score-sample": "Z-scores, over n − 1"},
    "start.rule": {"": "Choose…", "first": "The first points", "k-means++": "k-means++"},
    "rules.distance": {name: distance_named(name).title for name in distance_names()},
    "rules.mode": {"batch": "After all the points", "sequential": "After each point"},
    "rules.ties": {"first": "The lowest-numbered", "last": "The highest-numbered", "stay": "The one it is in"},
    "rules.empty": {"keep": "Keep their centroid", "farthest": "Take the farthest point", "zero": "Move to the origin"},
    "parts.as": {"": "Boxes to fill in", "choice": "Multiple choice", "find-the-error": "Find the error"},
}
"""What the form calls each fixed value of a key. The empty value is the choice of none."""


def title_of(*keys: str) -> str:
    return _TITLES.get(".".join(map(key_name, keys)), keys[-1].replace("_", " ").capitalize())
