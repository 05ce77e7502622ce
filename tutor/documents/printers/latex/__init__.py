"""A document as LaTeX. The body uses no package, so it can clash with none in a department's template."""

from importlib.resources import files
from typing import NamedTuple

from tutor.documents.language import ENGLISH
from tutor.documents.printers.latex.blocks import LatexBlocks
from tutor.documents.printers.latex.text import LatexText
from tutor.documents.tree.nodes import Document


class Latex(NamedTuple):
    whole: str
    """A file that compiles as it stands."""
    body: str
    """The blocks alone, to `\\input` into another paper, which has its own title and page numbers."""


def to_latex(document: Document) -> Latex:
    text = LatexText()
    blocks = LatexBlocks(text).blocks(document.blocks)
    kind, title, stamp = map(text.escaped, (document.kind, document.title, document.stamp))
    folio = text.escaped(document.folio)
    for name, command in [("{page}", r"\thepage{}"), ("{pages}", r"\PreviousTotalPages{}")]:
        folio = folio.replace(text.escaped(name), command)
    macros = _template("macros.tex") + text.drawn.definitions()
    stamped = f"\\tutorStamp{{{stamp}}}\n" if stamp else ""
    heading = "tutorCover" if document.has_cover else "tutorTitle"
    preamble = _template("preamble.tex").replace("a4paper", f"{document.paper}paper")
    if document.language is not ENGLISH:
        preamble += _template("language.tex").replace("CODE", document.language.code)
    return Latex(
        whole=f"{preamble}{macros}\\tutorFoot{{{title}}}{{{stamp}}}{{{folio}}}\n\n\\begin{{document}}\n"
        f"\\{heading}{{{kind}}}{{{stamp}}}{{{title}}}\n\n{blocks}\n\\end{{document}}\n",
        body=f"% \\input this into your own paper. It needs no package.\n\\par\\begingroup\n{macros}\n"
        f"{stamped}{blocks}\n\\par\\endgroup\n",
    )


def _template(name: str) -> str:
    return (files("tutor.templates") / "latex" / name).read_text(encoding="utf-8")
