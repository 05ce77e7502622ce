"""What printers need to know about the characters of a plain string."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Word prints these as boxes, and an override would turn the rest of its line round.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ᵢⱼₖₙ"
_SCRIPTS = re.compile(f"([{_RAISED}]+)|([{_LOWERED}]+)|[^{_RAISED}{_LOWERED}]+")
# Marks and the letters of other scripts belong to their word; the gap is the blocks of symbols.
_LETTER = "A-Za-zÀ-ÖØ-öø-\u1fff\u2e80-\U0010ffff"
_MATHS_TOKEN = re.compile(rf"[{_LETTER}](?:[-'’ ]?[{_LETTER}]|\d)*|\d+(?:[.,]\d+)*|.", re.DOTALL)
_VARIABLE = re.compile("[A-Za-zΑ-Ωα-ωϵϕ][\u0302-\u0304]?")


def printable(text: str) -> str:
    """The text with a space for each control character, which XML would refuse and TeX would obey."""
    return _UNPRINTABLE.sub(" ", _DIRECTIONS.sub("", text))


def script_runs(text: str) -> Iterator[tuple[Literal["", "raised", "lowered"], str]]:
    """The text in runs, with Unicode's small digits and letters made ordinary: `C₁` is `C`, then a lowered `1`."""
    for found in _SCRIPTS.finditer(text):
        place: Literal["", "raised", "lowered"] = "raised" if found[1] else "lowered" if found[2] else ""
        yield place, unicodedata.normalize("NFKC", found[0]) if place else found[0]


def maths_tokens(text: str) -> list[str]:
    """The text split into words, numbers and other single characters."""
    return _MATHS_TOKEN.findall(text)


def is_variable(token: str) -> bool:
    """Whether a token is one letter, and so is set in italics. A longer word is a name, and stays upright."""
    return bool(_VARIABLE.fullmatch(token))
