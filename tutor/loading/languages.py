"""The key `language`: a shipped language's code, a lecturer's catalogue file, or that file's text as a set keeps it."""

from dataclasses import replace
from pathlib import Path

from tutor import limits
from tutor.documents.language import CATALOGUES, ENGLISH, Language, language_of
from tutor.errors import InputError, quoted, worded
from tutor.files.text import decode, read_bytes
from tutor.problem.model import Paper, Problem


def shipped_codes() -> list[str]:
    return [ENGLISH.code, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def language_named(name: str, folder: Path | None = Path()) -> Language:
    """The language that a code, a .po file's name or a catalogue's text gives. A file needs a `folder`."""
    code = name.strip().casefold()
    if code == ENGLISH.code or code in shipped_codes():
        return language_of(code, "")
    if "\n" in name.strip():
        return _with_catalogue(name, "the stored catalogue")
    if folder is not None and code.endswith(".po"):
        path = folder / name.strip()
        return _with_catalogue(decode(read_bytes(path, limits.YAML_BYTES), path).text, str(path))
    known = f"{', '.join(shipped_codes())}, or a .po file. `tutor translate` starts a new language."
    raise InputError(f"{quoted(name)} is not one of {worded(known, 'the languages. Pick one from the list.')}")


def _with_catalogue(text: str, source: str) -> Language:
    if text not in _languages_by_text:
        from tutor.documents.language.catalogue import read_catalogue

        _languages_by_text[text] = language_of(read_catalogue(text, source).code, text)
    return _languages_by_text[text]


_languages_by_text: dict[str, Language] = {}
"""The languages of the catalogues read so far, by text, since every sheet of a class has the same."""


def stored_language(language: Language) -> str | None:
    return None if language is ENGLISH else language.own or language.code


def in_language(problem: Problem, language: Language | None) -> Problem:
    """The problem in this language or, given None, as it is."""
    if language is None or language is problem.language:
        return problem
    if isinstance(problem, Paper):
        problem = replace(problem, questions=tuple(in_language(each, language) for each in problem.questions))
    return replace(problem, language=language)
