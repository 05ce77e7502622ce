"""The fillable worksheet.

The fields are added here and not by WeasyPrint, whose own forms embed whole fonts in every file.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydyf import Array, Dictionary, String  # type: ignore[import-untyped]

from tutor.course.submissions.pdf_fields import CODE_KEY, field_paths
from tutor.documents.printers.pdf import PlacedGap, to_pdf
from tutor.exercise.steps.derivation import Derivation
from tutor.pages.documents import Stamp, worksheet

_FIELD_FONT = "/Helv 10 Tf 0 0 .4 rg"
_PRINTED = 4
_CENTRED, _MANY_LINES = {"Q": 1}, {"Ff": 1 << 12}
_MATHEMATICAL_SIGNS = (141, "/radical", 143, "/minus", "/approxequal")


def fillable_worksheet(derivation: Derivation, code: str) -> bytes:
    document = worksheet(derivation, Stamp(code), is_form=True)
    return to_pdf(document, finisher=partial(_add_form, code))


class _FieldTree:
    def __init__(self, pdf: Any) -> None:
        self.roots, self._pdf = Array(), pdf
        self._groups: dict[tuple[str, ...], Any] = {}

    def add(self, path: tuple[str, ...], field: Any) -> Any:
        field["T"] = String(path[-1])
        self._pdf.add_object(field)
        if above := path[:-1]:
            if above not in self._groups:
                self._groups[above] = self.add(above, Dictionary({"Kids": Array()}))
            field["Parent"] = self._groups[above].reference
        (self._groups[above]["Kids"] if above else self.roots).append(field.reference)
        return field


def _add_form(code: str, pdf: Any, gaps: Sequence[PlacedGap]) -> None:
    fields, paths = _FieldTree(pdf), field_paths([placed.gap.id for placed in gaps])
    pages = dict(enumerate((pdf.objects[number] for number in pdf.pages["Kids"][::3]), 1))
    for gap, (page, left, bottom, right, top) in gaps:
        field = Dictionary(
            {
                "Type": "/Annot",
                "Subtype": "/Widget",
                "FT": "/Tx",
                "F": _PRINTED,
                "P": pages[page].reference,
                "Rect": Array(round(corner, 2) for corner in (left + 1, bottom + 1, right - 1, top - 1)),
                "TM": String(gap.id),
                "TU": String(gap.question),
                "DA": String(_FIELD_FONT),
                **(_CENTRED if gap.lines == 1 else _MANY_LINES),
            }
        )
        fields.add(paths[gap.id], field)
        pages[page].setdefault("Annots", Array()).append(field.reference)
    # A viewer hides a character that the field's font does not encode, and √98 would look like 98.
    encoding = Dictionary({"BaseEncoding": "/WinAnsiEncoding", "Differences": Array(_MATHEMATICAL_SIGNS)})
    font = Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": encoding})
    pdf.add_object(font)
    resources = Dictionary({"Font": Dictionary({"Helv": font.reference})})
    pdf.catalog["AcroForm"] = Dictionary({"Fields": fields.roots, "DR": resources, "DA": String(_FIELD_FONT)})
    pdf.info[CODE_KEY] = String(code)
