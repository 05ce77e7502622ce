"""Where the parts of a printed paper lie, from where the PDF printer put them."""

from collections.abc import Collection, Iterator

from tutor.course.sets.copies import POINTS_IN_A_MM, PrintLayout, Region
from tutor.documents.printers.pdf import Place, PrintedPdf
from tutor.pages.documents import NAME_LINE

_ABOVE_THE_NAME, _BELOW_THE_NAME = 5, 3
"""How far handwriting may stray from the line for a name, in millimetres."""
_MARGIN, _CLEAR, _BESIDE = 19, 7, 3
"""How far empty paper is from the page's edges, below its text, and beside an option. A curled page is far out."""


def layout_of(pdf: PrintedPdf, part_ids: Collection[str], has_boxes: bool) -> PrintLayout:
    def region(place: Place) -> Region:
        edges = place.left, pdf.height - place.top, place.right, pdf.height - place.bottom
        return Region(place.page, *map(_millimetres, edges))

    def of(id: str) -> tuple[Region, ...]:
        return tuple(region(place) for group, place in pdf.groups if group == id)

    parts = {id: of(id) if has_boxes else () for id in part_ids}
    ticks: dict[str, dict[str, Region]] = {}
    beside: dict[str, tuple[Region, ...]] = {}
    for (id, letter, length), place in pdf.ticks:
        box = ticks.setdefault(id, {})[letter] = region(place)
        start, end = round(box.left + length + _BESIDE, 1), _millimetres(pdf.width) - _MARGIN
        beside[id] = beside.get(id, ()) + (box._replace(left=start, right=end),) * (end - start > _BESIDE)
    frames = sorted(map(region, [*(gap.place for gap in pdf.gaps), *pdf.rooms]), key=lambda at: (at.page, at.top))
    writing = {id: tuple(at for at in frames if any(one.holds(at) for one in parts[id])) for id in parts}
    name_line = next(
        (
            line._replace(top=round(line.top - _ABOVE_THE_NAME, 1), bottom=round(line.bottom + _BELOW_THE_NAME, 1))
            for line in of(NAME_LINE)
        ),
        None,
    )
    return PrintLayout(
        _millimetres(pdf.width),
        _millimetres(pdf.height),
        pages=pdf.pages + pdf.pages % 2,
        needed=pdf.pages if has_boxes else 1,
        parts=parts,
        writing=writing,
        ticks=ticks,
        beside_options=beside,
        name_line=name_line,
        unprinted=tuple(_unprinted(pdf)),
    )


def _unprinted(pdf: PrintedPdf) -> Iterator[Region]:
    width, height = _millimetres(pdf.width), _millimetres(pdf.height)
    spans = [
        (page, height - _millimetres(end) + _CLEAR, height - _MARGIN - 3) for page, end in enumerate(pdf.text_ends, 1)
    ]
    # The blank page has a line of words across its middle.
    halves = (_MARGIN, height / 2 - 7 - _CLEAR), (height / 2 - 2 + _CLEAR, height - _MARGIN - 3)
    spans += [(pdf.pages + 1, top, bottom) for top, bottom in halves if pdf.pages % 2]
    for page, top, bottom in spans:
        yield from [Region(page, _MARGIN, round(top, 1), width - _MARGIN, bottom)] * (bottom - top > _CLEAR)


def _millimetres(points: float) -> float:
    return round(points / POINTS_IN_A_MM, 1)
