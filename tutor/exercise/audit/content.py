"""Whether anything that is set gives an answer away: working, options, givens, headings or the lecturer's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, permutations
from string import ascii_lowercase
from typing import Any

from tutor.answers import shapes
from tutor.documents.printers.text import blocks_text
from tutor.documents.tree.markdown import read_blocks
from tutor.errors import InputError, quoted, worded
from tutor.exercise.audit.quoted_values import answered_by, quoted_in
from tutor.exercise.parts.leaks import Answers, ShownValue, clusters_in, shown_as, shown_by_lines
from tutor.exercise.parts.planting import is_corrected
from tutor.exercise.parts.refusals import leave_out_style, refusal, step_name
from tutor.exercise.steps.derivation import Derivation, Planted, SetPart
from tutor.exercise.steps.routes import right_values
from tutor.exercise.steps.step import Step
from tutor.exercise.task_interface.facts import Fact, data_facts
from tutor.exercise.tasks import task_named
from tutor.problem.model import Problem

_REMEDY = "Ask one or the other, or change the points"


def first_fault(questions: Sequence[Derivation], in_words: Sequence[Problem] = ()) -> InputError | None:
    """The first thing that gives an answer away. `in_words` are the paper and its questions that have no numbers."""
    checks = (
        check(asked, showing)
        for asked in questions
        for showing in questions
        if asked is showing or _have_the_same_data(asked.problem, showing.problem)
        for check in (_in_parts, _in_givens, _in_headings, _in_words)
    )
    of_the_paper = (_in_text(asked, each) for asked in questions for each in in_words)
    return next(chain.from_iterable(chain(checks, of_the_paper)), None)


def _have_the_same_data(one: Problem, other: Problem) -> bool:
    """Whether two questions share their data. One with labels and no numbers may be about any points so labelled."""
    data = {(each.labels, each.points, each.distances) for each in (one.as_set, other.as_set)}
    has_numbers = all(points or distances for _, points, distances in data)
    return bool(one.labels) and (len(data) == 1 if has_numbers else set(one.labels) == set(other.labels))


def _is_same_run(one: Problem, other: Problem) -> bool:
    return all(getattr(one, key) == getattr(other, key) for key in ("task", "start", "rules", "scale", "own"))


def is_shown_by_another(questions: Sequence[Derivation]) -> bool:
    """Whether a question's givens show another's answer: the one fault possible between variants drawn apart."""
    pairs = permutations(questions, 2)
    return any(any(_in_givens(*pair)) for pair in pairs if _have_the_same_data(pair[0].problem, pair[1].problem))


def facts_of(derivation: Derivation) -> list[Fact]:
    """The facts that a handout must state: those that lead to what it asks."""
    problem = derivation.problem
    facts = [*data_facts(problem.as_set), *task_named(problem.task).facts(derivation)]
    stages = derivation.stages_needed if any(fact.stage for fact in facts) else ()
    return [fact for fact in facts if fact.stage is None or fact.stage in stages]


def _answer(asked: Derivation, step: Step, seen_from: Problem) -> str:
    letter = next((part.letter for part in asked.parts if step.id in part.about), "")
    number = asked.problem.number
    place = [f"question {number}"] * (number != seen_from.number) + [f"part ({letter})"] * bool(letter)
    name = step_name(asked.problem, step)
    return f"the answer to {', '.join(place)} ({name})" if place else f"the answer to {name}"


def _without(asked: Derivation, ids: Sequence[str]) -> Answers:
    return Answers(asked.problem, (step for step in asked.withheld if step.id not in ids))


def _in_parts(asked: Derivation, showing: Derivation) -> Iterator[InputError]:
    problem = showing.problem
    for part in showing.parts:
        if part.planted and asked is showing and is_corrected(showing, part.planted):
            cause = (
                "the other lines would show what the wrong one should come to. Ask the steps of one iteration, "
                "or change the points if all the lines have one value."
            )
            yield refusal(problem, part.letter, cause)
        if part.planted and asked is showing and _has_one_other_value(problem, part.planted):
            cause = "with one line and two clusters, the mistake gives its own correction. Ask more points' clusters."
            yield refusal(problem, part.letter, cause)
        for what, own, shown in _exhibits(showing, part):
            if not _is_same_run(asked.problem, problem):
                # One point's cluster or type has so few values that another run often has the same.
                shown = (each for each in shown if not isinstance(each.value, int | str))
            for step in filter(None, map(_without(asked, own).given_away_by, shown)):
                cause = f"{what} would show {_answer(asked, step, problem)}. {_REMEDY}, or {leave_out_style()}."
                yield refusal(problem, part.letter, cause)


def _has_one_other_value(problem: Problem, planted: Planted) -> bool:
    return len(planted.numbered) == 1 and planted.step.is_assignment and problem.k == 2


def _exhibits(derivation: Derivation, part: SetPart) -> Iterator[tuple[str, Sequence[str], Iterator[ShownValue]]]:
    """What a part's working or options show, with the ids of its own boxes. Wrong options are never answers."""
    if part.planted:
        yield "its working", part.about, shown_by_lines(derivation, part.planted.lines)
    for step in map(derivation.steps.__getitem__, part.about if part.part.style == "choice" else ()):
        options = f"the options for {step_name(derivation.problem, step)}"
        if not step.shape.is_guessable:
            yield options, [step.id], shown_as(step, step.value)
        elif step.shape is shapes.LABEL:
            yield options, [step.id], iter([ShownValue(frozenset(step.offered))])


