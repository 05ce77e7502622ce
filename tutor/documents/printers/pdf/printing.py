"""Having WeasyPrint lay a document out and write it."""

import gc
import zlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any

from tutor.documents.printers.html import stylesheet
from tutor.documents.printers.pdf.boxes import LayoutBox, Look, column, text
from tutor.documents.printers.pdf.internals import Painter, rendered
from tutor.documents.printers.pdf.library import font_configuration, weasyprint
from tutor.documents.printers.pdf.markup import PdfPrinter
from tutor.documents.printers.pdf.pictures import PlacedGap
from tutor.documents.printers.pdf.sentences import sentences
from tutor.documents.tree.colours import QUIET
from tutor.documents.tree.nodes import Document

Finisher = Callable[[Any, Sequence[PlacedGap]], None]
"""A function that adds to the `pydyf.PDF` before it is written, knowing where each gap fell."""

_MILLIMETRE = 96 / 25.4
_PAPER_WIDTHS = {"a4": 210 * _MILLIMETRE, "letter": 215.9 * _MILLIMETRE}
_MARGIN = 19 * _MILLIMETRE
_FOOT = Look(12, colour=QUIET)
# pydyf's own level, 9, takes several times as long to save a few percent.
_COMPRESSION = 4

# Pango's fonts may be used by only one thread at a time.
_lock = Lock()


@cache
def _styles(paper: str) -> Any:
    page = f"@page {{ margin: 16mm {_MARGIN}px {_MARGIN}px; }}"
    return weasyprint().CSS(string=stylesheet(paper, for_browser=False) + page, font_config=font_configuration())


def to_pdf(document: Document, finisher: Finisher | None = None) -> bytes:
    with _lock:
        # Layout makes so many boxes that collecting part-way through costs a fifth of the time, and frees nothing.
        gc.disable()
        try:
            return _printed(document, finisher)
        finally:
            gc.enable()


def _printed(document: Document, finisher: Finisher | None) -> bytes:
    library, width = weasyprint(), _PAPER_WIDTHS[document.paper] - 2 * _MARGIN
    printer = PdfPrinter(width)
    pictures = printer.pictures
    # With no protocol allowed, the page can load no file and no address.
    html = library.HTML(string=printer.page(document), url_fetcher=library.urls.URLFetcher(allowed_protocols=()))

    def foot(page: int, pages: int, height: float) -> Painter:
        folio = text(document.folio.replace("{page}", str(page)).replace("{pages}", str(pages)), _FOOT)
        names = column(sentences((f"{document.title}   {document.stamp}",), _FOOT, 0.95 * width - folio.width)[:3])
        box = LayoutBox(width, 0, 0, [(0, -names.descent / 2, names), (width - folio.width, -2, folio)])
        return partial(pictures.paint, box, _MARGIN, height - 0.4 * _MARGIN)

    def finish(_: Any, pdf: Any) -> None:
        if finisher:
            finisher(pdf, pictures.gaps)
        for stream in pdf.objects:
            if getattr(stream, "compress", False):
                content = b"\n".join(part if isinstance(part, bytes) else str(part).encode() for part in stream.stream)
                stream.stream, stream.compress = [_compressed(content)], False
                stream.extra["Filter"] = "/FlateDecode"

    laid_out = rendered(html, _styles(document.paper), pictures.by_address, pictures.fonts, foot)
    return bytes(laid_out.write_pdf(finisher=finish))


# The sheets of a class mostly hold the same fonts.
@lru_cache(maxsize=32)
def _compressed(content: bytes) -> bytes:
    return zlib.compress(content, _COMPRESSION)
