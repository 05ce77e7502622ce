"""The ways in which one text can be meant, each written out so that the grammar reads it in only that way."""

import re
from collections.abc import Iterator

from tutor.answers.numbers.notation import with_bars_read, with_spaces_read
from tutor.documents.language import N_, decimal_mark

_ALONE = r"(?:^|(?<=[=,;(])) ?(-?{}) ?(?=$|[=,;)])"
_SIMPLE = r"-?(?:\d+\.\d+…?|\d+/\d+|\\frac\{\d+\}\{\d+\}|\d*\*?√(?:\d+|[({][\d/]+[)}])(?:/\d+)?)"
_ASIDE = rf"(?:^|(?<=[=,;(])) ?({_SIMPLE}) ?[(\[]({_SIMPLE})[)\]](?= ?(?:$|[,;)]))"
_RIVALS = [
    (
        _ALONE.format(r"\d+ ?\((\d+)/(\d+)\)"),
        lambda found: re.sub(r" ?\((.*)\)", r"_\1", found[1]) if int(found[2]) < int(found[3]) else found[0],
        N_("This could be a mixed number or a product. Type 2 + 1/2 for the one, or 2 * (1/2) for the other."),
    ),
    (
        _ALONE.format(r"\d+\.\d+\(\d+\)"),
        lambda found: found[1].replace("(", "¯")[:-1],
        N_("This could be a recurring decimal or a product. Type a fraction such as 7/6, or use * to multiply."),
    ),
    (
        r"^-?\d+·\d+$",
        lambda found: found[0].replace("·", "."),
        N_("The raised dot could be a decimal point or a product. Type . for the one, or * for the other."),
    ),
    (
        r"(?:^|(?<==)) ?√ ?((?:\([^()]*(?:\([^()]*\))?\)\^(?:2|\(2\))(?: ?\+ ?|(?= ?(?:=|$)))){2,})",
        lambda found: f"√({found[1]})",
        N_("It is not clear how far the root reaches. Put brackets round all that is under it."),
    ),
]


def spellings(text: str, is_point: bool) -> Iterator[list[str]]:
    """Groups of spellings, likeliest first. The first group that gives the right shape is the one meant.

    Within a group the spellings are too far apart to hedge with, so any of them may be the right one.
    """
    if is_point:
        text = re.sub(r"<([^<>]*)>", r"(\1)", text).replace("&", ";").replace(" and ", ", ").replace(",)", ")")
    spaced = with_spaces_read(text)
    groups = [[spaced]]
    if decimal_mark() == "," and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", spaced):
        groups[0].append(spaced.replace(".", ""))
    if re.search(r"\d,[\d¯(]|\.\d{3}\.\d", spaced):
        within_numbers = sorted({_with_decimal_commas(spaced), _without_thousands(spaced)} - {spaced})
        # Someone who separates with a semicolon or a spaced comma means something else by a tight comma.
        groups.insert(0 if ";" in text or ", " in text or not (is_point or "(" in text) else 1, within_numbers)
    for group in groups:
        yield [_finished(spelling) for spelling in (*group, *filter(None, map(_aside_as_chain, group)))]
    if is_point and (" " in text or "|" in text):
        separated = re.sub(r" ?\| ?|(?<=[\d.)…]) +(?=-?[\d.√])", ";", text)
        yield [_finished(_with_decimal_commas(separated))]


def rival(spelling: str) -> tuple[str, str] | None:
    """A second reading that is as ordinary as the grammar's own, and how to retype the answer to rule one out."""
    if "(" in spelling or "·" in spelling:
        for pattern, replacement, advice in _RIVALS:
            if (other := re.sub(pattern, replacement, spelling)) != spelling:
                return other, advice
    return None


def _finished(text: str) -> str:
    return with_bars_read(re.sub(r"(?<=\d\.)\((\d+)\)", r"¯\1", text))


def _aside_as_chain(text: str) -> str | None:
    """The text with an aside such as `√98 (9.899)` as the chain that it nearly always is; None if it has none."""
    if "." not in text or not text.endswith((")", "]")):
        return None
    chain = re.sub(_ASIDE, lambda found: f"{found[1]}={found[2]}" if _is_restated(found) else found[0], text)
    return chain if chain != text else None


def _is_restated(aside: re.Match[str]) -> bool:
    """Whether one side is a decimal, and the other a fraction or a root."""
    return ("." in aside[1]) != ("." in aside[2])


def _with_decimal_commas(text: str) -> str:
    def pointed(found: re.Match[str]) -> str:
        run = found[0]
        if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+|\.\d{3})", run):
            return run.replace(".", "").replace(",", ".")
        if "." in run or run.count(",") % 2 == 0:
            return run
        return re.sub(r",(\d*,?)", r".\1", run)

    return re.sub(r"\d+(?:[.,](?:\d+|(?=¯|\(\d+\))))*", pointed, text)


def _without_thousands(text: str) -> str:
    grouped = r"(?<![\d.,])(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?!\d|,\d)"
    return re.sub(grouped, lambda found: found[0].replace(",", ""), text)
