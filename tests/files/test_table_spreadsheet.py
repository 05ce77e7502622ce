import datetime
import io
import zipfile

import openpyxl
import pytest

from tutor import limits
from tutor.errors import InputError
from tutor.files.tables.cells import DateCell
from tutor.files.tables.table import parse_table


def xlsx(*sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, cells in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        sheet.sheet_state = "hidden" if number in hidden else "visible"
        for place, value in cells.items():
            sheet[place] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def archive(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return data.getvalue()


def ods(rows, columns):
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" office:value="1.5"/>'
        '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row>'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return archive({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def test_cells_are_the_text_that_the_sheet_shows():
    values = ["x", 0.1 + 0.2, 7.0, 1e-7, 1e20, 123456789012, " 007 ", True, "#DIV/0!", datetime.date(2027, 3, 5)]
    (cells,) = parse_table(xlsx({f"A{row}": value for row, value in enumerate(values, 1)}), "t").columns
    assert cells == ("0.3", "7", "0.0000001", "1" + "0" * 20, "123456789012", "007", "TRUE", "#DIV/0!", "2027-03-05")
    assert [isinstance(cell, DateCell) for cell in cells] == [False] * 8 + [True]


def test_a_table_away_from_the_corner_keeps_its_row_numbers():
    table = parse_table(xlsx({"B2": "Title", "C4": "x", "E4": "y", "C5": 1, "E5": 2, "C7": 3, "E7": 4}), "t")
    assert (table.header, table.header_line) == (("x", "y"), 4)
    assert list(table.rows()) == [(5, ("1", "2")), (7, ("3", "4"))]


def test_hidden_empty_and_cover_sheets_are_passed_over():
    table = parse_table(xlsx({"A1": 9}, {}, {"A1": "Read me"}, {"A1": "x", "A2": 1}, {"A1": 8}, hidden=[1]), "t")
    assert (table.columns, table.notes) == ((("1",),), ("Read the sheet 'S4', and no other.",))


def test_a_short_list_of_names_is_not_lost_as_a_cover():
    assert parse_table(xlsx({"A1": "name", "A2": "Asha"}, {}), "t").columns == (("Asha",),)


def test_ods():
    assert parse_table(ods(2, 2), "t").columns == (("1.5", "1.5"), ("1.5", "1.5"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(xlsx({}), "is empty", id="empty"),
        pytest.param(xlsx({"A1": 1})[:2000], "cut short", id="truncated"),
        pytest.param(archive({"word/document.xml": "<a/>"}), "another kind", id="document"),
        pytest.param(b"\xd0\xcf\x11\xe0" + bytes(600), "damaged", id="xls"),
        pytest.param(xlsx({"A1": 1, "ZZ1000000": 2}), "row 1,000,000 and column 702", id="far cell"),
        pytest.param(ods(1_000_000, 1000), "10,000,000 cells", id="repeated cells"),
    ],
)
def test_refusals(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(data, "t")


def test_zip_bomb(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        parse_table(archive({"xl/sharedStrings.xml": " " * 1_000_001}), "t")


def test_a_number_shown_with_leading_zeros_keeps_them(tmp_path):
    workbook = openpyxl.Workbook()
    for place, value in {"C3": "id", "D3": "score", "C4": 7, "D4": 7, "C5": 1234, "D5": 2.5}.items():
        workbook.active[place] = value
    for place in ("C4", "C5", "D5"):
        workbook.active[place].number_format = "000"
    workbook.save(tmp_path / "t.xlsx")
    table = parse_table((tmp_path / "t.xlsx").read_bytes(), "t.xlsx")
    assert list(map(list, table.columns)) == [["007", "1234"], ["7", "2.5"]]
