"""The names that students put before a value: `WCSS =`, `d(A, C₂) =`, `x = 5/3, y = 2`."""

import re

_FUNCTIONS = r"\\frac|(?:abs|min|max|sum|mean|median|pow|hypot)(?= ?[(\[{])"
_DOUBTS = r"\b(?:or|not|no|never|maybe|either|less|more|than|between|wrong)\b|n't|[<>≤≥≠±!]"
_WORKING = r"(?<![\w^.])[\d.]+ ?[-+*/] ?\d|√ ?[(\[{]? ?\d"
_COORDINATE = re.compile(r"(?:^|(?<=[(\[{,;= ]))\s*([^\W\d_])[\u0304\u0305]?_?(\d*) ?[=:]")
_AXES = "xyz"


def _is_name(text: str) -> bool:
    """Whether the text is a name and not working. A name starts with a letter, brackets and operators apart."""
    start = re.search(r"[^\W_]", re.sub(rf"{_FUNCTIONS}|^[ (]*1 ?[-/]", "", text))
    starts_well = start is not None and (start[0].isalpha() or re.match(r" ?\d(?:st|nd|rd|th) ", text) is not None)
    return starts_well and not re.search(_WORKING, text) and not re.search(_DOUBTS, re.sub(r"\([^()]*\)", "", text))


def without_leading_names(text: str) -> str:
    start = depth = 0
    for mark in re.finditer(r"[][(){}=:]", text):
        if mark[0] not in "=:":
            depth += 1 if mark[0] in "([{" else -1
        elif not depth:
            before = text[start : mark.start()]
            if before.strip() and not _is_name(before):
                break
            start = mark.end()
    return re.sub(r"^ ?(?:wcss|sse|d|dist|distance|mean|total|answer|ans) (?=[-\d√])", "", text[start:]).strip()


def without_leading_norm(typed: str) -> str:
    """The text after an opening `‖…‖ =`, which names the distance where that is not the Euclidean one."""
    return re.sub(r"^(?:[^=|‖∥]*=)? *(?:\|\||[‖∥])[^=|‖∥]+(?:\|\||[‖∥]) *_?\{?(?:[1₁∞]|inf|max)?\}? *=", "", typed)


def without_coordinate_names(text: str) -> str:
    """A typed point without its name or those of its coordinates: `C1(x = 1, y = 2)` gives `( 1, 2)`."""
    text = re.sub(r"^(?:new )?(?:(?:centroid ?|[cmμ])_?\d*'? ?(?:- )?)(?=\()", "", text)
    return _COORDINATE.sub(" ", text)


def coordinate_order(text: str, features: int) -> list[int]:
    """Where each coordinate was typed, which is in order unless names such as `y = 2, x = 1` say otherwise."""
    names = _COORDINATE.findall(text)[-features:]
    letters = {letter for letter, _ in names}
    if len(set(names)) == features and (letters <= set(_AXES) or len(letters) == 1):
        return sorted(range(features), key=lambda index: (names[index][0], int(names[index][1] or 0)))
    return list(range(features))
