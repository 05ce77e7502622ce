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
    """The answers as a submission that is credited to a student, or a notice of why they cannot be."""
    holders = sheet_index.holders(code)
    if code and not holders:
        cause = f"is for sheet {quoted(code)}, which is not in this set, so it was not marked."
        return notice_from(senders, cause, source, line)
    written = {id.casefold() for id, asked in sheet_index.questions.items() if asked.written}
    typed = {
        id: answer if id.casefold() in written else answer[: limits.ANSWER_LENGTH + 1]
        for id, answer in answers.items()
        if answer
    }

    def credited(sheet: Sheet) -> Submission:
        return Submission(sheet.code, typed, source, line, sheet.student if sheet.version else None)

    is_shared = any(sheet.version for sheet in holders[:1])
    # A sender outranks the code, so that a copied sheet neither earns marks nor displaces its owner's.
    owners = [sheet for sheet in senders if sheet.code == code.upper()] if senders or is_shared else holders
    if len(owners) == 1:
        return replace(credited(owners[0]), suspects=tuple(s.student for s in senders if s is not owners[0]))
    if len(senders) == 1:
        own, carried = senders[0], code.upper()
        if is_shared:
            remark = f"is on version {holders[0].version}, not the {own.version} dealt, and was marked as that version."
            return replace(credited(own), code=carried, doubt=remark)
        doubt = (
            f"carries the code of sheet {carried}, which belongs to {holders[0].student.label}. "
            f"It was marked against the sender's own sheet, {own.code}."
            if holders
            else ""
        )
        return replace(credited(own), doubt=doubt, carried_code=carried)
    if senders:
        cause = f"could be from {_labels(senders)}, so it was not marked. Give it the student's id."
        return notice_from(senders, cause, source, line)
    lack = "is on a version that students share" if is_shared else "has no sheet code"
    cause = f"{lack} and names no student in this set, so it was not marked. Name it by the student's id."
    return Notice(cause, source, line)


def attribute_file(
    answers: Mapping[str, str], code: str, named: Sequence[Sheet], upload: Upload, sheet_index: SheetIndex
) -> Found:
    """`attribute` for one student's file. `named` is who it says it is from; a hint in its path yields to its code."""
    sender = sheet_index.sender(upload.path)
    hinted = sheet_index.named_by(upload.path) or sheet_index.hinted_by(upload.path)
    senders = (sender and sender.sheets) or named
    if len(senders) > 1:
        senders = [sheet for sheet in senders if sheet in hinted] or senders
    is_known = bool(sheet_index.owners_in(code))
    found = attribute(answers, code, senders or (() if is_known else hinted), sheet_index, upload.source, None)
    if isinstance(found, Notice):
        return found
    found = replace(found, sender=account(upload.path))
    if senders or found.student:
        return found
    owner, people = sheet_index.by_code[found.code], sheet_index.people_in(upload.path) or hinted
    found = replace(found, suspects=tuple(sheet.student for sheet in people if sheet is not owner))
    if sender and owner.student.name:
        doubt = f"was uploaded by {quoted(sender.name)}, a name that is not on the roster."
        return replace(found, doubt=doubt, is_strangers=True)
    if people and owner not in people and sheet_index.class_set.has_roster:
        doubt = f"came under the name of {_labels(people)}. It was credited by its code."
        return replace(found, doubt=doubt, is_strangers=True, sender=found.sender or _labels(people))
    return found


def _labels(sheets: Sequence[Sheet]) -> str:
    return " or ".join(sheet.student.label for sheet in sheets[:5])


def likely_senders(upload: Upload, sheet_index: SheetIndex) -> list[Sheet]:
    """Whose file this may be, from its path alone."""
    sender = sheet_index.sender(upload.path)
    return (sender and sender.sheets) or sheet_index.named_by(upload.path) or sheet_index.hinted_by(upload.path)
