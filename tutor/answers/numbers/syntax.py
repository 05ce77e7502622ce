"""Parsing plain notation into a syntax tree, by the grammar in `answers.lark`."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from tutor import limits
from tutor.answers.answer import Unreadable
from tutor.documents.language import N_, gettext
from tutor.errors import quoted

Node: TypeAlias = Tree[Token] | Token

BRACKETS = {"(": ")", "[": "]", "{": "}"}
TOO_DEEP = N_("This is nested more than {most} deep. Work some of it out first.")
_ADVICE = N_("Type numbers like 70, 1.667, 5/3 or sqrt(98).")


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("answers.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", maybe_placeholders=False)


@lru_cache(1024)
def parse(text: str) -> Tree[Token]:
    """The text's syntax tree. It is cached, as a class types the same numbers many times, so must not be changed."""
    _check_brackets(text)
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        stray = re.split(r"(?<=.)\b| ", text[error.pos_in_stream :], maxsplit=1)[0]
        raise Unreadable(
            "{typed} cannot be read as part of a number. {advice}", typed=quoted(stray), advice=gettext(_ADVICE)
        ) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("Something is missing at the end. {advice}", advice=gettext(_ADVICE)) from None
        raise Unreadable(
            "Something is missing before {typed}. {advice}", typed=quoted(error.token), advice=gettext(_ADVICE)
        ) from None


def _check_brackets(text: str) -> None:
    awaited = []
    for bracket in re.findall(r"[][(){}]", text):
        if bracket in BRACKETS:
            awaited.append(BRACKETS[bracket])
            if len(awaited) > limits.ANSWER_NESTING:
                raise Unreadable(TOO_DEEP, most=limits.ANSWER_NESTING)
        elif not awaited or awaited.pop() != bracket:
            raise Unreadable(
                "The bracket '{bracket}' has no partner. Type the brackets in matching pairs.", bracket=bracket
            )
    if awaited:
        raise Unreadable("A closing '{bracket}' is missing. Type the brackets in matching pairs.", bracket=awaited[-1])
