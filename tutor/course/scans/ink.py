"""Telling ink from paper, under any light, and writing from specks, staples and folds."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter, ImageStat

from tutor.course.scans.picture_files import TWO_TONES

PER_MM = 150 / 25.4
"""The pixels to a millimetre in a straightened picture."""
FAINT = 0.14
"""How much darker than the paper around it the faintest writing is."""
Box = tuple[int, int, int, int]

_PAPER_CELL = 8
_SHORTEST_STROKE, _SHORTEST_RULE = 1.5, 10
_RIM, _NEAR_THE_RIM, _CORNER = 6, 14, 42
"""Where shadows lie, and where staples and folds begin and end, in millimetres from the edge."""


def smoothed(picture: Image.Image) -> Image.Image:
    """The picture without its grain, which is coarse where a scanner has made its greys from dots."""
    sample = picture.crop((0, picture.height // 2 - 20, picture.width, picture.height // 2 + 20))
    grain = ImageChops.difference(sample, sample.filter(ImageFilter.BoxBlur(1)))
    is_dotted = picture.info.get(TWO_TONES) or ImageStat.Stat(grain).median[0] > 3
    return picture.filter(ImageFilter.GaussianBlur(1.1) if is_dotted else ImageFilter.BoxBlur(0.4))


def paper_of(picture: Image.Image) -> Image.Image:
    """The brightness of the paper, coarsely. It follows shadows and dark edges, but nothing as small as a tick box."""
    coarse = spread(picture.reduce(_PAPER_CELL), 3)
    return ImageChops.invert(spread(ImageChops.invert(coarse), 4))


def spread(picture: Image.Image, reach: int) -> Image.Image:
    """Each pixel as the lightest within `reach` of it. Pillow's rank filters are many times slower."""
    width, height = picture.size
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)) * reach:
        picture = ImageChops.lighter(picture, picture.crop((across, down, width + across, height + down)))
    return picture


def enlarged(coarse: Image.Image, size: tuple[int, int], cell: tuple[int, int] = (_PAPER_CELL,) * 2) -> Image.Image:
    return coarse.resize(size, Image.Resampling.NEAREST, (0, 0, size[0] / cell[0], size[1] / cell[1]))


def ink_of(picture: Image.Image, darkness: float = FAINT, paper: Image.Image | None = None) -> Image.Image:
    """White where the picture is darker than its paper by this share, and black elsewhere."""
    bar = (paper or paper_of(picture)).point([round(level * (1 - darkness)) for level in range(256)])
    return above(ImageChops.subtract(enlarged(bar, picture.size), picture), 0)


def above(picture: Image.Image, level: int) -> Image.Image:
    return picture.point([0] * (level + 1) + [255] * (255 - level))


def amount_of(ink: Image.Image) -> int:
    return ink.histogram()[255]


def places_of(ink: Image.Image) -> list[int]:
    """Each inked pixel's place, counting along the rows."""
    return [found.start() for found in re.finditer(b"\xff", ink.tobytes())]


def without_rules(ink: Image.Image) -> Image.Image:
    """The ink, less the long level lines that were printed."""
    cell = round(_SHORTEST_RULE * PER_MM)
    rules = above(ink.reduce((cell, 1)), 215)
    return ImageChops.subtract(ink, enlarged(spread(rules, 2), ink.size, (cell, 1))) if rules.getbbox() else ink


def patches_of(ink: Image.Image) -> Iterator[list[tuple[int, int]]]:
    """The row and column of each pixel, for each patch of ink."""
    width = ink.width + 1
    left = set(places_of(ink.crop((0, 0, width, ink.height))))
    steps = [down * width + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    while left:
        patch = [left.pop()]
        for place in patch:
            near = left.intersection([place + step for step in steps])
            left -= near
            patch += near
        yield [divmod(place, width) for place in patch]


def strokes_in(ink: Image.Image, per_mm: float = PER_MM) -> Iterator[Box]:
    """The bounds of each patch of ink that is too long to be a speck."""
    if not (bounds := ink.getbbox()):
        return
    cell = max(1, round(per_mm / 3))
    cells = above(ink.crop(bounds).reduce(cell), 64)
    for rows, columns in (zip(*patch) for patch in patches_of(cells)):
        across, down = (min(columns), max(columns) + 1), (min(rows), max(rows) + 1)
        if max(across[1] - across[0], down[1] - down[0]) * cell > _SHORTEST_STROKE * per_mm:
            (x0, x1), (y0, y1) = [bounds[0] + x * cell for x in across], [bounds[1] + y * cell for y in down]
            yield x0, y0, x1, y1


def has_strokes(ink: Image.Image, per_mm: float = PER_MM) -> bool:
    return amount_of(ink) > 60 * per_mm**2 or any(strokes_in(ink, per_mm))


def writing_in(ink: Image.Image) -> Iterator[Box]:
    """The strokes of a whole page, less the shadows at its rim and a staple or a fold at a corner."""
    per_mm = min(ink.size) / 210
    rim = round(_RIM * per_mm)
    inner = ink.crop((rim, rim, ink.width - rim, ink.height - rim))

    def is_at_a_corner(box: Box) -> bool:
        ends = [(box[0], box[2], inner.width), (box[1], box[3], inner.height)]
        nearest = min(min(start, side - end) for start, end, side in ends)
        farthest = max(min(end, side - start) for start, end, side in ends)
        return nearest < _NEAR_THE_RIM * per_mm - rim and farthest < _CORNER * per_mm - rim

    # So much ink is no fold, and would be slow to trace.
    boxes = [(0, 0, *inner.size)] if amount_of(inner) > 600 * per_mm**2 else strokes_in(inner, per_mm)
    return ((a + rim, b + rim, c + rim, d + rim) for a, b, c, d in boxes if not is_at_a_corner((a, b, c, d)))


def is_blank(picture: Image.Image) -> bool:
    """Whether a page surely has no writing. One that is too small or too dark to tell has some."""
    if min(picture.size) < 300:
        return False
    paper = paper_of(picture)
    middle = paper.crop((paper.width // 10, paper.height // 10, paper.width * 9 // 10, paper.height * 9 // 10))
    return not any(middle.histogram()[:110]) and not any(writing_in(ink_of(smoothed(picture), FAINT, paper)))
