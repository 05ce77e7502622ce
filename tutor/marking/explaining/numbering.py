"""Finding that a student numbered the clusters in another order, and reading their script in the sheet's order."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tutor.answers.clusters.counts import Count
from tutor.exercise.steps.step import Choice, Step, Values, Working
from tutor.marking.intake import Script
from tutor.marking.policy import precision_of


def _boxes_by_cluster(steps: Mapping[str, Step]) -> Iterator[dict[int, Step]]:
    """Each set of steps that differ only in the cluster that they are about."""
    alike: dict[object, dict[int, Step]] = {}
    for step in steps.values():
        if step.marks and step.cluster is not None:
            alike.setdefault((step.kind, step.stage, step.point, step.other, step.tag), {})[step.cluster] = step
    return iter(alike.values())


def likely_numbering(script: Script) -> tuple[int, ...]:
    """The student's number for each cluster, by where the key's values turn up; nothing if that is as they are."""
    precision = precision_of(script.derivation.problem)
    votes: Counter[tuple[int, int]] = Counter()
    for id, answer in script.answers.items():
        if (step := script.derivation.steps.get(id)) and step.is_assignment and isinstance(answer, Count):
            votes[step.value, answer.number or 0] += 1
    for boxes in _boxes_by_cluster(script.derivation.steps):
        for theirs, box in boxes.items():
            given = script.answers.get(box.id)
            for ours, step in boxes.items():
                votes[ours, theirs] += given is not None and given.judge([step.value], precision) == "correct"
    numbering: dict[int, int] = {}
    for (ours, theirs), _ in (+votes).most_common():
        if ours not in numbering and theirs not in numbering.values():
            numbering[ours] = theirs
    clusters = range(max(numbering, default=0) + 1)
    order = tuple(numbering.get(cluster, cluster) for cluster in clusters)
    is_other = order != tuple(clusters) and sorted(order) == list(clusters)
    return order if is_other and sum(votes[pair] for pair in numbering.items() if pair[0] != pair[1]) > 1 else ()


def boxes_for(steps: Mapping[str, Step], numbering: tuple[int, ...]) -> dict[str, str]:
    """The id of the box in which a student with this numbering answers each step, where that is not its own."""
    return {
        boxes[ours].id: boxes[theirs].id
        for boxes in _boxes_by_cluster(steps)
        if all(cluster in boxes for cluster, theirs in enumerate(numbering) if cluster != theirs)
        for ours, theirs in enumerate(numbering)
        if ours != theirs
    }


def renumbered(script: Script, steps: Mapping[str, Step], numbering: tuple[int, ...]) -> tuple[Script, dict[str, Step]]:
    """The script in the sheet's numbering, and steps that allow for a tie rule that goes by the student's."""
    step_of = {box: id for id, box in boxes_for(steps, numbering).items()}
    answers = {step_of.get(box, box): answer for box, answer in script.answers.items()}
    for id, answer in answers.items():
        if steps[id].is_assignment and isinstance(answer, Count) and answer.number in numbering:
            answers[id] = replace(answer, number=numbering.index(answer.number))
    unreadable = {step_of.get(box, box): advice for box, advice in script.unreadable.items()}
    same_as_before = {step_of.get(box, box) for box in script.same_as_before}
    tied = {id: _either_side_of_a_tie(step) for id, step in steps.items() if step.is_assignment and step.marks}
    return replace(script, answers=answers, unreadable=unreadable, same_as_before=same_as_before), {**steps, **tied}


def _either_side_of_a_tie(step: Step) -> Step:
    def alternatives(values: Values) -> Iterator[Working]:
        yield from step.alternatives(values)
        if isinstance(choice := step.rule(values), Choice):
            yield from (choice._replace(value=cluster) for cluster in choice.tied)

    return replace(step, alternatives=alternatives)
