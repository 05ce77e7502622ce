"""The pages of a PDF, as grey pictures of about the size that is asked for."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from math import isclose, sqrt
from pathlib import Path
from threading import RLock

import pypdfium2 as pdfium  # type: ignore[import-untyped]
from PIL import Image, ImageStat
from pypdfium2 import raw

from tutor import limits
from tutor.course.scans.pdf_drawing_size import check_drawing_size
from tutor.course.scans.picture_files import TWO_TONES, jpeg_picture, reduced, room_for
from tutor.course.submissions.pdf_fields import CODE_KEY
from tutor.errors import InputError

PDFIUM = RLock()
"""Held for every use of pdfium, which is not safe in two threads even on different files."""
_MOST_HELD = 30_000_000
"""pdfium keeps the bytes of every picture that it meets, so a file is opened afresh after this many."""


class PdfFile:
    def __init__(self, path: Path) -> None:
        self._path, self._held = path, 0
        self._document: pdfium.PdfDocument | None = None
        with PDFIUM, closing(self):
            self.pages = len(self._opened())
            self.is_form = bool(self._opened().get_formtype() and self._opened().get_metadata_value(CODE_KEY))
            if not self.is_form:
                check_drawing_size(path)
                # Some viewers drop a form's properties and its list of fields.
                self.is_form = self.pages <= limits.PDF_PAGES and any(map(self._has_boxes, range(self.pages)))

    def _opened(self) -> pdfium.PdfDocument:
        if self._held > _MOST_HELD:
            self.close()
        try:
            self._document = self._document or pdfium.PdfDocument(self._path)
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise InputError("is locked with a password. Save a copy without one.") from error
            raise
        return self._document

    def close(self) -> None:
        with PDFIUM:
            if self._document is not None:
                self._document.close()
            self._document, self._held = None, 0

    def _has_boxes(self, index: int) -> bool:
        """Whether a page has a form's fields, other than the one for a signature that some scanners add."""
        try:
            page = self._opened()[index]
        except pdfium.PdfiumError:
            return False
        with closing(page):
            self._held += sum(map(_stored_bytes, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
            for number in range(raw.FPDFPage_GetAnnotCount(page)):
                annotation = raw.FPDFPage_GetAnnot(page, number)
                is_widget = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET
                # The call gives the length of the field's type, in UTF-16. No other type that holds text is as long.
                is_signature = raw.FPDFAnnot_GetStringValue(annotation, b"FT", None, 0) == len("Sig".encode("utf-16"))
                raw.FPDFPage_CloseAnnot(annotation)
                if is_widget and not is_signature:
                    return True
        return False

    def picture(self, index: int, pixels: int) -> Image.Image:
        with PDFIUM, closing(self._opened()[index]) as page:
            images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
            self._held += sum(map(_stored_bytes, images)) + _MOST_HELD // 500
            with room_for(sum(width * height for width, height in (image.get_px_size() for image in images))):
                decode, turn = _is_one_picture(page, images) and _decoder(images[0], pixels), page.get_rotation()
                if not decode:
                    return _rendered(page, images, pixels)
        picture = decode()
        if ImageStat.Stat(picture.resize((32, 32), Image.Resampling.NEAREST)).median[0] > 64:
            return picture.rotate(-turn, expand=True) if turn else picture
        # The PDF may say that the picture is a negative.
        with PDFIUM, closing(self._opened()[index]) as page:
            return _rendered(page, list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])), pixels)


def _decoder(image: pdfium.PdfImage, pixels: int) -> Callable[[], Image.Image] | None:
    """A way to get a scanner's usual kinds of picture that is quicker than rendering, and ends outside the lock."""
    if image.get_filters(skip_simple=True) == ["DCTDecode"]:
        return partial(jpeg_picture, bytes(image.get_data(decode_simple=True)), pixels)
    if image.get_metadata().bits_per_pixel != 1:
        return None
    picture = reduced(image.get_bitmap().to_pil(), pixels).convert("L")
    picture.info[TWO_TONES] = True
    return lambda: picture


def _stored_bytes(image: pdfium.PdfImage) -> int:
    return int(raw.FPDFImageObj_GetImageDataRaw(image, None, 0))


def _is_one_picture(page: pdfium.PdfPage, images: list[pdfium.PdfImage]) -> bool:
    """Whether an upright picture is all that shows. A scanner may add the text that it recognised, invisibly."""
    if len(images) != 1 or images[0].level or raw.FPDFPage_GetAnnotCount(page):
        return False
    unseen = raw.FPDF_TEXTRENDERMODE_INVISIBLE
    shown = sum(raw.FPDFTextObj_GetTextRenderMode(one) != unseen for one in page.get_objects())
    matrix, (width, height) = images[0].get_matrix(), images[0].get_px_size()
    is_upright = min(matrix.a, matrix.d) > 0 and matrix.b == matrix.c == 0
    return shown == 1 and is_upright and isclose(matrix.a * height, matrix.d * width, rel_tol=0.1)


def _rendered(page: pdfium.PdfPage, images: list[pdfium.PdfImage], pixels: int) -> Image.Image:
    width, height = page.get_size()
    scale = sqrt(1.1 * pixels / max(width * height, max(width, height) ** 2 / 4))
    picture: Image.Image = page.render(scale, grayscale=True).to_pil().copy()
    picture.info[TWO_TONES] = bool(images) and all(image.get_metadata().bits_per_pixel == 1 for image in images)
    if len(set(picture.getextrema())) == 1:
        # A damaged picture is left out in silence, and would pass for a blank page. This raises.
        for image in images:
            image.get_bitmap()
    return picture
