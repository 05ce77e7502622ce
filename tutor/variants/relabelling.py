"""Dealing the labels afresh among the points, so that who joins which cluster differs between sheets."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import TypeVar

from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.task_interface.variation import Variation
from tutor.maths.exact.real import Point
from tutor.problem.model import TRUE_OR_FALSE, Problem, Start
from tutor.variants.points import Problems

Item = TypeVar("Item")

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+|/[1-9][0-9]*)?|-?\.[0-9]+")
_NUMBERED = re.compile(r"\b(?:[Cc]luster|[Cc]entroid|[Cc]entre|[Gg]roup)s? \$?[0-9]|\bC(?:_\{?)?[0-9₁-₉]")
_ARTICLE = re.compile(r"(?:(?:^|[.!?:] )A|\ba) (?!(?:is|and|lies|has|joins|moves)\b)(?=[a-z])", re.MULTILINE)


def with_plain_labels(problem: Problem) -> Problem:
    """The problem labelled x1, x2, … if most labels are their points' own values, and so false of other points."""
    if 2 * sum(map(_is_own_value, problem.labels, problem.points)) <= len(problem.points):
        return problem
    plain = {label: f"x{number}" for number, label in enumerate(problem.labels, 1)}
    in_id = re.compile(rf"(?<=\.)(?:{'|'.join(map(re.escape, sorted(plain, key=len, reverse=True)))})(?![^.])")
    asks = [tuple(in_id.sub(lambda label: plain[label[0]], id) for id in part.ask) for part in problem.parts]
    parts = tuple(replace(part, ask=ask) for part, ask in zip(problem.parts, asks))
    return replace(problem, labels=tuple(plain.values()), parts=parts)


def with_own_options(problem: Problem, random: Random) -> Problem:
    """The problem with a new seed for its order of options and its planted errors, where it has any."""
    is_drawn = any(part.style or part.choices not in ((), TRUE_OR_FALSE) for part in problem.parts)
    if problem.is_earlier_edition or not is_drawn:
        return problem
    return replace(problem, options_seed=random.randrange(1, 2**32))


def _is_own_value(label: str, point: Point) -> bool:
    text = label.replace("−", "-")
    return not any(map(str.isalpha, text)) and tuple(map(Fraction, _NUMBER.findall(text))) == point


def named_points(problems: Problems, in_words: Sequence[Problem]) -> frozenset[int] | None:
    """The points that the lecturer's words name, which must keep their parts. None if the words hang on no result."""
    texts = [text for one in (*problems, *in_words) for text in (one.title, one.intro, one.front.instructions)]
    parts = [part for one in (*problems, *in_words) for part in one.parts]
    texts += [text for part in parts for text in (part.text, part.answer, *part.choices)]
    words, labels = _ARTICLE.sub("", "\n".join(texts)), enumerate(problems[0].labels)
    named = frozenset(at for at, label in labels if re.search(rf"(?<![\w-]){re.escape(label)}(?![\w-])", words))
    return named if named or _NUMBERED.search(words) or any(part.choices for part in parts) else None


def _chosen_by_position(variation: Variation) -> Sequence[int]:
    start, picks = variation.model.problem.start, variation.starting_points(variation.model.problem)
    return picks[len(start.picks) : 1] if start.is_worked else picks[len(start.picks) :]


def _mentions(derivation: Derivation) -> list[Hashable]:
    """For each point, the steps that are about it. Only points that agree in these can change places."""
    counts: list[Counter[Hashable]] = [Counter() for _ in derivation.problem.labels]
    for step in derivation.steps.values():
        for is_second, index in enumerate((step.point, step.other)):
            if step.kind and index is not None:
                counts[index][step.stage, step.kind, is_second and not step.kind.is_symmetric] += 1
    return [frozenset(count.items()) for count in counts]


class Relabeller:
    def __init__(self, variations: Sequence[Variation], named: frozenset[int], *, renumbers: bool) -> None:
        self._variations, self._renumbers = variations, renumbers
        self._count = len(variations[0].model.problem.labels)
        mentions = [_mentions(variation.model) for variation in variations]
        by_position = list(map(_chosen_by_position, variations))
        alike: dict[Hashable, list[int]] = {}
        for index in sorted(set(range(self._count)) - named):
            role = (*(each[index] for each in mentions), *(index in picks for picks in by_position))
            alike.setdefault(role, []).append(index)
        self._alike = list(alike.values())

    def dealt(self, problems: Problems, random: Random, *, wholly: bool) -> Problems:
        """The problems with their points shuffled; only some unless `wholly`, as the order may steer the work."""
        order = list(range(self._count))
        for group in self._alike:
            some = group if wholly else random.sample(group, min(len(group), max(2, len(group) // 3)))
            for new, old in zip(some, random.sample(some, len(some))):
                order[new] = old
        dealt = [_reordered(problem, order) for problem in problems]
        if self._renumbers and random.random() < 0.75:
            dealt = [replace(problem, start=_renumbered(problem.start, random)) for problem in dealt]
        return tuple(variation.dealt(problem, order) for variation, problem in zip(self._variations, dealt))


def _reordered(problem: Problem, order: Sequence[int]) -> Problem:
    def follow(values: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(values[old] for old in order) if values else ()

    start = problem.start
    return replace(
        problem,
        points=follow(problem.points),
        distances=tuple(map(follow, follow(problem.distances))),
        weights=problem.weights and follow(problem.weights),
        start=replace(start, picks=tuple(map(order.index, start.picks)), partition=follow(start.partition)),
    )


def _renumbered(start: Start, random: Random) -> Start:
    def shuffled(values: Sequence[Item]) -> tuple[Item, ...]:
        return tuple(random.sample(values, len(values)))

    numbers = shuffled(range(1 + max(start.partition, default=-1)))
    picks = start.picks if start.rule else shuffled(start.picks)
    return Start(picks, start.rule, shuffled(start.centroids), tuple(numbers[label] for label in start.partition))
