"""One gap of a Moodle Cloze question: `{weight:TYPE:=right~%0%wrong#feedback}`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from tutor.lms.boxes import Box, boxes_of, choices, right_choices
from tutor.lms.markup import inert
from tutor.lms.ranges import NumberLine, Range
from tutor.marking.policy import precision_of
from tutor.marking.rounding.carried import Carried
from tutor.steps.derivation import Derivation
from tutor.steps.mistakes import wording
from tutor.steps.step import Rival, Step

_SPECIAL = re.compile(r"""[&<>"{}~#\\]""")


def _escaped(text: str) -> str:
    """Import decodes entities once and then drops the backslash before `#`, which leaves an entity for the page."""
    return _SPECIAL.sub(lambda special: f"&amp;\\#{ord(special[0])};", inert(text))


@cache
def _feedback(mistakes: tuple[str, ...]) -> str:
    sentences = [f"{wording()[name]['title']}: that {wording()[name]['says']}." for name in mistakes]
    return f"#{_escaped(' Or: '.join(sentences))}" if sentences else ""


class Gaps:
    def __init__(self, derivation: Derivation, scale: int) -> None:
        self._derivation = derivation
        self._precision = precision_of(derivation.problem)
        self._carried = Carried(derivation.steps, self._precision)
        self._scale = scale

    def of(self, step: Step) -> Iterator[str]:
        """A gap for each of the step's boxes."""
        rivals = sorted(step.rivals(self._derivation.values), key=lambda rival: not rival.common)
        wrong = [(rival, rival.working.evaluate()) for rival in rivals]
        boxes = boxes_of(step)
        results = self._carried.results(step) if boxes[0].is_numerical else set()
        for box in boxes:
            if box.is_numerical:
                kind, options = "NUMERICAL", self._numbers(box, results, wrong)
            elif step.shape == "members":
                kind, options = "MULTIRESPONSE", self._ticks(step)
            else:
                kind, options = "MULTICHOICE", self._one_choice(step, wrong)
            yield f"{{{box.marks * self._scale}:{kind}:{'~'.join(options)}}}"

    def _numbers(self, box: Box, results: set[Any], wrong: list[tuple[Rival, Any]]) -> Iterator[str]:
        line = NumberLine(box.part(box.step.value), self._precision)
        right = line.accepted(map(box.part, results))
        yield f"={line.text(right[0].middle, self._precision.asked)}:0"
        yield from (f"={self._range(line, each)}" for each in right[1:])
        named: dict[Range, list[Rival]] = {}
        for rival, value in wrong:
            named.setdefault(line.around(box.part(value)), []).append(rival)
        feedback = {each: _likeliest(rivals) for each, rivals in named.items()}
        # The first match wins, so where two mistakes lie close, each one's own value goes before both ranges.
        close = {Range(each.middle, 0): feedback[each] for each in feedback if sum(map(each.meets, feedback)) > 1}
        for each, mistakes in (close | feedback | dict.fromkeys(line.misroundings(), ("rounding",)) | close).items():
            if not any(map(each.meets, right)):
                yield f"%0%{self._range(line, each)}{_feedback(mistakes)}"

    def _range(self, line: NumberLine, numbers: Range) -> str:
        # A box is as wide as its longest answer, so whole numbers are padded like the rest.
        return f"{line.text(numbers.middle, line.digits)}:{line.text(numbers.margin)}"

    def _one_choice(self, step: Step, wrong: list[tuple[Rival, Any]]) -> Iterator[str]:
        for choice, text in choices(self._derivation.problem, step).items():
            mistakes = _likeliest([rival for rival, value in wrong if value == choice])
            yield f"={_escaped(text)}" if choice == step.value else f"%0%{_escaped(text)}{_feedback(mistakes)}"

    def _ticks(self, step: Step) -> Iterator[str]:
        """Moodle shares the mark among the right ticks. One wrong tick cancels them all."""
        right = right_choices(step)
        for choice, text in choices(self._derivation.problem, step).items():
            yield ("=" if choice in right else "%-100%") + _escaped(text)


def _likeliest(rivals: list[Rival]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rival.mistake for rival in [rival for rival in rivals if rival.common] or rivals))
