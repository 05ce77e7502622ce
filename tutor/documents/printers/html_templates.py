"""The `.html` files of `templates/`: the frames of interactive pages, into which pieces of a document are printed."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tutor.documents.language import gettext
from tutor.documents.printers.html import HtmlPrinter, stylesheet
from tutor.documents.template_cache import compiled_templates
from tutor.documents.tree.flow import blocks, inlines
from tutor.documents.tree.notation import marks_text
from tutor.errors import counted


def _said(message: str, /, **fields: Any) -> str:
    return gettext(message).format(**fields) if fields else gettext(message)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(str(files("tutor.templates"))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=compiled_templates(),
    )
    printer = HtmlPrinter()
    jinja.globals |= {"marks_text": marks_text, "stylesheet": stylesheet}
    jinja.globals["_"] = _said
    jinja.filters |= {
        "counted": counted,
        "blocks": lambda part: Markup(printer.blocks(blocks(part))),
        "inlines": lambda part: Markup(printer.inlines(inlines(part))),
    }
    return jinja


def render(template: str, context: dict[str, Any]) -> str:
    return environment().get_template(template).render(context)