def _in_givens(asked: Derivation, showing: Derivation) -> Iterator[InputError]:
    """Refusals where another question's givens show an answer. Its own may, as the student must find that out."""
    for fact in facts_of(showing) if asked is not showing else ():
        values = [x for x in fact.values if (fact.quantity and not fact.is_tabled) or isinstance(x, tuple | frozenset)]
        if fact.values and not fact.is_tabled and all(isinstance(x, str) for x in fact.values):
            values = [frozenset(fact.values)]
        if not values:
            continue
        if step := _answered_by_givens(asked, fact, values):
            shown = _answer(asked, step, showing.problem)
        elif step := _read_off_the_end(asked, values):
            shown = f"where the run ends, and so {_answer(asked, step, showing.problem)}"
        else:
            continue
        remedy = "Give this question other points or other labels, or ask something else."
        yield refusal(showing.problem, "", f"{fact.name} would show {shown}. {remedy}")


def _answered_by_givens(asked: Derivation, fact: Fact, values: Sequence[Any]) -> Step | None:
    """A box whose answer, on any tied route, is among these values."""
    lists = [step for step in asked.withheld if step.shape is shapes.MEMBERS and step.point is None]
    tied = (isinstance(values[0], frozenset) and right_values(asked, lists)) or {}
    others = (replace(asked.steps[id], value=value) for id, right in tied.items() for value in set(right))
    answers = Answers(asked.problem, [*asked.withheld, *others])
    if step := answers.given_away_by(ShownValue(frozenset(values))):
        return step
    for value in values:
        step = answers.given_away_by(ShownValue(value, fact.quantity))
        if step and (not isinstance(value, frozenset) or _clusters_beside(asked, step) == len(values)):
            return step
    return None


def _read_off_the_end(asked: Derivation, values: Sequence[Any]) -> Step | None:
    """A box that could be worked from these values alone, where they are the clusters or centres that end a run."""
    last = asked.last_round
    ending = [step for step in asked.steps.values() if step.stage == last and step.kind]
    clusters = {members for members, _ in clusters_in(asked.problem, ending)}
    centres = {step.value for step in ending if step.shape is shapes.POINT and step.point is None}
    for step in asked.withheld if set(values) in (clusters, centres) else ():
        is_result = step.kind and not (step.stage.is_round or step.kind.counts_rounds)
        is_centre = step.stage.is_round and step.value in centres
        if is_centre or (is_result and any(each.stage == last for each in asked.behind([step.id]))):
            return step
    return None


def _clusters_beside(derivation: Derivation, step: Step) -> int:
    """How many clusters there are in the clustering that a step is part of."""
    assert step.kind
    return len({each.value for each in derivation.at(step.stage, step.kind)} - {frozenset()})


def _in_headings(asked: Derivation, showing: Derivation) -> Iterator[InputError]:
    """Refusals where the number of rounds is asked, and the last round that has boxes is the run's last."""
    one, other = asked.problem, showing.problem
    for count in (step for step in asked.withheld if step.kind and step.kind.counts_rounds):
        # Without parts, a question says how many rounds to work.
        rounds = [
            step for step in (showing.questions if showing.parts else showing.steps.values()) if step.stage.is_round
        ]
        last = max(rounds, key=lambda step: step.stage.number, default=None)
        if last and _is_same_run(one, other) and last.stage.number == count.value != one.rules.iterations:
            letter = next((part.letter for part in showing.parts if last.id in part.boxes), "")
            remedy = worded(
                "Ask the result without a number, as 'centroid' or 'members', or every iteration, as 'iter*.centroid'.",
                "Ask the final centroids or members, or those of every iteration.",
            )
            asking = worded(quoted(last.address.start), "this")
            cause = f"{asking} names the last iteration, which is {_answer(asked, count, other)}. {remedy}"
            yield refusal(other, letter, cause)


def _in_words(asked: Derivation, showing: Derivation) -> Iterator[InputError]:
    return _in_text(asked, showing.problem)


def _in_text(asked: Derivation, problem: Problem) -> Iterator[InputError]:
    """Refusals where the lecturer's words quote an answer. A part may state its own: "Show that the WCSS is 16/3"."""
    own = {part.letter: part.about for part in asked.parts} if problem is asked.problem else {}
    for (letter, key), values in quoted_by(problem).items():
        for text in values:
            step = answered_by(text, asked.problem, _without(asked, own.get(letter, ())))
            if step and not any(step.value in fact.values for fact in facts_of(asked) if not fact.is_tabled):
                cause = f"your text quotes {text}, which is {_answer(asked, step, problem)}. Take it out of the text."
                yield refusal(problem, letter, cause, key)


def quoted_by(problem: Problem) -> dict[tuple[str, str], frozenset[str]]:
    """The values in the lecturer's own words on a handout, by the letter of their part and their key."""
    texts: dict[tuple[str, str], tuple[str, ...]] = {("", "title"): (problem.title,), ("", "intro"): (problem.intro,)}
    texts |= {("", key): (getattr(problem.front, key),) for key in ("instructions", "course", "date")}
    for letter, part in zip(ascii_lowercase, problem.parts):
        texts |= {(letter, "text"): (part.text,), (letter, "choices"): part.choices}
    return {place: _quoted(each) for place, each in texts.items() if any(each)}


@lru_cache(maxsize=256)
def _quoted(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(value for text in texts for value in quoted_in(blocks_text(read_blocks(text))))
