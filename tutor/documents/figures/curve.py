"""The elbow plot: WCSS against K."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.documents.figures.axis import Axis, round_step, widened
from tutor.documents.figures.frame import TOP, Frame
from tutor.documents.language import gettext as _
from tutor.documents.tree.drawing import Drawing, Label, Lines, Marker, Markers, Shape, Style, cluster_colour
from tutor.maths.exact.real import ONE, ZERO

_LEFT, _WIDTH, _HEIGHT = 50, 340, 200


def wcss_curve(ks: Sequence[int], heights: Sequence[Fraction], elbow: int | None = None) -> Drawing:
    frame = _frame(ks, max(heights) or ONE, is_numbered=True)
    spots = {k: frame.at((Fraction(k), height)) for k, height in zip(ks, heights)}
    blue, orange = cluster_colour(0), cluster_colour(1)
    shapes: list[Shape] = [
        *frame.axes,
        Lines((tuple(spots.values()),), Style(blue, width=1.6)),
        Markers(tuple(spots.values()), Marker(radius=3), Style(None, blue)),
    ]
    if elbow in spots:
        x, y = spots[elbow]
        shapes += [
            Markers(((x, y),), Marker(radius=8), Style(orange, width=1.8)),
            Lines((((x + 6, y - 6), (x + 20, y - 20)),), Style(orange)),
            Label((x + 23, y - 21), _("elbow"), "start", is_bold=True),
        ]
    return Drawing.around(shapes, _("WCSS against K."))


def blank_curve(ks: Sequence[int]) -> Drawing:
    """Empty axes for the elbow plot, whose scale gives nothing away."""
    return Drawing.around(_frame(ks, Fraction(10), is_numbered=False).axes, _("Blank axes to plot on."))


def _frame(ks: Sequence[int], highest: Fraction, is_numbered: bool) -> Frame:
    step = round_step(highest, 10)
    x = Axis(Fraction(ks[0] - 1), Fraction(ks[-1] + 1), ONE, _LEFT, _LEFT + _WIDTH)
    y = Axis(ZERO, widened(ZERO, highest, step)[1], step, TOP + _HEIGHT, TOP)
    return Frame(x, y, _("Number of clusters, K"), _("WCSS"), (0, 1), is_numbered)
