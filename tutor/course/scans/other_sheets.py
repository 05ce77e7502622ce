"""Signs that a picture shows more than one sheet, so that its codes may not be those of its writing."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw, ImageStat

from tutor.course.scans.code_finding import SeenCode, matches_of
from tutor.course.scans.geometry import Perspective, fitted
from tutor.course.scans.ink import FAINT, PER_MM, above, amount_of, enlarged, has_strokes, ink_of, paper_of, smoothed
from tutor.course.scans.page_codes import CORNERS, SIDE, code_origin

_MOST_ASTRAY = 2
"""How far the corners of one sheet's codes may be from any one perspective, in millimetres."""
_FOLD = 60


def is_one_sheet(picture: Image.Image, seen: Sequence[SeenCode], size: complex) -> bool:
    """Whether the picture is of the sheet that the first code names, with at most a corner of another."""
    own = [one for one in seen if one.code == seen[0].code]
    view = fitted(matches_of(own, size))
    per_mm = abs(own[0].points[1] - own[0].points[0]) / SIDE
    if len({one.corner for one in own}) < len(own) or view.miss(matches_of(own, size)) > _MOST_ASTRAY * per_mm:
        return False
    unread = set(range(len(CORNERS))) - {one.corner for one in own if one.is_read}
    # A folded corner of a sheet that shows its other three may uncover a code of the next, in the place of its own.
    folded = [view(complex(*code_origin(at, size.real, size.imag)) + SIDE * (0.5 + 0.5j)) for at in unread]
    for other in set(seen) - set(own):
        if len(folded) != 1 or abs(sum(other.points) / 4 - folded[0]) > SIDE * per_mm:
            return False
    if len(unread) == 3 and _is_behind_a_fold(picture, view, own[0].corner, size):
        return False
    return not _has_writing_beside(picture, view, size, per_mm)


def _is_behind_a_fold(picture: Image.Image, view: Perspective, corner: int, size: complex) -> bool:
    """Whether lines cross both of the margins that lead from a code, as the edge of a sheet on top of it would."""
    origin, (across, down) = complex(*code_origin(corner, size.real, size.imag)), CORNERS[corner]
    along, beside = (-_FOLD - 2 if is_far else SIDE + 2 for is_far in (across, down))
    margins = (origin + along + 2j, complex(_FOLD, 6)), (origin + 2 + beside * 1j, complex(6, _FOLD))
    return all(has_strokes(ink_of(smoothed(view.cut(picture, *margin, PER_MM)))) for margin in margins)


def _has_writing_beside(picture: Image.Image, view: Perspective, size: complex, per_mm: float) -> bool:
    """Whether there is much white paper, with ink on it, beyond the page."""
    area = size.real * size.imag * per_mm**2
    if picture.width * picture.height < 1.45 * area:
        return False
    paper = paper_of(picture)
    cell, page = picture.width / paper.width, Image.new("L", paper.size)
    outline = [view(complex(x * (size.real + 30) - 15, y * (size.imag + 30) - 15)) / cell for x, y in CORNERS]
    ImageDraw.Draw(page).polygon([(point.real, point.imag) for point in outline], 255)
    beside = ImageChops.subtract(above(paper, int(0.75 * ImageStat.Stat(paper, page).median[0])), page)
    if amount_of(beside) * cell**2 < 0.25 * area:
        return False
    ink = ink_of(smoothed(picture), 1.5 * FAINT, paper)
    return has_strokes(ImageChops.darker(ink, enlarged(beside, ink.size)), per_mm)
