"""Which hints a box has. A task's `hints.jinja` words them, and `templates/practice/hints.jinja` has the defaults."""

from collections.abc import Sequence

from tutor.exercise.parts.leaks import Answers, shown_by_lines
from tutor.exercise.steps.step import Choice, Stated, Step
from tutor.interfaces.practice.exercise import Exercise, PracticeQuestion
from tutor.interfaces.practice.progress import SavedWork
from tutor.maths.exact.working import Expr


def kind_of(step: Step) -> str:
    """What the names of a step's macros open with."""
    assert step.kind
    return step.kind.told_as or step.kind.name


def still_open(exercise: Exercise, question: PracticeQuestion, progress: SavedWork) -> list[Step]:
    """The steps whose values the student has yet to give, or to find the error in."""
    derivation = question.derivation
    boxes = [step for step in derivation.questions if progress.is_open(exercise.places[step.id])]
    planted = (part for part in derivation.parts if part.planted and progress.is_open(exercise.places[part.boxes[-1]]))
    return boxes + [derivation.steps[id] for part in planted for id in part.about]


def subject(exercise: Exercise, place: int) -> Step:
    """The step that a box's hints are about. Until a planted error is found, that is the first line."""
    step, (question, section, _) = exercise.boxes[place], exercise.span_at(place)
    if not (section.part and section.part.planted):
        return step
    is_found = step.id == section.part.boxes[-1]
    return section.part.planted.step if is_found else question.derivation.steps[section.part.about[0]]


def hints_for(exercise: Exercise, progress: SavedWork) -> list[str]:
    """The names of the present box's hints, in order. The last gives the answer."""
    step, question = subject(exercise, progress.place), exercise.span_at(progress.place).question
    kind, tell, working = kind_of(step), question.tell, step.working
    general = [hint for hint in ("idea", "formula") if f"{kind}_{hint}" in tell]
    is_worked = step is exercise.boxes[progress.place] and (general or step.inputs or not isinstance(working, Stated))
    if _gives_away(question, step, still_open(exercise, question, progress)):
        # The idea may name what the step is worked from.
        return [*general[-1:], "answer"]
    if not is_worked:
        return [*general, "answer"]
    is_copy = isinstance(working, Stated) and any(each.value == step.value for each in question.reads(step))
    has_numbers = (
        working.parts if isinstance(working, Expr) else not is_copy and (isinstance(working, Choice) or step.inputs)
    )
    return [*general, *["numbers"] * bool(has_numbers or f"{kind}_numbers" in tell), "working"]


def _gives_away(question: PracticeQuestion, step: Step, unanswered: Sequence[Step]) -> bool:
    """Whether a step's working holds what a later part asks: a value that it reads, or one only read off those."""
    later = {id for part in question.derivation.parts if step.id not in part.boxes for id in part.about}
    if not later:
        return False
    # A step with no working of its own is explained by that of the steps behind it.
    is_bare = isinstance(step.working, Stated)
    read = {each.id for each in question.behind(step, lambda each: is_bare or not each.kind)}

    def is_read_off(other: Step) -> bool:
        is_known = all(each.marks for each in question.reads(other) if each.kind)
        return isinstance(other.working, Stated) and read.issuperset(other.inputs) and not is_known

    asked_later = [other for other in unanswered if other.id in later]
    by_value = Answers(question.problem, asked_later).given_away_by
    shown = (each for each in shown_by_lines(question.derivation, {step.id: step.working}) if each.value != step.value)
    return any(other.id in read or is_read_off(other) for other in asked_later) or any(map(by_value, shown))
