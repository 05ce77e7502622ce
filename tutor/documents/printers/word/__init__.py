"""A document as a Word file. Its look is in `templates/word/styles.xml`."""

import re
from datetime import UTC, datetime
from importlib.resources import files
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from docx.shared import Twips

from tutor.documents.printers.characters import printable
from tutor.documents.printers.svg import to_png
from tutor.documents.printers.word.blocks import Body
from tutor.documents.printers.word.text import TAB, paragraph, right_tab, runs, word_colour
from tutor.documents.tree.colours import with_colours
from tutor.documents.tree.drawing import Drawing
from tutor.documents.tree.nodes import Document

# Word's lengths are in twentieths of a point.
_PAPERS = {"a4": (11906, 16838), "letter": (12240, 15840)}
_MARGIN = 1134
_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
_WORD_2013 = '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'


def to_docx(document: Document) -> bytes:
    file = docx.Document()
    section, (width, height) = file.sections[0], _PAPERS[document.paper]
    section.page_width, section.page_height = Twips(width), Twips(height)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Twips(_MARGIN)
    section.footer_distance = Twips(_MARGIN // 2)
    line = width - 2 * _MARGIN

    def embed(drawing: Drawing) -> str:
        return file.part.get_or_add_image(BytesIO(to_png(drawing)))[0]

    body = Body(line, embed)
    file.element.body[:0] = _elements(_title(document, line) + body.blocks(document.blocks))
    file.part.numbering_part.element[:] = _elements(body.numbering())
    styles = (files("tutor.templates") / "word" / "styles.xml").read_text(encoding="utf-8")
    file.styles.element[:] = parse_xml(with_colours(styles, word_colour))[:]
    next(file.styles.element.iter(qn("w:lang"))).set(qn("w:val"), document.language.code)
    next(file.settings.element.iter(qn("w:compat")))[:] = _elements(_WORD_2013)
    section.footer.is_linked_to_previous = False
    section.footer.part.element[:] = _elements(_footer(document, line))

    about = file.core_properties
    about.title, about.author, about.comments = printable(document.title)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    # The library's blank document comes with a picture of itself, and a second copy of its own styles.
    for part in (file.part, file.part.package):
        for key in [key for key, link in part.rels.items() if link.reltype.endswith(("thumbnail", "WithEffects"))]:
            del part.rels[key]
    saved = BytesIO()
    file.save(saved)
    return saved.getvalue()


def _title(document: Document, line: int) -> str:
    kind, stamp, title = map(runs, (document.kind, document.stamp, document.title))
    if not document.has_cover:
        return paragraph("Subtitle", kind + TAB + stamp, right_tab(line)) + paragraph("Title", title)
    centred = '<w:jc w:val="center"/>'
    return (
        paragraph("Normal", stamp, '<w:spacing w:after="1700"/><w:jc w:val="right"/>')
        + paragraph("Subtitle", kind, centred)
        + paragraph("Title", title, f'<w:spacing w:after="900"/>{centred}')
    )


def _footer(document: Document, line: int) -> str:
    folio = "".join(
        f'<w:fldSimple w:instr="{_FIELDS[part]}">{runs("1")}</w:fldSimple>' if part in _FIELDS else runs(part)
        for part in re.split(r"(\{pages?\})", document.folio)
    )
    return paragraph("Footer", runs(f"{document.title}   {document.stamp}") + TAB + folio, right_tab(line))


def _elements(xml: str) -> list[Any]:
    return list(parse_xml(f"<w:body {nsdecls('w', 'm', 'r', 'wp', 'a', 'pic')}>{xml}</w:body>"))
