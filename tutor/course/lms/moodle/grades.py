"""Moodle's Grades download, as a table of marks for the written parts. Essays are whole only in Moodle."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from tutor.course.grades.marked_class import MarkedClass
from tutor.course.lms.moodle.summary import number_in
from tutor.course.rosters.headings import columns_of, kind_of
from tutor.course.submissions.times import column_times
from tutor.documents.tree.notation import marks_text
from tutor.errors import InputError
from tutor.files.tables.table import DataTable

_QUESTION = re.compile(r"\D{1,12}?(?P<number>\d+) ?/ ?(?P<worth>\d+[.,]\d+)")
"""The heading of a question's column, such as "Q. 2 /3.00"."""
_GRADE = re.compile(r"\D+/\s?\d+[.,]\d+")


def with_essay_marks(table: DataTable, marked: MarkedClass) -> DataTable:
    """A Grades download cut to its essays' marks, as re-marking betters the rest. Any other table is unchanged."""
    questions = {index: match for index, title in enumerate(table.header) if (match := _QUESTION.fullmatch(title))}
    if not (questions and any(map(_GRADE.fullmatch, table.header))):
        return table
    worths = {index: number_in(match["worth"]) or Fraction(1) for index, match in questions.items()}
    columns = _essay_columns(table, {int(m["number"]): index for index, m in questions.items()}, worths, marked)
    people = [
        index for index, title in enumerate(table.header) if kind_of(title) or index in columns_of(table, "email")
    ]
    counts = _is_the_attempt_that_counts(table, people, marked)

    def cell(text: str, id: str, is_counted: bool) -> str:
        """A mark on the part's own scale, not the quiz's; empty where Moodle wrote words for one that it lacks."""
        marks, worth = number_in(text), marked.questions[id].marks
        return marks_text(round(marks * worth / worths[columns[id]], 2)) if is_counted and marks is not None else ""

    marks = [tuple(cell(text, id, x) for text, x in zip(table.columns[index], counts)) for id, index in columns.items()]
    header = (*(table.header[index] for index in people), *columns)
    return replace(table, header=header, columns=(*(table.columns[index] for index in people), *marks))


def _essay_columns(
    table: DataTable, by_number: Mapping[int, int], worths: Mapping[int, Fraction], marked: MarkedClass
) -> dict[str, int]:
    """Each written part's column, found by the number that the responses gave its essay, or else by its worth."""
    written = {id: asked.marks for id, asked in marked.questions.items() if asked.written}
    numbered = {pair for grade in marked.grades for one, _ in grade.attempts for pair in one.essays.items()}
    scale, columns = sum(worths.values()) / marked.total, {}
    for id, worth in written.items():
        found = [by_number[number] for part, number in numbered if part == id and number in by_number]
        found = found or [index for index, most in worths.items() if abs(most - worth * scale) < Fraction(1, 20)]
        if len(found) != 1:
            cause = f"does not show which question is {id}. Mark a download of the responses with their question text."
            raise InputError(cause, table.source)
        columns[id] = found[0]
    if not columns:
        raise InputError("is Moodle's Grades download, and this class has no written part for it.", table.source)
    return columns


def _is_the_attempt_that_counts(table: DataTable, people: list[int], marked: MarkedClass) -> list[bool]:
    """For each row, whether it is the attempt that counts. A student's attempts are told apart by start time."""
    column = table.find("Started on", "Started")
    times = [""] * len(table.lines) if column is None else column_times(table.columns[column])
    grades = [next(filter(None, (marked.find(row.cells[at]) for at in people)), None) for row in table.rows()]
    counting = {(grade.student.key, grade.counted.time) for grade in grades if grade and grade.counted}
    matched = {one.student.key for one, time in zip(grades, times) if one and (one.student.key, time) in counting}
    is_named = [any("@" in row.cells[at] or marked.find(row.cells[at]) for at in people) for row in table.rows()]
    return [
        (grade.student.key not in matched or (grade.student.key, time) in counting) if grade else named
        for grade, time, named in zip(grades, times, is_named)
    ]
