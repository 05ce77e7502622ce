"""One part of one script, as the marking page's script takes it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from urllib.parse import urlencode

from tutor.course.scans.record import DOUBTFUL
from tutor.course.scripts.assembling import PlacedPage
from tutor.course.scripts.following_on import slips_in
from tutor.course.scripts.progress import ScriptPart
from tutor.course.scripts.readings import PartReading, read_whole, reading_slot, ticks_in
from tutor.course.scripts.showing import differences, judged, offered, state_of, tables_of_boxes
from tutor.documents.printers.text import plain
from tutor.interfaces.desk.context import exact_marks_text
from tutor.interfaces.desk.part_work import Json, PartWork
from tutor.interfaces.editor.responses import page
from tutor.pages.mistakes import mistake_title


class PartItem:
    def __init__(self, work: PartWork, one: ScriptPart) -> None:
        self._work, self._one, self._index = work, one, work.sheet_index
        self._script, self._part, self._reading = one.script, one.part, one.reading
        self._asked, self._sheet = self._index.parts[one.part], self._index.keys.derivation(one.script.sheet.code)
        self._stored = work.decisions.in_force.get(reading_slot(one.script, one.part))

    def brief(self) -> Json:
        """Enough to show it among others that have the same key."""
        script, pages = self._script, self._addresses("page", self._work.pages_for(self._script))
        own = self._addresses("cut", (script.pages[at.page] for at in script.layout.parts.get(self._part, ())))
        return {
            "script": script.id,
            "name": self._work.name_of(script),
            "state": state_of(script, self._part, self._index, self._work.decisions),
            "pictures": own + self._addresses("page", script.further_pages) or pages,
            "pages": pages,
        }

    def _addresses(self, view: str, pages: Iterable[PlacedPage]) -> list[str]:
        return [f"{view}?{urlencode({'part': self._part, 'script': self._script.id, 'key': x.key})}" for x in pages]

    def in_full(self) -> Json:
        verdict = self.verdict(typed := self._typed())
        tables = tables_of_boxes(self._sheet, self._part, is_key=all(box["is_key"] for box in verdict["boxes"]))
        return self.brief() | {
            "key": page("part_key", tables=tables, plain=plain),
            "sheet": self._script.sheet.owner if self._script.sheet.version else "",
            "notes": [*self._how_it_stands(), *self._where_to_look(), *self._what_it_follows()],
            "typed": typed,
            "row": self._stored["row"] if self._stored else "",
            "slips": [] if self._asked.written else None,
            **verdict,
        }

    def _typed(self) -> Mapping[str, str]:
        """What the boxes must hold to give the answers that are on record."""
        _, earlier, answers, *_ = self._reading
        if self._stored and not answers:
            return {} if self._stored["row"] else dict.fromkeys(self._asked.boxes, "")
        is_whole = self._stored or self._reading.is_done
        return differences(self._sheet, self._part, earlier, answers) if is_whole else answers

    def verdict(self, typed: Mapping[str, str]) -> Json:
        boxes, earned = judged(self._sheet, self._part, self._reading.earlier, typed, self._other_answers())
        shown = [box._asdict() | {"mistake": mistake_title(box.mistake) if box.mistake else ""} for box in boxes]
        return {"boxes": shown, "earned": exact_marks_text(earned)}

    def slips(self) -> list[Json]:
        """The numbered rows that are not the markers' own. They take the most work, so the page asks for them apart."""
        # Every sheet lists the same mistakes, so that each keeps its number.
        mistakes = slips_in(self._index.first_sheet, self._part)
        offers = offered(self._sheet, self._part, self._reading.earlier, self._other_answers(), mistakes)
        return [offer._asdict() | {"earned": exact_marks_text(offer.earned)} for offer in offers]

    @cached_property
    def _readings(self) -> dict[str, PartReading]:
        return read_whole(self._script, self._index, self._work.decisions)

    def _other_answers(self) -> dict[str, str]:
        questions = self._index.question_with
        others = (reading for part, reading in self._readings.items() if questions[part] != questions[self._part])
        return {box: text for reading in others for box, text in reading.answers.items()}

    def _how_it_stands(self) -> Iterator[str]:
        status, _, _, row, why = self._reading
        if status == "returned" and self._stored and self._stored["row"] and not row:
            given = exact_marks_text(Fraction(self._stored["given"]))
            yield f"{why} It was given {given} at the time: mark it again."
        elif status == "returned":
            yield f"{why} What was entered before is filled in."
        elif status == "marked":
            yield f"Marked by {self._work.made_by(self._one)}."
        elif status == "ticked":
            yield "Its tick was read from the scan."
        elif DOUBTFUL in map(ticks_in(self._script, self._part).get, self._asked.boxes):
            yield "The tick is doubtful, or was corrected."
        if self._one.is_overridden:
            yield "The lecturer has given a mark for this, which stands."

    def _where_to_look(self) -> Iterator[str]:
        is_in_a_book = not self._script.layout.parts.get(self._part)
        if is_in_a_book and not self._script.extras:
            yield "No answer book has been added to this script."
        elif self._script.further_pages and not is_in_a_book:
            yield "There is writing outside the parts, or on extra sheets. Those pages are below the answer."

    def _what_it_follows(self) -> Iterator[str]:
        if self._asked.written:
            return
        if not self._one.is_ready:
            yield "An earlier part is not marked yet. If that changes these answers, this part will come back."
        parts = self._index.parts_by_question[self._index.question_with[self._part]]
        for part in parts[: parts.index(self._part)]:
            asked, before = self._index.parts[part], self._readings[part]
            if before.row and before.row.marks < asked.marks and not (before.answers or asked.written):
                yield f"What they wrote in {asked.name} was not typed, so nothing here follows from it."
