import re
from io import BytesIO

import docx
import pytest
from offices import WORD, libreoffice, page_text, word_part
from specimen import AWKWARD, specimen

from tutor.documents.printers.word import to_docx


@pytest.fixture(scope="module")
def file():
    return to_docx(specimen(["A", *AWKWARD]))


def find(file, path, part="word/document.xml"):
    return word_part(BytesIO(file), part).xpath(path, namespaces=WORD)


def test_libreoffice_opens_it_with_page_numbers_and_no_broken_formula(file, tmp_path):
    (tmp_path / "page.docx").write_bytes(file)
    text = page_text(*libreoffice([tmp_path / "page.docx"], tmp_path))
    folios = re.findall(r"Page (\d+) of (\d+)", text)
    assert len(folios) > 3
    assert folios == [(str(page + 1), str(len(folios))) for page in range(len(folios))]
    assert "¿" not in text
    for words in ["50% & $5 #1 a_b", '[a] *b* <c> |d| "e" --', "Zoë Łukasz", "王伟 Иван"]:
        assert words in text


def test_it_has_real_styles_tables_and_pictures(file):
    opened = docx.Document(BytesIO(file))
    styles = {paragraph.text: paragraph.style.name for paragraph in opened.paragraphs}
    assert (styles["Clustering A"], styles["Question 1\t[10 marks]"]) == ("Title", "Heading 1")
    assert [cell.text for cell in opened.tables[1].rows[0].cells] == ["Point", "to C1", "Cluster"]
    assert len(opened.tables[1].rows) == 41
    assert len(opened.inline_shapes) == 2 + len(AWKWARD)
    used = find(file, "//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val")
    assert set(used) <= set(find(file, "//@w:styleId", "word/styles.xml"))


def test_equations_can_be_edited(file):
    root = "(//m:oMathPara)[1]//m:rad[1]/m:e/m:sSup[1]"
    assert find(file, f"{root}/m:e/m:d//m:f/*/m:r/m:t/text()") == ["5", "3"]
    assert find(file, f"{root}/m:sup//m:t/text()") == ["2"]


def test_each_list_counts_for_itself(file):
    lists = find(file, "//w:p[.//w:t='The first' or .//w:t='The second']//w:numId/@w:val")
    assert lists == ["2", "2"]
    assert find(file, "//w:abstractNum[@w:abstractNumId=2]//w:numFmt/@w:val", "word/numbering.xml") == ["upperLetter"]


def test_each_table_has_its_own_cell_margins(file):
    """Word ignores those of the default table style."""
    assert len(find(file, "//w:tbl/w:tblPr/w:tblCellMar/w:left")) == len(find(file, "//w:tbl")) > 1
