"""Whose answers these are, from the code on the sheet and from whoever seems to have sent it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tutor import limits
from tutor.course.sets.class_set import Sheet
from tutor.course.sets.sheet_index import SheetIndex, account
from tutor.course.submissions.submission import Found, Notice, Submission, Upload, notice_from
from tutor.errors import quoted


def attribute(
    answers: Mapping[str, str],
    code: str,
    senders: Sequence[Sheet],
    sheet_index: SheetIndex,
    source: str,
    line: int | None,
) -> Found:
    """A sender outranks the code, so that a copied sheet neither earns marks nor displaces its owner's."""
    owner = sheet_index.by_code.get(code.upper())
    sender = senders[0] if len(senders) == 1 else None
    if code and not owner:
        cause = f"is for sheet {quoted(code)}, which is not in this set, so it was not marked."
        return notice_from(senders, cause, source, line)
    typed = {id: answer[: limits.ANSWER_LENGTH + 1] for id, answer in answers.items() if answer}
    if owner and (not senders or owner in senders):
        return Submission(owner.code, typed, source, line, suspects=tuple(s.student for s in senders if s is not owner))
    if sender:
        doubt = (
            f"carries the code of sheet {owner.code}, which belongs to {owner.student.label}. "
            f"It was marked against the sender's own sheet, {sender.code}."
            if owner
            else ""
        )
        return Submission(sender.code, typed, source, line, doubt=doubt, carried_code=owner.code if owner else "")
    if senders:
        cause = f"could be from {_labels(senders)}, so it was not marked. Give it the student's id."
        return notice_from(senders, cause, source, line)
    cause = "has no sheet code and names no student in this set, so it was not marked. Name it by the student's id."
    return Notice(cause, source, line)


def attribute_file(
    answers: Mapping[str, str], code: str, named: Sequence[Sheet], upload: Upload, sheet_index: SheetIndex
) -> Found:
    """One student's file. `named` is who it says it is from; a mere hint in its path gives way to its code."""
    sender = sheet_index.sender(upload.path)
    hinted = sheet_index.named_by(upload.path) or sheet_index.hinted_by(upload.path)
    senders = (sender and sender.sheets) or named
    if len(senders) > 1:
        senders = [sheet for sheet in senders if sheet in hinted] or senders
    is_known = code.upper() in sheet_index.by_code
    found = attribute(answers, code, senders or (() if is_known else hinted), sheet_index, upload.source, None)
    if isinstance(found, Notice):
        return found
    found = replace(found, sender=account(upload.path))
    if senders:
        return found
    owner, people = sheet_index.by_code[found.code], sheet_index.people_in(upload.path) or hinted
    found = replace(found, suspects=tuple(sheet.student for sheet in people if sheet is not owner))
    if sender and owner.student.name:
        doubt = f"was uploaded by {quoted(sender.name)}, a name that is not on the roster."
        return replace(found, doubt=doubt, is_strangers=True)
    if people and owner not in people and sheet_index.class_set.has_roster:
        doubt = f"is named as if from {_labels(people)}. It was credited by its code."
        return replace(found, doubt=doubt, is_strangers=True, sender=found.sender or _labels(people))
    return found


def _labels(sheets: Sequence[Sheet]) -> str:
    return " or ".join(sheet.student.label for sheet in sheets[:5])


def likely_senders(upload: Upload, sheet_index: SheetIndex) -> list[Sheet]:
    """Whose file this may be, from its path alone."""
    sender = sheet_index.sender(upload.path)
    return (sender and sender.sheets) or sheet_index.named_by(upload.path) or sheet_index.hinted_by(upload.path)
