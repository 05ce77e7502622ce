"""What a printer, a stapler, a scanner and a phone do to a page."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter


@dataclass(frozen=True)
class Faults:
    """By default there are none."""

    dpi: int = 150
    tone: str = "grey"
    """colour, grey, threshold or dither"""
    threshold: int = 170
    skew: float = 0
    """In degrees. What is turned past the edge of the glass is lost."""
    upside_down: bool = False
    shrink: float = 1
    shift: tuple[float, float] = (0, 0)
    """In millimetres, as is `blur`."""
    blur: float = 0
    noise: float = 0
    paper: int = 255
    """How light the paper comes out."""
    quality: int = 85
    specks: int = 0
    dark_edges: bool = False
    corner: str = ""
    """stapled or folded: either spoils the code at the top left, or at the top right of an even page."""
    photograph: bool = False


CLEAN = Faults()


def random_faults(rng, **fixed):
    """Any mixture of faults, but for those that are fixed. One page in twelve is a photograph."""
    faults = Faults(
        dpi=rng.choice([150, 150, 200, 200, 300]),
        tone=rng.choice(["colour", "grey", "grey", "threshold", "threshold", "dither"]),
        threshold=rng.randint(140, 195),
        skew=max(-5, min(5, rng.gauss(0, 1.7))),
        upside_down=rng.random() < 0.25,
        shrink=rng.choice([1, 0.97, rng.uniform(0.88, 0.97)]),
        shift=(rng.uniform(-2, 2), rng.uniform(-2, 2)),
        blur=rng.uniform(0.03, 0.12),
        noise=rng.uniform(1, 7),
        paper=rng.randint(232, 255),
        quality=rng.randint(45, 90),
        specks=rng.choice([0, 5, 40]),
        dark_edges=rng.random() < 0.3,
        corner=rng.choice(["", "", "stapled", "folded"]),
        photograph=rng.random() < 1 / 12,
    )
    if fixed.get("photograph", faults.photograph):
        faults = replace(faults, tone="colour", dpi=rng.choice([200, 250]), blur=rng.uniform(0.08, 0.16))
    return replace(faults, **fixed)


def scanned_picture(page, faults, rng):
    scale = faults.dpi / 25.4
    picture = page.picture(faults.dpi, "RGB" if faults.tone == "colour" else "L")
    if faults.shrink != 1 or any(faults.shift):
        printed = picture.resize([round(side * faults.shrink) for side in picture.size], Image.BILINEAR)
        picture = Image.new(picture.mode, picture.size, "white")
        margins = zip(picture.size, printed.size, faults.shift)
        picture.paste(printed, tuple(round((whole - part) / 2 + shift * scale) for whole, part, shift in margins))
    _spoil(picture, faults, scale, page.page > 0 and page.page % 2 == 0, rng)
    if faults.upside_down:
        picture = picture.transpose(Image.ROTATE_180)
    if faults.photograph:
        picture = _photographed(picture, faults.skew, rng)
    elif faults.skew or faults.dark_edges:
        fed = rng.uniform(-1.5, 1.5) * scale, rng.uniform(-1.5, 1.5) * scale
        lid = "#282828" if faults.dark_edges else "white"
        picture = picture.rotate(faults.skew, Image.BILINEAR, translate=fed, fillcolor=lid)
    if faults.blur:
        picture = picture.filter(ImageFilter.GaussianBlur(faults.blur * scale))
    if faults.noise or faults.paper != 255:
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(picture.size[::-1], np.float32)
        levels = np.asarray(picture, np.float32) * (faults.paper / 255)
        levels += (grain[..., None] if picture.mode == "RGB" else grain) * faults.noise
        picture = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    if faults.tone == "threshold":
        return picture.point(lambda level: 255 * (level >= faults.threshold), "1")
    return picture.convert("1") if faults.tone == "dither" else picture


def _spoil(picture, faults, scale, on_the_right, rng):
    draw = ImageDraw.Draw(picture)
    for _ in range(faults.specks):
        centre = rng.uniform(0, picture.width), rng.uniform(0, picture.height)
        draw.circle(centre, rng.uniform(0.05, 0.25) * scale, "#444")

    def at(*points):
        return [(picture.width - x * scale if on_the_right else x * scale, y * scale) for x, y in points]

    if faults.corner == "stapled":
        x, y = rng.uniform(9, 15), rng.uniform(9, 15)
        draw.line(at((x - 4.5, y + 4.5), (x + 4.5, y - 4.5)), "#333", round(0.9 * scale))
    elif faults.corner == "folded":
        x, y = rng.uniform(20, 30), rng.uniform(20, 30)
        draw.polygon(at((x, 0), (x, y), (0, y)), "#eee", "#888", max(1, round(0.2 * scale)))
        draw.polygon(at((0, 0), (x, 0), (0, y)), "#282828" if faults.dark_edges else "white")


def _photographed(picture, skew, rng):
    """The page on a table, seen from a little to one side, slightly curled, and lit unevenly."""
    width, height = picture.size
    size = round(width * 1.3), round(width * 1.3 * 4 / 3)
    cos, sin, lean = math.cos(math.radians(2 * skew)), math.sin(math.radians(2 * skew)), rng.uniform(-0.02, 0.07)
    equations, wanted = [], []
    for across, down in [(-1, -1), (1, -1), (1, 1), (-1, 1)]:
        x = width * (across * (1 + down * lean) / 2 + rng.uniform(-0.02, 0.02))
        y = height * (down / 2 + rng.uniform(-0.02, 0.02))
        x, y = size[0] / 2 + x * cos - y * sin, size[1] / 2 + x * sin + y * cos
        u, v = width * (across + 1) / 2, height * (down + 1) / 2
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        wanted += [u, v]
    table = rng.choice(["#6b4a2f", "#303236", "#b99a6b", "#cfcfca"])
    view = np.linalg.solve(equations, wanted).tolist()
    curled = _curled(picture, rng.uniform(-0.003, 0.003) * height)
    picture = curled.transform(size, Image.PERSPECTIVE, view, Image.BILINEAR, fillcolor=table)
    light = Image.frombytes("L", (3, 3), bytes(rng.randint(160, 255) for _ in range(9))).resize(size, Image.BICUBIC)
    return ImageChops.multiply(picture, light.convert(picture.mode))


def _curled(picture, rise):
    """A sheet that does not lie flat: its middle is up to a millimetre from where its corners say."""
    width, height = picture.size
    edges = [(round(width * strip / 8), rise * math.sin(math.pi * strip / 8)) for strip in range(9)]
    mesh = [
        ((left, 0, right, height), (left, up, left, height + up, right, height + next_up, right, next_up))
        for (left, up), (right, next_up) in pairwise(edges)
    ]
    return picture.transform(picture.size, Image.MESH, mesh, Image.BILINEAR, fillcolor="white")
