"""Mathematics as boxes. Copied out of the PDF, it still reads `5/3` and `√98`."""

from collections.abc import Sequence
from functools import lru_cache

from tutor.documents.printers.fitting import terms_of
from tutor.documents.printers.pdf.boxes import (
    UNLIMITED,
    LayoutBox,
    Look,
    bar,
    column,
    leaded,
    lines,
    raised,
    row,
    text,
    within,
    wrapped_text,
)
from tutor.documents.printers.pdf.grids import AXIS, drawn_bracket, grid
from tutor.documents.printers.pdf.internals import Face
from tutor.documents.tree.maths import (
    Braced,
    Chain,
    Fenced,
    Form,
    Grid,
    Piece,
    Radical,
    Scripts,
    Stacked,
    SubSuperscript,
    Words,
    along_the_line,
    grid_lines,
    grid_of,
    is_tall,
    linear,
    merged,
)

# In ems.
_RULE = 0.05
_NAME_ENDS = 5.9
_AROUND_A_LINE = 0.07

_IN_A_FRACTION = 0.92
_IN_A_SCRIPT = 0.7
_SMALLEST_GRID = 0.6


def signed_forms(chain: Chain, look: Look, width: float, is_named: bool = False) -> list[LayoutBox]:
    """A chain as the boxes between which a line may break. A form comes apart only if it is wider than `width`."""
    boxes: list[LayoutBox] = []
    for sign, form in chain:
        follows = is_named or bool(boxes)
        lead = [text(" ", look)] * follows + _sign(sign, look) * (follows or sign != "=")
        first, *rest = _copyable(form, look, width - 1.3 * look.size * bool(lead))
        boxes += [row([*lead, first]), *rest]
    return boxes


def equation(name: str, chain: Chain, look: Look, width: float) -> list[LayoutBox]:
    """An equation's lines. Its first sign, and each that opens a line, stands under those of its neighbours."""
    indent = _NAME_ENDS * look.size
    *above, label = wrapped_text(name, look, width)
    # The name hangs in the indent, and takes room from the line only if it is longer.
    excess = max(label.width - indent, 0)
    hanging = LayoutBox(excess, label.ascent, label.descent, [(excess - label.width, 0, label)])
    filled = lines([hanging, *signed_forms(chain, look, width - indent, is_named=True)], width - indent)
    return [
        leaded(line, look, _AROUND_A_LINE)
        for line in [*above, *(row([LayoutBox(indent, 0, 0), line]) for line in filled)]
    ]


def _sign(sign: str, look: Look) -> list[LayoutBox]:
    # At the size of print, the text face's ≈ passes for =.
    clear = Look(0.9 * look.size, Face(families="DejaVu Serif, serif"), look.colour)
    return [text(sign, clear if sign == "≈" else look), text(" ", look)]


def _copyable(form: Form, look: Look, width: float) -> list[LayoutBox]:
    whole = _form(form, look)
    if whole.width > width:
        return _broken(form, look, width)
    if is_plain(form):
        return [whole]
    # Readers take the place and size of the replacement text from the first and last glyphs that it covers.
    space = text(" ", look)
    parts = [
        (0, 0, text(" ", look, round(whole.width / space.width))),
        (0, 0, whole),
        (whole.width - space.width, 0, space),
    ]
    opening = f"/Span<</ActualText<feff{linear(form).encode('utf-16-be').hex()}>>>BDC"
    return [LayoutBox(whole.width, whole.ascent, whole.descent, parts, opening, "EMC")]


def is_plain(form: Form) -> bool:
    """Whether a form looks just as it does on one line of text."""
    return all(isinstance(p, str | Words) or (isinstance(p, Fenced) and is_plain(p.body)) for p in form)


def _unseen(character: str, look: Look, width: float) -> LayoutBox:
    return within(text(character, look, round(width / text(character, look).width, 2)), "3 Tr", "0 Tr")


@lru_cache(maxsize=4096)
def _form(form: Form, look: Look) -> LayoutBox:
    return row([box for place in range(len(form)) for box in _piece(form, place, look, UNLIMITED)])


