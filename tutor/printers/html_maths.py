"""Mathematics as plain HTML, with a spoken form for screen readers. Copied out of a page it reads `5/3` and `√98`."""

import re
from html import escape

from tutor.document.maths import Braced, Fenced, Form, Piece, Radical, Script, Stacked, Words, is_tall, linear
from tutor.language import N_, cached_by_language, gettext

_LONGEST_UNBROKEN = 28
_SIGNS = {
    "√": N_("the square root of"),
    "²": N_("squared"),
    "/": N_("over"),
    "−": N_("minus"),
    "+": N_("plus"),
    "×": N_("times"),
    "=": N_("equals"),
    "≈": N_("is about"),
    "<": N_("is less than"),
}
_PLAIN = {"[": " ( ", "]": " ) ", "μ": " mu "} | {sub: f" {n}" for n, sub in enumerate("₀₁₂₃₄₅₆₇₈₉")}


def typeset(form: Form) -> str:
    markup = "".join(map(_piece, form))
    return markup.replace("</b>²", '</b><span class="power">²</span>')


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return escape(piece).replace(" − ", "\u00a0−\u00a0")
        case Words():
            return escape(piece.text)
        case Stacked():
            top = f'<span class="top">{typeset(piece.top)}</span>'
            return f'<span class="frac">{top}<span class="slash">/</span>{typeset(piece.bottom)}</span>'
        case Radical():
            tall = " tall" * is_tall(piece.body)
            return f'<span class="surd{tall}">√</span><span class="bar{tall}">{typeset(piece.body)}</span>'
        case Fenced():
            body, left, right = typeset(piece.body), escape(piece.left), escape(piece.right)
            if (", " in body or "; " in body) and len(linear(piece.body)) <= _LONGEST_UNBROKEN:
                body = body.replace(", ", ",\u00a0").replace("; ", ";\u00a0")
            return f"<b>{left}</b>{body}<b>{right}</b>" if is_tall(piece.body) else left + body + right
        case Script():
            tag = "sup" if piece.is_raised else "sub"
            return f"<{tag}>{typeset(piece.body)}</{tag}>"
        case Braced():
            caption = f'<span class="under">{escape(piece.caption).replace(" ", "&nbsp;")}</span>'
            return f'<span class="brace"><span class="terms">{typeset(piece.body)}</span>{caption}</span>'


@cached_by_language(8)
def _words() -> dict[int, str]:
    return str.maketrans({sign: f" {gettext(words)} " for sign, words in _SIGNS.items()} | _PLAIN)


def spoken(line: str) -> str:
    """Words for a line of plain Unicode mathematics."""
    if "‖" in line:
        line = re.sub(r"‖([^‖]*)‖", lambda found: f"{gettext('the length of')} ({found[1]})", line)
    if "|" in line:
        line = re.sub(r"\|([^|]*)\|", lambda found: f"{gettext('the absolute value of')} ({found[1]})", line)
    return " ".join(line.translate(_words()).split())
