"""Working in which each result opens the next calculation, as on a calculator: `17+15=32/2=16`."""

import re
from contextlib import suppress
from typing import Any

from tutor import limits
from tutor.answers.answer import Unreadable
from tutor.answers.numbers.names import without_leading_names
from tutor.answers.numbers.notation import in_plain_notation
from tutor.answers.numbers.quantities import read_quantity

_OPENING_NUMBER = re.compile(r" ?(?:√|sqrt)? ?\(?(-?\d+(?:[.,]\d+)?)")


def last_calculation(typed: str) -> str:
    """The text from its last calculation on, if it runs on in this way; otherwise the text as it is."""
    if not 1 < typed.count("=") < limits.ANSWER_PARTS or len(typed) > limits.ANSWER_LENGTH:
        return typed
    last = typed
    with suppress(Unreadable):
        parts = without_leading_names(in_plain_notation(typed)).split("=")
        for place in range(1, len(parts) - 1):
            before, opening = _value(parts[place - 1]), _OPENING_NUMBER.match(parts[place])
            if _value(parts[place]) == before:
                continue
            if not opening or _value(opening[1]) != before:
                break
            last = "=".join(parts[place:])
    return last


def _value(part: str) -> Any:
    return read_quantity(part, False, 1).value(0)
