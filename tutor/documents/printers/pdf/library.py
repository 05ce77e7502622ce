"""WeasyPrint, imported when the first PDF is made, since that is slow and fails where Pango is not installed."""

import contextlib
import io
from functools import cache
from typing import Any

from tutor.errors import SetupError

_INSTALL = (
    "PDFs need the Pango library, which was not found. HTML does not: use --format html.\n"
    "  Any system: conda env update --file environment.yml, as docs/install.md explains\n"
    "  Debian or Ubuntu: sudo apt-get install libpangoft2-1.0-0 libharfbuzz-subset0 fonts-linuxlibertine\n"
    "  macOS: brew install pango\n"
    "  Windows: install MSYS2, then pacman -S mingw-w64-x86_64-pango"
)


@cache
def weasyprint() -> Any:
    try:
        # When a library is missing, WeasyPrint prints advice of its own to standard output.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint as library
    except OSError as error:
        raise SetupError(_INSTALL) from error
    return library


@cache
def font_configuration() -> Any:
    return weasyprint().text.fonts.FontConfiguration()
