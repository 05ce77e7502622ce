"""Reading a gettext catalogue, and refusing one that would misprint a page."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from gettext import c2py

import polib

from tutor.documents.language import CATALOGUES, Language
from tutor.errors import InputError, InputErrors, quoted

DECIMAL_MARK = "X-Decimal-Mark"

_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}", re.IGNORECASE)
_FIELD = re.compile(r"\{(\w+)\}")
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")
_AS_IN_ENGLISH = "nplurals=2; plural=(n != 1);"
_COUNTS_TRIED = 200


@dataclass(frozen=True)
class Catalogue:
    code: str
    headers: Mapping[str, str]
    messages: Mapping[str, str]
    plurals: Mapping[str, list[str]]
    """The forms of each sentence that depends on a count, under its English singular."""

    @property
    def decimal_mark(self) -> str:
        return self.headers.get(DECIMAL_MARK, ".")

    @property
    def plural_forms(self) -> str:
        return self.headers.get("Plural-Forms", _AS_IN_ENGLISH)

    @property
    def forms(self) -> int:
        return _plural_rule(self.plural_forms)[0]

    def form(self, singular: str, count: int) -> str | None:
        forms = self.plurals.get(singular)
        return forms[_plural_rule(self.plural_forms)[1](count) % len(forms)] if forms else None


def catalogue_of(language: Language) -> Catalogue:
    return read_catalogue(language.own, language.code) if language.own else shipped(language.code)


@cache
def shipped(code: str) -> Catalogue:
    """The catalogue shipped for a language, or else an empty one. That of `pt` serves for `pt-BR`."""
    path = CATALOGUES / f"{code.partition('-')[0].lower()}.po"
    file = polib.pofile(str(path), encoding="utf-8") if path.is_file() else polib.POFile()
    return _laid_over(Catalogue(code, {}, {}, {}), file)


def language_code(typed: str) -> str | None:
    return code if _CODE.fullmatch(code := typed.strip().replace("_", "-")) else None


def read_catalogue(text: str, source: str) -> Catalogue:
    """A lecturer's catalogue, over any that is shipped for its language. Empty and fuzzy entries are passed over."""
    file = parsed(text, source)
    if not (code := language_code(file.metadata.get("Language", ""))):
        raise InputError('its header must name its language by a code, in a line such as "Language: it\\n".', source)
    catalogue = _laid_over(shipped(code), file)
    if catalogue.decimal_mark not in (".", ","):
        raise InputError(f"{DECIMAL_MARK} must be a full stop or a comma.", source)
    try:
        forms = catalogue.forms
    except (ValueError, ZeroDivisionError):
        raise InputError(f"Plural-Forms must be a rule such as '{_AS_IN_ENGLISH}'.", source) from None
    faults = [
        InputError(f"the translation of {quoted(entry.msgid)} {fault}", source, entry.linenum)
        for entry in _in_force(file)
        for fault in _faults(entry, forms)
    ]
    if faults:
        raise InputErrors(faults)
    return catalogue


def parsed(text: str, source: str) -> polib.POFile:
    try:
        # Text with no line break would be taken for the name of a file.
        return polib.pofile(text + "\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        cause = 'this is not gettext\'s form: msgid "…", then msgstr "…", with \\" for a quotation mark inside them.'
        raise InputError(cause, source, int(line[1]) if line else None) from None


def _translations(entry: polib.POEntry) -> list[str]:
    return [form for _, form in sorted(entry.msgstr_plural.items())] if entry.msgid_plural else [entry.msgstr]


def _in_force(file: polib.POFile) -> list[polib.POEntry]:
    return [
        entry
        for entry in file
        if entry.msgid and any(map(str.strip, _translations(entry))) and not (entry.obsolete or entry.fuzzy)
    ]


def _laid_over(base: Catalogue, file: polib.POFile) -> Catalogue:
    entries = _in_force(file)
    return Catalogue(
        base.code,
        {**base.headers, **file.metadata},
        {**base.messages, **{entry.msgid: entry.msgstr for entry in entries if not entry.msgid_plural}},
        {**base.plurals, **{entry.msgid: _translations(entry) for entry in entries if entry.msgid_plural}},
    )


@cache
def _plural_rule(header: str) -> tuple[int, Callable[[int], int]]:
    if not (found := _PLURAL_FORMS.fullmatch(header)):
        raise ValueError(header)
    forms, rule = int(found[1]), c2py(found[2])
    if any(rule(count) not in range(forms) for count in range(_COUNTS_TRIED)):
        raise ValueError(header)
    return forms, rule


def _faults(entry: polib.POEntry, forms: int) -> Iterator[str]:
    """What is wrong with an entry. One that passes gives `str.format` no attribute or index to look up."""
    english = [set(_FIELD.findall(each)) for each in (entry.msgid, entry.msgid_plural or entry.msgid)]
    count = {"n"} if entry.msgid_plural else set()
    allowed, needed = english[0] | english[1], (english[0] & english[1]) - count
    has_plain_braces = bool(set("{}") & set(_FIELD.sub("", entry.msgid)))
    translations = _translations(entry)
    if entry.msgid_plural and (len(translations) != forms or not all(translations)):
        yield f"needs {forms} forms, msgstr[0] to msgstr[{forms - 1}]."
        return
    for translation in translations:
        fields = set(_FIELD.findall(translation))
        if unknown := fields - allowed:
            yield f"has {_braced(unknown)}, which the English does not. Leave each field's name as it is."
        elif set("{}") & set(_FIELD.sub("", translation)) and not has_plain_braces:
            yield "has braces that do not hold the plain name of a field."
        elif lacking := needed - fields:
            yield f"lacks {_braced(lacking)}."


def _braced(fields: set[str]) -> str:
    return ", ".join(f"{{{field}}}" for field in sorted(fields))
