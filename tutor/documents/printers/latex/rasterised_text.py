"""Words in scripts that pdflatex cannot set, such as a student's name in Chinese, as small pictures within the file."""

import unicodedata
import zlib
from collections.abc import Iterator
from html import escape
from io import BytesIO
from textwrap import wrap

from tutor.documents.printers.svg import FONT
from tutor.documents.tree.drawing import TEXT_SIZE, text_width

_EM = 80
"""The size of the text in dots, at about 500 to the inch."""
_ROW, _BASELINE = 2 * _EM, 5 * _EM // 4
_ROWS_AT_ONCE = 40


class DrawnWords:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def use(self, words: str) -> str:
        """The LaTeX that shows these words as pictures, which `definitions` then defines."""
        # A line can break only between pictures, and these run left to right, so Arabic and Hebrew stay in one.
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in words):
            return " ".join(map(self._picture, wrap(words, 80)))
        return " ".join(r"\allowbreak".join(map(self._picture, wrap(word, 16))) for word in words.split(" "))

    def _picture(self, words: str) -> str:
        return f"\\tutorDrawn{{{self._numbers.setdefault(words, len(self._numbers))}}}"

    def definitions(self) -> str:
        texts = list(self._numbers)
        batches = (texts[start : start + _ROWS_AT_ONCE] for start in range(0, len(texts), _ROWS_AT_ONCE))
        pictures = (picture for batch in batches for picture in _pictures(batch))
        return "".join(
            f"% {text}\n\\tutorDraw{{{number}}}{picture}\n"
            for number, (text, picture) in enumerate(zip(texts, pictures))
        )


def _pictures(texts: list[str]) -> Iterator[str]:
    """Each text's width and PDF image mask. They are drawn together, since finding the fonts is what takes time."""
    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes

    widest = round(2 * _EM * max(map(text_width, texts)) / TEXT_SIZE) + 2 * _EM
    rows = (f'<text x="{_EM}" y="{row * _ROW + _BASELINE}">{escape(text)}</text>' for row, text in enumerate(texts))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{widest}" height="{_ROW * len(texts)}"'
        f' font-family="{FONT}" font-size="{_EM}">{"".join(rows)}</svg>'
    )
    sheet = Image.open(BytesIO(bytes(svg_to_bytes(svg_string=svg, background="#fff")))).convert("L")
    for row in range(len(texts)):
        strip = sheet.crop((0, row * _ROW, widest, (row + 1) * _ROW))
        box = ImageOps.invert(strip).getbbox() or (0, 0, 1, 1)
        mask = strip.crop(box).convert("1", dither=Image.Dither.NONE)
        data = "\n".join(wrap(zlib.compress(mask.tobytes()).hex(), 120))
        width, height, bottom = mask.width / _EM, mask.height / _EM, (_BASELINE - box[3]) / _EM
        yield (
            f"{{{width + 0.08:.3f}}}{{{width:.3f} 0 0 {height:.3f} .04 {bottom:.3f} cm\n"
            f"BI /IM true /W {mask.width} /H {mask.height} /F [/AHx /Fl] ID\n{data}> EI}}"
        )
