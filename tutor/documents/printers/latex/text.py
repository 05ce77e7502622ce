"""Any text as LaTeX that prints it, and does nothing else."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from tutor.documents.printers.characters import printable, script_runs
from tutor.documents.printers.latex.rasterised_text import DrawnWords
from tutor.documents.tree.tex_symbols import ACCENTS, LETTERS, OPERATORS, RELATIONS, SIGNS

MATHS_SYMBOLS = {
    **{symbol: f"\\{name} " for name, symbol in (LETTERS | SIGNS | OPERATORS | RELATIONS).items()},
    **{symbol: symbol for symbol in "<>|"},
    "−": "-",
    "′": "'",
    "µ": r"\mu ",
    "√": r"\surd ",
    "✓": r"\surd ",
    "✗": r"\times ",
    "★": r"\star ",
}
MATHS_ACCENTS = {mark: name for name, mark in ACCENTS.items()}
_ESCAPES = {
    **{symbol: f"\\ensuremath{{{command.strip()}}}" for symbol, command in MATHS_SYMBOLS.items()},
    **{symbol: f"\\{symbol}" for symbol in "#$%&_{}"},
    # These could be taken for an option of the command before them, or for a language's shorthand.
    **{symbol: f"{{{symbol}}}" for symbol in "[]*"},
    **{symbol: f"\\tutorLetter{{{symbol}}}" for symbol in "«»‹›„‚ÐðÞþĐđŊŋĄąĘęĮįŲų"},
    **{symbol: symbol for symbol in "ÆæØøßŒœŁłı¡¿‘’“”–—°£€¥¢§¶©®™•†‡‰½¼¾ªº"},
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u2009\u202f", r"\,"),
    **dict.fromkeys("‐‑", r"\mbox{-}"),
    "\u00a0": "~",
    "…": r"\dots{}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\tutorLetter{\textquotedbl}",
}
_TEXT_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327", (
    "`", "'", "^", "~", "=", "u", ".", '"', "r", "H", "v", "d", "textcommabelow", "c"
)))  # fmt: skip
_LIGATURE = re.compile(r"([-',])(?=\1)")


class LatexText:
    def __init__(self) -> None:
        self.drawn = DrawnWords()

    def escaped(self, text: str) -> str:
        commands = {"raised": r"\textsuperscript", "lowered": r"\textsubscript"}
        return "".join(
            f"{commands[place]}{{{self._words(run)}}}" if place else self._words(run)
            for place, run in script_runs(unicodedata.normalize("NFC", printable(text)))
        )

    def _words(self, text: str) -> str:
        parts = []
        for is_typeset, run in groupby(text.split(" "), lambda word: None not in map(_character, word)):
            words = " ".join(run)
            typeset = (_character(character) or "" for character in words)
            parts.append(_LIGATURE.sub(r"\1{}", "".join(typeset)) if is_typeset else self.drawn.use(words))
        return " ".join(parts)


@cache
def _character(character: str) -> str | None:
    """The LaTeX for a character, or None if pdflatex has no such letter."""
    if character in _ESCAPES or character.isascii():
        return _ESCAPES.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _TEXT_ACCENTS):
        return None
    if character <= "ÿ":
        return character
    dotless = "\\" * (letter in "ij" and unicodedata.combining(marks[0]) == 230)
    return f"\\{_TEXT_ACCENTS[marks[0]]}{{{dotless}{letter}}}"
