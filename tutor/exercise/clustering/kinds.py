"""The kinds of step that several tasks ask."""

from tutor.answers import shapes
from tutor.documents.language import N_
from tutor.exercise.steps.kind import Kind

DISTANCE = Kind(
    "distance",
    shapes.NUMBER,
    N_("{distance} from {point} to {centroid}"),
    "{d}({point}, {centroid})",
    N_("{d} to {centroid}"),
    request=N_("Give each {distance} from a point to a {centre}."),
)
PAIR_DISTANCE = Kind(
    "distance",
    shapes.NUMBER,
    N_("{distance} from {point} to {other}"),
    "{d}({point}, {other})",
    N_("{d} to {other}"),
    is_symmetric=True,
)
CLUSTER = Kind(
    "cluster",
    shapes.CLUSTER,
    N_("the cluster that {point} joins"),
    column=N_("Cluster"),
    request=N_("Give the cluster that each point joins."),
)
CENTROID = Kind(
    "centroid",
    shapes.POINT,
    N_("{centre} of cluster {cluster}"),
    "{centroid}",
    N_("{Centre}"),
    request=N_("Give the {centre} of each cluster."),
    is_among_data=True,
)
WCSS = Kind("wcss", shapes.NUMBER, N_("WCSS"), "WCSS")
LISTED_MEMBERS = Kind(
    "members",
    shapes.MEMBERS,
    N_("members of cluster {cluster}"),
    column=N_("Members"),
    request=N_("Give the members of each cluster."),
)
"""The members of a cluster that has no number of its own, so that the clusters may be listed in any order."""
