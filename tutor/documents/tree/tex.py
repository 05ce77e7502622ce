"""Reads the simple TeX that a lecturer writes between dollar signs. Nothing is run: a command is known, or refused."""

import re

from tutor.documents.tree.maths import (
    Fenced,
    Form,
    Grid,
    GridKind,
    Piece,
    Radical,
    Scripts,
    Stacked,
    SubSuperscript,
    Words,
    grid_lines,
    merged,
)
from tutor.documents.tree.tex_symbols import ACCENTS, LETTERS, OPERATORS, RELATIONS, SIGNS

_DEEPEST = 12
_MOST_LINES = 20
_MOST_COLUMNS = 20
_TOKEN = re.compile(
    r"\\(?:text(?:rm|bf|it)?|mathrm|operatorname\*?|mbox|begin|end)\s*\{(?:[^{}\\]|\\[,; ])*\}"
    r"|\\\\\[[\d.]+[a-z]{2}\]|\\[A-Za-z]+|\\.|\S",
    re.DOTALL,
)
_PASSED_OVER = re.compile(r"\\(?:!|displaystyle|textstyle|limits|nolimits|mathop|middle|[Bb]igg?[lrm]?)")
_SYMBOLS = {
    **{f"\\{name}": symbol for name, symbol in (LETTERS | SIGNS | OPERATORS | RELATIONS).items()},
    **{f"\\{symbol}": symbol for symbol in "{}%$#&_"},
    **dict.fromkeys([r"\|", r"\lVert", r"\rVert"], "‖"),
    **dict.fromkeys([r"\vert", r"\lvert", r"\rvert"], "|"),
    **dict.fromkeys([r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad", "~"], " "),
    **dict.fromkeys(["'", r"\prime"], "′"),
    r"\lbrace": "{",
    r"\rbrace": "}",
    r"\lt": "<",
    r"\gt": ">",
    r"\implies": "⇒",
    r"\iff": "⇔",
    r"\colon": ": ",
    "-": "−",
}
_SPACED = {*"+−=<>", *OPERATORS.values(), *RELATIONS.values()}
_FUNCTION = re.compile(r"\\(?:(?:arg)?(?:min|max)|arg|log|ln|exp|cos|sin|tanh?|lim|sup|inf|det|dim|Pr)")
_TYPEFACES = {r"\mathbf", r"\boldsymbol", r"\bm", r"\mathit", r"\mathsf", r"\mathcal", r"\mathbb", r"\vec"}
_ENVIRONMENTS: dict[str, tuple[GridKind, str, str]] = {
    "matrix": ("matrix", "", ""),
    "array": ("matrix", "", ""),
    "pmatrix": ("matrix", "(", ")"),
    "bmatrix": ("matrix", "[", "]"),
    "Bmatrix": ("matrix", "{", "}"),
    "vmatrix": ("matrix", "|", "|"),
    "Vmatrix": ("matrix", "‖", "‖"),
    "cases": ("cases", "{", ""),
    "aligned": ("aligned", "", ""),
}
_ALIGNS = {"matrix": "c" * _MOST_COLUMNS, "cases": "ll", "aligned": "rl"}


class UnknownTexError(ValueError):
    """TeX that cannot be read. The message is the command or token that was not understood."""


def read_tex(source: str) -> Form:
    return _Reader(source).until(("",), "", 0)


class _Reader:
    def __init__(self, source: str) -> None:
        found = (token for token in _TOKEN.finditer(source) if not _PASSED_OVER.fullmatch(token[0]))
        self._tokens = [(_tidied(token[0]), source[token.end() : token.end() + 1].isspace()) for token in found][::-1]
        self._closer = ""

    def until(self, closers: tuple[str, ...], opener: str, depth: int, is_script: bool = False) -> Form:
        pieces: list[Piece] = []
        follows_function = False
        while (token := self._peek()) not in closers:
            if not token:
                raise UnknownTexError(opener)
            _, is_followed_by_space = self._tokens.pop()
            symbol = _SYMBOLS.get(token, token)
            if symbol in _SPACED and not is_script and (symbol not in "+−" or _ends_in_operand(pieces)):
                pieces.append(f" {symbol} ")
                follows_function = False
            elif token in (",", ";", ":"):
                # `1,5` and `1{,}5` are decimals, so only a space that was typed is kept.
                pieces.append(token + " " * (is_followed_by_space and self._peek() not in ("&", r"\\")))
                follows_function = False
            elif token in ("^", "_"):
                pieces += self._piece(token, depth)
            else:
                is_function = bool(_FUNCTION.fullmatch(token)) or token.startswith((r"\operatorname", r"\underset"))
                is_set_off = follows_function and symbol not in ("(", "[", ")", "]", " ", "/", r"\left")
                pieces += " " * (is_set_off or (is_function and _ends_in_operand(pieces)))
                pieces += self._piece(token, depth)
                follows_function = is_function
        self._closer = self._next()
        form = merged(_with_scripts_paired(pieces))
        if grid_lines(form) > _MOST_LINES:
            raise UnknownTexError(r"\\")
        return form

    def _peek(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _next(self) -> str:
        return self._tokens.pop()[0] if self._tokens else ""

    def _argument(self, command: str, depth: int, is_script: bool = False) -> Form:
        if (token := self._next()) in ("", "}") or depth >= _DEEPEST:
            raise UnknownTexError(command)
        return self.until(("}",), "{", depth + 1, is_script) if token == "{" else self._piece(token, depth + 1)

    def _piece(self, token: str, depth: int) -> Form:
        if depth > _DEEPEST or token in ("}", "&", "#") or token.startswith(r"\end{"):
            raise UnknownTexError(token)
        if token in _SYMBOLS:
            return (_SYMBOLS[token],)
        match token:
            case "{":
                return self.until(("}",), token, depth + 1)
            case "^" | "_":
                body = self._argument(token, depth, is_script=True)
                return body if (token, body) == ("^", ("′",)) else (SubSuperscript(body, token == "^"),)
            case r"\underset":
                below = self._argument(token, depth, is_script=True)
                return *self._argument(token, depth), SubSuperscript(below, is_raised=False)
            case r"\frac" | r"\dfrac" | r"\tfrac":
                return (Stacked(self._argument(token, depth), self._argument(token, depth)),)
            case r"\binom" | r"\dbinom" | r"\tbinom":
                rows = (self._argument(token, depth),), (self._argument(token, depth),)
                return (Fenced((Grid(rows, "c", "binomial"),)),)
            case r"\sqrt" if self._peek() != "[":
                return (Radical(self._argument(token, depth)),)
            case r"\left":
                left, body = self._bracket(token), self.until((r"\right",), token, depth + 1)
                return (Fenced(body, left, self._bracket(r"\right")),)
            case _ if not token.startswith("\\"):
                return (token,)
            case _ if token.startswith(r"\begin{"):
                return (self._environment(token, depth),)
            case _ if _FUNCTION.fullmatch(token):
                return (Words(token[1:].replace("argm", "arg m")),)
            case _ if token in _TYPEFACES:
                return self._argument(token, depth)
            case _ if token.endswith("}"):
                return (Words(re.sub(r"\\.", " ", token[token.index("{") + 1 : -1])),)
            case _ if token[1:] in ACCENTS:
                match self._argument(token, depth):
                    case (str(letter),) if len(letter) == 1:
                        return (letter + ACCENTS[token[1:]],)
        raise UnknownTexError(token)

    def _bracket(self, command: str) -> str:
        token = self._next()
        if (bracket := _SYMBOLS.get(token, token)) not in set("()[]{}|‖⟨⟩⌊⌋⌈⌉."):
            raise UnknownTexError(token or command)
        return bracket.strip(".")

    def _environment(self, begin: str, depth: int) -> Piece:
        if (name := begin.removeprefix(r"\begin{")[:-1]) not in _ENVIRONMENTS:
            raise UnknownTexError(begin)
        kind, left, right = _ENVIRONMENTS[name]
        aligns = self._columns(begin) if name == "array" else _ALIGNS[kind]
        end, rows = f"\\end{{{name}}}", [list[Form]()]
        while True:
            rows[-1].append(self.until(("&", r"\\", end), begin, depth + 1))
            if self._closer == end:
                break
            if self._closer == r"\\":
                rows.append([])
            if len(rows[-1]) >= len(aligns) or len(rows) > _MOST_LINES + 1:
                raise UnknownTexError(self._closer)
        if len(rows) > 1 and rows[-1] == [()]:
            rows.pop()
        count = max(map(len, rows))
        grid = Grid(tuple((*row, *[()] * (count - len(row))) for row in rows), aligns[:count], kind)
        return Fenced((grid,), left, right) if left else grid

    def _columns(self, begin: str) -> str:
        if self._next() != "{":
            raise UnknownTexError(begin)
        aligns = ""
        while (token := self._next()) in ("l", "c", "r"):
            aligns += token
        if token != "}" or not aligns:
            raise UnknownTexError(token or begin)
        return aligns[:_MOST_COLUMNS]


def _tidied(token: str) -> str:
    if token.startswith((r"\begin", r"\end")):
        return "".join(token.split())
    return r"\\" if token.startswith(r"\\") else re.sub(r"\s", " ", token)


def _with_scripts_paired(pieces: list[Piece]) -> list[Piece]:
    paired: list[Piece] = []
    run = 0
    for piece in pieces:
        last = paired[-1] if paired else None
        # Word nests each script within the next.
        if (run := run + 1 if isinstance(piece, SubSuperscript | Scripts) else 0) > _DEEPEST:
            raise UnknownTexError("_" if isinstance(piece, SubSuperscript) and not piece.is_raised else "^")
        if isinstance(piece, SubSuperscript) and isinstance(last, SubSuperscript) and piece.is_raised != last.is_raised:
            paired[-1] = Scripts(last.body, piece.body) if piece.is_raised else Scripts(piece.body, last.body)
        else:
            paired.append(piece)
    return ["²" if piece == SubSuperscript(("2",), is_raised=True) else piece for piece in paired]


def _ends_in_operand(pieces: list[Piece]) -> bool:
    return bool(pieces) and not (isinstance(last := pieces[-1], str) and last.endswith(tuple(" ([{⟨⌊⌈,;")))
