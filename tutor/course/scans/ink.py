"""Telling ink from paper, under any light, and writing from specks."""

import re

from PIL import Image, ImageChops, ImageFilter

PER_MM = 150 / 25.4
"""The pixels to a millimetre in a stored picture."""
FAINT, FIRM = 0.14, 0.3
"""How much darker than the paper around it the faintest writing is, and a clear stroke."""
_PAPER_CELL = 8
_SPECK_CELL = 2
_SHORTEST_STROKE = 1.6


def paper_of(picture: Image.Image) -> Image.Image:
    """The brightness of the paper, coarsely. It follows shadows and dark edges, but nothing as thin as a stroke."""
    coarse = picture.reduce(_PAPER_CELL)
    return spread(spread(coarse, 2), 2, darkest=True)


def spread(picture: Image.Image, reach: int, darkest: bool = False) -> Image.Image:
    """Each pixel as the lightest within `reach` of it. Pillow's rank filters are many times slower."""
    if darkest:
        return ImageChops.invert(spread(ImageChops.invert(picture), reach))
    width, height = picture.size
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)) * reach:
        picture = ImageChops.lighter(picture, picture.crop((across, down, width + across, height + down)))
    return picture


def ink_of(picture: Image.Image, darkness: float, paper: Image.Image | None = None) -> Image.Image:
    """White where the picture is darker than its paper by this share, and black elsewhere."""
    bar = (paper or paper_of(picture)).point([round(level * (1 - darkness)) for level in range(256)])
    whole = (0, 0, picture.width / _PAPER_CELL, picture.height / _PAPER_CELL)
    return above(ImageChops.subtract(bar.resize(picture.size, Image.Resampling.NEAREST, whole), picture), 0)


def above(picture: Image.Image, level: int) -> Image.Image:
    return picture.point([0] * (level + 1) + [255] * (255 - level))


def share_of(ink: Image.Image) -> float:
    return ink.histogram()[255] / max(1, ink.width * ink.height)


def has_strokes(ink: Image.Image, cell: int = _SPECK_CELL, per_mm: float = PER_MM) -> bool:
    """Whether any patch of the ink is too long to be a speck."""
    if not (box := ink.getbbox()):
        return False
    cells = above(ink.crop(box).reduce(cell), 64)
    width, longest = cells.width + 2, _SHORTEST_STROKE * per_mm / cell
    cells = cells.crop((0, 0, width, cells.height))
    if share_of(cells) * width * cells.height > 50_000:
        return True
    left = {found.start() for found in re.finditer(b"\xff", cells.tobytes())}
    steps = [down * width + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    while left:
        patch = [left.pop()]
        for place in patch:
            near = left.intersection([place + step for step in steps])
            left -= near
            patch += near
            if abs(complex(place % width - patch[0] % width, place // width - patch[0] // width)) >= longest:
                return True
        rows, columns = zip(*(divmod(place, width) for place in patch))
        if abs(complex(max(rows) - min(rows) + 1, max(columns) - min(columns) + 1)) > longest + 1:
            return True
    return False


def without_edges(ink: Image.Image, edge: float = 7, corner: float = 24) -> Image.Image:
    """The ink of a page, less its rim and corners, where shadows, staples and folds are. Sizes are in mm on A4."""
    per_mm = min(ink.size) / 210
    rim, side = round(edge * per_mm), round(corner * per_mm)
    kept = Image.new("L", ink.size)
    for across, down in ((rim, side), (side, rim)):
        kept.paste(ink.crop((across, down, ink.width - across, ink.height - down)), (across, down))
    return kept


def is_blank(picture: Image.Image) -> bool:
    """Whether a page surely has no writing. One that is too dark to tell has some."""
    paper = paper_of(picture)
    if min(picture.size) < 300 or share_of(without_edges(ImageChops.invert(above(paper, 110)), 15)) > 0.002:
        return False
    ink = ink_of(picture.filter(ImageFilter.BoxBlur(0.5)), FAINT, paper)
    return not has_strokes(without_edges(ink), per_mm=min(picture.size) / 210)
