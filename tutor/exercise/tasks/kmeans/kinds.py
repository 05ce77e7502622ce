"""The stages of a K-Means run, and the kinds of step that it alone has."""

from dataclasses import replace

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.clustering.kinds import CENTROID, LISTED_MEMBERS
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.kind import Kind

START = Stage("start", N_("The starting {centres}"), "start", N_("Start"))
SEED = Stage("seed", N_("Pick {number}"), "seed")
ITERATION = Stage("iteration", N_("Iteration {number}"), "iter", is_round=True)
RESULT = Stage("result", N_("The result"))

PICK_DISTANCE = Kind(
    "distance",
    shapes.NUMBER,
    N_("{distance} from {point} to the nearest point already picked"),
    "{D}({point})",
    N_("{D}(point)"),
    told_as="pick_distance",
)
PROBABILITY = Kind(
    "probability", shapes.NUMBER, N_("probability of picking {point}"), "P({point})", N_("Probability"), bounds=(0, 1)
)
PICK = Kind("pick", shapes.LABEL, N_("the point picked"))
GIVEN_CENTROID = replace(CENTROID, told_as="given_centroid")
NEW_CENTROID = replace(CENTROID, column=N_("New {centre}"), request=N_("Give the new {centres}."))
JOINED_CENTROID = replace(
    NEW_CENTROID,
    id="update",
    question=N_("new {centre} of the cluster that {point} joins"),
    request=N_("Under each point, give the {centre} of the cluster that it joins, just after it joins."),
)
LEFT_CENTROID = replace(
    NEW_CENTROID,
    id="leave",
    question=N_("new {centre} of the cluster that {point} leaves"),
    request=N_("Under each point, give the {centre} of the cluster that it leaves, just after it leaves."),
)
MEMBERS = Kind(
    "members",
    shapes.MEMBERS,
    N_("final members of cluster {cluster}"),
    column=N_("Members"),
    request=N_("Give the members of each cluster at the end."),
)
ITERATIONS = Kind(
    "iterations",
    shapes.NUMBER,
    N_("number of iterations, the last one included"),
    is_for_parts=True,
    counts_rounds=True,
)
NEW_MEMBERS = replace(LISTED_MEMBERS, told_as="new_members", is_for_parts=True, is_by_name=True)
FINAL_CENTROID = replace(
    CENTROID,
    question=N_("final {centre} of cluster {cluster}"),
    request=N_("Give the {centre} of each cluster at the end."),
    is_for_parts=True,
    is_by_name=True,
)
