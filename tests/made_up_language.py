"""Languages made from English by a rule."""

import re
from functools import cache
from string import ascii_letters

import polib

from tutor.loading.languages import language_named
from tutor.pages.messages import messages

every_message = cache(messages)

_CYRILLIC = str.maketrans(ascii_letters, "абцдефгжийклмнопщрстувшхызАБЦДЕФГЖИЙКЛМНОПЩРСТУВШХЫЗ")


def made_up(reworded):
    file = polib.POFile()
    file.metadata = {"Language": "xx", "X-Decimal-Mark": ","}
    for singular, plural in every_message():
        forms = {"msgstr_plural": {0: reworded(singular), 1: reworded(plural)}} if plural else {}
        file.append(polib.POEntry(msgid=singular, msgid_plural=plural, msgstr=reworded(singular), **forms))
    return language_named(str(file))


def without_latin(message):
    pieces = re.split(r"(\{\w+\}|\$.*?\$)", message.removeprefix("Typed for: "))
    return "".join(
        piece if at % 2 else re.sub(r"(?<=\d)\.(?=\d)", ",", piece).translate(_CYRILLIC)
        for at, piece in enumerate(pieces)
    )


@cache
def pseudo():
    """One in which any Latin word on a page has missed the catalogues."""
    return made_up(without_latin)
