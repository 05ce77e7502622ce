"""What things are called: `C₂`, `d(A, C₂)`, and each question in words."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from tutor.documents.language import N_, gettext
from tutor.documents.tree.maths import subscript
from tutor.exercise.steps.ids import Stage
from tutor.exercise.steps.step import Step, Values
from tutor.maths.engine.distances import distance_named
from tutor.maths.exact.datum import Source
from tutor.problem.model import Paper, Problem

if TYPE_CHECKING:
    from tutor.documents.wording.macros import Wording

_ORDINALS = (
    *(N_("first"), N_("second"), N_("third"), N_("fourth"), N_("fifth")),
    *(N_("sixth"), N_("seventh"), N_("eighth"), N_("ninth"), N_("tenth")),
)


@cache
def _distance_wording(name: str) -> "Wording":
    from tutor.documents.wording.macros import Wording

    return Wording([f"distances/{name}"], {})


def _ordinal(number: int) -> str:
    return gettext(_ORDINALS[number - 1]) if number <= len(_ORDINALS) else gettext("no. {number}").format(number=number)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def in_words(items: Sequence[str]) -> str:
    """The items as a list in prose: `A`, `A and B`, `A, B and C`."""
    if len(items) < 2:
        return "".join(items)
    return gettext("{first} and {last}").format(first=", ".join(items[:-1]), last=items[-1])


class Names:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        labels = dict.fromkeys(label for question in problem.each for label in question.labels[:1000])
        self._position = {label: index for index, label in enumerate(labels)}
        has_point_called_c1 = any(re.fullmatch(r"[Cc]\d+", label) for label in problem.labels[:1000])
        self.letter = "μ" if has_point_called_c1 else "C"
        self.d = "d²" if distance_named(problem.rules.distance).is_squared else "d"
        is_medoid = problem.rules.update == "medoid"
        self.centre = gettext("medoid") if is_medoid else gettext("centroid")
        self.centres = gettext("medoids") if is_medoid else gettext("centroids")

    @property
    def of_distance(self) -> "Wording":
        """The macros of `templates/distances/NAME/` for the distance in force."""
        return _distance_wording(self._problem.rules.distance)

    @property
    def distance(self) -> str:
        return "".join(self.of_distance.noun())

    @cached_property
    def words(self) -> dict[str, str]:
        """The fields that any message of a kind or a stage may use."""
        nouns = {"distance": self.distance, "centre": self.centre, "centres": self.centres}
        return nouns | {"d": self.d, "D": self.d.upper(), "Centre": capitalised(self.centre)}

    def label(self, label: str) -> str:
        return "x" + subscript(label[1:]) if re.fullmatch(r"x[0-9]+", label) else label

    def examples(self, count: int) -> list[str]:
        """Names that no point has, so that an example of how to answer is never the answer."""
        taken = {label.casefold() for label in self._position}
        names = (letter + "′" * primes for primes in range(4) for letter in "PQRSTUVW")
        return [name for name in names if name.casefold() not in taken][:count]

    def point(self, index: int | None) -> str:
        return "" if index is None else self.label(self._problem.labels[index])

    def points(self, indices: Iterable[int]) -> str:
        return in_words([self.point(index) for index in indices])

    def position(self, label: str) -> int:
        return self._position.get(label, len(self._position))

    def members(self, labels: Iterable[str]) -> str:
        ordered = sorted(labels, key=self.position)
        return "{" + ", ".join(map(self.label, ordered)) + "}"

    def centroid(self, cluster: int | None) -> str:
        return self.letter + ("" if cluster is None else subscript(cluster + 1))

    def centroids(self, clusters: Iterable[int]) -> str:
        return in_words([self.centroid(cluster) for cluster in clusters])

    def axis(self, feature: int) -> str:
        return "X" + (subscript(feature + 1) if len(self._problem.features) > 1 else "")

    def feature(self, feature: int) -> str:
        name = gettext(self._problem.features[feature])
        return f"{name} ({self.axis(feature)})" if name else self.axis(feature)

    def source(self, source: Source) -> str:
        """Where a number stands on the sheet, such as `A, X₂` or `d(A, B)`. It is empty for a table of counts."""
        table, row, column = source
        if table == "distances":
            return f"d({self.point(row)}, {self.point(column)})"
        if table in ("points", "centroids"):
            return f"{self.point(row) if table == 'points' else self.centroid(row)}, {self.axis(column)}"
        return self.point(column) if table == "weights" else ""

    @property
    def plot_titles(self) -> list[str]:
        title = self.scaled_feature if self._problem.unscaled else self.feature
        return list(map(title, range(len(self._problem.features))))

    def scaled_feature(self, feature: int) -> str:
        return gettext("{feature}, scaled").format(feature=self.feature(feature))

    def symbol(self, step: Step, values: Values | None = None) -> str:
        """A step's symbol, such as `d(A, C₂)`. With `values`, it names a cluster otherwise given by its place."""
        assert step.kind
        named = {"ordinal": self.heading(step, values)} if values and step.heading and step.tag else {}
        return self._filled(step, gettext(step.kind.symbol), **named)

    def column(self, step: Step, values: Values | None = None) -> str:
        assert step.kind
        return self._filled(step, gettext(step.kind.column), heading=self.heading(step, values))

    def heading(self, step: Step, values: Values | None) -> str:
        """What the student writes above the box; or without the values, a line to write it on."""
        if not step.heading or values is None:
            return "_" * 8
        labels = step.heading(values)
        return self.members(labels) if len(labels) > 1 else self.label(*labels)

    def asks(self, step: Step) -> str:
        """A step's question, for a page that already names its stage."""
        assert step.kind
        return capitalised(self._filled(step, gettext(step.kind.question)))

    def question(self, step: Step) -> str:
        """A step's question in full: with its stage and, in a paper, the number of its question."""
        if isinstance(self._problem, Paper):
            return self.holding(step).question(step)
        words = self.in_question(step)
        number = self._problem.number
        return gettext("Question {number}. {words}").format(number=number, words=words) if number else words

    def holding(self, step: Step) -> "Names":
        """The names of the question that a step is in."""
        return next((names for names in self._within if names._problem.prefix == step.address.question), self)

    @cached_property
    def _within(self) -> list["Names"]:
        return list(map(Names, self._problem.questions)) if isinstance(self._problem, Paper) else []

    def request(self, step: Step) -> str:
        """The instruction of a part that asks every step like this one."""
        assert step.kind
        return self._filled(step, gettext(step.kind.request or N_("Complete the table.")))

    def stage_label(self, stage: Stage) -> str:
        return gettext(stage.label) if stage.label else self.title(stage) if stage.number else ""

    def in_question(self, step: Step) -> str:
        """A step's question, after the label of its stage if that has one."""
        assert step.kind
        label = self.stage_label(step.stage)
        return f"{label}: {self._filled(step, gettext(step.kind.question))}" if label else self.asks(step)

    def title(self, stage: Stage) -> str:
        return gettext(stage.table.title if stage.table and not stage.number else stage.title).format(
            number=stage.number, **self.words
        )

    def instructions(self, stage: Stage) -> str:
        return gettext(stage.instructions).format(**self.words)

    def _filled(self, step: Step, message: str, **more: str) -> str:
        number = (step.cluster or 0) + 1
        fields: dict[str, Any] = {
            "point": self.point(step.point),
            "other": self.point(step.other),
            "tag": re.sub(r"(?<=^[xX])[0-9]+$", lambda digits: subscript(digits[0]), step.tag),
        }
        fields |= {"cluster": number, "sub": subscript(number), "centroid": self.centroid(step.cluster)}
        if "{start}" in message:
            fields["start"] = self.point(self._problem.start.picks[number - 1])
        if "{ordinal}" in message:
            fields["ordinal"] = _ordinal(int(step.tag or number))
        return message.format_map(self.words | fields | more)
