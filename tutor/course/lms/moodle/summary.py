"""Moodle's one-cell summary of a Cloze question's boxes: `part 1: 1.667; part 2: Cluster 1`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from tutor.answers import shapes
from tutor.course.lms.boxes import LmsBox, LmsBoxes, Option
from tutor.course.lms.printer import JOINER
from tutor.documents.language import speaking
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.maths.exact.decimals import rounded
from tutor.maths.exact.reading import read_number
from tutor.pages.layout import lay_out
from tutor.problem.model import Problem

_FIRST_PART = re.compile(r"(\D{1,30})1(\D{0,12}?[:：])")
_LOOKALIKES = str.maketrans("<;", "＜；")


def returnable(text: str) -> str:
    """An option's text, made to survive the download, which drops all after `<`, decodes entities and joins by `;`."""
    return text.translate(_LOOKALIKES).replace("&", f"&{JOINER}")


def parts_of(cell: str) -> dict[int, str]:
    """What each box holds, by its place from 0, whatever the site's word for `part`; empty for any other cell.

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
        with speaking(problem.language):
            by_id = {id: boxes for one in derivation.each for id, boxes in LmsBoxes(one).by_id.items()}
        # Moodle numbers its gaps in reading order.
        every = [box for section in lay_out(derivation) for gap in section.gaps for box in by_id[gap.id]]
        self._derivation = derivation
        self.boxes = [box for box in every if box.manner != "written"]
        self.written = [box.step.id for box in every if box.manner == "written"]
        self.share = sum(box.marks for box in self.boxes) / derivation.total
        """The share of the sheet's marks that the boxes carry."""

    def lost(self, parts: Mapping[int, str]) -> set[str]:
        """The questions with a box that is missing, or that was cut short."""
        last = len(self.boxes) - 1
        return {
            box.step.id for place, box in enumerate(self.boxes) if not {place, min(place + 1, last)} <= parts.keys()
        }

    def answers(self, parts: Mapping[int, str]) -> dict[str, str]:
        """The answers that lost no box, by question id, as the marker reads them."""
        answers, lost = {}, self.lost(parts)
        whole = ((box, parts[place]) for place, box in enumerate(self.boxes) if box.step.id not in lost)
        for id, filled in groupby(whole, key=lambda pair: pair[0].step.id):
            (box, *_), texts = zip(*filled)
            if any(texts):
                # Semicolons, because a box may hold a decimal comma.
                answers[id] = f"({'; '.join(texts)})" if len(texts) > 1 else self._answer(box, texts[0])
        return answers

    def _answer(self, box: LmsBox, text: str) -> str:
        values, step = [option.value for option in _chosen(box, text)], box.step
        labels = self._derivation.holding(step).problem.labels
        if not values or step.letters or (None in values and len(values) > 1):
            return text
        if box.manner == "ticks":
            return shapes.MEMBERS.text(frozenset(values), labels)
        return step.shape.text(values[0], labels)

    def key(self) -> tuple[Any, ...]:
        """What `values` gives for this sheet's right answers. Of several right choices, Moodle gives the first."""
        return tuple(map(self._key, self.boxes))

    def _key(self, box: LmsBox) -> Any:
        if box.manner == "number":
            return rounded(box.part(box.step.value), self._derivation.holding(box.step).problem.rules.places)
        right = [option.text for option in box.options if option.is_right]
        return frozenset(right if box.manner == "ticks" else right[:1])

    def values(self, parts: Mapping[int, str]) -> tuple[Any, ...]:
        return tuple(
            number_in(text) if box.manner == "number" else frozenset(option.text for option in _chosen(box, text))
            for box, text in zip(self.boxes, parts.values())
        )


def _chosen(box: LmsBox, text: str) -> list[Option]:
    """The options that a box's text names, joined by semicolons. A label that holds those is several pieces."""
    offered = {_plain(option.text): option for option in box.options}
    chosen, pieces = [], []
    for piece in text.split(";") if offered else ():
        pieces.append(piece)
        if option := offered.get(_plain(";".join(pieces))):
            chosen.append(option)
            pieces.clear()
    return [] if pieces else chosen


def _plain(text: str) -> str:
    pieces = text.translate(_LOOKALIKES).replace(JOINER, "").split("；")
    return "；".join(" ".join(piece.split()) for piece in pieces)


def number_in(text: str) -> Fraction | None:
    try:
        return read_number(text.replace(",", "."))
    except InputError:
        return None
