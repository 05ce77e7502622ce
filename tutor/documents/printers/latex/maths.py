"""Mathematics as LaTeX."""

from tutor.documents.printers.characters import is_variable, maths_tokens, printable, script_runs
from tutor.documents.printers.latex.text import MATHS_ACCENTS, MATHS_SYMBOLS, LatexText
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
    is_tall,
)

_AS_THEY_ARE = "+=()[]/.*"
_SPACED_BY_TEX = set("+−=≈<>×·≤≥≠∈→,;")
_SIGNS = MATHS_SYMBOLS | {"{": r"\{", "}": r"\}", ",": ",", ";": r"\mathpunct{\textrm{;}}"}


class LatexMaths:
    def __init__(self, text: LatexText) -> None:
        self._text = text

    def form(self, form: Form) -> str:
        latex, scripts = "", ""
        for piece in (part for whole in form for part in _with_scripts(whole)):
            sign = ("^" if piece.is_raised else "_") if isinstance(piece, SubSuperscript) else ""
            # TeX refuses two superscripts on one symbol.
            if sign and (sign in scripts or not latex or latex.endswith("'")):
                latex, scripts = latex + "{}", ""
            scripts = scripts + sign if sign else ""
            latex += sign + self._piece(piece)
        return latex

    def _piece(self, piece: Piece) -> str:
        match piece:
            case str():
                tokens = maths_tokens(piece)
                return "".join(map(self._token, ["", *tokens], tokens, [*tokens[1:], ""]))
            case Words():
                return self._upright(piece.text)
            case Stacked():
                return f"\\frac{{{self.form(piece.top)}}}{{{self.form(piece.bottom)}}}"
            case Radical():
                return f"\\sqrt{{{self.form(piece.body)}}}"
            case SubSuperscript():
                return f"{{{self.form(piece.body)}}}"
            case Scripts():
                return self.form(piece.apart)
            case Grid():
                return self._grid(piece)
            case Braced():
                caption = self._text.escaped(piece.caption)
                return f"{{\\underbrace{{{self.form(piece.body)}}}_{{\\textrm{{\\scriptsize {caption}}}}}}}"
            case Fenced():
                left, right = (_SIGNS.get(bracket, bracket) for bracket in (piece.left, piece.right))
                body = self.form(piece.body)
                if is_tall(piece.body):
                    return f"\\left{left or '.'}{body}\\right{right or '.'}"
                return f"{{{left}{body}{right}}}"

    def _grid(self, grid: Grid) -> str:
        """A grid as LaTeX's own `array`, since the matrices of amsmath need that package."""
        is_aligned = grid.kind == "aligned"
        # After the end of a row, a `[` or `*` would be taken for an option.
        rows = (("&{}" if is_aligned else " & ").join(map(self.form, row)) for row in grid.rows)
        end = r" \\[.4em]" if any(is_tall(cell) for row in grid.rows for cell in row) else r" \\"
        body = f"{end} ".join(r"\relax " * row.lstrip().startswith(("[", "*")) + row for row in rows)
        columns = ("@{}" * is_aligned).join(grid.aligns)
        return f"\\tutorGrid{{{columns}}}{{{body}}}"

    def _token(self, before: str, token: str, after: str) -> str:
        if token.isspace():
            return r"\penalty900 " if before in (",", ";") else " " if {before, after} & _SPACED_BY_TEX else "\\ "
        if token == "′":
            return r"{}^\prime{}"
        if token in _SIGNS or token in _AS_THEY_ARE:
            return _SIGNS.get(token, token)
        if token[0] in "0123456789" and token.isascii():
            return token.replace(",", "{,}")
        if is_variable(token) and (token[0].isascii() or token[0] in _SIGNS):
            letter = _SIGNS.get(token[0], token[0])
            return f"\\{MATHS_ACCENTS[token[1]]}{{{letter}}}" if token[1:] else letter
        return self._upright(token)

    def _upright(self, words: str) -> str:
        if words.isascii() and words.isalnum():
            return f"\\mathrm{{{words}}}"
        return f"\\textrm{{{self._text.escaped(words)}}}"


def _with_scripts(piece: Piece) -> list[Piece]:
    if not isinstance(piece, str):
        return [*piece.apart] if isinstance(piece, Scripts) else [piece]
    return [SubSuperscript((run,), place == "raised") if place else run for place, run in script_runs(printable(piece))]
