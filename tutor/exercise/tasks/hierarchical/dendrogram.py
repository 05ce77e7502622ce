"""The tree of merges, drawn."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tutor.documents.figures.axis import Axis, round_step, widened
from tutor.documents.figures.frame import GRID, TOP, placeable
from tutor.documents.language import gettext as _
from tutor.documents.tree.drawing import Drawing, Label, Lines, Shape, Spot, Style, cluster_colour, text_width
from tutor.exercise.steps.names import Names
from tutor.exercise.tasks.hierarchical.linkage import Cluster
from tutor.exercise.tasks.hierarchical.steps import Merge
from tutor.maths.exact.real import ONE, ZERO, Real
from tutor.problem.model import Problem

_LEFT, _HEIGHT = 60, 200


def _columns(count: int) -> list[float]:
    gap = max(15, min(48, 400 // count))
    return [_LEFT + gap * (place + 0.7) for place in range(count)]


def _frame(problem: Problem, highest: Fraction, is_numbered: bool) -> tuple[Axis, list[Shape]]:
    step, right = round_step(highest, 10), _columns(len(problem.labels))[-1] + 20
    axis = Axis(ZERO, widened(ZERO, highest, step)[1], step, TOP + _HEIGHT, TOP)
    numbers = [Label((_LEFT - 5, at + 4), text, "end") for at, text in axis.ticks if text and is_numbered]
    title = _("Rise in WCSS") if problem.own.linkage == "ward" else _("Height")
    edge = min((number.bounds.left for number in numbers), default=_LEFT - 30) - 9
    return axis, [
        Lines(tuple(((_LEFT, at), (right, at)) for at, _ in axis.ticks), GRID),
        Lines((((_LEFT, TOP), (_LEFT, axis.start), (right, axis.start)),)),
        *numbers,
        Label((edge, TOP + _HEIGHT / 2), title, is_turned=True),
    ]


def blank_dendrogram(problem: Problem) -> Drawing:
    """Axes to draw a dendrogram on, with no scale and no order of points, which would each give something away."""
    axis, shapes = _frame(problem, Fraction(10), is_numbered=False)
    ticks = Lines(tuple(((x, axis.start), (x, axis.start + 22)) for x in _columns(len(problem.labels))), GRID)
    return Drawing.around([*shapes, ticks], _("Blank axes to plot on."))


def _leaves(cluster: Cluster, merges: Sequence[Merge]) -> Iterator[Cluster]:
    halves = next((pair for pair, _ in merges if pair[0] | pair[1] == cluster), ())
    yield from (leaf for half in halves for leaf in _leaves(half, merges)) if halves else (cluster,)


def dendrogram(
    problem: Problem, merges: Sequence[Merge], shown: int, clusters: Sequence[Cluster] = (), cut: Real | None = None
) -> Drawing:
    """The dendrogram of the first `shown` merges, on a frame and with an order of points that suit them all."""
    heights = placeable([*(merge.height for merge in merges), cut or ZERO])
    axis, shapes = _frame(problem, max(heights) or ONE, is_numbered=True)
    columns = _columns(len(problem.labels))
    leaves = _leaves(frozenset(problem.labels), merges)
    tops: dict[Cluster, Spot] = {leaf: (x, axis.start) for leaf, x in zip(leaves, columns)}
    names = {leaf: Names(problem).label(*leaf) for leaf in tops}
    is_turned = max(map(text_width, names.values())) > columns[1] - columns[0] - 4
    for leaf, (x, y) in tops.items():
        at = (x + 4, y + 6 + text_width(names[leaf]) / 2) if is_turned else (x, y + 17)
        shapes.append(Label(at, names[leaf], is_turned=is_turned))
    for ((one, other), _height), height in zip(merges[:shown], heights):
        (left, right), y = (tops[one], tops[other]), axis.at(height)
        within = next((number for number, cluster in enumerate(clusters) if one | other <= cluster), None)
        shapes.append(Lines(((left, (left[0], y), (right[0], y), right),), Style(cluster_colour(within), width=1.6)))
        tops[one | other] = (left[0] + right[0]) / 2, y
    if cut is not None:
        y, right_edge = axis.at(heights[-1]), columns[-1] + 20
        shapes.append(Lines((((_LEFT, y), (right_edge, y)),), Style(dash=(6, 4))))
        shapes.append(Label((right_edge + 4, y + 4), _("cut"), "start"))
    return Drawing.around(shapes, _("A dendrogram."))
