"""The shapes of answer that name points: the members of a cluster, or a single point."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from tutor.answers.answer import ONE_ANSWER, Answer, Context, Unreadable, Verdict
from tutor.answers.characters import trimmed
from tutor.answers.clusters.labels import DOUBT, LabelFinder, Mention, folded
from tutor.answers.numbers.syntax import BRACKETS
from tutor.answers.precision import Precision
from tutor.answers.shape import AnswerShape, Dropdown, PointNames
from tutor.answers.translating import typed_for
from tutor.documents.language import N_
from tutor.maths.exact.values import Value
from tutor.problem.model import Problem

_EMPTY = (
    r"(?i)|[∅øφϕ]|set\(\)|(?:it is |it's |the )?(?:none|nothing|nil|null|empty(?: set| cluster)?|no (?:points|members))"
)
_LINK = r"(?i)(?:[=:→]+|\b(?:is|are|contains|has|includes|consists of)\b)(?![^{}]*\})"
_CLUSTER = r"(?:cluster ?|c)_?\d+"
_CLUSTER_BESIDE = (
    rf"(?i)^{_CLUSTER} ?(?=[{{(])|^cluster ?\d+ (?:- )?(?=\w)(?!is|are|contains|has|includes|consists)"
    rf"| ?(?:→|∈|\b(?:are in|is in|in|belongs? to|form)) ?{_CLUSTER}\.?$| \({_CLUSTER}\)$"
)
_COUNTED = r"(?P<list>.+?) *\((?P<count>\d{1,3})(?: points?)?\)"


@dataclass(frozen=True)
class Members(Answer):
    parts: tuple[tuple[Mention, ...], ...]
    order: tuple[str, ...]

    def judge(self, accepted: Sequence[Value], precision: Precision) -> Verdict:
        right = all(any(self._meant(part, value) == value for value in accepted) for part in self.parts)
        return "correct" if right else "incorrect"

    def value(self, near: Value) -> Value:
        return self._meant(self.parts[-1], near)

    def shown(self, near: Value) -> str:
        members = self.value(near)
        assert isinstance(members, frozenset)
        listed = [label for label in self.order if label in members] + sorted(members.difference(self.order))
        return "{" + ", ".join(listed) + "}"

    def _meant(self, part: tuple[Mention, ...], near: Value) -> Value:
        """The labels that a list means. Shared coordinates typed once name all the points there; n times, n."""
        wanted = near if isinstance(near, frozenset) else frozenset()
        members: list[str] = []
        for labels, times in Counter(part).items():
            likely = [label for label in labels if label in wanted]
            members += (likely or labels) if times == 1 else sorted(labels, key=lambda x: x not in wanted)[:times]
        return frozenset(members)


class OnePoint(Members):
    def shown(self, near: Value) -> str:
        return str(self.value(near))

    def _meant(self, part: tuple[Mention, ...], near: Value) -> Value:
        return near if near in part[0] else part[0][0]


def read_members(typed: str, context: Context, open_ended: bool = False) -> Members:
    try:
        parts = _parts(typed, context, open_ended, single=False)
    except Unreadable:
        if not (counted := re.fullmatch(_COUNTED, typed.strip())):
            raise
        parts = _parts(counted["list"], context, open_ended, single=False)
        if len(parts[-1]) != int(counted["count"]):
            raise
    return Members(parts, context.labels)


class MembersShape(AnswerShape):
    """A frozenset of points' labels."""

    name, is_set = "members", True
    how_to_tick = N_("Tick every member.")

    def read_english(self, typed: str, context: Context) -> Members:
        return read_members(typed, context)

    def text(self, value: frozenset[str], labels: Sequence[str]) -> str:
        return "{" + ", ".join(label for label in labels if label in value) + "}"

    def shown(self, value: frozenset[str], names: PointNames) -> str:
        return names.members(value)

    def clusters(self, value: frozenset[str]) -> list[frozenset[str]]:
        return [value]

    def how_to_type(self, features: int) -> str:
        return N_("List the points, with commas between them, or type “none”.")

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        return {box.names.members(each): each for each in map(frozenset, combinations(box.labels, len(box.key)))}


