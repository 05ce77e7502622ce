"""Mathematics as plain HTML, with a spoken form for screen readers. Copied out of a page it reads `5/3` and `√98`."""

import re
import unicodedata
from html import escape

from tutor.documents.language import N_, cached_by_language, gettext
from tutor.documents.printers.brackets import STROKES
from tutor.documents.tree.maths import (
    Braced,
    Fenced,
    Form,
    Grid,
    Piece,
    Radical,
    Scripts,
    Stacked,
    SubSuperscript,
    Words,
    grid_lines,
    is_tall,
    linear,
)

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
_RAISED_RUN = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾]{2,}")


def typeset(form: Form) -> str:
    markup, rest = "", list(form[::-1])
    while rest:
        piece = rest.pop()
        base = _piece(piece)
        if rest and grid_lines((piece,)) and (corners := _pop_scripts(rest)):
            base = f'<span class="grown"><span>{base}</span>{_piece(corners)}</span>'
        markup += base
    return markup.replace("</b>²", '</b><span class="power">²</span>')


def _pop_scripts(rest: list[Piece]) -> Scripts | None:
    """Pops the scripts for a matrix's corners, if they come next in `rest`, which is in reverse order."""
    match piece := rest.pop():
        case Scripts():
            return piece
        case SubSuperscript():
            return Scripts((), piece.body) if piece.is_raised else Scripts(piece.body, ())
        case str() if piece.startswith("²"):
            rest.append(piece[1:])
            return Scripts((), ("2",))
    rest.append(piece)
    return None


def _grid(grid: Grid) -> str:
    markup = ""
    for row in grid.cells():
        cells = (f'<span class="to-{align}">{typeset(cell)}{_unseen(end)}</span>' for cell, align, end in row)
        markup += f"<span>{''.join(cells)}</span>"
    return f'<span class="matrix{" aligned" * (grid.kind == "aligned")}">{markup}</span>'


def _bracket(bracket: str) -> str:
    if not bracket:
        return ""
    path = "".join(
        ("C" if stroke[1:] else "M") + " ".join(f"{x:g} {y:g}" for x, y in stroke) for stroke in STROKES[bracket]
    )
    drawing = f'<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><path d="{path}"/></svg>'
    return f'<span class="fence">{drawing}{_unseen(bracket)}</span>'


def _unseen(text: str) -> str:
    return f'<span class="slash">{text}</span>'


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return escape(piece).replace(" − ", "\u00a0−\u00a0")
        case Words():
            return escape(piece.text)
        case Scripts():
            return f'<span class="scripts"><sub>{typeset(piece.below)}</sub><sup>{typeset(piece.above)}</sup></span>'
        case Grid():
            return _grid(piece)
        case Fenced() if grid_lines(piece.body):
            body = f"<span>{typeset(piece.body)}</span>"
            return f'<span class="grown">{_bracket(piece.left)}{body}{_bracket(piece.right)}</span>'
        case Radical() if grid_lines(piece.body):
            bar = f'<span class="bar">{typeset(piece.body)}</span>'
            return f'<span class="grown"><span class="surd">√</span>{bar}</span>'
        case Stacked() if grid_lines(piece.bottom):
            top, bottom = f'<span class="top">{typeset(piece.top)}</span>', typeset(piece.bottom)
            return f'<span class="frac deep">{top}{_unseen("/")}<span>{bottom}</span></span>'
        case Stacked():
            top = f'<span class="top">{typeset(piece.top)}</span>'
            return f'<span class="frac">{top}{_unseen("/")}{typeset(piece.bottom)}</span>'
        case Radical():
            tall = " tall" * is_tall(piece.body)
            return f'<span class="surd{tall}">√</span><span class="bar{tall}">{typeset(piece.body)}</span>'
        case Fenced():
            body, left, right = typeset(piece.body), escape(piece.left), escape(piece.right)
            if (", " in body or "; " in body) and len(linear(piece.body)) <= _LONGEST_UNBROKEN:
                body = body.replace(", ", ",\u00a0").replace("; ", ";\u00a0")
            return f"<b>{left}</b>{body}<b>{right}</b>" if is_tall(piece.body) else left + body + right
        case SubSuperscript():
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
    # Only a ² by itself is a square.
    line = _RAISED_RUN.sub(lambda found: f"^({unicodedata.normalize('NFKC', found[0])})", line)
    if "‖" in line:
        line = re.sub(r"‖([^‖]*)‖", lambda found: f"{gettext('the length of')} ({found[1]})", line)
    if "|" in line:
        line = re.sub(r"\|([^|]*)\|", lambda found: f"{gettext('the absolute value of')} ({found[1]})", line)
    return " ".join(line.translate(_words()).split())
