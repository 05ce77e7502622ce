"""Having WeasyPrint lay a document out and write it."""

import gc
import zlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any, NamedTuple

from tutor.documents.printers.html import stylesheet
from tutor.documents.printers.pdf.boxes import MILLIMETRE, LayoutBox, Look, TickBox, column, text
from tutor.documents.printers.pdf.internals import (
    POINTS_IN_A_PIXEL,
    Painter,
    Place,
    overprint,
    placed_blocks,
    rendered,
    text_ends,
)
from tutor.documents.printers.pdf.library import font_configuration, weasyprint
from tutor.documents.printers.pdf.markup import PdfPrinter
from tutor.documents.printers.pdf.pictures import PlacedGap
from tutor.documents.printers.pdf.sentences import sentences
from tutor.documents.tree.colours import QUIET
from tutor.documents.tree.nodes import Document

Finisher = Callable[[Any, Sequence[PlacedGap]], None]
"""A function that adds to the `pydyf.PDF` before it is written, knowing where each gap fell."""

_PAPER_WIDTHS = {"a4": 210 * MILLIMETRE, "letter": 215.9 * MILLIMETRE}
_MARGIN = 19 * MILLIMETRE
_FOOT = Look(12, colour=QUIET)
# pydyf's own level, 9, takes several times as long to save a few percent.
_COMPRESSION = 4

# Pango's fonts may be used by only one thread at a time.
_lock = Lock()


class PrintedPdf(NamedTuple):
    """A PDF, and where things fell on its pages. Lengths are in points."""

    data: bytes
    width: float
    height: float
    pages: int
    """How many pages the document takes, without any that is left blank."""
    groups: Sequence[tuple[str, Place]]
    """Each group that has an id, once for each page that it is on."""
    rooms: Sequence[Place]
    gaps: Sequence[PlacedGap]
    ticks: Sequence[tuple[TickBox, Place]]
    text_ends: Sequence[float]
    """For each page, how many points above its bottom edge its last block ends."""


@cache
def _styles(paper: str) -> Any:
    page = f"@page {{ margin: 16mm {_MARGIN}px {_MARGIN}px; }}"
    return weasyprint().CSS(string=stylesheet(paper, for_browser=False) + page, font_config=font_configuration())


def to_pdf(document: Document, finisher: Finisher | None = None) -> bytes:
    return printed(document, finisher).data


def printed(document: Document, finisher: Finisher | None = None, *, on_blank_back: str = "") -> PrintedPdf:
    """With `on_blank_back`, an odd number of pages is followed by one that has only those words."""
    with _lock:
        # Layout makes so many boxes that collecting part-way through costs a fifth of the time, and frees nothing.
        gc.disable()
        try:
            return _printed(document, finisher, on_blank_back)
        finally:
            gc.enable()


def _printed(document: Document, finisher: Finisher | None, on_blank_back: str) -> PrintedPdf:
    library, width = weasyprint(), _PAPER_WIDTHS[document.paper] - 2 * _MARGIN
    printer = PdfPrinter(width)
    pictures = printer.pictures
    # With only its own data allowed, the page can load no file and no address.
    html = library.HTML(string=printer.page(document), url_fetcher=library.urls.URLFetcher(allowed_protocols=("data",)))
    laid_out = rendered(html, _styles(document.paper), pictures.by_address, pictures.fonts)
    used, height, blocks = len(laid_out.pages), laid_out.pages[0].height, list(placed_blocks(laid_out))
    ends = text_ends(laid_out)
    pages = used + used % 2 * bool(on_blank_back)

    def foot(page: int) -> Painter:
        folio = text(document.folio.replace("{page}", str(page)).replace("{pages}", str(pages)), _FOOT)
        names = column(sentences((f"{document.title}   {document.stamp}",), _FOOT, 0.95 * width - folio.width)[:3])
        parts = [(0, -names.descent / 2, names), (width - folio.width, -2, folio)]
        if page > used:
            words = text(on_blank_back, Look(colour=QUIET))
            parts.append(((width - words.width) / 2, -height / 2, words))
        return partial(pictures.paint, LayoutBox(width, 0, 0, parts), _MARGIN, height - 0.4 * _MARGIN)

    def finish(_: Any, pdf: Any) -> None:
        if finisher:
            finisher(pdf, pictures.gaps)
        for stream in pdf.objects:
            if getattr(stream, "compress", False):
                content = b"\n".join(part if isinstance(part, bytes) else str(part).encode() for part in stream.stream)
                stream.stream, stream.compress = [_compressed(content)], False
                stream.extra["Filter"] = "/FlateDecode"

    overprint(laid_out, [foot(page) for page in range(1, pages + 1)])
    return PrintedPdf(
        bytes(laid_out.write_pdf(finisher=finish)),
        (width + 2 * _MARGIN) * POINTS_IN_A_PIXEL,
        height * POINTS_IN_A_PIXEL,
        used,
        groups=[(attributes["data-id"], place) for attributes, place in blocks if "data-id" in attributes],
        rooms=[place for attributes, place in blocks if attributes.get("class") == "room"],
        gaps=pictures.gaps,
        ticks=pictures.ticks,
        text_ends=ends,
    )


# The sheets of a class mostly hold the same fonts.
@lru_cache(maxsize=32)
def _compressed(content: bytes) -> bytes:
    return zlib.compress(content, _COMPRESSION)
