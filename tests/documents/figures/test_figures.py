import random
from fractions import Fraction
from io import BytesIO
from itertools import combinations

import pytest
from lxml import etree
from made_up_language import made_up
from PIL import Image, ImageChops

from tutor.documents import language
from tutor.documents.figures.curve import blank_curve, wcss_curve
from tutor.documents.figures.frame import frame_for
from tutor.documents.figures.scatter import blank_grid, scatter
from tutor.documents.printers.svg import to_png, to_svg
from tutor.documents.tree.drawing import Label, Rectangle, StageShapes
from tutor.exercise.tasks.kmeans.diagrams import flow_chart, network_diagram

WINES = ["Cabernet Sauvignon Reserve 2019", "Cabernet Sauvignon Reserve 2020", "Cabernet Franc", "Merlot"]
LONG_TITLE = "Total dissolved solids at the outflow, in milligrams per litre of water (X₂)"


@pytest.fixture
def wordy():
    with language.speaking(made_up(lambda message: f"{message} {message}")):
        yield


def exact(rows):
    return [tuple(map(Fraction, row)) for row in rows]


def labels(drawing):
    return [shape for shape in drawing.plain_shapes() if isinstance(shape, Label)]


def words(drawing):
    return [label.text for label in labels(drawing)]


def overlaps(drawing):
    return [(a.text, b.text) for a, b in combinations(labels(drawing), 2) if a.bounds.meets(b.bounds)]


def crowd(seed, features):
    dice = random.Random(seed)
    count = dice.choice([4, 12, 60])
    points = exact([dice.randint(0, dice.choice([3, 9, 400])) for _ in range(features)] for _ in range(count))
    names = [dice.choice(["P", "Merlot ", "Cabernet Sauvignon Reserve "]) + f"{number}x" for number in range(count)]
    frame = frame_for(points, [LONG_TITLE] * features)
    clusters = [number % 2 for number in range(count)]
    return names, scatter(frame, points, names, clusters=clusters, centroids=points[:2], centroid_names=["C₁", "C₂"])


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize("seed", range(8))
def test_every_point_is_named_in_full_and_no_label_lies_over_another(seed, features):
    names, drawing = crowd(seed, features)
    assert overlaps(drawing) == []
    assert [name for name in names if name not in " ".join(words(drawing))] == []


def test_long_names_go_in_a_key():
    points = exact([(1, 1), (2, 5), (6, 2), (7, 7)])
    shown = words(scatter(frame_for(points, ["X₁", "X₂"]), points, WINES))
    assert shown[-6:] == ["[1]", "[2]", "Cabernet Franc", "Merlot", f"[1] {WINES[0]}", f"[2] {WINES[1]}"]


def test_no_ink_reaches_the_edge():
    flat = exact([(0, 1_000_000), (900_000, 1_400_000)])
    for drawing in (
        crowd(1, 2)[1],
        crowd(1, 1)[1],
        blank_grid(frame_for(flat, [LONG_TITLE, LONG_TITLE])),
        wcss_curve([1, 2, 3], [Fraction(9), Fraction(8), Fraction(8)], 3),
        flow_chart(),
        network_diagram(["X₁", "X₂"], 5),
    ):
        picture = Image.open(BytesIO(to_png(drawing, zoom=1))).convert("L")
        left, top, right, bottom = ImageChops.invert(picture).getbbox()
        assert min(left, top, picture.width - right, picture.height - bottom) >= 1


def test_a_number_line_fits_a_phone_at_full_size():
    points = exact([(1,), (2,), (8,), (9,), (10,)])
    assert scatter(frame_for(points, ["X"]), points, list("ABCDE")).width <= 343


def test_the_flow_chart_asks_whether_a_point_changed_cluster():
    assert "Did any point change cluster?" in " ".join(words(flow_chart()))


def test_a_blank_curve_has_no_scale():
    assert words(blank_curve([1, 2, 3])) == ["WCSS", "0", "1", "2", "3", "4", "Number of clusters, K"]


def test_boxes_hold_longer_words(wordy):
    for drawing in (flow_chart(sequential=True, medoids=True), network_diagram(["X"], 2)):
        assert overlaps(drawing) == []
        boxes = [
            shape.shapes
            for shape in drawing.shapes
            if isinstance(shape, StageShapes) and type(shape.shapes[0]) is Rectangle
        ]
        assert boxes
        for box, *lines in boxes:
            assert all(box.bounds.left < line.bounds.left and line.bounds.bottom < box.bounds.bottom for line in lines)


def test_ticks_use_the_decimal_mark(wordy):
    assert "0,4" in words(blank_grid(frame_for(exact([("0.1",), ("1.9",)]), ["X"])))


def test_a_name_stays_text():
    points = exact([(1, 1), (2, 5)])
    svg = to_svg(scatter(frame_for(points, ['"><x', "&"]), points, ["<b>\x07", "B"]), '"quoted"')
    root = etree.fromstring(svg)
    assert root.get("aria-label") == '"quoted"'
    assert {"<b> ", '"><x', "&"} <= set(root.itertext())
