"""The many ways of typing arithmetic, rewritten in the one way that the grammar knows."""

import re
from functools import lru_cache

from tutor.answers.characters import Rewrite, plain, rewritten, trimmed

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_OVER = "[\u0304\u0305\u0307]"
_BRACED = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_WHOLE = r"(?<![\d./^√_¯])(?<![/^√] )(\d+)"


def _vulgar(found: re.Match[str]) -> str:
    top, bottom = plain(found[0]).split("/")
    return rf"\frac{{{top}}}{{{bottom}}}"


def _mixed(found: re.Match[str]) -> str:
    whole, top, bottom = found.groups()
    return f"{whole}_{top}/{bottom}" if int(top) < int(bottom) else found[0]


def _fraction(found: re.Match[str]) -> str:
    return "\\frac" + "".join(part if len(part) > 1 else f"{{{part}}}" for part in found.groups())


# These come before NFKC, which would turn 5² into 52 and 2½ into 21⁄2.
_LAYOUT: list[Rewrite] = [
    (r"(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))", ""),
    (rf"[{_RAISED}]+[⁄/][₀-₉]+|[¼-¾⅐-⅞]", _vulgar),
    ("[✓✔](?=[\\d(])|(?<![\\w)\\]}|])²√", "√"),
    ("(?<=√)(?:[\\d.]\u0305)+", lambda found: found[0].replace("\u0305", "")),
    (r"(?<![\w)\]}|])³√", "∛"),
    (r"(?<![\w)\]}|])⁴√", "∜"),
    (rf"[⁺⁻]?[{_RAISED}][{_RAISED}ᐟ]*", lambda found: f"^({found[0].replace('ᐟ', '/')})"),
    ("[₀-₉]+", r"_\g<0>"),
    (r"(?<=\d)[¯‾]", "\u0305"),
    ("ᵀ", "^T"),
    ("∛", "√_3 "),
    ("∜", "√_4 "),
]

_LATEX: list[Rewrite] = [
    (r"\\(?:overline|bar) ?(?:\{(\d+)\}|(\d))", r"¯\1\2"),
    (r"\\dot ?(?:\{(\d)\}|(\d))", "\\1\\2\u0307"),
    (r"\\sqrt ?\[(\d+)\]", r"√_\1 "),
    (r"\\(?:sqrt|surd)", "√"),
    (rf"\\binom({_BRACED})({_BRACED})", r"(\1;\2)"),
    (rf"\\underbrace ?({_BRACED})_(?:{_BRACED}|\w)", r"\1"),
    (r"\{([^{}]*)\\over\b([^{}]*)\}", r"\\frac{\1}{\2}"),
    (rf"\\frac ?(\d|{_BRACED}) ?(\d|{_BRACED})", _fraction),
    (rf"{_WHOLE} ?\\frac\{{(\d+)\}}\{{(\d+)\}}", _mixed),
]

