"""Moodle's one-cell summary of a Cloze question's boxes: `part 1: 1.667; part 2: Cluster 1`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, groupby
from typing import Any

from tutor.errors import InputError
from tutor.exact.decimals import rounded
from tutor.exact.reading import read_number
from tutor.lms.boxes import Box, choices, right_choices, sheet_boxes
from tutor.pages.sheet import lay_out
from tutor.problem.model import Problem
from tutor.tasks import derive

_FIRST_PART = re.compile(r"(\D{1,30})1(\D{0,12}?[:：])")


def parts_of(cell: str) -> list[str]:
    """What each box holds, whatever the site's word for `part`; nothing if the cell is not such a summary."""
    first = _FIRST_PART.match(cell)
    if not first:
        return []
    parts, start = [], first.end()
    for number in count(2):
        marker = f"; {first[1]}{number}{first[2]}"
        if (end := cell.find(marker, start)) < 0:
            break
        parts.append(cell[start:end].strip())
        start = end + len(marker)
    return [*parts, cell[start:].strip()]


class Summaries:
    """Reads the summaries of one sheet's question."""

    def __init__(self, problem: Problem) -> None:
        derivation = derive(problem)
        self._problem = problem
        self.boxes = sheet_boxes(derivation, lay_out(derivation))

    def answers(self, parts: Sequence[str]) -> dict[str, str]:
        """By question id, as the marker reads them."""
        answers = {}
        for step, filled in groupby(zip(self.boxes, parts), key=lambda pair: pair[0].step):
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

    def values(self, parts: Sequence[str]) -> tuple[Any, ...]:
        return tuple(
            _number(text) if box.is_numerical else frozenset(self._ticked(box, text))
            for box, text in zip(self.boxes, parts)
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


def _number(text: str) -> Fraction | None:
    try:
        return read_number(text.replace(",", "."))
    except InputError:
        return None
