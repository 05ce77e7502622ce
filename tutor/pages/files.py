"""Documents as the files that commands write."""

from collections.abc import Callable, Collection, Mapping

from tutor.documents.tree.nodes import Document
from tutor.errors import SetupError

Files = dict[str, str | bytes]


def _html(name: str, document: Document) -> Files:
    from tutor.documents.printers.html import to_html

    return {f"{name}.html": to_html(document)}


def _pdf(name: str, document: Document) -> Files:
    from tutor.documents.printers.pdf import to_pdf

    return {f"{name}.pdf": to_pdf(document)}


def _tex(name: str, document: Document) -> Files:
    from tutor.documents.printers.latex import to_latex

    whole, body = to_latex(document)
    return {f"{name}.tex": whole, f"{name}-body.tex": body}


def _docx(name: str, document: Document) -> Files:
    from tutor.documents.printers.word import to_docx

    return {f"{name}.docx": to_docx(document)}


FORMATS: dict[str, Callable[[str, Document], Files]] = {"html": _html, "pdf": _pdf, "tex": _tex, "docx": _docx}
ENDINGS = (".html", ".pdf", ".tex", "-body.tex", ".docx")
"""What may follow a document's name in the names of its files."""


def as_files(documents: Mapping[str, Document], formats: Collection[str]) -> tuple[Files, SetupError | None]:
    """Each document in each format. Where one cannot be made on this machine the rest still are, with the reason."""
    files: Files = {}
    missing = None
    for format in (format for format in FORMATS if format in formats):
        try:
            for name, document in documents.items():
                files |= FORMATS[format](name, document)
        except SetupError as error:
            missing = error
    return files, missing
