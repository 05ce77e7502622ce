"""The kinds of step that several tasks ask."""

from tutor.language import N_
from tutor.steps.kind import Kind

DISTANCE = Kind(
    "distance",
    "number",
    N_("{distance} from {point} to {centroid}"),
    "{d}({point}, {centroid})",
    N_("{d} to {centroid}"),
)
PAIR_DISTANCE = Kind(
    "distance",
    "number",
    N_("{distance} from {point} to {other}"),
    "{d}({point}, {other})",
    N_("{d} to {other}"),
    is_symmetric=True,
)
CLUSTER = Kind("cluster", "cluster", N_("the cluster that {point} joins"), column=N_("Cluster"))
CENTROID = Kind("centroid", "point", N_("{centre} of cluster {cluster}"), "{centroid}", N_("{Centre}"))
WCSS = Kind("wcss", "number", N_("WCSS"), "WCSS")
