"""Problems that cross every task with every kind of part, and every surface on which a student meets one."""

import random
from itertools import product

from support import problem_of

from tutor.course.lms.canvas.items import make_items
from tutor.course.lms.canvas.plan import shares_for
from tutor.course.lms.moodle.export import question_bank
from tutor.course.rosters.student import numbered
from tutor.course.sets.class_set import Sheet
from tutor.errors import InputError
from tutor.exercise.tasks import derive, worked
from tutor.interfaces.practice.exercise import Exercise
from tutor.pages.answer_sheet import answer_sheet
from tutor.pages.documents import worksheet

APART = {"A": [1, 2], "B": [2, 4], "C": [4, 3], "D": [8, 9], "E": [11, 7], "F": [9, 13]}
TIED = {"A": [0, 0], "B": [0, 2], "C": [2, 2], "D": [4, 2], "E": [4, 4], "F": [8, 4]}
HALVES = {"partition": [["A", "B", "D"], ["C", "E", "F"]]}
SETTINGS = {
    "kmeans": [
        {"start": {"points": ["A", "B"]}},
        {"start": HALVES, "rules": {"mode": "sequential", "distance": "manhattan"}},
        {"k": 3, "start": {"rule": "k-means++"}, "scale": "min-max", "classify": {"Z": [5, 5]}},
        {"start": {"points": ["A", "E"]}, "scale": "z-score", "rules": {"update": "medoid"}},
    ],
    "wcss": [{"start": HALVES}, {"start": {"centroids": [[1, 2], [7, 2]]}, "rules": {"distance": "squared"}}],
    "elbow": [{"k": "1..4"}],
    "silhouette": [{"start": HALVES}, {"k": 2, "rules": {"distance": "manhattan"}}],
    "hierarchical": [{"cut": 3, "rules": {"linkage": "average"}}, {"k": 2, "rules": {"linkage": "ward"}}],
    "pam": [{"k": 2, "rules": {"distance": "manhattan"}}, {"start": {"points": ["A", "B"]}}],
    "dbscan": [{"eps": "sqrt(13)", "min_points": 3}, {"eps": 2, "min_points": 2}],
    "agreement": [{"classes": [["A", "B", "C"], ["D", "E", "F"]], "start": HALVES}],
}
BY_NAME = {"kmeans": ["centroid", "iter1.members", "iter*.centroid"], "elbow": ["k2.members"]}
OWN_PARTS = [
    {"text": "Why?", "answer": "Because."},
    {"text": "Which?", "choices": ["This", "That", "Neither"], "answer": "That"},
    {"text": "It is so.", "answer": "true"},
]


def settings_of(task):
    for keys, points in product(SETTINGS[task], (APART, TIED)[: 1 + (task != "agreement")]):
        yield {"task": task} | keys | ({} if task == "agreement" else {"points": points})


def asks_of(keys):
    """The start of the ids of each kind of step, and some single steps."""
    whole = worked(problem_of(**keys, parts=OWN_PARTS)).questions
    starts = {step.address.start: step.id for step in whole}
    return list(dict.fromkeys([*starts, *starts.values(), *BY_NAME.get(keys["task"], ())]))


def part(ask, style):
    return {"ask": ask} | ({"as": style} if style else {})


def lone_parts(task):
    for keys in settings_of(task):
        for ask, style in product(asks_of(keys), (None, "choice", "find-the-error")):
            yield keys | {"parts": [part(ask, style)]}


def random_paper(seed):
    """Two questions, on the same points as often as not, each with parts of any kinds."""
    draw, questions = random.Random(seed), []
    for task in draw.sample(sorted(SETTINGS), 2):
        keys = draw.choice(list(settings_of(task)))
        asks = draw.sample(asks_of(keys), 2)
        parts = [part(ask, draw.choice([None, "choice", "find-the-error"])) for ask in asks]
        questions.append(keys | {"parts": [*parts, draw.choice(OWN_PARTS)], "show": {"rules": draw.random() < 0.5}})
    return {"questions": questions, "language": draw.choice(["en", "de", "es", "fr", "pt"])}


def on_every_surface(problem):
    """Its worksheet, once every other handout has passed the audit too; or else the refusal, which is the same."""
    sheet = Sheet(numbered(1)[0], "B2BBBB", "", problem)
    try:
        derivation = derive(problem)
    except InputError as refusal:
        return refusal
    surfaces = [
        lambda: worksheet(derivation),
        lambda: answer_sheet(derivation),
        lambda: Exercise(derivation),
        lambda: list(question_bank([sheet])),
        lambda: [make_items((sheet, share)) for share in shares_for(derivation, 2)],
    ]
    made = []
    for surface in surfaces:
        try:
            made.append(surface())
        except InputError as refusal:
            made.append(refusal)
    refusals = {str(each) if isinstance(each, InputError) else None for each in made}
    assert len(refusals) == 1, refusals
    return made[0]
