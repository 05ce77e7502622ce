"""What needs a person, grouped by student. A concern that the lecturer has settled is left out."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from tutor.course.decisions.overrides_file import OVERRIDES_FILE
from tutor.course.grades.grade import Grade, Query
from tutor.course.rosters.student import Student
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.submission import Notice, digest, place
from tutor.documents.tree.notation import marks_text
from tutor.errors import counted, quoted

ConcernKind = Literal[
    "submission",
    "unclear",
    "unmarked",
    "undecided",
    "unread",
    "override",
    "written",
    "scanned",
    "low",
    "missing",
    "pages",
    "file",
]
"""The kinds of concern, the most pressing first."""

_LOW = Fraction(1, 4)
_MOST_QUOTED = 3


@dataclass(frozen=True)
class Concern:
    key: str
    """The name by which it is settled. It changes with the work or the cause, so that a new matter is raised afresh."""
    kind: ConcernKind
    text: str
    """A whole sentence or, where there is a `source`, one that follows that file's name."""
    source: str = ""
    line: int | None = None
    questions: tuple[str, ...] = ()

    @property
    def needs_a_mark(self) -> bool:
        """Whether only a mark, or a page's placing, can clear this concern, so that it cannot be settled."""
        return self.kind in ("written", "undecided", "unmarked", "scanned", "pages")

    @property
    def place(self) -> str:
        return place(self.source, self.line)


class StudentConcerns(NamedTuple):
    student: Student | None
    """Whose concerns they are, or None for files and lines that belong to nobody known."""
    concerns: Sequence[Concern]


def notice_key(notice: Notice) -> str:
    """The key by which a notice is settled. Rows move, so its line is part of that only if it has no student."""
    return digest(notice.cause, notice.source, notice.student.key if notice.student else notice.line)


def needing_attention(
    sheet_index: SheetIndex,
    grades: Sequence[Grade],
    notices: Sequence[tuple[Notice, Student | None]],
    total: Fraction,
    settled: Container[str],
    has_unowned_scripts: bool,
) -> list[StudentConcerns]:
    """The unsettled concerns by student, the most pressing first. Each notice comes with its student, if known."""
    concerns: dict[str, list[Concern]] = {grade.student.key: [] for grade in grades}
    unowned: list[Concern] = []
    for notice, student in notices:
        own: ConcernKind = "override" if notice.source in (OVERRIDES_FILE, "") else "submission"
        kinds: dict[str, ConcernKind] = {sheet_index.enrolled_as(one).key: "unclear" for one in notice.suspects}
        kinds |= {sheet_index.enrolled_as(student).key: own} if student else {}
        about = [(concerns[key], kind) for key, kind in kinds.items() if key in concerns]
        for found, kind in about or [(unowned, "pages" if notice.is_of_scans else "file")]:
            text = notice.cause if kind == own else notice.text
            text = text if notice.source else text[:1].upper() + text[1:]
            found.append(Concern(notice_key(notice), kind, text, notice.source, notice.line))
    groups = []
    for grade in grades:
        raised = concerns[grade.student.key]
        if grade.status != "withdrawn":
            raised += _of_grade(grade, sheet_index, total, is_explained=bool(raised) or has_unowned_scripts)
        if still := [concern for concern in raised if concern.key not in settled or concern.needs_a_mark]:
            groups.append(StudentConcerns(grade.student, sorted(still, key=_urgency)))
    groups.sort(key=lambda group: _urgency(group.concerns[0]))
    return [*groups, StudentConcerns(None, unowned)] if unowned else groups


def _urgency(concern: Concern) -> int:
    return get_args(ConcernKind).index(concern.kind)


def _of_grade(grade: Grade, sheet_index: SheetIndex, total: Fraction, is_explained: bool) -> Iterator[Concern]:
    def concern(kind: ConcernKind, text: str, questions: Sequence[str] = ()) -> Concern:
        return Concern(digest(kind, grade.student.key, grade.work), kind, text, questions=tuple(questions))

    undecided = [query.question for query in grade.queries if query.question in grade.waiting]
    if unread := [query for query in grade.queries if query.question not in undecided]:
        yield concern("unread", _unread(unread), [query.question for query in unread])
    if undecided:
        cause = "The ties allow too many routes to tell whether these are right, so they wait for your mark"
        yield concern("undecided", f"{cause}: {', '.join(undecided)}.", undecided)
    written = [
        id for id in grade.waiting if grade.counted and not grade.is_scanned and sheet_index.questions[id].written
    ]
    if rest := set(grade.waiting).difference(undecided, written):
        parts = ", ".join(part.name for part in sheet_index.parts.values() if not rest.isdisjoint(part.boxes))
        if grade.is_scanned:
            yield concern("scanned", f"Still to be marked on the scanned script: {parts}.")
        else:
            cause = (
                "Not yet confirmed on the paper script" if grade.counted else "No work is on record, and no mark for"
            )
            yield concern("unmarked", f"{cause}: {parts}.")
    if written:
        yield concern("written", f"Written parts still to be marked: {', '.join(written)}.", written)
    if grade.status == "missing":
        yield concern("missing", "Nothing has been handed in.")
    elif grade.status == "unclear" and not is_explained:
        yield concern("unclear", "Work that was credited to another student may be theirs.")
    elif (
        grade.earned is not None
        and grade.earned < _LOW * total
        and grade.status != "blank"
        and not grade.is_hand_marked
    ):
        blank = sum(outcome.verdict == "blank" for outcome in grade.outcomes)
        lacking = f", with {counted(blank, 'answer')} left blank" if blank else ""
        yield concern("low", f"A very low mark: {marks_text(grade.earned)} of {marks_text(total)}{lacking}.")


def _unread(queries: Sequence[Query]) -> str:
    alike: dict[str, list[str]] = {}
    for query in queries:
        alike.setdefault(query.typed, []).append(query.question)
    listed = [
        f"{quoted(typed)} for {ids[0]}" + (f" and {len(ids) - 1} more" if ids[1:] else "")
        for typed, ids in list(alike.items())[:_MOST_QUOTED]
    ]
    listed += ["and others"] * (len(alike) > _MOST_QUOTED)
    advice = f" {queries[0].advice}" if len(queries) == 1 else ""
    return f"{counted(len(queries), 'answer')} could not be read, and earned nothing: {'; '.join(listed)}.{advice}"
