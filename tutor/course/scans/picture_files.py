"""The pages of a TIFF, PNG or JPEG file, as grey pictures of about the size that is asked for."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from math import isqrt
from pathlib import Path
from threading import Lock
from typing import IO, Literal

from PIL import ExifTags, Image, ImageFile, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile

from tutor import limits
from tutor.errors import InputError

TWO_TONES = "two tones"
"""The key in a picture's `info` that says it was scanned in black and white, which can lose pencil altogether."""
_ONE_LARGE_PICTURE = Lock()
_LARGE = 16_000_000
_LONGEST_SIDE = 10_000
_TOO_LARGE = f"has more than the limit of {limits.SCAN_PIXELS:,} pixels on a page. Scan it at 300 dpi."
# Not `Image.open`, which has a limit of its own and warns.
_FORMATS: dict[str, Callable[[IO[bytes]], Image.Image]] = {
    "JPEG": JpegImageFile,
    "PNG": PngImageFile,
    "TIFF": TiffImageFile,
}
# Memory goes back to the system only in blocks this large. Otherwise each thread keeps the most that it ever used.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]


class PastScanLimit(InputError):
    pass


def room_for(pixels: int) -> AbstractContextManager[object]:
    """Refuses too large a page, and has threads take turns at one that is large."""
    if pixels > limits.SCAN_PIXELS:
        raise PastScanLimit(_TOO_LARGE)
    return _ONE_LARGE_PICTURE if pixels > _LARGE else nullcontext()


class PictureFile:
    def __init__(self, path: Path, kind: str) -> None:
        self._path, self._kind = path, kind
        self._headers = _tiff_headers(path) if kind == "TIFF" else [b""]
        self.pages = len(self._headers)

    def picture(self, index: int, pixels: int) -> Image.Image:
        with _WithHeader(self._path, self._headers[index]) as file:
            try:
                image = _FORMATS[self._kind](file)
            except Image.DecompressionBombError:
                raise PastScanLimit(_TOO_LARGE) from None
            return _grey(image, pixels, is_turned_by_exif=True)

    def close(self) -> None:
        """Nothing is held open."""


class _WithHeader(io.BufferedReader):
    """A file with other first bytes."""

    def __init__(self, path: Path, header: bytes) -> None:
        super().__init__(io.FileIO(path))
        self._header = header

    def read(self, size: int | None = -1, /) -> bytes:
        start, data = self.tell(), super().read(size)
        changed = self._header[start : start + len(data)]
        return changed + data[len(changed) :]


def _tiff_headers(path: Path) -> list[bytes]:
    """For each page of a TIFF, a header that makes it the first. Pillow would reach it through all those before."""
    offsets: dict[bytes, None] = {}
    with path.open("rb") as file:
        start, size = file.read(4), path.stat().st_size
        order: Literal["little", "big"] = "little" if start.startswith(b"II") else "big"
        count_bytes, tag_bytes, offset_bytes = (8, 20, 8) if b"+" in start else (2, 12, 4)
        start += file.read(offset_bytes - 4)
        while any(offset := file.read(offset_bytes)) and offset not in offsets and len(offsets) <= limits.SCAN_PAGES:
            offsets[offset] = None
            file.seek(min(int.from_bytes(offset, order), size))
            file.seek(min(int.from_bytes(file.read(count_bytes), order) * tag_bytes, size), io.SEEK_CUR)
    return [start + offset for offset in offsets] or [b""]


def jpeg_picture(data: bytes, pixels: int) -> Image.Image:
    return _grey(JpegImageFile(io.BytesIO(data)), pixels, is_turned_by_exif=False)


def reduced(image: Image.Image, pixels: int) -> Image.Image:
    """The picture reduced by a whole factor, which is quick, to no fewer than `pixels`."""
    factor = max(isqrt(image.width * image.height // pixels), max(image.size) // _LONGEST_SIDE)
    return image.reduce(factor) if factor > 1 else image


def _grey(image: Image.Image, pixels: int, is_turned_by_exif: bool) -> Image.Image:
    area = image.width * image.height
    factor = max(1, isqrt(area // pixels))
    image.draft("L", (max(1, image.width // factor), max(1, image.height // factor)))
    with room_for(area):
        # WeasyPrint turns this on when it is imported, and half of a page would then pass for the whole.
        ImageFile.LOAD_TRUNCATED_IMAGES = False
        image.load()
        grey = reduced(_on_white(image), pixels)
        turn = image.getexif().get(ExifTags.Base.Orientation, 1) if is_turned_by_exif else 1
        across, down = image.info.get("dpi", (1, 1))
        image.close()
    # A fax has fewer lines to the inch than dots.
    if down and 1.2 < across / down < 4:
        grey = grey.resize((grey.width, round(grey.height * float(across / down))), Image.Resampling.BILINEAR)
    grey.getexif()[ExifTags.Base.Orientation] = turn
    ImageOps.exif_transpose(grey, in_place=True)
    grey.info = {TWO_TONES: image.mode == "1"}
    return grey


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image.convert("L")
    grey = Image.new("L", image.size, 255)
    for top in range(0, image.height, 512):
        band = image.crop((0, top, image.width, top + 512)).convert("RGBA")
        grey.paste(band, (0, top), band)
    return grey
