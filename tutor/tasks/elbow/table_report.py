"""What `tutor elbow` gives beside its report."""

from tutor.document.maths import linear
from tutor.document.notation import Notation
from tutor.files.csv_text import csv_text
from tutor.steps.derivation import Derivation


def verdict(derivation: Derivation) -> str:
    """The finding in one line."""
    curve, elbow, is_clear = derivation.findings
    if elbow is None:
        finding = f"The curve has no elbow, so the clusters written are those for K = {curve[-1].k}."
    elif is_clear:
        finding = f"The elbow is at K = {elbow}."
    else:
        finding = f"There is no clear elbow; the rule gives K = {elbow}."
    return f"{finding} Rows proved optimal: {sum(row.proven for row in curve)} of {len(curve)}."


def clusters_csv(derivation: Derivation) -> str:
    problem, notation = derivation.problem, Notation(0, decimals=True)
    rows = (
        [label, *(linear(notation.number(x)).replace("−", "-") for x in point), str(cluster + 1)]
        for label, point, cluster in zip(problem.labels, problem.points, derivation.findings.labels)
    )
    return csv_text([["label", *problem.features, "cluster"], *rows])
