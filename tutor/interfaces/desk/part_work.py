"""One person's work on one part across the class: how far it has got, which scripts are theirs, what they may see."""

from collections.abc import Collection
from functools import cached_property
from time import monotonic
from typing import Any

from tutor.course.decisions.record import DESK, MARKER
from tutor.course.grades.anonymity import Naming
from tutor.course.grades.script_marking import row_state
from tutor.course.scripts.assembling import PlacedPage, ScannedScript
from tutor.course.scripts.mark_rows import row_named, rows_of
from tutor.course.scripts.progress import ScriptPart, alike, parts_in, tally
from tutor.course.scripts.readings import reading_slot
from tutor.interfaces.desk.context import exact_marks_text
from tutor.interfaces.desk.open_set import Claim, OpenSet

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
        claims = [one for who, one in [*self.opened.claims.items()] if who != self.who and not insists]
        claimed = (id for one in claims if one.part == self.part and one.until > monotonic() for id in one.scripts)
        taken = {*held, *skipped, *claimed}
        free = [one for id, one in self.by_script.items() if one.is_waiting and id not in taken]
        if view == "one":
            given = sorted(free, key=lambda one: (not one.is_ready, one.looks_blank))[:1]
        elif view == "blank":
            given = [one for one in free if one.looks_blank][:_AT_ONCE]
        else:
            given = next(iter(alike(free, self.sheet_index)), [])[:_AT_ONCE]
        theirs = frozenset({*held, *(one.script.id for one in given)})
        self.opened.claims[self.who] = Claim(self.part, theirs, monotonic() + _CLAIM_SECONDS)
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
        numbers = [
            *script.pages_of(self.part),
            *(n for n in sorted(script.pages) if n in own or n > script.layout.needed),
        ]
        pages = [script.pages[number] for number in numbers if number in script.pages] + script.further_pages
        return list({page.key: page for page in pages}.values())
