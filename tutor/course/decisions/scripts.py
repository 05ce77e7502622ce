"""A paper script, as the lecturer entered it."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from secrets import token_hex
from typing import Any

from tutor.course.decisions.log import now
from tutor.course.rosters.student import Student
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.questions import completed
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import SCRIPT, Submission

PaperScript = Mapping[str, Any]


def script_of(student: Student, sheet: Sheet, typed: Mapping[str, str], unconfirmed: Collection[str]) -> PaperScript:
    """A paper script to store. `typed` has the answers that do not follow from those before; an empty one is blank."""
    answers = {id: answer for id, answer in completed(sheet.problem, typed).items() if answer.strip()}
    entered = {"code": sheet.code, "typed": dict(typed), "answers": answers, "unconfirmed": sorted(unconfirmed)}
    return asdict(student) | entered | {"time": now(), "paper": token_hex(4)}


def differences_in(script: PaperScript, sheet: Sheet, sheet_index: SheetIndex) -> dict[str, str]:
    """The script's typed answers, and each confirmed answer that no longer follows from them under a mended key."""
    typed, answers = (sheet_index.in_present_words(script[key]) for key in ("typed", "answers"))
    while moved := [
        id
        for id, answer in completed(sheet.problem, typed).items()
        if id not in typed and id not in script["unconfirmed"] and answer != answers.get(id, "")
    ]:
        typed |= {id: answers.get(id, "") for id in moved}
    return typed


def as_corrected(script: PaperScript, earlier: PaperScript | None) -> PaperScript:
    """The script to store in place of `earlier`. It is the same piece of paper, so written parts keep their marks."""
    if earlier is None:
        return script
    is_same = all(script[key] == earlier[key] for key in ("code", "typed", "answers", "unconfirmed"))
    return earlier if is_same else {**script, "paper": earlier["paper"]}


def as_submission(script: PaperScript) -> Submission:
    return Submission(
        script["code"],
        script["answers"],
        SCRIPT,
        student=Student(script["id"], script["name"], script["identity"]),
        time=script["time"],
        paper=script["paper"],
        unconfirmed=tuple(script["unconfirmed"]),
    )
