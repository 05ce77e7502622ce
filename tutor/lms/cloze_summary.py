"""Moodle's one-cell summary of a Cloze question's boxes: `part 1: 1.667; part 2: Cluster 1`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from tutor.errors import InputError
from tutor.exact.decimals import rounded
from tutor.exact.reading import read_number
from tutor.lms.boxes import Box, choices, right_choices, sheet_boxes
from tutor.pages.layout import lay_out
from tutor.problem.model import Problem
from tutor.tasks import derive

_FIRST_PART = re.compile(r"(\D{1,30})1(\D{0,12}?[:：])")


def parts_of(cell: str) -> dict[int, str]:
    """By its place from 0, what each box holds, whatever the site's word for `part`; nothing for another kind of cell.

    Moodle's download drops all from a `<` to the next `>` or the end, so boxes may be missing.
    """
    first = _FIRST_PART.match(cell)
    if not first:
        return {}
    markers = list(re.finditer(rf"; {re.escape(first[1])}(\d{{1,6}}){re.escape(first[2])}", cell))
    final = {int(marker[1]): marker for marker in markers}
    parts, number, start = {}, 1, first.end()
    for marker in markers:
        # What looks like a later box's marker, while the next box is still to come, was typed.
        following, found = final.get(number + 1), int(marker[1])
        if found == number + 1 or (found > number and not (following and following.start() > marker.start())):
            parts[number - 1] = cell[start : marker.start()].strip()
            number, start = found, marker.end()
    return parts | {number - 1: cell[start:].strip()}


class Summaries:
    """Reads the summaries of one sheet's question."""

    def __init__(self, problem: Problem) -> None:
        derivation = derive(problem)
        self._problem = problem
        self.boxes = sheet_boxes(derivation, lay_out(derivation))

    def lost(self, parts: Mapping[int, str]) -> set[str]:
        """The questions with a box that is missing, or that was cut short."""
        last = len(self.boxes) - 1
        return {
            box.step.id for place, box in enumerate(self.boxes) if not {place, min(place + 1, last)} <= parts.keys()
        }

    def answers(self, parts: Mapping[int, str]) -> dict[str, str]:
        """By question id, as the marker reads them."""
        answers, lost = {}, self.lost(parts)
        whole = ((box, parts[place]) for place, box in enumerate(self.boxes) if box.step.id not in lost)
        for step, filled in groupby(whole, key=lambda pair: pair[0].step):
            texts = [text for _, text in filled]
            if step.shape in ("members", "label") and (ticked := self._ticked(Box(step, step.marks), texts[0])):
                labels = ", ".join(label for label in ticked if label is not None)
                is_list = step.shape == "members" and (None not in ticked or not labels)
                answers[step.id] = f"{{{labels}}}" if is_list else texts[0] if None in ticked else labels
            elif any(texts):
                # Semicolons, because a box may hold a decimal comma.
                answers[step.id] = f"({'; '.join(texts)})" if len(texts) > 1 else texts[0]
        return answers

    def key(self) -> tuple[Any, ...]:
        """Equal to `values` of this sheet's right answers."""
        places = self._problem.rules.places
        return tuple(
            rounded(box.part(box.step.value), places) if box.is_numerical else frozenset(right_choices(box.step))
            for box in self.boxes
        )

    def values(self, parts: Mapping[int, str]) -> tuple[Any, ...]:
        return tuple(
            number_in(text) if box.is_numerical else frozenset(self._ticked(box, text))
            for box, text in zip(self.boxes, parts.values())
        )

    def _ticked(self, box: Box, text: str) -> list[Any]:
        """Ticks are joined by semicolons, which a label may also hold, so the longest label that fits is taken."""
        offered = {_plain(words): choice for choice, words in choices(self._problem, box.step).items()}
        widest = max(words.count(";") for words in offered) + 1
        pieces, ticked = _plain(text).split(";"), []
        while pieces:
            width = next((width for width in range(widest, 0, -1) if ";".join(pieces[:width]) in offered), None)
            if width is None:
                return []
            ticked.append(offered[";".join(pieces[:width])])
            del pieces[:width]
        return ticked


def _plain(text: str) -> str:
    return ";".join(" ".join(piece.split()) for piece in text.replace("\u2060", "").split(";"))


def number_in(text: str) -> Fraction | None:
    try:
        return read_number(text.replace(",", "."))
    except InputError:
        return None
