"""The characters that no format can hold."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a space for each control character, which XML forbids and TeX obeys."""
    return _UNPRINTABLE.sub(" ", text)
