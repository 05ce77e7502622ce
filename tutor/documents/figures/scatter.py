"""Points on a frame, with their clusters and centroids."""

from collections.abc import Iterator, Sequence

from tutor import limits
from tutor.documents.figures.frame import Frame, plotted
from tutor.documents.figures.labels import Tag, key_below, place_labels
from tutor.documents.language import gettext as _
from tutor.documents.tree.colours import PAPER
from tutor.documents.tree.drawing import (
    CROSS,
    Bounds,
    Drawing,
    Lines,
    Marker,
    Markers,
    Rectangle,
    Shape,
    Spot,
    Style,
    cluster_colour,
    cluster_markers,
)
from tutor.maths.exact.real import Point

_HIGHLIGHT = "#8a6100"


def scatter(
    frame: Frame,
    points: Sequence[Point],
    names: Sequence[str] = (),
    *,
    clusters: Sequence[int | None] = (),
    centroids: Sequence[Point] = (),
    centroid_names: Sequence[str] = (),
    earlier: Sequence[Point] = (),
    under: Sequence[Shape] = (),
    over: Sequence[Shape] = (),
) -> Drawing:
    """A plot of the points and centroids.

    `earlier` is where the centroids were before they moved. `under` and `over` go below and above the markers.
    """
    is_few = len(points) <= limits.WORKED_POINTS
    spots = {index: frame.at(points[index]) for index in plotted(len(points))}
    centres = [_centroid_spot(frame, centroid) for centroid in centroids]
    members: dict[int | None, list[Spot]] = {}
    for index, spot in spots.items():
        members.setdefault(clusters[index] if clusters else None, []).append(spot)

    tags = [*_tags(list(spots.values()), names if is_few else ()), *_tags(centres, centroid_names, is_bold=True)]
    top = frame.y.end - 10 if frame.y else frame.baseline - 90
    placed = place_labels(tags, Bounds(frame.x.start + 1, top, frame.x.end + 14, frame.baseline - 1))

    shapes = [*frame.axes, *under, *placed.leaders]
    for cluster, own in members.items():
        if centres and cluster is not None and is_few and frame.y:
            spokes = tuple((spot, centres[cluster]) for spot in own)
            shapes.append(Lines(spokes, Style(cluster_colour(cluster), width=0.6)))
    shapes += (cluster_markers(own, cluster) for cluster, own in members.items())
    shapes += _moves([_centroid_spot(frame, centroid) for centroid in earlier], centres)
    if centres and not is_few:
        shapes.append(Markers(tuple(centres), CROSS, Style(PAPER, width=5)))
        shapes += (Rectangle(label.bounds, Style(None, PAPER), 3) for label in placed.labels)
    if centres:
        shapes.append(Markers(tuple(centres), CROSS, Style(width=1.9)))
    shapes += (*over, *placed.labels)
    if placed.key:
        shapes += list(key_below(placed.key, Bounds.joining(shape.bounds for shape in shapes)))
    return Drawing.around(shapes, _("A plot of the points."))


def blank_grid(frame: Frame) -> Drawing:
    # Over a number line, leave room to plot.
    room = Rectangle(Bounds(frame.x.start, frame.baseline - 36, frame.x.end, frame.baseline), Style(None))
    return Drawing.around(frame.axes if frame.y else (room, *frame.axes), _("Blank axes to plot on."))


def highlight(frame: Frame, point: Point, towards: Point | None = None, is_centroid: bool = False) -> list[Shape]:
    """A halo for the point in question, and a line to what it is being measured from."""
    spot = frame.at(point)
    shapes: list[Shape] = [Markers((spot,), Marker(radius=8.5), Style(_HIGHLIGHT, "#ffe08a"))]
    if towards is not None:
        end = _centroid_spot(frame, towards) if is_centroid else frame.at(towards)
        shapes.append(Lines(((spot, end),), Style(_HIGHLIGHT, width=2, dash=(5, 3))))
    return shapes


def _centroid_spot(frame: Frame, centroid: Point) -> Spot:
    """Where a centroid is drawn. On a number line the centroids stand in a row of their own."""
    x, y = frame.at(centroid)
    return x, y if frame.y else y - 34


def _tags(spots: Sequence[Spot], names: Sequence[str], is_bold: bool = False) -> list[Tag]:
    """A tag for each place, with the names of all the markers there."""
    sharing: dict[Spot, list[str]] = {}
    for spot, name in zip(spots, names):
        sharing.setdefault(spot, []).append(name)
    return [Tag(spot, ", ".join(shared), is_bold) for spot, shared in sharing.items()]


def _moves(before: Sequence[Spot], after: Sequence[Spot]) -> Iterator[Shape]:
    if moves := tuple((old, new) for old, new in zip(before, after) if old != new):
        yield Lines(moves, Style(dash=(2.5, 2)))
        yield Markers(tuple(move[0] for move in moves), Marker(radius=7), Style(width=0.8, dash=(2, 1.5)))
