"""Every use of what WeasyPrint does not document: shaping a line of text, painting on a page, and finding a block.

It has no public way to set one line, so this makes the calls that its SVG reader makes. A line is shaped once, and
then serves any document.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, repeat
from types import SimpleNamespace
from typing import Any, NamedTuple

from tutor.documents.printers.pdf.library import font_configuration, weasyprint
from tutor.documents.printers.svg import FONT

SHAPED_SIZE = 100
POINTS_IN_A_PIXEL = 0.75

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
        super().__setitem__(key, own)

    def include(self, other: "Fonts") -> None:
        for key, font in other.items():
            if key in self:
                self[key].widths |= font.widths
                self[key].to_unicode |= font.to_unicode


@dataclass(frozen=True, eq=False, slots=True)
class TextRun:
    """One line of text at `SHAPED_SIZE`, as the PDF operators that show it."""

    width: float
    operators: str
    fonts: Fonts
    emoji: list[Any]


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
    """The text up to its last break within `width`, by the rules of its own script, or else up to its first."""
    end = _first_line(text, face, width, is_line_start)[2]
    return text.encode()[:end].decode() or text


class Place(NamedTuple):
    """A rectangle on a page, in points from its bottom left corner. Pages count from 1."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


class PageStream:
    """The page that WeasyPrint is painting."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._operators: list[str] = []
        self.add = self._operators.append

    def place(self, left: float, bottom: float, right: float, top: float) -> Place:
        on_page = self._stream.ctm.transform_point
        return Place(self._stream.page_number, *on_page(left, bottom), *on_page(right, top))

    def add_emoji(self, run: TextRun, *matrix: float) -> None:
        """Paints a run's emoji. They are images, which only WeasyPrint can add to the file."""
        self.flush()
        with self._stream.stacked():
            self._stream.transform(*matrix)
            weasyprint().draw.text.draw_emojis(self._stream, _style(Face()), 0, 0, run.emoji)

    def flush(self) -> None:
        self._stream.stream.append("\n".join(self._operators))
        self._operators.clear()


Painter = Callable[[PageStream], None]


def _paint(painter: Painter, stream: Any, scale: float) -> None:
    stream.transform(a=scale, d=scale)
    painter(page := PageStream(stream))
    page.flush()


class Picture(NamedTuple):
    """An image that WeasyPrint lays out like any other, and that paints itself."""

    width: float
    height: float
    font_size: float
    """The size of the surrounding text at which the picture has that width and height."""
    painter: Painter

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        width, height = (length * font_size / self.font_size for length in (self.width, self.height))
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        stream.set_color(style["color"])
        _paint(self.painter, stream, width / self.width)


class _OverprintedPage:
    def __init__(self, page: Any, number: int, painter: Painter) -> None:
        self._page, self._number, self._painter = page, number, painter

    def __getattr__(self, name: str) -> Any:
        return getattr(self._page, name)

    def paint(self, stream: Any, scale: float) -> None:
        stream.page_number = self._number
        self._page.paint(stream, scale)
        with stream.stacked():
            _paint(self._painter, stream, scale)


def rendered(html: Any, styles: Any, pictures: dict[str, Picture], fonts: Fonts) -> Any:
    """The laid-out document, with `pictures` by address."""
    document = html.render(font_configuration(), stylesheets=[styles], cache=pictures)
    document.fonts = fonts
    return document


def overprint(document: Any, painters: Sequence[Painter]) -> None:
    """Have each painter paint over its page. One beyond the last page gets an empty page."""
    last = document.pages[-1]
    size = {name: getattr(last, name) for name in ("width", "height", "bleed")}
    empty = SimpleNamespace(**size, bookmarks=[], links=[], anchors={}, forms={None: []}, paint=lambda *_: None)
    pages = zip(chain(document.pages, repeat(empty)), painters)
    document.pages = [_OverprintedPage(page, number, painter) for number, (page, painter) in enumerate(pages, 1)]


def placed_blocks(document: Any) -> Iterator[tuple[dict[str, str], Place]]:
    """The attributes and the border of each `div` in reading order, once for each page that it is on."""

    def within(box: Any) -> Iterator[Any]:
        for child in getattr(box, "children", ()):
            if child.element is not box.element and child.element_tag in ("body", "main", "div"):
                yield from [child] * (child.element_tag == "div")
                yield from within(child)

    for number, page in enumerate(document.pages, 1):
        for box in within(page._page_box.children[0]):
            left, top = box.border_box_x(), page.height - box.border_box_y()
            edges = left, top - box.border_height(), left + box.border_width(), top
            yield box.element.attrib, Place(number, *(POINTS_IN_A_PIXEL * edge for edge in edges))


def text_ends(document: Any) -> list[float]:
    """For each page, how many points above its bottom edge its last block ends."""

    def end(box: Any) -> float:
        if box.element_tag in ("html", "body", "main") and hasattr(box, "children") and box.children:
            return max(map(end, box.children))
        return float(box.position_y + box.margin_height())

    return [POINTS_IN_A_PIXEL * (page.height - end(page._page_box.children[0])) for page in document.pages]
