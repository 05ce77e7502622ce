"""Our pages' HTML, made to stand inside someone else's page with no stylesheet, and put into XML."""

import re
from functools import lru_cache
from typing import Any

from lxml import etree

from tutor.pages.documents import Stamp, render, solved
from tutor.steps.derivation import Derivation

_LONGEST_NAME = 120
_STYLES = {
    "h2": "margin:1.2em 0 .4em;font-size:1.2em",
    "h3": "margin:1em 0 .3em;font-size:1.05em",
    "h4": "margin:0;font-size:1em",
    "table": "border-collapse:collapse;margin:.7em 0",
    "th": "border:1px solid #9aa7b4;padding:.25em .6em;text-align:center",
    "td": "border:1px solid #9aa7b4;padding:.25em .6em;text-align:center",
    "figure": "margin:.7em 0",
    "svg": "max-width:100%;height:auto;background:#fff",
    ".words": "text-align:left;font-weight:normal",
    ".line": "margin:.2em 0 .2em 1em",
    ".note": "margin:.7em 0;padding:.3em .9em;border-left:3px solid #16456b",
    ".turn": "margin:.6em 0;padding-left:.7em;border-left:2px solid #d5dde5",
    ".chosen": "font-weight:bold",
    ".marks": "float:right;font-size:.75em;font-weight:normal",
}
_HEADINGS = {"h2": "h4", "h3": "h5", "h4": "h6"}
"""The LMS's own page holds the higher levels."""
_TAG = re.compile(r"</?h[234][^>]*>|<(?:t[ahdr]|div|span|p |figure|svg)[^>]*>")
_CLASS = re.compile(r' class="([^"]*)"')
_MATHS_OPENER = re.compile(r"\\(?=[(\[]|begin)|\$(?=\$)|@(?=@PLUGINFILE)")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def context_for(derivation: Derivation, code: str) -> dict[str, Any]:
    """Mathematics is plain Unicode, which needs neither our styles nor the site's MathJax."""
    return solved(derivation, "text", Stamp(code)) | {"reads_exact_answers": False}


def fragment(template: str, context: dict[str, Any]) -> str:
    html = render(f"lms/{template}", context)
    html = _TAG.sub(lambda tag: _styled(tag[0]), html).replace("<table", '<div style="overflow-x:auto"><table')
    return inert(html.replace("</table>", "</table></div>"))


@lru_cache(maxsize=256)
def _styled(tag: str) -> str:
    """Class names go too, since an LMS theme has its own meaning for `lead` and `line`."""
    start, name, rest = re.split(r"(\w+)", tag, maxsplit=1)
    classes = [f".{each}" for found in _CLASS.findall(rest) for each in found.split()]
    style = ";".join(_STYLES[key] for key in (name, *classes) if key in _STYLES)
    attribute = f' style="{style}"' if style and start == "<" else ""
    return start + _HEADINGS.get(name, name) + attribute + _CLASS.sub("", rest)


def inert(text: str) -> str:
    """Text that XML can hold, in which an unseen word joiner keeps a label from opening MathJax or a file link."""
    return _MATHS_OPENER.sub("\\g<0>\u2060", _NOT_XML.sub("\ufffd", text))


def short_title(title: str) -> str:
    """Both LMSs cut names at 255 characters, and ours end with the sheet code."""
    return inert(title if len(title) <= _LONGEST_NAME else f"{title[:_LONGEST_NAME]}…")


def xml_bytes(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
