"""One person's view of one part across the class, as the marking page's script takes it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import takewhile
from time import monotonic
from typing import Any
from urllib.parse import urlencode

from tutor.course.decisions.record import DESK, MARKER
from tutor.course.grades.anonymity import Naming
from tutor.course.grades.script_marking import row_state
from tutor.course.scans.record import DOUBTFUL
from tutor.course.scripts.assembling import PlacedPage, ScannedScript
from tutor.course.scripts.following_on import slips_in
from tutor.course.scripts.mark_rows import row_named, rows_of
from tutor.course.scripts.progress import ScriptPart, alike, parts_in, tally
from tutor.course.scripts.readings import read_part, read_whole, reading_slot, ticks_in
from tutor.course.scripts.showing import differences, judged, offered, state_of, tables_of_boxes
from tutor.documents.printers.text import plain
from tutor.interfaces.desk.context import exact_marks_text
from tutor.interfaces.desk.open_set import Claim, OpenSet
from tutor.interfaces.editor.responses import page
from tutor.pages.mistakes import mistake_title

Json = dict[str, Any]

_AT_ONCE = 9
"""How many answers are shown together: one for each number key."""
_CLAIM_SECONDS = 120


class PartWork:
    def __init__(self, opened: OpenSet, part: str, who: str, questions: Collection[str]) -> None:
        self.opened, self.part, self.who, self._questions = opened, part, who, questions
        self.decisions = opened.book.log.read()
        self.scans, self.sheet_index = opened.book.scans(self.decisions), opened.book.index_under(self.decisions)
        self._naming = Naming(self.sheet_index, ())

    @cached_property
    def _question(self) -> dict[str, list[ScriptPart]]:
        return parts_in(self.sheet_index.question_with[self.part], self.scans, self.sheet_index, self.decisions)

    @cached_property
    def by_script(self) -> dict[str, ScriptPart]:
        return {one.script.id: one for one in self._question[self.part] if one.reading.status != "missing"}

    def standing(self) -> Json:
        """How far the part has got, and its rows."""
        worth, rows = self.sheet_index.parts[self.part].marks, []
        for id, row in rows_of(self.part, self.decisions).items():
            shown = {"id": id, "marks": exact_marks_text(row.marks), "comment": row.comment, "state": row_state(row)}
            rows.append(shown | {"is_usable": bool(row_named(id, self.part, worth, self.decisions))})
        return {
            "tally": tally(self._question[self.part], self.sheet_index),
            "rows": rows,
            "revision": len(self.decisions.changes),
        }

    def handed_out(self, view: str, held: Collection[str], skipped: Collection[str], insists: bool) -> list[ScriptPart]:
        """The next scripts for this person, who already `held` some. Unless they insist, no other marker has any."""
        others = [one for who, one in [*self.opened.claims.items()] if who != self.who and one.until > monotonic()]
        taken = {
            *held,
            *skipped,
            *(id for one in others if one.part == self.part and not insists for id in one.scripts),
        }
        free = [one for id, one in self.by_script.items() if one.is_waiting and id not in taken]
        if view == "one":
            given = sorted(free, key=lambda one: (not one.is_ready, one.looks_blank))[:1]
        elif view == "blank":
            given = [one for one in free if one.looks_blank][:_AT_ONCE]
        else:
            given = next(iter(alike(free, self.sheet_index)), [])[:_AT_ONCE]
        claimed = frozenset({*held, *(one.script.id for one in given)})
        self.opened.claims[self.who] = Claim(self.part, claimed, monotonic() + _CLAIM_SECONDS)
        return given

    def name_of(self, script: ScannedScript) -> str:
        """A marker of an anonymous paper is not told even the candidate."""
        is_hidden = self._naming.is_anonymous and self.who != DESK
        return self._naming.student(script.owner) if script.owner and not is_hidden else f"Script {script.id}"

    def made_by(self, one: ScriptPart) -> str:
        who = self.decisions.made_by.get(reading_slot(one.script, self.part), "")
        return "you" if who == self.who else "the lecturer" if who == DESK else who.removeprefix(MARKER)

    def entered(self, one: ScriptPart) -> str:
        """What was entered for the part, in a line."""
        _, _, answers, row, _ = one.reading
        given = [exact_marks_text(row.marks), row.comment] if row else []
        return " · ".join(filter(None, [*given, "; ".join(answers.values())])) or "blank" * one.reading.is_done

    def pages_for(self, script: ScannedScript) -> list[PlacedPage]:
        """The pages that this person may see: those of their own questions, any spare page, and the extra sheets."""
        by_question = self.sheet_index.parts_by_question
        own = {n for id in self._questions for part in by_question[id] for n in script.pages_of(part)}
        numbers = (
            n for n in (*script.pages_of(self.part), *sorted(script.pages)) if n in own or n > script.layout.needed
        )
        pages = [
            *(script.pages[number] for number in numbers if number in script.pages),
            *script.further_pages,
        ]
        return list({one.key: one for one in pages}.values())

    def brief(self, one: ScriptPart) -> Json:
        script = one.script

        def addresses(view: str, pages: Iterable[PlacedPage]) -> list[str]:
            return [f"{view}?{urlencode({'part': self.part, 'script': script.id, 'key': one.key})}" for one in pages]

        pages = addresses("page", self.pages_for(script))
        own = addresses("cut", (script.pages[region.page] for region in script.layout.parts.get(self.part, ())))
        return {
            "script": script.id,
            "name": self.name_of(script),
            "state": state_of(script, self.part, self.sheet_index, self.decisions),
            "pictures": own + addresses("page", script.further_pages) or pages,
            "pages": pages,
        }

    def in_full(self, one: ScriptPart) -> Json:
        sheet, reading = self.sheet_index.keys.derivation(one.script.sheet.code), one.reading
        stored = self.decisions.in_force.get(reading_slot(one.script, self.part))
        is_blank = bool(stored and not (reading.answers or stored["row"]))
        has_answers = reading.answers and (stored or reading.is_done)
        typed = (
            differences(sheet, self.part, reading.earlier, reading.answers) if has_answers else dict(reading.answers)
        )
        typed = dict.fromkeys(self.sheet_index.parts[self.part].boxes, "") if is_blank else typed
        verdict = self.verdict(one, typed)
        tables = tables_of_boxes(sheet, self.part, is_key=all(box["is_key"] for box in verdict["boxes"]))
        return self.brief(one) | {
            "key": page("part_key", tables=tables, plain=plain),
            "sheet": one.script.sheet.owner if one.script.sheet.version else "",
            "notes": list(self._notes(one)),
            "typed": typed,
            "row": stored["row"] if stored else "",
            "slips": [] if self.sheet_index.parts[self.part].written else None,
            **verdict,
        }

    def verdict(self, one: ScriptPart, typed: Mapping[str, str]) -> Json:
        sheet = self.sheet_index.keys.derivation(one.script.sheet.code)
        boxes, earned = judged(sheet, self.part, one.reading.earlier, typed, self._other_answers(one.script))
        shown = [box._asdict() | {"mistake": mistake_title(box.mistake) if box.mistake else ""} for box in boxes]
        return {"boxes": shown, "earned": exact_marks_text(earned)}

    def _other_answers(self, script: ScannedScript) -> dict[str, str]:
        readings, questions = read_whole(script, self.sheet_index, self.decisions), self.sheet_index.question_with
        others = (reading for part, reading in readings.items() if questions[part] != questions[self.part])
        return {box: text for reading in others for box, text in reading.answers.items()}

    def slips(self, one: ScriptPart) -> list[Json]:
        """The numbered rows that are not the markers' own. They take the most work, so the page asks for them apart."""
        sheet = self.sheet_index.keys.derivation(one.script.sheet.code)
        # Every sheet lists the same mistakes, so that each keeps its number.
        mistakes = slips_in(self.sheet_index.first_sheet, self.part)
        offers = offered(sheet, self.part, one.reading.earlier, self._other_answers(one.script), mistakes)
        return [offer._asdict() | {"earned": exact_marks_text(offer.earned)} for offer in offers]

    def _notes(self, one: ScriptPart) -> Iterator[str]:
        script, reading = one.script, one.reading
        if reading.status == "returned":
            stored = self.decisions.in_force[reading_slot(script, self.part)]
            is_kept = reading.row or not stored["row"]
            had = (
                "What was entered before is filled in."
                if is_kept
                else f"It was given {exact_marks_text(Fraction(stored['given']))} at the time: mark it again."
            )
            yield f"{reading.why} {had}"
        if reading.is_done:
            yield (
                f"Marked by {self.made_by(one)}." if reading.status == "marked" else "Its tick was read from the scan."
            )
        elif DOUBTFUL in map(ticks_in(script, self.part).get, self.sheet_index.parts[self.part].boxes):
            yield "The tick is doubtful, or was corrected."
        if one.is_overridden:
            yield "The lecturer has given a mark for this, which stands."
        if not script.layout.parts.get(self.part):
            yield from ["No answer book has been added to this script."] * (not script.extras)
        elif script.further_pages:
            yield "There is writing outside the parts, or on extra sheets. Those pages are below the answer."
        if not (one.is_ready or self.sheet_index.parts[self.part].written):
            yield "An earlier part is not marked yet. If that changes these answers, this part will come back."
        for part in () if self.sheet_index.parts[self.part].written else takewhile(self.part.__ne__, self._question):
            asked, before = self.sheet_index.parts[part], read_part(script, part, self.sheet_index, self.decisions)
            if before.row and before.row.marks < asked.marks and not (before.answers or asked.written):
                yield f"What they wrote in {asked.name} was not typed, so nothing here follows from it."