def _broken(form: Form, look: Look, width: float) -> list[LayoutBox]:
    """A form in boxes no wider than `width`, broken between terms sooner than within one."""
    if (whole := _form(form, look)).width <= width:
        return [whole]
    if len(terms := list(filter(None, terms_of(form)))) > 1:
        return [box for term in terms for box in _copyable(term, look, width)]
    return [box for place in range(len(form)) for box in _piece(form, place, look, width)]


def _piece(form: Form, place: int, look: Look, width: float) -> list[LayoutBox]:
    piece, before = form[place], form[place - 1 : place]
    inner = width - 1.2 * look.size
    if grid_of(piece) and width < UNLIMITED:
        return _fitted_grid(piece, look, width)
    match piece:
        case str() if piece.startswith("²") and is_tall(before):
            square = raised(text("²", look), _form(before, look).ascent - 0.8 * look.size)
            return [square, *wrapped_text(piece[1:], look, width)]
        case str():
            return wrapped_text(piece, look, width)
        case Words():
            return wrapped_text(piece.text, look, width)
        case Stacked():
            small = look.scaled(_IN_A_FRACTION)
            top, bottom = _centred_lines(piece.top, small, inner), _centred_lines(piece.bottom, small, inner)
            return [_fraction(top, bottom, look)]
        case Radical():
            return _radical(_broken(piece.body, look, inner), look)
        case Fenced():
            return _fenced(piece, _broken(piece.body, look, inner), look)
        case SubSuperscript():
            boxes = _broken(piece.body, look.scaled(_IN_A_SCRIPT), width)
            lift, drop = _script_places(before, look)
            return [raised(box, lift if piece.is_raised else -drop) for box in boxes]
        case Scripts():
            return _scripts(piece, before, look, width)
        case Grid():
            return [grid(piece, [[_form(cell, look) for cell in cells] for cells in piece.rows], look)]
        case Braced():
            return [_braced(_centred_lines(piece.body, look, inner), text(piece.caption, look.scaled(0.8)), look)]


def _script_places(base: Form, look: Look) -> tuple[float, float]:
    """How far above the line a superscript stands, and how far below it a subscript."""
    box, em = _form(base, look), look.size
    return max(box.ascent - 0.36 * em, 0.38 * em), max(box.descent - 0.05 * em, 0.15 * em)


def _scripts(piece: Scripts, base: Form, look: Look, width: float) -> list[LayoutBox]:
    small, em = look.scaled(_IN_A_SCRIPT), look.size
    below, above = _centred_lines(piece.below, small, width), _centred_lines(piece.above, small, width)
    lift, drop = _script_places(base, look)
    lift, drop = max(lift, above.descent + 0.28 * em), max(drop, below.ascent - 0.24 * em)
    wide = max(below.width, above.width) + 0.06 * em
    return [LayoutBox(wide, above.ascent + lift, below.descent + drop, [(0, drop, below), (0, -lift, above)])]


def _fitted_grid(piece: Piece, look: Look, width: float) -> list[LayoutBox]:
    """A grid within the width: made smaller if need be or, failing that, written along the line."""
    scale = min(1, 0.99 * width / _form((piece,), look).width)
    if scale >= _SMALLEST_GRID:
        return [_form((piece,), look.scaled(scale))]
    return _broken(merged(along_the_line(piece)), look, width)


def _centred_lines(form: Form, look: Look, width: float) -> LayoutBox:
    return column(lines(_broken(form, look, width), width), 0.5)


def _fraction(top: LayoutBox, bottom: LayoutBox, look: Look) -> LayoutBox:
    em = look.size
    width, axis = max(top.width, bottom.width) + 0.44 * em, -AXIS * em
    over, under = axis - 0.06 * em - top.descent, axis + 0.12 * em + bottom.ascent
    parts: list[tuple[float, float, LayoutBox | str]] = [
        ((width - top.width) / 2, over, top),
        (width / 2, 0, _unseen("/", look, 0.1)),
        ((width - bottom.width) / 2, under, bottom),
        (0.1 * em, axis, bar(0, -_RULE * em / 2, width - 0.2 * em, _RULE * em)),
    ]
    return LayoutBox(width, top.ascent - over, under + bottom.descent - 0.1 * em, parts)


