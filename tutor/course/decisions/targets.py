"""What a mark can be given to and for: a student or everyone; the total, a question, a part or some boxes."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.course.rosters.student import folded
from tutor.course.sets.sheet_index import SheetIndex
from tutor.documents.tree.notation import marks_text
from tutor.errors import InputError, quoted, suggestion
from tutor.maths.exact.reading import read_number
from tutor.maths.exact.real import ZERO

WHOLE_SHEET = "total"
EVERYONE = "*"
MINUS = ("-", "−", "–")


class Target(NamedTuple):
    key: str
    """The target's name in a standard form, which is the same however it was typed."""
    boxes: tuple[str, ...]
    worth: Fraction
    written: tuple[str, ...]
    """The target's boxes that are answered in words."""
    words: str


class Targets:
    def __init__(self, sheet_index: SheetIndex) -> None:
        self._sheet_index, self._found = sheet_index, dict[str, Target]()

    def __getitem__(self, typed: str) -> Target:
        if typed not in self._found:
            (key, boxes), asked = self._boxes(typed), self._sheet_index.questions
            worth, written = sum((asked[id].marks for id in boxes), ZERO), (id for id in boxes if asked[id].written)
            self._found[typed] = Target(key, boxes, worth, tuple(written), self._words(key, boxes))
        return self._found[typed]

    def get(self, key: str) -> Target | None:
        """The target with this key, or None if the set has lost it by being built again."""
        with suppress(InputError):
            return self[key]
        return None

    def _boxes(self, typed: str) -> tuple[str, tuple[str, ...]]:
        """The key and boxes of the whole sheet, an id, an id's first pieces, or a part. `*` stands for a number."""
        index, asked = self._sheet_index, self._sheet_index.questions
        is_only_question = typed.casefold() == "q1" and not index.class_set.problem.each[0].number
        if typed.casefold() in ("", WHOLE_SHEET) or is_only_question:
            return WHOLE_SHEET, tuple(asked)
        ids: Mapping[str, str] = {id.casefold(): id for id in asked} | {id: id for id in asked}
        if id := ids.get(typed) or ids.get(typed.casefold()):
            return id, (id,)
        start = re.sub(r"\*+", "*", typed.removesuffix(".*").rstrip(".")).casefold()
        pattern = re.compile(re.escape(start).replace(r"\*", r"\d+") + r"(\.|$)")
        if boxes := tuple(id for id in asked if pattern.match(id.casefold())):
            return f"{start}.", boxes
        if part := index.parts.get(start):
            return start, tuple(part.boxes)
        raise InputError(f"{quoted(typed)} is not a question.{suggestion(typed, [*asked, *index.parts])}")

    def _words(self, key: str, boxes: tuple[str, ...]) -> str:
        index, name = self._sheet_index, key.rstrip(".")
        if key == WHOLE_SHEET:
            return "the total"
        if name in index.parts_by_question:
            return f"question {name[1:]}"
        if name in index.parts:
            return index.parts[name].name
        return f"“{index.questions[key].words}”" if key in boxes else f"the answers to {name}"


def student_key(id: str, sheet_index: SheetIndex, students: Collection[str]) -> str | None:
    """The key in `students` that an id means, if any. A spreadsheet adds no zeros, so 007 never means the student 7."""
    if id == EVERYONE or folded(id) in students:
        return folded(id)
    found, bare = [sheet.student for sheet in sheet_index.with_id(id)], id.removeprefix("'")
    keys = [one.key for one in found if not bare.startswith("0") or bare in (one.id, *one.aliases)]
    return keys[0] if len(keys) == 1 and keys[0] in students else None


def amount(text: str, most: Fraction, noun: str = "mark") -> Fraction:
    """The marks that `text` gives, as a number, a fraction or a percentage of `most`. Raises if out of range."""
    number = text.replace(",", ".").strip()
    with suppress(InputError):
        marks = read_number(number.removesuffix("%").strip()) * (most / 100 if number.endswith("%") else 1)
        if 0 <= marks <= most:
            return marks
    raise InputError(f"{quoted(text)} is not a {noun} from 0 to {marks_text(most)}.")
