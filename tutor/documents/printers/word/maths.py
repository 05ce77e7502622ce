"""Mathematics as Word's own equations (OMML), which can be edited."""

from html import escape

from tutor.documents.printers.characters import is_variable, maths_tokens, printable, script_runs
from tutor.documents.tree.maths import (
    ALIGN_NAMES,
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
    is_tall,
)

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_INFIX_SIGNS = set("+−=≈<>×·≤≥≠")


def equation(form: Form) -> str:
    return f"<m:oMath>{_form(form)}</m:oMath>"


def _form(form: Form) -> str:
    atoms = [atom for piece in form for atom in _atoms(piece)]
    done: list[str] = []
    for before, atom, after in zip([None, *atoms], atoms, [*atoms[1:], None]):
        if isinstance(atom, SubSuperscript | Scripts):
            scripts = atom.apart if isinstance(atom, Scripts) else (atom,)
            sides = {"Sup" if script.is_raised else "Sub": _form(script.body) for script in scripts}
            parts = [_tag("e", done.pop() if done else _words(" ")), *(_tag(at.lower(), sides[at]) for at in sides)]
            done.append(_tag("s" + "".join(sides), "".join(parts)))
        elif isinstance(atom, str):
            done.append(_token(atom, before, after))
        else:
            done.append(_piece(atom))
    return "".join(done) or _words(" ")


def _atoms(piece: Piece) -> list[Piece]:
    """A piece as tokens and scripts, without the spaces round a sign, which Word supplies."""
    if isinstance(piece, Fenced) and (not is_tall(piece.body) or _faces_outwards(piece)):
        # LibreOffice draws a bracket that can grow as a hairline, so only those that must grow are such.
        return [*piece.left, *(atom for part in piece.body for atom in _atoms(part)), *piece.right]
    if not isinstance(piece, str):
        return [piece]
    atoms: list[Piece] = []
    for place, run in script_runs(printable(piece)):
        if place:
            atoms.append(SubSuperscript((run,), place == "raised"))
        else:
            tokens = ["", *maths_tokens(run), ""]
            atoms += (
                token
                for before, token, after in zip(tokens, tokens[1:], tokens[2:])
                if not (token.isspace() and {before, after} & _INFIX_SIGNS)
            )
    return atoms


def _faces_outwards(piece: Fenced) -> bool:
    """Whether a bracket faces outwards, as in `]0, 1[`. LibreOffice shows an error if such brackets can grow."""
    return piece.left in set(")]}⟩") or piece.right in set("([{⟨")


def _token(token: str, before: Piece | None, after: Piece | None) -> str:
    """One token as a run. A sign that lacks an operand goes in as words, or LibreOffice would show an error."""
    if token in _INFIX_SIGNS:
        has_left = before not in (None, " ", "(", "[", ",", ";") and not _is_sign(before)
        has_right = not isinstance(after, SubSuperscript | Scripts | None) and (after == "−" or not _is_sign(after))
        return _run(token) if has_left and has_right else _words(token + " " * (has_right and token != "−"))
    if is_variable(token) and token[1:]:
        accent = _value("chr", token[1].replace("\u0304", "\u0305"))
        return _tag("acc", _tag("accPr", accent) + _tag("e", _run(token[0])))
    return _run(token) if is_variable(token) or token in "{}" or token.replace(".", "").isdecimal() else _words(token)


def _is_sign(piece: Piece | None) -> bool:
    return isinstance(piece, str) and piece in _INFIX_SIGNS


def _piece(piece: Stacked | Radical | Fenced | Grid | Braced | Words) -> str:
    match piece:
        case Words(text):
            return _words(printable(text))
        case Stacked(top, bottom):
            return _tag("f", _tag("num", _form(top)) + _tag("den", _form(bottom)))
        case Radical(body):
            return _tag("rad", _tag("radPr", _value("degHide", "1")) + "<m:deg/>" + _tag("e", _form(body)))
        case Fenced(body, left, right):
            return _tag("d", _tag("dPr", _value("begChr", left) + _value("endChr", right)) + _tag("e", _form(body)))
        case Grid((top, bottom), _, "binomial"):
            parts = _tag("num", _form(*top)) + _tag("den", _form(*bottom))
            return _tag("f", _tag("fPr", _value("type", "noBar")) + parts)
        case Grid(rows, aligns):
            columns = (_tag("mc", _tag("mcPr", _value("count", "1") + _value("mcJc", ALIGN_NAMES[a]))) for a in aligns)
            lines = (_tag("mr", "".join(_tag("e", _form(cell)) for cell in row)) for row in rows)
            return _tag("m", _tag("mPr", _tag("mcs", "".join(columns))) + "".join(lines))
        case Braced(body, caption):
            brace = _tag("groupChr", _tag("groupChrPr", _value("chr", "⏟")) + _tag("e", _form(body)))
            return _tag("limLow", _tag("e", brace) + _tag("lim", _words(caption)))


def _run(text: str) -> str:
    return f"<m:r>{_FONT}<m:t>{escape(text)}</m:t></m:r>"


def _words(text: str) -> str:
    # LibreOffice would take a straight quote for the end of the words, and a backslash for an escape.
    text = escape(text.replace('"', "″").replace("\\", "∖"), quote=False)
    return f'<m:r><m:rPr><m:nor/></m:rPr>{_FONT}<m:t xml:space="preserve">{text}</m:t></m:r>'


def _tag(name: str, content: str) -> str:
    return f"<m:{name}>{content}</m:{name}>"


def _value(name: str, value: str) -> str:
    return f'<m:{name} m:val="{escape(value)}"/>'
