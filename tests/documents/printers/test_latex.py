import re
import subprocess
from dataclasses import replace

import pytest
from offices import page_text, pdflatex
from specimen import AWKWARD, specimen

from tutor.documents.printers.latex import to_latex
from tutor.documents.tree.markdown import read_blocks
from tutor.documents.tree.nodes import Document, Equation, Group, Paragraph
from tutor.documents.tree.tex_symbols import LETTERS, OPERATORS, RELATIONS, SIGNS


def body_of(*blocks):
    return to_latex(Document("key", "Key", "Title", blocks)).body


def compiled(document, folder, runs=1):
    (folder / "page.tex").write_text(to_latex(document).whole, "utf-8")
    assert pdflatex(folder / "page.tex", runs) == []
    return page_text(folder / "page.pdf")


def test_a_page_compiles_and_users_text_stays_text(tmp_path):
    text = compiled(specimen(["A", *AWKWARD]), tmp_path, runs=2)
    for words in [
        r"\input{none} \end{document}",
        "50% & $5 #1 a_b",
        '[a] *b* <c> |d| "e" --',
        "Zoë Łukasz",
        "Dąbek «x»",
    ]:
        assert words in text
    assert re.findall(r"Page (\d+) of (\d+)", text)[-1] == (str(text.count("Clustering A") - 1),) * 2


def test_every_character_compiles_in_text_and_in_mathematics(tmp_path):
    codes = [*range(0x250), *range(0x300, 0x330), *range(0x390, 0x3D0), *range(0x2000, 0x20A0), 0x1E6D, 0xFFFF]
    characters = [*map(chr, codes), *(LETTERS | OPERATORS | RELATIONS | SIGNS).values()]
    lines = [" ".join(characters[start : start + 20]) for start in range(0, len(characters), 20)]
    blocks = [block for line in lines for block in (Paragraph((line,)), Equation("x", (("=", (line,)),)))]
    assert "The end" in compiled(replace(specimen(), blocks=(*blocks, Paragraph(("The end",)))), tmp_path)


def test_a_name_in_another_script_is_drawn(tmp_path):
    compiled(Document("key", "", "", (Paragraph(("王伟",)),)), tmp_path)
    listed = subprocess.run(["pdfimages", "-list", tmp_path / "page.pdf"], capture_output=True, text=True).stdout
    (picture,) = listed.splitlines()[2:]
    width, height = map(int, picture.split()[3:5])
    assert 1.8 < width / height < 2.3


@pytest.mark.parametrize(
    ("preamble", "paper"),
    [
        (r"\documentclass{article}", r"\input{body}\input{body}"),
        (
            r"\documentclass[12pt,addpoints]{exam}\usepackage{amsmath,amssymb,array,graphicx,hyperref}",
            r"\begin{questions}\question[5] First \input{body} \question[5] Second\end{questions}",
        ),
    ],
    ids=["article", "exam"],
)
def test_the_body_drops_into_a_paper_and_leaves_nothing_behind(preamble, paper, tmp_path):
    (tmp_path / "body.tex").write_text(to_latex(specimen(["Zoë 王"])).body, "utf-8")
    after = r"\ifdefined\tutorRoom leaked\else clean\fi"
    (tmp_path / "paper.tex").write_text(rf"{preamble}\begin{{document}}{paper} {after}\end{{document}}")
    assert [fault for fault in pdflatex(tmp_path / "paper.tex") if "Overfull" not in fault] == []
    text = page_text(tmp_path / "paper.pdf")
    assert "Zoë · Sheet 7" in text and "Why must it stop?" in text and "clean" in text


def test_a_group_too_long_for_a_page_is_not_lost(tmp_path):
    group = Group("note", tuple(Paragraph((f"Line {number}.",)) for number in range(90)))
    assert "Line 89." in compiled(replace(specimen(), blocks=(group,)), tmp_path)


def test_mathematics_is_written_as_a_person_would():
    body = body_of(*read_blocks(r"$\frac{5}{3} \approx 1{,}667$ and $\sqrt{x_1^2}$ and $WCSS$"))
    assert r"\(\frac{5}{3} \approx  1{,}667 \) and \(\sqrt{x_{1}^{2}} \) and \(\mathrm{WCSS} \)" in body
