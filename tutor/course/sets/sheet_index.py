"""Finding a set's sheets by code, id, name or file name. Where two students fit, both are returned."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from tutor.course.rosters.student import Student, folded, unaccented
from tutor.course.sets.class_set import ClassSet, Sheet
from tutor.course.sets.questions import Asked, ClassKeys, PartAsked, parts_of, questions_of
from tutor.errors import InputError, quoted, suggestion
from tutor.exercise.steps.derivation import Derivation

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_ANONYMOUS = re.compile(r"Participante?|Teilnehmer\W?(?:in)?|Partecipante|Deelnemer")
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:late_)?(?P<id>\d+)_\d+_.", re.IGNORECASE)
_COPY = re.compile(r"(?:\.(?:ya?ml|pdf))?(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)*$", re.IGNORECASE)


class Sender(NamedTuple):
    """Who an LMS says uploaded a file."""

    name: str
    sheets: list[Sheet]


class SheetIndex:
    def __init__(self, class_set: ClassSet) -> None:
        self.class_set = class_set
        self.by_code = {sheet.code: sheet for sheet in class_set.sheets}
        """The sheets by code. For a version that several students share, the sheet of any of them."""
        self.keys = ClassKeys({code: sheet.problem for code, sheet in self.by_code.items()})
        self._holders: dict[str, list[Sheet]] = {}
        for sheet in class_set.sheets:
            self._holders.setdefault(sheet.code, []).append(sheet)
        self._by_participant = self._index(lambda student: [student.identity.get("participant", "")])
        self._by_id = self._index(lambda student: [student.key])
        self._by_identity = self._index(lambda student: student.aliases)
        self._by_number = self._index(lambda student: map(_number, [student.key, *student.aliases]))
        self._by_name = self._index(_name_orders)

    def _index(self, keys: Callable[[Student], Iterable[str]]) -> dict[str, list[Sheet]]:
        index: dict[str, list[Sheet]] = {}
        for sheet in self.class_set.sheets:
            for key in set(filter(None, keys(sheet.student))):
                index.setdefault(key, []).append(sheet)
        return {key: [sheet for sheet in found if sheet.enrolled] or found for key, found in index.items()}

    def in_present_words(self, answers: Mapping[str, str]) -> dict[str, str]:
        """The answers, with each that quotes an option's former words, with or without its letter, in its new words."""
        found = dict(answers)
        for box, was, now in self.class_set.rewordings:
            quoting = re.compile(rf"(\(?[a-z][.:)] ?)?{re.escape(folded(was).rstrip('.'))}\.?")
            found |= {id: now for id, x in answers.items() if id.casefold() == box and quoting.fullmatch(folded(x))}
        return found

    @property
    def first_sheet(self) -> Derivation:
        """A sheet that stands for them all, where only their shape matters."""
        return self.keys.derivation(self.class_set.sheets[0].code)

    @cached_property
    def questions(self) -> dict[str, Asked]:
        """The boxes that are asked, by id. Every sheet has the same."""
        return questions_of(self.class_set.sheets[0].problem)

    @cached_property
    def parts(self) -> dict[str, PartAsked]:
        return parts_of(self.class_set.sheets[0].problem)

    @cached_property
    def parts_by_question(self) -> dict[str, list[str]]:
        """The ids of each question's parts. A problem that is not a paper is the one question `q1`."""
        questions: dict[str, list[str]] = {}
        for id in self.parts:
            questions.setdefault("q1" if id.startswith("part.") else id.partition(".")[0], []).append(id)
        return questions

    @cached_property
    def question_with(self) -> dict[str, str]:
        """The id of each part's question."""
        return {part: question for question, parts in self.parts_by_question.items() for part in parts}

    def holders(self, code: str) -> list[Sheet]:
        return self._holders.get(code.upper(), [])

    def owners_in(self, text: str) -> list[Sheet]:
        """The sheets whose codes are in the text, less shared versions, whose codes do not say whose a sheet is."""
        return [sheet for sheet in self.codes_in(text) if not sheet.version]

    def codes_in(self, text: str) -> list[Sheet]:
        words = dict.fromkeys(re.findall(r"[A-Z0-9]+", text.upper()))
        return [self.by_code[word] for word in words if word in self.by_code]

    def with_id(self, id: str) -> list[Sheet]:
        """The sheets found by id, or else by another identity, or else as a spreadsheet leaves an id: 7 for 007."""
        key = folded(id).removeprefix("'")
        return self._exactly(folded(id)) or self._exactly(key) or self._by_number.get(_number(key), [])

    def _exactly(self, key: str) -> list[Sheet]:
        return self._by_id.get(key) or self._by_identity.get(key, [])

    def with_name(self, name: str) -> list[Sheet]:
        return self._by_name.get("".join(_words(name)), [])

    def sheet_of(self, id: str, source: str) -> Sheet:
        """The sheet that a lecturer means by an id or a code."""
        found = self.with_id(id) or [sheet for sheet in self.codes_in(id) if sheet.code == id.upper()]
        if len(found) != 1:
            near = suggestion(id, [sheet.student.id for sheet in self.class_set.sheets])
            raise InputError(f"has no student {quoted(id)}.{near}", source)
        return found[0]

    def enrolled_as(self, student: Student) -> Student:
        """The roster's entry for a student named by an LMS, or that student if it has none."""
        keys = [student.key, *student.aliases] if self.class_set.has_roster else []
        keys.sort(key=lambda key: "@" not in key)
        return next((found[0].student for key in keys if len(found := self._exactly(key)) == 1), student)

    def sender(self, path: PurePosixPath) -> Sender | None:
        for part in path.parts:
            if match := _MOODLE.match(part):
                numbered = self._by_participant.get(match["id"])
                if not numbered and _ANONYMOUS.fullmatch(match["name"]):
                    return None
                return Sender(match["name"], numbered or self.with_name(match["name"]))
            if match := _CANVAS.match(part):
                numbered, named = self._exactly(match["id"]), self.with_name(match["name"])
                known = [s for s in numbered if s in named or s.student.identity.get("canvas_id") == match["id"]]
                if known or named:
                    return Sender(match["name"], known or named)
        return None

    def named_by(self, path: PurePosixPath) -> list[Sheet]:
        """The sheets of the students whose id is the whole of the file's name."""
        stem = _COPY.sub("", path.stem, count=1)
        return self._exactly(folded(path.stem)) or self.with_id(stem)

    def people_in(self, path: PurePosixPath) -> list[Sheet]:
        """The sheets of the students whom a path names, apart from by a code, which says only whose sheet it is."""
        uncoded = re.sub(r"[A-Za-z0-9]+", lambda word: "-" if word[0].upper() in self.by_code else word[0], str(path))
        return self.named_by(path) or self.hinted_by(PurePosixPath(uncoded))

    def hinted_by(self, path: PurePosixPath) -> list[Sheet]:
        """The sheets of the students whose code, id or name is in the file's name, or else in the nearest folder's."""
        for part in (_COPY.sub("", path.stem, count=1), *(name.removesuffix(".zip") for name in path.parts[-2::-1])):
            if (match := _MOODLE.match(part)) and _ANONYMOUS.fullmatch(match["name"]):
                part = part[match.end() :]
            words = re.split(r"[\s_,()\[\]-]+", folded(part))
            # A short number within a name is more often a week or a course than an id.
            ids = [w for place, w in enumerate(words) if len(w) >= (5 if place and w.isdigit() else 3)]
            by_word = {sheet.student.key: sheet for id in ids for sheet in self._exactly(id)}
            found = self.owners_in(part) or self._exactly(folded(part)) or [*by_word.values()]
            if found := found or self.with_name(part) or self._names_in(part):
                return found
        return []

    def _names_in(self, text: str) -> list[Sheet]:
        """The sheets of those with the longest names in the text. One word in Latin letters is too often no name."""
        words = _words(" ".join(re.split(r"[()\[\]]", text)))[:24]
        for length in range(len(words), 0, -1):
            runs = ["".join(words[start : start + length]) for start in range(len(words) - length + 1)]
            names = [run for run in runs if length > 1 or not run.isascii()]
            if found := {sheet.student.key: sheet for name in names for sheet in self._by_name.get(name, [])}:
                return list(found.values())
        return []


def account(path: PurePosixPath) -> str:
    """The name and number under which an LMS filed an upload. The number tells namesakes apart."""
    match = next(filter(None, (_MOODLE.match(part) or _CANVAS.match(part) for part in path.parts)), None)
    return f"{match['name']}_{match['id']}" if match else ""


def participant_number(path: PurePosixPath) -> str:
    """The number by which a Moodle assignment knows the sender of an upload."""
    return next((match["id"] for part in path.parts if (match := _MOODLE.match(part))), "")


def _number(key: str) -> str:
    whole = key.removesuffix(".0")
    return whole.lstrip("0") if whole.isdecimal() else ""


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s_,.'’-]+", unaccented(name))


def _name_orders(student: Student) -> list[str]:
    """The name run together, with the family name first or last."""
    words = _words(student.name)[:12]
    return ["".join(words[cut:] + words[:cut]) for cut in range(len(words))]