class LabelShape(AnswerShape):
    """One point's label."""

    name, is_guessable = "label", True

    def read_english(self, typed: str, context: Context) -> OnePoint:
        return OnePoint(_parts(typed, context, False, single=True), context.labels)

    def shown(self, value: str, names: PointNames) -> str:
        return names.label(value)

    def how_to_type(self, features: int) -> str:
        return N_("Type the point's name.")

    def candidates(self, problem: Problem, options: Sequence[str], count: int) -> Sequence[str]:
        return problem.labels

    def lms_choices(self, box: Dropdown) -> dict[str, Any]:
        return {text: label for label, text in box.labels.items()}


def _parts(typed: str, context: Context, open_ended: bool, single: bool) -> tuple[tuple[Mention, ...], ...]:
    verbatim = _verbatim(typed.strip(), context)
    if len(verbatim) == 1 or (verbatim and not single):
        return (verbatim,)
    labels = LabelFinder(context, open_ended or not context.labels)
    text = folded(typed)
    # Labels may hold any of the punctuation that otherwise means something, so the text is tried whole first.
    attempts = [[text], [trimmed(text)]] if not open_ended else []
    pieces = [trimmed(piece) for piece in re.split(_LINK, re.sub(_CLUSTER_BESIDE, "", text))]
    while len(pieces) > 1 and _is_name(pieces[0], labels, context, single):
        del pieces[0]
    message = ""
    for attempt in dict.fromkeys(map(tuple, [*attempts, pieces])):
        try:
            return tuple(_listed(piece, labels, context, single) for piece in attempt)
        except Unreadable as error:
            message = error.cause
    raise Unreadable(ONE_ANSWER if re.search(DOUBT, text) else message)


def _verbatim(text: str, context: Context) -> tuple[Mention, ...]:
    """The labels in a list written just as the key prints it, which must read back whatever they hold."""
    known = set(context.labels)
    if text in known:
        return ((text,),)
    pieces = (text[1:-1] if text.startswith("{") and text.endswith("}") else text).split(", ")
    widest = max((label.count(", ") + 1 for label in known), default=1)
    mentions = []
    while pieces:
        width = next((width for width in range(widest, 0, -1) if ", ".join(pieces[:width]) in known), None)
        if width is None:
            return ()
        mentions.append((", ".join(pieces[:width]),))
        del pieces[:width]
    return tuple(mentions)


def _is_label(text: str, context: Context) -> bool:
    return text.casefold() in map(str.casefold, context.labels)


def _is_name(text: str, labels: LabelFinder, context: Context, single: bool) -> bool:
    """Whether what stands before an equals sign is no answer in itself."""
    if re.search(r"^[{(\[]|[,;{]", text) or re.search(DOUBT, text):
        return False
    if any(word in text.casefold() for word in ("noise", "outlier", *typed_for("noise"))):
        return False
    if re.search(rf"(?i)^{_CLUSTER}$|cluster|member", text):
        return True
    try:
        return len(labels.mentions(text)) < (1 if single else 2)
    except Unreadable:
        return True


def _listed(text: str, labels: LabelFinder, context: Context, single: bool) -> tuple[Mention, ...]:
    message = N_("No point is named here. Type labels with commas between them, or 'none' for an empty cluster.")
    for inner in _lists(text, context, single):
        is_empty = bool(text) and not single and re.fullmatch(_EMPTY, inner) is not None
        if is_empty and not _is_label(inner, context):
            return ()
        try:
            mentions = labels.mentions(inner)
        except Unreadable as error:
            message = error.cause
            continue
        if len(mentions) == 1 or (mentions and not single):
            return tuple(mentions)
        if single:
            message = N_("This must name one point. Type its label alone.")
    raise Unreadable(message)


def _lists(text: str, context: Context, single: bool) -> Iterator[str]:
    """Readings of the text as a bare list, likeliest first: `(1, 2)` is two labels if it can be, else a point."""
    bracketed = len(text) > 1 and BRACKETS.get(text[0]) == text[-1]
    inner = re.sub(r"""(?<!\w)(['"])([^'"]+)\1(?!\w)""", r"\2", text[1:-1].strip() if bracketed else text)
    if context.points and len(context.points[0]) == 1 and (single or ";" in inner or ", " in inner):
        yield re.sub(r"(?<=\d),(?=\d)", ".", inner)
    yield inner
    if context.labels and not context.points and all(len(label) == 1 for label in context.labels):
        # With no coordinates to mistake it for, 135 is the points 1, 3 and 5.
        yield re.sub(r"(?<=\d)(?=\d)", ", ", inner)
    if bracketed and text[0] != "{":
        yield text
    elif single and "=" not in inner:
        yield f"({inner})"
