"""The marks, comments and deductions in force, and the answers that each is about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tutor.course.decisions.record import Decisions, Slot
from tutor.course.decisions.targets import EVERYONE, WHOLE_SHEET, Target, Targets, amount
from tutor.course.rosters.student import folded
from tutor.course.submissions.submission import NO_WORK, Submission, digest
from tutor.errors import InputError


@dataclass(frozen=True)
class Override:
    slot: Slot
    target: Target
    typed: str = ""
    """The mark or the deduction, as it was given."""
    marks: Fraction | None = None
    """What the target earns."""
    deduction: Fraction | None = None
    comment: str = ""
    work: str = ""
    """The digest of the work that was marked. Empty for a mark for everyone, or for written answers alone."""
    written: str = ""
    """The digest of the written answers that were marked, if any were."""
    out_of: Fraction | None = None
    """What the target was worth when the mark was given."""
    script: str = ""
    """The id of the scanned script that it was given on, if any. It counts only with that script."""

    @property
    def is_for_everyone(self) -> bool:
        return self.slot.student == EVERYONE

    def is_about(self, work: Submission | None) -> bool:
        is_its_script = not self.script or (work is not None and work.paper == self.script)
        return is_its_script and (not self.written or self.written == written_digest(work, self.target.written))


def written_digest(work: Submission | None, boxes: Sequence[str]) -> str:
    """A digest of the written answers in `boxes`, ignoring letter case, spacing and a final full stop."""
    if work is None or not boxes:
        return ""
    if work.paper or work.is_quiz:
        # The words may not be on record, so the script or attempt that holds them stands for them.
        calculated = sorted(pair for pair in work.answers.items() if ".part." not in f".{pair[0]}")
        return digest(work.paper or (work.time, calculated))
    answers = {id.casefold(): text for id, text in work.answers.items()}
    return digest([folded(answers.get(id.casefold(), "")).rstrip(".") for id in boxes])


def mark_on(work: Submission | None, student: str, target: Target, marks: str) -> dict[str, str]:
    """The value to store for a decision that gives these marks. Raises unless they are within the target's worth."""
    amount(marks, target.worth)
    written = written_digest(work, target.written)
    is_all_said = student == EVERYONE or (written and target.written == target.boxes)
    digest = "" if is_all_said else work.work if work else NO_WORK
    return {"marks": marks, "of": str(target.worth), "work": digest, "written": written} | _script_of(work)


def comment_on(work: Submission | None, target: Target, text: str) -> dict[str, str]:
    is_on_words = target.written == target.boxes and target.key != WHOLE_SHEET
    return {"text": text, "written": written_digest(work, target.written) if is_on_words else ""} | _script_of(work)


def _script_of(work: Submission | None) -> dict[str, str]:
    return {"script": work.paper} if work and work.is_scanned else {}


def deduction_of(targets: Targets, marks: str, reason: str) -> dict[str, str]:
    amount(marks, targets[WHOLE_SHEET].worth, "deduction")
    return {"amount": marks, "reason": reason}


def overrides_in(decisions: Decisions, targets: Targets) -> Iterator[Override | tuple[Slot, str]]:
    """An `Override` for each mark, comment and deduction in force, or its slot and why it no longer fits the set."""
    for slot, value in decisions.of("mark", "comment", "deduction"):
        try:
            yield _override(slot, value, targets[WHOLE_SHEET if slot.subject == "deduction" else slot.part])
        except InputError as error:
            target = targets.get(slot.part)
            what = slot.subject + f" for {target.words if target else slot.part}" * (slot.subject != "deduction")
            yield slot, f"a {what} no longer fits the problem, and is not applied: {error.cause}"


def _override(slot: Slot, value: Mapping[str, Any], target: Target) -> Override:
    script = value.get("script", "")
    if slot.subject == "comment":
        return Override(slot, target, comment=value["text"], written=value["written"], script=script)
    if slot.subject == "deduction":
        taken = amount(value["amount"], target.worth, "deduction")
        return Override(slot, target, value["amount"], deduction=taken, comment=value["reason"])
    typed, about = value["marks"], {"work": value["work"], "written": value["written"], "script": script}
    return Override(slot, target, typed, amount(typed, target.worth), **about, out_of=Fraction(value["of"]))


def applying_to(work: Submission | None, overrides: Sequence[Override]) -> list[Override]:
    """The overrides that apply to this work, each comment joined to its mark. A student's own displace everyone's."""

    def kind(one: Override) -> str:
        return one.target.key if one.deduction is None else "-"

    standing = [one for one in overrides if one.is_about(work)]
    own = {kind(one) for one in standing if one.typed and not one.is_for_everyone}
    joined: dict[object, Override] = {}
    for one in sorted(standing, key=lambda one: not one.typed):
        if not (one.is_for_everyone and kind(one) in own):
            key = one.slot if one.deduction is not None else (one.slot.student, one.target.key)
            joined[key] = replace(joined[key], comment=one.comment) if key in joined else one
    return list(joined.values())
