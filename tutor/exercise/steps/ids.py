"""Where a step stands in a problem. An id is written out here alone; other code only looks it up."""

import re
from functools import lru_cache
from typing import NamedTuple


class StageTable(NamedTuple):
    """The headings of a table that has a row for each stage of one name. They are messages, to be translated."""

    title: str
    first_column: str
    after: str
    """The heading of the boxes that follow one row, with its `{number}`."""


class Stage(NamedTuple):
    """A part of the exercise, which is one section of the sheet."""

    name: str
    title: str
    """The section's title: a message, with the fields of `Names.words` and `{number}`."""
    prefix: str = ""
    """What the ids of its steps open with."""
    label: str = ""
    """What its questions open with where they stand alone; by default the title of a numbered stage."""
    is_round: bool = False
    """Whether the next stage of this name repeats its steps, until the value that it keeps as `SETTLED` is true."""
    number: int = 0
    instructions: str = ""
    """What to tell the student, for a stage that any task may have and so no task's wording speaks of."""
    table: StageTable | None = None
    """The table's headings, where all the stages of this name are the rows of one table."""

    def __call__(self, number: int) -> "Stage":
        return self._replace(number=number)


SETTLED = "settled"


class StepId(NamedTuple):
    question: str
    """The question's prefix in a paper, such as `q1`, or nothing."""
    stage: Stage
    name: str
    subject: tuple[str, ...] = ()
    """The points and the cluster that it is about."""

    def __str__(self) -> str:
        stage = self.stage.prefix and f"{self.stage.prefix}{self.stage.number or ''}"
        return ".".join(filter(None, (self.question, stage, self.name, *self.subject)))

    def in_round(self, number: int) -> "StepId":
        return self._replace(stage=self.stage(number))

    @property
    def start(self) -> str:
        """The start of the id, which the steps of one kind in one stage share, without the question's prefix."""
        return str(self._replace(question="", subject=()))


@lru_cache(1 << 14)
def is_named(id: str, pattern: str, wholly: bool = False) -> bool:
    """Whether a pattern is the id or its start, up to a dot, in any letter case. `*` stands for anything but a dot."""
    whole = "[^.]*".join(map(re.escape, re.split(r"\*+", pattern.strip().rstrip("."), maxsplit=2)))
    return bool(re.fullmatch(whole if wholly else rf"{whole}(\..*)?", id, re.IGNORECASE))


def question_of(typed_id: str) -> str:
    """The prefix of the question that an id in a paper belongs to."""
    return typed_id.strip().partition(".")[0].casefold()
