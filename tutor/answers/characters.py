"""Putting typography and LaTeX into plain characters, in the same way for every shape of answer."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeAlias

Rewrite: TypeAlias = tuple[str, str | Callable[[re.Match[str]], str]]

_LOOKALIKES = {
    "-": "−–—‐‑‒―➖",
    "+": "➕",
    "*": "×✕✖⨯∗⋆⋅∙•",
    "·": "・",
    "/": "÷⁄∕➗",
    "^": "ˆ",
    "=": "≈≃≅≒≐∼~",
    "→": "⇒⟹⟶↦➔➜➡⇨",
    ".": "٫。।",
    ",": "،、",
    ";": "؛",
    "|": "∣‖∥",
    "(": "⟨〈",
    ")": "⟩〉",
    "[": "【",
    "]": "】",
    "'": "‘’′`",
    '"': "“”„«»",
    "∅": "⌀",
}
_PLAIN = {ord(other): plain for plain, others in _LOOKALIKES.items() for other in others}
_PLAIN |= dict.fromkeys(map(ord, "٬\ufe0e\ufe0f"), "") | {ord("٪"): "%", ord("⋯"): "...", ord("∴"): " "}

_COMMANDS = {
    "": "left right big Big bigl bigr Bigl Bigr bigg Bigg displaystyle textstyle boxed rm bf",
    " ": "quad qquad",
    "=": "approx simeq sim cong doteq approxeq thickapprox",
    "→": "to rightarrow Rightarrow longrightarrow Longrightarrow implies mapsto",
    "*": "times cdot ast",
    "/": "div",
    "|": "vert lvert rvert Vert lVert rVert mid",
    "(": "langle",
    ")": "rangle",
    "{": "lbrace",
    "}": "rbrace",
    "...": "dots ldots cdots",
    "∅": "emptyset varnothing empty",
    "∈": "in",
    "μ": "mu",
    "±": "pm mp",
    "≠": "ne neq",
    "<": "lt le leq",
    ">": "gt ge geq",
    "\\frac": "dfrac tfrac cfrac nicefrac sfrac",
    "min": "min",
    "max": "max",
}
_MEANINGS = {name: meaning for meaning, names in _COMMANDS.items() for name in names.split()}

_LATEX: list[Rewrite] = [
    (r"\\begin\{\w*matrix\}", "("),
    (r"(?:\\\\\s*)?\\end\{\w*matrix\}", ")"),
    (r"\\\\", ";"),
    (r"\\[][()!]", ""),
    (r"(?<=\d)\\,(?=\d{3}(?!\d))", ""),
    (r"\\[,;: ]", " "),
    (r"\\([{}|%_#&])", r"\1"),
    (r"\\(?:text[a-z]*|math[a-z]+|mbox|operatorname|boldsymbol)\s*\{([^{}]*)\}", r"\1"),
    (r"\\([A-Za-z]+)", lambda found: _MEANINGS.get(found[1], found[0])),
]


def rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def plain(text: str) -> str:
    """The text with ASCII digits, single spaces and one spelling for each symbol. `5²` becomes `52`."""
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    if "\\" in text:
        text = rewritten(text.replace("~", " "), _LATEX)
    text = re.sub(r"[-=]{1,2}>", "→", text.translate(_PLAIN).replace("$", ""))
    return " ".join(text.split())


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return "" if unicodedata.category(character) == "Cf" else character


def is_blank(text: str) -> bool:
    return all(character.isspace() or unicodedata.category(character) == "Cf" for character in text)


def trimmed(text: str) -> str:
    """The text without the quotes or bold marks around it, or the punctuation that closes a sentence."""
    text = text.strip("'\" ").removesuffix("?")
    if text.startswith("**") and text.endswith("**"):
        text = text[2:-2]
    return (text[:-1] if text.endswith((".", ",", ";")) and not text.endswith("..") else text).strip("'\" ")
