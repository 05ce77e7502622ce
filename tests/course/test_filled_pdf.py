import ctypes
import io
from functools import cache

import pypdfium2
import pypdfium2.raw as pdfium
import pytest
from course.classroom import QUICK, build, filled, gradebook, key, saved, tutor, write
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from tutor import limits
from tutor.course.handouts.form_pdf import fillable_worksheet
from tutor.course.submissions.filled_pdf import parse_filled_pdf
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import load


@cache
def blank(name="students"):
    return fillable_worksheet(derive(load(name)), "B2CDFG")


def typed_in_pdfium(pdf, given):
    """Click on each box and type, as in Chrome."""
    document = pypdfium2.PdfDocument(pdf)
    document.init_forms()
    for page in document:
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            box, rect, name = pdfium.FPDFPage_GetAnnot(page, index), pdfium.FS_RECTF(), (ctypes.c_ushort * 100)()
            size = pdfium.FPDFAnnot_GetFormFieldName(document.formenv, box, name, 200)
            pdfium.FPDFAnnot_GetRect(box, rect)
            pdfium.FPDFPage_CloseAnnot(box)
            for click in (pdfium.FORM_OnMouseMove, pdfium.FORM_OnLButtonDown, pdfium.FORM_OnLButtonUp):
                click(document.formenv, page, 0, (rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2)
            for character in given[bytes(name)[: size - 2].decode("utf-16-le")]:
                pdfium.FORM_OnChar(document.formenv, page, ord(character), 0)
        pdfium.FORM_ForceToKillFocus(document.formenv)
    stream = io.BytesIO()
    document.save(stream)
    document.close()
    return stream.getvalue()


def test_a_pdf_filled_in_by_pdfium_is_marked_under_any_name():
    sheet = build()["009"]
    given = {id: answer.replace("sqrt", "√") for id, answer in key(sheet).items()}
    pdf = typed_in_pdfium(fillable_worksheet(derive(sheet.problem), sheet.code), given)
    assert parse_filled_pdf(pdf, "a.pdf").answers == given
    tutor("mark", "set", write("scan 7", pdf))
    assert gradebook()["009"] == ("43", "marked")
    assert "43 of 43" in tutor("check", "set", "scan 7").stdout
    assert "credited by its code" in tutor("mark", "set", write("007.pdf", pdf), "--afresh").stderr
    assert gradebook()["007"] == ("", "unclear")


def test_a_pdf_with_empty_fields_gets_no_zero():
    sheet = build()["009"]
    result = tutor("mark", "set", write("a.pdf", fillable_worksheet(derive(sheet.problem), sheet.code)))
    assert "mark it by eye" in result.stderr
    assert gradebook()["009"] == ("", "unreadable")


def test_a_viewer_may_drop_the_properties_and_the_list_of_fields():
    writer = PdfWriter(clone_from=io.BytesIO(filled(blank(), {"wcss": "16/3"})))
    writer.metadata = None
    del writer.root_object[NameObject("/AcroForm")]
    assert parse_filled_pdf(saved(writer), "a.pdf")[:3] == ({"wcss": "16/3"}, {}, "B2CDFG")


def test_an_id_may_begin_another():
    given = {"wcss": "1", "wcss.C1": "2"}
    assert parse_filled_pdf(filled(blank("sums-of-squares"), given), "a.pdf").answers == given


def test_fields_are_nested_and_no_name_holds_a_period():
    write("dots.yaml", "points: {St. Ives: [1], St: [2], 'C.': [8], 1.5: [9]}\nk: 2\n")
    for name in ("sums-of-squares", "dots.yaml"):
        pdf, ids = blank(name), [step.id for step in derive(load(name)).questions]
        waiting = list(PdfReader(io.BytesIO(pdf)).root_object["/AcroForm"]["/Fields"])
        for field in waiting:
            assert field["/T"] and "." not in field["/T"]
            assert ("/Kids" in field.get_object()) != ("/FT" in field.get_object())
            waiting += field.get_object().get("/Kids", ())
        given = {id: str(number) for number, id in enumerate(ids)}
        assert parse_filled_pdf(filled(pdf, given), "a.pdf").answers == given


def test_refusals():
    long, locked = PdfWriter(), PdfWriter(clone_from=io.BytesIO(blank()))
    for _ in range(limits.PDF_PAGES + 1):
        long.add_blank_page(10, 10)
    locked.encrypt("secret", algorithm="RC4-128")
    for pdf, message in [(saved(long), "200 pages"), (saved(locked), "password"), (blank()[:5000], "damaged")]:
        with pytest.raises(InputError, match=message):
            parse_filled_pdf(pdf, "a.pdf")


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt"])
def test_the_printed_code_is_found_in_any_language(language):
    sheet = build(options=(*QUICK, "--language", language))["008"]
    writer = PdfWriter(clone_from=io.BytesIO(filled(fillable_worksheet(derive(sheet.problem), sheet.code), key(sheet))))
    writer.metadata = None
    tutor("mark", "set", write("scan.pdf", saved(writer)))
    assert gradebook()["008"] == ("43", "marked")
