"""Adding what was just read to the submissions on record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tutor.course.sets.questions import report_on
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.collecting import Delivery
from tutor.course.submissions.submission import Notice, Submission
from tutor.errors import InputError


def merged(old: Sequence[Delivery], new: Sequence[Delivery], sheet_index: SheetIndex) -> tuple[Delivery, ...]:
    """The old deliveries with the new. Work met again keeps its place; work changed in its file, or refiled, goes.

    Work that has merely gone from its file stays on record, because each day's late work may be saved under one name.
    """
    merger = _Merger(old, new, sheet_index)
    deliveries = [*map(merger.what_stands, old), *map(merger.what_is_new, new)]
    return tuple(one for one in deliveries if one.submissions or one.notices)


def _answers(submission: Submission) -> frozenset[tuple[str, str]]:
    return frozenset(submission.answers.items())


class _Merger:
    def __init__(self, old: Sequence[Delivery], new: Sequence[Delivery], sheet_index: SheetIndex) -> None:
        self._sheet_index = sheet_index
        self._sources, self._digests = {one.source for one in new}, {one.digest for one in new}
        read = [submission for delivery in new for submission in delivery.submissions]
        known = {submission.key for delivery in old for submission in delivery.submissions}
        self._unmet: dict[str, list[Submission]] = {}
        for submission in read:
            self._unmet.setdefault(submission.key, []).append(submission)
        self._found_in = {one.key: one.source for one in read if one.answers}
        self._renewed = {(one.sheet_and_student, one.source): one for one in read if one.answers}
        self._refiled = {(_answers(one), one.source): one for one in read if one.answers and one.key not in known}
        self._quizzes = {(one.sheet_and_student, one.time): one for one in read if one.is_quiz}
        self._met: set[int] = set()
        self._remarks: dict[str, list[Notice]] = {}

    def what_stands(self, old: Delivery) -> Delivery:
        # A table that still has some of its rows is the same table, under any name.
        later = {self._found_in[one.key] for one in old.submissions if one.line and one.key in self._found_in}
        is_read_again = bool(later) or old.source in self._sources
        notices = [] if is_read_again else [n for n in old.notices if n.student or old.digest not in self._digests]
        return replace(old, submissions=tuple(self._standing(old, later)), notices=tuple(notices))

    def what_is_new(self, new: Delivery) -> Delivery:
        submissions = tuple(submission for submission in new.submissions if id(submission) not in self._met)
        return replace(new, submissions=submissions, notices=(*new.notices, *self._remarks.get(new.source, ())))

    def _standing(self, delivery: Delivery, later: set[str]) -> Iterator[Submission]:
        for old in delivery.submissions:
            if same := self._unmet.get(old.key):
                again = same.pop(next((place for place, one in enumerate(same) if one.source == old.source), 0))
                self._met.add(id(again))
                yield replace(again, time=min(old.time or again.time, again.time))
            elif self._was_misfiled(old, later) or self._is_now_fuller(old):
                continue
            elif newer := self._renewed.get((old.sheet_and_student, old.source)):
                cause = f"has changed since it was last marked. Its new answers to sheet {old.code} replace the old."
                self._remarks.setdefault(old.source, []).append(Notice(cause, old.source, newer.line))
            else:
                if old.source in self._sources:
                    cause = f"no longer holds the answers to sheet {old.code} that it did. They still count."
                    self._remarks.setdefault(old.source, []).append(Notice(cause, old.source))
                yield old

    def _is_now_fuller(self, old: Submission) -> bool:
        """Whether the same attempt has been downloaded again with its essays."""
        newer = self._quizzes.get((old.sheet_and_student, old.time))
        return old.is_quiz and newer is not None and _answers(old) < _answers(newer)

    def _was_misfiled(self, old: Submission, later: set[str]) -> bool:
        """Whether these answers now have another id. If only the file's name agrees, its sheet must fit better."""
        if any((_answers(old), source) in self._refiled for source in later):
            return True
        moved = self._refiled.get((_answers(old), old.source))
        if moved is None or old.code not in self._sheet_index.by_code:
            return False
        try:
            was, now = (report_on(self._sheet_index.by_code[one.code].problem, one.answers) for one in (old, moved))
        except InputError:
            return True
        return now.earned > was.earned