def _radical(body: Sequence[LayoutBox], look: Look) -> list[LayoutBox]:
    """A root sign and its bar over the boxes. The sign is drawn, so that it meets the bar at any height."""
    em, rule = look.size, _RULE * look.size
    top, foot = -max(box.ascent for box in body) - 0.14 * em, max(box.descent for box in body) - 0.04 * em
    width, hook = min(0.42 * em + 0.13 * (foot - top), 0.8 * em), foot - min(0.52 * (foot - top), 0.8 * em)
    outline = [
        *((0.04 * em, hook + 0.08 * em), (0.3 * width, hook - 0.04 * em), (0.56 * width, foot - 0.2 * em)),
        *((width - 0.7 * rule, top), (width, top), (width, top + rule), (0.55 * width, foot), (0.49 * width, foot)),
        *((0.19 * width, hook + 0.07 * em), (0.06 * em, hook + 0.11 * em)),
    ]
    ink = " ".join(f"{x:.2f} {y:.2f} {'l' if place else 'm'}" for place, (x, y) in enumerate(outline))
    sign = LayoutBox(width, -top, foot, [(0, 0, _unseen("√", look, width)), (0, 0, f"{ink} f")])
    first, *rest = (
        LayoutBox(box.width, -top, box.descent, [(0, 0, box), (0, top, bar(-0.1, 0, box.width + 0.05 * em, rule))])
        for box in body
    )
    return [row([sign, first]), *rest]


def _fenced(piece: Fenced, body: Sequence[LayoutBox], look: Look) -> list[LayoutBox]:
    left, right = text(piece.left, look), text(piece.right, look)
    ascent, descent = max(box.ascent for box in body), max(box.descent for box in body)
    if grid_lines(piece.body):
        left, right = (drawn_bracket(fence, ascent, descent, look) for fence in (piece.left, piece.right))
    elif is_tall(piece.body):
        taller = round((ascent + descent) / left.height, 2)
        fences = (text(fence, look, 1.4, taller) for fence in (piece.left, piece.right))
        left, right = (raised(fence, fence.descent - descent) for fence in fences)
    if len(body) == 1:
        return [row([left, body[0], right])]
    return [row([left, body[0]]), *body[1:-1], row([body[-1], right])]


def _braced(body: LayoutBox, caption: LayoutBox, look: Look) -> LayoutBox:
    em = look.size
    width, y, bend = max(body.width, caption.width) + 0.5 * em, body.descent + 0.1 * em, 0.26 * em
    tip = f"{width / 2:.2f} {2 * bend:.2f}"

    def half(end: float, inward: float) -> str:
        """A sliver from one end of the brace to its tip, and back."""
        near, far, low = end + inward, width / 2 - inward, bend + _RULE * em * 1.3
        return (
            f"{end:.2f} 0 m {end:.2f} {bend:.2f} {near:.2f} {bend:.2f} y {far:.2f} {bend:.2f} l "
            f"{width / 2:.2f} {bend:.2f} {tip} y {width / 2:.2f} {low:.2f} {far:.2f} {low:.2f} y "
            f"{near:.2f} {low:.2f} l {end:.2f} {low:.2f} {end:.2f} 0 y f "
        )

    under = y + 2 * bend + 0.12 * em + caption.ascent
    parts: list[tuple[float, float, LayoutBox | str]] = [
        ((width - body.width) / 2, 0, body),
        (0, y, half(0.1 * em, 1.5 * bend) + half(width - 0.1 * em, -1.5 * bend)),
        ((width - caption.width) / 2, under, caption),
    ]
    return LayoutBox(width, body.ascent, under + caption.descent, parts)
