"""Reads the simple TeX that a lecturer writes between dollar signs. Nothing is run: a command is known, or refused."""

import re
from collections.abc import Iterable
from typing import TypeVar

from tutor.document.maths import Fenced, Form, Piece, Radical, Script, Stacked, Words
from tutor.document.tex_symbols import ACCENTS, LETTERS, OPERATORS, RELATIONS, SIGNS

Part = TypeVar("Part")

_DEEPEST = 12
_TOKEN = re.compile(r"\\(?:text|textrm|mathrm|operatorname|mbox)\s*\{[^{}\\]*\}|\\[A-Za-z]+|\\.|\S", re.DOTALL)
_SYMBOLS = {
    **{f"\\{name}": symbol for name, symbol in (LETTERS | SIGNS | OPERATORS | RELATIONS).items()},
    **{f"\\{symbol}": symbol for symbol in "{}%$#&_"},
    **dict.fromkeys([r"\|", r"\lVert", r"\rVert"], "‖"),
    **dict.fromkeys([r"\vert", r"\lvert", r"\rvert"], "|"),
    **dict.fromkeys([r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad", "~"], " "),
    **dict.fromkeys([r"\!", r"\displaystyle", r"\limits"], ""),
    "-": "−",
    "'": "′",
}
_SPACED = {*"+−=<>", *OPERATORS.values(), *RELATIONS.values()}
_FUNCTIONS = {r"\min", r"\max", r"\arg", r"\log", r"\ln", r"\exp", r"\cos", r"\sin"}
_TYPEFACES = {r"\mathbf", r"\boldsymbol", r"\mathit", r"\mathcal", r"\mathbb", r"\vec"}


class UnknownTexError(ValueError):
    pass


def read_tex(source: str) -> Form:
    return _Reader(source).until("", 0)


class _Reader:
    def __init__(self, source: str) -> None:
        self._tokens = list(_TOKEN.finditer(source))[::-1]
        self._source = source

    def until(self, closer: str, depth: int, is_script: bool = False) -> Form:
        pieces: list[Piece] = []
        while (token := self._next()) != closer:
            is_followed_by_space = bool(self._tokens) and self._source[self._tokens[-1].start() - 1].isspace()
            symbol = _SYMBOLS.get(token, token)
            if symbol in _SPACED and not is_script and (symbol not in "+−" or _ends_in_operand(pieces)):
                pieces.append(f" {symbol} ")
            elif token in (",", ";", ":"):
                # `1,5` and `1{,}5` are decimals, so only a space that was typed is kept.
                pieces.append(token + " " * is_followed_by_space)
            else:
                pieces += self._piece(token, depth)
                pieces += " " * (token in _FUNCTIONS and is_followed_by_space)
        return joined(pieces)

    def _next(self) -> str:
        return self._tokens.pop()[0] if self._tokens else ""

    def _argument(self, depth: int, is_script: bool = False) -> Form:
        token = self._next()
        return self.until("}", depth + 1, is_script) if token == "{" else self._piece(token, depth + 1)

    def _piece(self, token: str, depth: int) -> Form:
        if depth > _DEEPEST or token in ("", "}", "&", "#"):
            raise UnknownTexError(token)
        if token in _SYMBOLS:
            return (_SYMBOLS[token],)
        match token:
            case "{":
                return self.until("}", depth + 1)
            case "^" | "_":
                body = self._argument(depth, is_script=True)
                return ("²",) if (token, body) == ("^", ("2",)) else (Script(body, token == "^"),)
            case r"\frac" | r"\dfrac" | r"\tfrac":
                return (Stacked(self._argument(depth), self._argument(depth)),)
            case r"\sqrt" if self._tokens and self._tokens[-1][0] != "[":
                return (Radical(self._argument(depth)),)
            case r"\left":
                left, body = self._bracket(), self.until(r"\right", depth + 1)
                return (Fenced(body, left, self._bracket()),)
            case _ if not token.startswith("\\"):
                return (token,)
            case _ if token in _FUNCTIONS:
                return (Words(token[1:]),)
            case _ if token in _TYPEFACES:
                return self._argument(depth)
            case _ if token.endswith("}"):
                return (Words(token[token.index("{") + 1 : -1]),)
            case _ if token[1:] in ACCENTS:
                match self._argument(depth):
                    case (str(letter),) if len(letter) == 1:
                        return (letter + ACCENTS[token[1:]],)
        raise UnknownTexError(token)

    def _bracket(self) -> str:
        token = self._next()
        if (bracket := _SYMBOLS.get(token, token)) not in set("()[]{}|‖"):
            raise UnknownTexError(token)
        return bracket


def _ends_in_operand(pieces: list[Piece]) -> bool:
    return bool(pieces) and not (isinstance(last := pieces[-1], str) and last.endswith(tuple(" ([{,;")))


def joined(parts: Iterable[str | Part]) -> tuple[str | Part, ...]:
    """The same, with neighbouring strings made one."""
    merged: list[str | Part] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(last := merged[-1], str):
            merged[-1] = last + part
        else:
            merged.append(part)
    return tuple(merged)
