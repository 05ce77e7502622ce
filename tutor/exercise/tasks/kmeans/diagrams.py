"""K-Means as layers, and as a flow chart. Boxes grow to hold their words, in any language."""

from collections.abc import Sequence
from itertools import pairwise

from tutor.documents.figures.labels import LINE_HEIGHT, wrapped
from tutor.documents.language import gettext as _
from tutor.documents.tree.drawing import (
    Bounds,
    Drawing,
    Ellipse,
    Label,
    Lines,
    Rectangle,
    Shape,
    Spot,
    StageShapes,
    Style,
    arrow,
    text_width,
)

_STEP = Style("#16456b", "#eef3f8")
_QUESTION = Style("#9a4a00", "#fdf3e7")
_LINK = Style("#6c7b8a")
_RADIUS = 17
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def network_diagram(features: Sequence[str], k: int, medoids: bool = False) -> Drawing:
    """K-Means drawn as the four layers of a network. `features` are the inputs' symbols."""
    titles = [_("1. Input"), _("2. Distances"), _("3. Assignment"), _("4. Update")]
    nearest = wrapped(_("nearest cluster"), 110)
    update = wrapped(_("update medoids") if medoids else _("update centroids"), 110)
    halves = [_RADIUS, _RADIUS, _half_width(nearest), _half_width(update)]
    columns = [max(half, text_width(title, is_bold=True) / 2) for half, title in zip(halves, titles)]
    xs = [0.0]
    for one, other in pairwise(columns):
        xs.append(xs[-1] + one + other + 28)
    inputs = _layer(xs[0], features)
    distances = _layer(xs[1], [f"d{number + 1}".translate(_SUBSCRIPTS) for number in range(k)])
    assigning, updating = _box((xs[2], 0), halves[2], nearest), _box((xs[3], 0), halves[3], update)
    links = [((xs[0] + _RADIUS, one), (xs[1] - _RADIUS, other)) for (_x, one) in inputs for (_x, other) in distances]
    links += [((x + _RADIUS, y), (assigning[0].bounds.left, 0)) for x, y in distances]
    lowest = max(y for _x, y in distances) + _RADIUS
    loop = [(xs[3], updating[0].bounds.bottom), (xs[3], 74), (xs[1], 74), (xs[1], lowest + 1)]
    shapes: list[Shape] = [
        Lines(tuple(links), _LINK),
        *arrow([(assigning[0].bounds.right, 0), (updating[0].bounds.left, 0)], _LINK),
        *arrow(loop, _LINK._replace(dash=(4, 3))),
        *(_node("input", *node) for node in inputs.items()),
        *(_node("distance", *node) for node in distances.items()),
        StageShapes("assignment", assigning),
        StageShapes("update", updating),
        *(Label((x, -70), title, is_bold=True) for x, title in zip(xs, titles)),
        StageShapes("repeat", (Label(((xs[1] + xs[3]) / 2, 89), _("repeat")),)),
    ]
    description = _(
        "Four layers: the input features lead to a distance for each cluster, then to the nearest cluster, "
        "then to the update, which loops back to the distances."
    )
    return Drawing.around(shapes, description)


def flow_chart(sequential: bool = False, medoids: bool = False) -> Drawing:
    steps = {stage: wrapped(text, 250) for stage, text in _steps(sequential, medoids).items()}
    stop = wrapped(_("Stop: the clusters are final"), 250)
    asked = _("Did any point change cluster in this pass?") if sequential else _("Did any point change cluster?")
    question = wrapped(asked, 130)
    half = max(map(_half_width, (*steps.values(), stop)))
    shapes: list[Shape] = []
    top, middles = 0.0, {}
    for stage, lines in steps.items():
        middles[stage] = top + _half_height(lines)
        bottom = top + 2 * _half_height(lines)
        top = bottom + 14
        shapes += [*arrow([(0, bottom), (0, top)], _LINK), StageShapes(stage, _box((0, middles[stage]), half, lines))]
    # A diamond holds a box of half its width and height.
    wide, tall = max(map(text_width, question)) + 4, LINE_HEIGHT * len(question) + 4
    middle, bottom, side = top + tall, top + 2 * tall, max(half, wide + text_width(_("yes"))) + 20
    diamond = Lines((((0, top), (wide, middle), (0, bottom), (-wide, middle)),), _QUESTION)
    shapes += [
        StageShapes("repeat", (diamond, *_centred((0, middle), question))),
        *arrow([(wide, middle), (side, middle), (side, middles["distance"]), (half, middles["distance"])], _LINK),
        Label((wide + 6, middle - 6), _("yes"), "start"),
        *arrow([(0, bottom), (0, bottom + 24)], _LINK),
        Label((8, bottom + 14), _("no"), "start"),
        StageShapes("result", _box((0, bottom + 24 + _half_height(stop)), half, stop)),
    ]
    description = _(
        "Flow chart: read the data, choose K, choose a start, measure distances, assign, update. "
        "If any point changed cluster, go back to the distances; if not, stop."
    )
    return Drawing.around(shapes, description)


def _steps(sequential: bool, medoids: bool) -> dict[str, str]:
    steps = {
        "input": _("Read the data"),
        "k": _("Choose K"),
        "start": _("Choose the starting medoids") if medoids else _("Choose the starting centroids"),
        "distance": _("Measure each point to each medoid") if medoids else _("Measure each point to each centroid"),
        "assignment": _("Assign each point to the nearest"),
        "update": _("Update the medoids") if medoids else _("Update the centroids"),
    }
    if sequential:
        steps["distance"] = _("Measure the next point's distances")
        steps["assignment"] = _("Assign it to the nearest")
        steps["update"] = _("Update the medoids at once") if medoids else _("Update the centroids at once")
    return steps


def _layer(x: float, names: Sequence[str]) -> dict[Spot, str]:
    shown = names if len(names) <= 3 else [names[0], "…", names[-1]]
    gap = 48 if len(shown) == 2 else 40
    return {(x, gap * (row - (len(shown) - 1) / 2)): name for row, name in enumerate(shown)}


def _node(stage: str, centre: Spot, name: str) -> StageShapes:
    return StageShapes(stage, (Ellipse(centre, (_RADIUS, _RADIUS), _STEP), *_centred(centre, [name])))


def _box(centre: Spot, half_width: float, lines: Sequence[str]) -> tuple[Rectangle | Label, ...]:
    return Rectangle(Bounds.about(centre, half_width, _half_height(lines)), _STEP), *_centred(centre, lines)


def _centred(centre: Spot, lines: Sequence[str]) -> list[Label]:
    x, y = centre
    return [Label((x, y + 4 + LINE_HEIGHT * (row - (len(lines) - 1) / 2)), line) for row, line in enumerate(lines)]


def _half_width(lines: Sequence[str]) -> float:
    return max(map(text_width, lines)) / 2 + 8


def _half_height(lines: Sequence[str]) -> float:
    return LINE_HEIGHT * len(lines) / 2 + 6.5
