"""A hand-built document with every kind of node, in which `label` stands wherever a user's text can."""

from fractions import Fraction

from tutor.documents.figures.frame import frame_for
from tutor.documents.figures.scatter import scatter
from tutor.documents.tree.markdown import read_blocks
from tutor.documents.tree.maths import Braced, Fenced, Radical, Stacked, Words
from tutor.documents.tree.nodes import (
    Blank,
    Cell,
    Document,
    Equation,
    Figure,
    Gap,
    Group,
    Heading,
    Items,
    Math,
    Paragraph,
    Room,
    Span,
    Table,
)
from tutor.exercise.tasks.kmeans.diagrams import flow_chart

THIRDS = Stacked(("5",), ("3",))
GAP = Gap("iter1.centroid.C1", "The centroid", Fraction(1))
AWKWARD = [
    r"\input{none} \end{document}",
    "50% & $5 #1 a_b ^^5c ~ {x",
    '[a] *b* <c> |d| "e" --',
    "Zoë Łukasz Ștefan Dąbek «x»",
    "王伟 Иван Γιώργος Nguyễn",
    "محمد علي שרה",
    "अनु 😀 \x07\u202e\u0301",
]
LECTURER = r"""Answer **all** of *these*, with `k` at $5 and $7. Take $k=2$, $\bar{x}'^2^3$, $\{A, B\}$, $1{,}5$,
$+$ and $J=\sum_{i=1}^n\|x_i-\mu_k\|^2 \le \frac{1}{n}\sqrt{|x|}$."""


def labelled(label):
    points = [(Fraction(x), Fraction(y)) for x, y in [(1, 2), (2, 1), (8, 9), (9, 8)]]
    plot = scatter(
        frame_for(points, ["Hours (X₁)", label]),
        points,
        [label, "B", "C", "D"],
        clusters=[0, 0, 1, 1],
        centroids=[(Fraction(3, 2),) * 2, (Fraction(17, 2),) * 2],
        centroid_names=["C₁", "C₂"],
        earlier=[points[0], points[2]],
    )
    return (
        Heading(3, (label,)),
        Items(((label,), (Span("strong", (label,)),))),
        Equation(f"d({label}, C₁)", (("=", (Radical((Words(label),)),)),)),
        Table(((label,), ("x",)), ((Cell((label,)), GAP), (Cell((label,)), GAP)), "answers"),
        Figure(plot, label, (label,)),
    )


def specimen(labels=("A",)):
    root = Radical((Fenced(("1 − ", THIRDS)), "² + ", Fenced(("2 − 9",)), "²"))
    value = Math((("=", (Radical(("98",)),)), ("≈", ("9.899",))))
    point = Math((("=", (Fenced((THIRDS, ", −2")),)), ("≈", (Fenced(("1,667; −2",)),))))
    long_sum = Stacked((" + ".join(map(str, range(100, 160))),), ("60",))
    blocks = (
        Paragraph(("Name ", Blank(), " Number ", Blank(20))),
        *read_blocks(LECTURER),
        Group("rules", (Paragraph((Span("strong", ("Rules",)),)), Items((("Ties go to C₁.",), ("Use ‖x‖².",))))),
        Heading(2, ("Question 1",), ("[10 marks]",)),
        Equation("d(A, C₂)", (("=", (root,)), ("=", (Radical(("49 + 49",)),)), *value.chain)),
        Equation("WCSS", (("=", (Braced(("(x₁ − C₁)² + (x₂ − C₁)²",), "cluster 1"), " + ", Braced(("0",), "b"))),)),
        Equation("X₁", (("=", (long_sum,)), ("=", (Radical((" + ".join(["(10 − 25)²"] * 17),)),)))),
        Table((("Point",), ("d",), ("C₁",)), ((Cell(("A",)), Cell((value,), "chosen"), Cell((point,))),) * 2),
        Table((("Point",), ("to C₁",), ("Cluster",)), ((Cell(("A",)), GAP, GAP),) * 40, "answers", (2,)),
        Table((), ((Cell(("The final WCSS",)), GAP), (Cell(("Unused",)), Cell((), "unused"))), "answers"),
        Paragraph(("(b) Why must it stop?",), leads=True, aside=("[3]",)),
        Gap("part.b", "Why?", Fraction(3), 4),
        Items((("The first",), ("The second",)), "letter"),
        GAP,
        Room(4, "Working"),
        Group("warning", (Paragraph(("K-Means is not a neural network.",)),)),
        Figure(flow_chart(), "A flow chart"),
        *(block for label in labels for block in labelled(label)),
    )
    return Document(
        "worksheet", "Worksheet", f"Clustering {labels[0]}", blocks, stamp=f"\u2068{labels[-1]}\u2069 · Sheet 7"
    )
