"""What each of a student's moves does to their progress."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tutor.interfaces.practice.exercise import Exercise, is_right
from tutor.interfaces.practice.hints import hints_for, kind_of
from tutor.interfaces.practice.progress import Attempt, BoxState, SavedWork
from tutor.marking.intake import read_script
from tutor.marking.policy import precision_of
from tutor.marking.report import Mark

_DECIMAL = re.compile(r"[.,]\d")
_MASTERY = 4
"""How many boxes of one kind in a row must be right first time for that kind to be mastered."""


def _is_another_answer(exercise: Exercise, mark: Mark) -> bool:
    """Whether a right answer is not the one that the sheet expected: a tie, another order, or an accepted mistake."""
    step = exercise.boxes[exercise.places[mark.step.id]]
    question = exercise.derivation.holding(step)
    answer = read_script(question, {step.id: mark.typed}).answers.get(step.id)
    is_other = answer and answer.judge([step.value], precision_of(question.problem)) != "correct"
    return bool(is_other) and (mark.verdict == "correct" or bool(mark.mistake) or not step.is_measured)


def answered(exercise: Exercise, progress: SavedWork, typed: Mapping[int, str]) -> tuple[SavedWork, dict[int, Mark]]:
    """The progress and marks after some answers. Only a right one closes its box; an unreadable one costs nothing."""
    if exercise.boxes[progress.place].shape.is_written:
        return replace(progress, hints=1, last=dict(typed)), {}
    marks, changes = exercise.mark(typed, progress), {}
    for place, mark in marks.items():
        if is_right(mark):
            changes[place] = _outcome(exercise, progress, place)
            if _is_another_answer(exercise, mark):
                progress = replace(progress, own=progress.own | {place: mark.typed})
            elif mark.step.is_measured and _DECIMAL.search(mark.typed):
                progress = replace(progress, carried=progress.carried | {place: mark.typed})
        elif mark.verdict == "incorrect":
            changes[place] = BoxState.SLIPPED
            if mark.explanations and typed[place] != progress.last.get(place):
                progress = progress.with_slip(
                    "+".join(list(dict.fromkeys(mark.likeliest))[:2]), Attempt(place, typed[place])
                )
    progress = replace(progress.with_outcomes(changes), last=dict(typed))
    return _filled_in(exercise.following(progress), progress), marks


def helped(exercise: Exercise, progress: SavedWork) -> SavedWork:
    still_wrong = {place: text for place, text in progress.last.items() if progress.is_open(place)}
    return replace(progress, hints=min(progress.hints + 1, len(hints_for(exercise, progress))), last=still_wrong)


def shown(exercise: Exercise, progress: SavedWork, places: Iterable[int]) -> SavedWork:
    changes = {
        place: BoxState.WRITTEN if exercise.boxes[place].shape.is_written else BoxState.SHOWN
        for place in places
        if progress.is_open(place)
    }
    return _filled_in(exercise, replace(progress.with_outcomes(changes), last={}))


def ended(exercise: Exercise, progress: SavedWork) -> SavedWork:
    """The progress after the student says that the run is over, which is a slip if it is not."""
    question = exercise.span_at(progress.place).question
    if not question.derivation.is_spare(exercise.boxes[progress.place]):
        return replace(progress.with_outcomes({progress.place: BoxState.SLIPPED}), last={})
    spare = (exercise.places[step.id] for step in question.derivation.questions if question.derivation.is_spare(step))
    changes = dict.fromkeys(filter(progress.is_open, spare), BoxState.NOT_NEEDED)
    return _filled_in(exercise, replace(progress.with_outcomes(changes), last={}))


def is_mastered(exercise: Exercise, progress: SavedWork) -> bool:
    """Whether to offer to fill in the present box and those like it."""
    step = exercise.boxes[progress.place]
    alike = [sign for sign, box in zip(progress.outcomes, exercise.boxes) if kind_of(box) == kind_of(step)]
    tried = [sign for sign in alike if sign != BoxState.OPEN]
    is_arithmetic = bool(step.inputs or step.is_measured) and not step.offered
    return is_arithmetic and not progress.hints and tried[-_MASTERY:] == [BoxState.UNAIDED] * _MASTERY


def with_kind_filled(exercise: Exercise, progress: SavedWork) -> SavedWork:
    if not is_mastered(exercise, progress):
        return progress
    mastered = (*progress.mastered, kind_of(exercise.boxes[progress.place]))
    return _filled_in(exercise, replace(progress, mastered=mastered, last={}))


def mistakes_made(exercise: Exercise, progress: SavedWork) -> list[tuple[Mark, int]]:
    """The first case of each mistake and how often it was made, the commonest first."""
    made = [
        (exercise.mark({place: typed}, replace(progress, outcomes=progress.outcomes[:place]))[place], times)
        for times, (place, typed) in progress.slips.values()
    ]
    return sorted((pair for pair in made if pair[0].explanations), key=lambda pair: -pair[1])


def to_practise(progress: SavedWork) -> list[str]:
    """The names of the mistakes made, the commonest first."""
    slips = sorted(progress.slips, key=lambda names: -progress.slips[names].times)
    return list(dict.fromkeys(name for names in slips for name in names.split("+")))


def _outcome(exercise: Exercise, progress: SavedWork, place: int) -> BoxState:
    hints = progress.hints if place == progress.place else 0
    if hints and hints >= len(hints_for(exercise, progress)):
        return BoxState.SHOWN
    if progress.outcome(place) == BoxState.SLIPPED:
        return BoxState.RETRIED
    return BoxState.HINTED if hints else BoxState.UNAIDED


def _filled_in(exercise: Exercise, progress: SavedWork) -> SavedWork:
    """The progress with the present section's mastered boxes filled in, as far as their sources are finished."""
    while progress.mastered and progress.place < len(exercise.boxes):
        span = exercise.span_at(progress.place)
        ready = [
            place
            for place in filter(progress.is_open, span.places)
            if kind_of(step := exercise.boxes[place]) in progress.mastered
            and not step.offered
            and not any(progress.is_open(exercise.places[source.id]) for source in span.question.sources(step))
        ]
        if not ready:
            break
        progress = progress.with_outcomes(dict.fromkeys(ready, BoxState.FILLED))
    return progress
