"""Reading what a student typed into a `Script`, which has an answer for each step that was answered."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tutor.answers.answer import Answer, Context, Unreadable
from tutor.answers.characters import is_blank, trimmed
from tutor.answers.numbers.names import without_leading_norm
from tutor.answers.numbers.run_on import last_calculation
from tutor.answers.precision import Precision
from tutor.answers.translating import in_english
from tutor.documents.language import gettext
from tutor.errors import InputError, quoted
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.steps.step import Step, Values
from tutor.marking.policy import precision_of
from tutor.maths.engine.distances import distance_named

_SAME = re.compile(r"((the )?same( as before)?|unchanged|no (change|swaps?)|as before)\.*", re.IGNORECASE)
_STRUCK_OUT = re.compile(r"[-–—−_/x×]+|n/?a|n\.a|not (?:needed|used|applicable)|unused|blank")
_LETTER = re.compile(
    r"(?:option |choice )?[(\[]?(?P<letter>[a-z])(?P<end>[)\].:]*)(?:(?: [-–])? +(?P<rest>.+))?", re.IGNORECASE
)


@dataclass
class Script:
    """What one student handed in, by the ids of the steps."""

    derivation: Derivation
    typed: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    """Advice on how to retype each answer that could not be read."""
    same_as_before: set[str] = field(default_factory=set)
    """The ids of the answers given as `same`."""
    unknown: dict[str, str] = field(default_factory=dict)
    """The text of each answer that names no question, by its id as typed."""

    def answer_to(self, step: Step, values: Values) -> Answer | None:
        """The answer to a step, if any. What `same` means may rest on `values`, which the student had by then."""
        if not (step.unchanged and step.id in self.same_as_before):
            return self.answers.get(step.id)
        labels = self.derivation.problem.labels
        return step.shape.read(step.shape.text(step.unchanged(values), labels), Context(labels))


def read_script(derivation: Derivation, given: Mapping[str, str]) -> Script:
    script = Script(derivation)
    _read_into(script, derivation.steps, derivation.questions, given)
    _close_gaps(script)
    return script


def _close_gaps(script: Script) -> None:
    """Move each cluster that was written in a spare box to a box of the list that was skipped."""
    boxes = [step for step in script.derivation.questions if step.may_be_spare]
    filled = {step.id for step in boxes if step.id in script.answers and script.answers[step.id].value(step.value)}
    skipped = (step.id for step in boxes if step.value and step.id not in filled | script.unreadable.keys())
    for target, source in zip(skipped, (step.id for step in boxes if not step.value and step.id in filled)):
        script.typed[target], script.answers[target] = script.typed.pop(source), script.answers.pop(source)


def with_further_rounds(script: Script, steps: Mapping[str, Step]) -> Script:
    """A copy of the script that also has its answers to those of `steps` that are not on the sheet."""
    longer = Script(script.derivation, dict(script.typed), dict(script.answers), script.unreadable.copy())
    longer.same_as_before |= script.same_as_before
    further = [step for id, step in steps.items() if step.kind and id not in script.derivation.steps]
    _read_into(longer, steps, further, script.unknown)
    return longer


def _read_into(script: Script, steps: Mapping[str, Step], asked: Iterable[Step], given: Mapping[str, str]) -> None:
    questions = {step.id: step for step in asked}
    by_folded = {} if given.keys() <= questions.keys() else _by_folded_id(questions)
    found: dict[str, str] = {}
    for typed_id, text in given.items():
        id = typed_id if typed_id in questions else by_folded.get(typed_id.strip().casefold())
        if is_blank(text) or (id and questions[id].may_be_spare and _is_struck_out(text, script.derivation)):
            continue
        if id is None:
            script.unknown[typed_id] = text
        elif id in found:
            raise InputError(f"{quoted(id)} is answered twice.")
        else:
            found[id] = text.strip()
    script.typed |= found
    problem = script.derivation.problem
    labels, points = ((), ()) if script.derivation.summarised else (problem.labels, problem.points)
    context = Context(labels, points, len(problem.features), problem.k)
    for id, text in found.items():
        step = steps[id]
        if step.unchanged and _says_same(text):
            script.same_as_before.add(id)
            text = step.shape.text(step.value, labels)
        elif step.previous and _says_same(text):
            script.same_as_before.add(id)
            text = _spelt_out(step, steps, script.typed, context, precision_of(problem))
        elif step.is_number:
            text = text if distance_named(problem.rules.distance).gap_is_squared else without_leading_norm(text)
            text = last_calculation(text) if problem.marking.weigh_slips else text
        try:
            own = replace(context, options=step.options)
            script.answers[id] = step.shape.read(_unlettered(step, text, own, precision_of(problem)), own)
        except Unreadable as unreadable:
            script.unreadable[id] = str(unreadable)


def _is_struck_out(text: str, derivation: Derivation) -> bool:
    """Whether the text says that the box is not needed, and is no point's label."""
    said = trimmed(text.strip()).casefold()
    is_label = said in map(str.casefold, derivation.problem.labels)
    return not is_label and (said == gettext("not needed").casefold() or bool(_STRUCK_OUT.fullmatch(said)))


def _says_same(text: str) -> bool:
    return any(map(_SAME.fullmatch, [text, *in_english(text)]))


def _by_folded_id(questions: Mapping[str, Step]) -> dict[str, str | None]:
    """Each question's id, by that id or an alias in lower case. None for ids that differ only in letter case."""
    by_folded: dict[str, str | None] = {}
    for id in questions:
        by_folded[id.casefold()] = None if id.casefold() in by_folded else id
    return {alias.casefold(): id for id, step in questions.items() for alias in step.aliases} | by_folded


def _spelt_out(
    step: Step, steps: Mapping[str, Step], typed: Mapping[str, str], context: Context, precision: Precision
) -> str:
    """What `same` stands for: the student's answer in the round before."""
    while _says_same(typed[step.id]) and step.previous and step.previous in typed:
        step = steps[step.previous]
    return _unlettered(step, typed[step.id], context, precision)


def _unlettered(step: Step, text: str, context: Context, precision: Precision) -> str:
    """The text of the option that a typed letter stands for, alone or before that text; otherwise `text` as it is."""
    found = step.offered and _LETTER.fullmatch(text)
    if not found or (letter := found["letter"].upper()) not in step.letters:
        return text
    choice, rest = step.letters[letter], found["rest"]
    may_be_a_point = rest and not found["end"] and step.shape.is_set
    with suppress(Unreadable):
        if not may_be_a_point and (not rest or step.shape.read(rest, context).judge([choice], precision) == "correct"):
            return step.shape.text(choice, context.labels)
    return text