_ROUNDING = r"(?:\d+|one|two|three|four) ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|places?|sig\w*\.? fig\w*)\.?"
_ABOUT = r"approx(?:imately|\.)?|about|roughly|around"
_REMARK = rf"(?:(?:rounded |correct )?to )?{_ROUNDING}|{_ABOUT}|rounded|exact(?:ly)?|unchanged|no change|wcss"
_WORDS: list[Rewrite] = [
    (rf",? ?\((?:{_REMARK})\)|,? (?:{_REMARK})$", ""),
    (r"\b(?:for|at|with|when) k ?= ?\d+|= ?wcss$", ""),
    (r"(?<=[\d)}]) ?(?:(?:sq\.?|squared?) )?(?:units?|[kcm]m)(?:\^\(?2\)?| squared)?(?= ?(?:=|$))", ""),
    (r"(?<=\d) (?:iterations?|rounds?|passes|pairs?)(?= ?(?:=|$))", ""),
    (r"(?<![\w.])(\d+)c2(?![\w.])", r"c(\1, 2)"),
    (r"\b(?:math|np|numpy|sympy|sp)\.", ""),
    (r"\b(?:array|float(?:32|64)?|int(?:32|64)?)(?=\()", ""),
    (r"(?<![a-z])(?:cbrt|cube root(?: of)?)(?![a-z])", "√_3 "),
    (r"(?<![a-z])(?:the )?(?:sqrt|sqr|rt|rad|(?:square ?|sq\.? ?)?root)(?: of)?(?![a-z])", "√"),
    (rf"\b(?:equal to|equals?|is|{_ABOUT})(?![a-z])|,? (?:i\.e\.,?|so |which)|^(?:it'?s|so|i think|i got)\b", "="),
    (r" ?\(or ([^()]*)\)$", r" or \1"),
    (r"\b(?:average|avg)(?=\()", "mean"),
    (r"\bpower(?=\()", "pow"),
    (r"\b(?:fraction|rational)\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
    (r"(?<=[\d)]) squared\b", "^2"),
    (r"\bplus\b", "+"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\b(?:over|divided by)\b", "/"),
    (r"\btimes\b|(?<=[\d)\]}])(?<!(?<![\d.])0) ?x ?(?=[\d(√\\])|(?<=0) x ", "*"),
    (r"(?<=\d) ?per ?cent\b", "%"),
    (r"\bzero\b", "0"),
    (r"(?<=[.,])(\d*)(\d) ?(?:recurring|repeating|rec|r)\b", r"\1¯\2"),
    (rf"{_WHOLE} and (\d+)/(\d+)", _mixed),
    (r"(?<=[)\]])\^\{?(?:t|\\top)\}?", ""),
]

_RECURRING: list[Rewrite] = [(rf"\d{_OVER}(?:\d*{_OVER})*", lambda found: "¯" + re.sub(_OVER, "", found[0]))]

_SYMBOLS: list[Rewrite] = [
    (r"\*\*", "^"),
    (r"\{,\}", ","),
    (r"\.{2,}|\. \. ?\.?$", "…"),
    (r" %", "%"),
    (r"(?:→|=)(?: ?[=→])*", "="),
    (r" ?\( ?=([^(),]*)\)$", r"=\1"),
    (r"(?<=[(\[,;]) ?=", ""),
    (r"^,(?=\d+$)", "."),
    (r"(\(\d+/\d+\)|\\frac\{\d+\}\{\d+\}) ?(?=\d)", r"\1*"),
    (r"(?<=\d)'(?=\d{3}(?!\d))", ""),
]


@lru_cache(1024)
def in_plain_notation(text: str) -> str:
    """The text in the grammar's notation, but for commas, spaces and bars, whose meaning depends on the question."""
    if not text.isascii():
        text = rewritten(text, _LAYOUT)
    text = trimmed(plain(text)).lower()
    if "\\" in text:
        text = rewritten(text, _LATEX)
    if re.search(r"[a-z]{2}|[\d ][rx]|\dc2|\^\{?t|[)\]}]x|d\.p|s\.f|i\.e", text):
        text = rewritten(text, _WORDS)
    if not text.isascii():
        text = rewritten(text, _RECURRING)
    return rewritten(text, _SYMBOLS).strip()


def with_spaces_read(text: str) -> str:
    """The text with mixed numbers, `1 2/3`, and spaced thousands, `12 500`, as single numerals."""
    if not re.search(r"\d \d", text):
        return text
    text = re.sub(rf"{_WHOLE} (\d+) ?/ ?(\d+)", _mixed, text)
    return re.sub(r"(?<![\d._])[1-9]\d{0,2}(?: \d{3})+(?![\d_])", lambda found: found[0].replace(" ", ""), text)


def with_bars_read(text: str) -> str:
    """The text with `|x|` as `abs(x)`. A bar closes if one is open and a value has just ended."""
    first, *pieces = text.split("|")
    written, unclosed = first, 0
    for piece in pieces:
        closes = unclosed > 0 and re.match(r"[\d)\]}.…%]", written.rstrip()[-1:]) is not None
        unclosed += -1 if closes else 1
        written += (")" if closes else "abs(") + piece
    return text if unclosed else written
