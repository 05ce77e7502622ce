"""HTML to PDF."""

import contextlib
import gc
import io
from functools import cache
from html import escape
from typing import Any

from tutor.document.nodes import Cell, Document, Gap, Table
from tutor.errors import SetupError
from tutor.printers.html import HtmlPrinter, stylesheet

_INSTALL = (
    "PDFs need the Pango library, which was not found. HTML does not: use --format html.\n"
    "  Debian or Ubuntu: sudo apt-get install libpangoft2-1.0-0 libharfbuzz-subset0 fonts-linuxlibertine\n"
    "  macOS: brew install pango\n"
    "  Windows: install MSYS2, then pacman -S mingw-w64-x86_64-pango"
)


@cache
def _weasyprint() -> Any:
    try:
        # When a library is missing, WeasyPrint prints advice of its own to standard output.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError as error:
        raise SetupError(_INSTALL) from error
    return weasyprint


@cache
def _setting(paper: str) -> dict[str, Any]:
    """What every document on this paper shares, made once."""
    weasyprint = _weasyprint()
    fonts = weasyprint.text.fonts.FontConfiguration()
    css = weasyprint.CSS(string=stylesheet(paper, for_browser=False), media_type="print", font_config=fonts)
    return {"stylesheets": [css], "font_config": fonts, "cache": {}}


class _ForPrint(HtmlPrinter):
    def head(self, document: Document) -> str:
        return ""

    def table(self, table: Table) -> str:
        return self.grid(table)

    def cell(self, cell: Cell | Gap) -> str:
        return f'<td class="gap" id="{escape(cell.id)}"></td>' if isinstance(cell, Gap) else super().cell(cell)


def to_pdf(document: Document, **options: Any) -> bytes:
    """It can load no file and no address. Each gap is an anchor, named by its id."""
    html, paper = _ForPrint().page(document), document.paper
    weasyprint = _weasyprint()
    fetcher = weasyprint.urls.URLFetcher(allowed_protocols={"data"})
    # Layout makes so many boxes that collecting part-way through costs a fifth of the time, and frees nothing.
    gc.disable()
    try:
        return bytes(weasyprint.HTML(string=html, url_fetcher=fetcher).write_pdf(**_setting(paper), **options))
    finally:
        gc.enable()
