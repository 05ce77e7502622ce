"""The four QR codes on each printed page. They hold digests and numbers: no name, and no answer."""

import re
from base64 import b32encode
from hashlib import sha256
from typing import NamedTuple

from tutor.course.sets.copies import POINTS_IN_A_MM

SET_LETTERS, COPY_LETTERS = 4, 8
SIDE, INSET = 10.0, 6.0
"""A code's side, and its distance from the two nearest edges of the paper, in millimetres."""
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
"""Each corner's place across and down the page, by its number."""

_TEXT = re.compile(rf"([A-Z2-7]{{{SET_LETTERS}}})([A-Z2-7]{{{COPY_LETTERS}}})(\d{{3}})([0-3])")


class PageCode(NamedTuple):
    set_id: str
    copy: str
    page: int


def short_digest(letters: int, *parts: object) -> str:
    """A digest in the letters that a code can hold."""
    return b32encode(sha256(ascii(parts).encode()).digest()).decode()[:letters]


def parse_code(text: str) -> tuple[PageCode, int] | None:
    """The page and the corner that a QR code's text names, if it is one of ours."""
    found = _TEXT.fullmatch(text)
    return (PageCode(found[1], found[2], int(found[3])), int(found[4])) if found else None


def code_origin(corner: int, width: float, height: float) -> tuple[float, float]:
    """The top left of a corner's code, in millimetres from the top left of the page. Every code stands upright."""
    across, down = CORNERS[corner]
    return INSET + across * (width - 2 * INSET - SIDE), INSET + down * (height - 2 * INSET - SIDE)


def code_operators(code: PageCode, width: float, height: float) -> bytes:
    """PDF operators that paint a page's four codes, in the page's default coordinates."""
    import zxingcpp

    painted = []
    for corner in range(len(CORNERS)):
        text = f"{code.set_id}{code.copy}{code.page:03}{corner}"
        symbol = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
        pixels = memoryview(symbol.to_image(add_quiet_zones=False))  # type: ignore[arg-type]
        (modules, _), data = pixels.shape or (), pixels.tobytes()
        runs = (
            f"{run.start()} {row} {len(run[0])} 1 re"
            for row in range(modules)
            for run in re.finditer(b"\0+", data[row * modules : (row + 1) * modules])
        )
        (left, top), scale = code_origin(corner, width, height), SIDE / modules * POINTS_IN_A_MM
        placed = f"{scale:.4f} 0 0 {-scale:.4f} {left * POINTS_IN_A_MM:.2f} {(height - top) * POINTS_IN_A_MM:.2f} cm"
        painted.append(f"q 0 g {placed} {' '.join(runs)} f Q")
    return "\n".join(painted).encode()
