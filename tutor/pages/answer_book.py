"""What a table of boxes asks, in words, for a paper whose answers go in an answer book."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tutor.documents.language import gettext
from tutor.documents.tree.nodes import Blocks, Items
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.names import Names, in_words
from tutor.exercise.steps.step import Step


def asked_in_words(derivation: Derivation, steps: Sequence[Step], names_stage: bool) -> Blocks:
    """A list of what the steps ask. An item opens with its stage where there are several, or with `names_stage`."""
    names, items = Names(derivation.problem), []
    stages = [(stage, list(alike)) for stage, alike in groupby(steps, key=lambda step: step.stage)]
    for stage, alike in stages:
        label = names.stage_label(stage) if names_stage or stages[1:] else ""
        for is_tabled, run in groupby(alike, key=lambda step: len(steps) > 1 and _is_tabled(step)):
            some = list(run)
            asked = _by_row(some, names) if is_tabled else _by_kind(some, derivation, names)
            items += [(f"{label}. {words}" if label else words,) for words in asked]
    return (Items(tuple(items)),) if items else ()


def _is_tabled(step: Step) -> bool:
    """Whether a step is about one point or one cluster, and has a column with a title."""
    return (step.point, step.cluster) != (None, None) and step.other is None and not step.heading


def _by_row(steps: Sequence[Step], names: Names) -> Iterator[str]:
    """An item for the points, or the clusters, of which the same is asked."""
    columns: dict[tuple[bool, int], list[str]] = {}
    for step in steps:
        row = (True, step.point) if step.point is not None else (False, step.cluster or 0)
        columns.setdefault(row, []).append(names.column(step))
    rows: dict[tuple[bool, str], list[int]] = {}
    for (is_point, index), titles in columns.items():
        rows.setdefault((is_point, "; ".join(titles)), []).append(index)
    for (is_point, asked), alike in rows.items():
        subjects = names.points(alike) if is_point else _clusters(alike, any(step.may_be_spare for step in steps))
        yield gettext("For {subjects}: {asked}").format(subjects=subjects, asked=asked)


def _clusters(clusters: Sequence[int], may_be_fewer: bool) -> str:
    numbers = in_words([str(cluster + 1) for cluster in clusters])
    if len(clusters) == 1:
        return gettext("cluster {numbers}").format(numbers=numbers)
    return gettext("each cluster") if may_be_fewer else gettext("clusters {numbers}").format(numbers=numbers)


def _by_kind(steps: Sequence[Step], derivation: Derivation, names: Names) -> Iterator[str]:
    for kind, run in groupby(steps, key=lambda step: step.kind):
        first, *others = alike = list(run)
        every = [step for step in derivation.steps.values() if step.kind == kind and step.stage == first.stage]
        if first.heading and len(alike) == len(every):
            yield names.request(first)
        elif others and first.other is not None and not first.heading and names.symbol(first):
            yield "; ".join(map(names.symbol, alike))
        else:
            yield from map(names.asks, alike)
