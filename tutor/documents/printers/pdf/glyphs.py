"""Text as the operators that show it in a PDF, shaped by WeasyPrint once and then used in any document.

WeasyPrint has no public way to set one line of text, so this makes the calls that its SVG reader makes.
"""

from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from tutor.documents.printers.pdf.library import font_configuration, weasyprint
from tutor.documents.printers.svg import FONT

SHAPED_SIZE = 100

_loaded: dict[int, Any] = {}


class Face(NamedTuple):
    is_bold: bool = False
    is_italic: bool = False
    families: str = FONT


class Fonts(dict[int, Any]):
    """WeasyPrint's record of the fonts and glyphs in use. Each font's file is read once for all such records."""

    def __contains__(self, key: Any) -> bool:
        if key in _loaded and not self.get(key):
            self[key] = _loaded[key]
        return super().__contains__(key)

    def __setitem__(self, key: int, font: Any) -> None:
        own = copy(_loaded.setdefault(key, font))
        own.widths, own.to_unicode = {}, {}
        own.clean = partial(_cut_down, key, own)
        super().__setitem__(key, own)

    def include(self, other: "Fonts") -> None:
        for key, font in other.items():
            if key in self:
                self[key].widths |= font.widths
                self[key].to_unicode |= font.to_unicode


def _cut_down(key: int, font: Any, glyphs: dict[int, str], hinting: bool) -> None:
    font.file_content = _subset(key, frozenset(glyphs), hinting)


@lru_cache(maxsize=64)
def _subset(key: int, glyphs: frozenset[int], hinting: bool) -> Any:
    font = copy(_loaded[key])
    font.clean(glyphs, hinting)
    return font.file_content


@dataclass(frozen=True, eq=False, slots=True)
class TextRun:
    """One line of text at `SHAPED_SIZE`."""

    width: float
    operators: str
    fonts: Fonts
    emoji: list[Any]

    def draw_emoji(self, stream: Any) -> None:
        weasyprint().draw.text.draw_emojis(stream, _style(Face()), 0, 0, self.emoji)


class _Style(dict[str, Any]):
    font_config: Any


@cache
def _style(face: Face) -> Any:
    style = _Style(weasyprint().css.properties.INITIAL_VALUES)
    style.font_config = font_configuration()
    style["font_family"], style["font_size"] = face.families.split(", "), SHAPED_SIZE
    style["font_weight"], style["font_style"] = 700 if face.is_bold else 400, "italic" if face.is_italic else "normal"
    style["white_space"], style["overflow_wrap"] = "pre-wrap", "break-word"
    return style


def _first_line(text: str, face: Face, width: float | None, is_line_start: bool = True) -> Any:
    return weasyprint().text.line_break.split_first_line(text, _style(face), None, width, 0, is_line_start)


@lru_cache(maxsize=8192)
def shaped(text: str, face: Face) -> TextRun:
    library, style, fonts = weasyprint(), _style(face), Fonts()
    layout, _, _, width, _, _ = _first_line(text, face, None)
    layout.reactivate(style)
    stream = library.pdf.stream.Stream(fonts, None, None, None, None, None, None)
    # A space alone is to be shown too, which WeasyPrint would skip if told of it.
    line = SimpleNamespace(pango_layout=layout, style=style, text="any" * bool(text))
    emoji = library.draw.text.draw_first_line(stream, line, "clip", "none", library.matrix.Matrix())
    # The first operator places the text, which is for whoever uses it to do.
    return TextRun(width, b" ".join(stream.stream[1:]).decode(), fonts, emoji)


def fitting(text: str, face: Face, width: float, is_line_start: bool) -> str:
    """Up to the last break within `width`, by the rules of the text's own script, or else up to the first."""
    end = _first_line(text, face, width, is_line_start)[2]
    return text.encode()[:end].decode() or text
