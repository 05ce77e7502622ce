"""One gap of a Moodle Cloze question: `{weight:TYPE:=right~%0%wrong#feedback}`."""

import re
from collections.abc import Iterator
from typing import Any

from tutor.course.lms.boxes import LmsBox, LmsBoxes
from tutor.course.lms.moodle.summary import returnable
from tutor.course.lms.printer import inert
from tutor.course.lms.ranges import AcceptedRange, NumberLine
from tutor.documents.language import cached_by_language, gettext
from tutor.exercise.steps.step import Rival, Working
from tutor.marking.rounding.terms import Rounder, as_tree, with_terms_rounded
from tutor.pages.mistakes import mistake_says, mistake_title

_SPECIAL = re.compile(r"""[&<>"{}~#\\]""")

Mistaken = list[tuple[Rival, Any]]


def gaps_for(boxes: LmsBoxes, id: str, scale: int) -> Iterator[str]:
    """A gap for each of a step's boxes, weighing `scale` times its marks."""
    rivals = sorted(boxes.derivation.steps[id].rivals(boxes.derivation.values), key=lambda rival: not rival.common)
    is_numerical = boxes.by_id[id][0].manner == "number"
    wrong = [(rival, _nearly(rival.working) if is_numerical else rival.working.evaluate()) for rival in rivals]
    for box in boxes.by_id[id]:
        if box.manner == "number":
            kind, options = "NUMERICAL", _numbers(boxes, box, wrong)
        elif box.manner == "ticks":
            kind, options = "MULTIRESPONSE", _ticks(box)
        else:
            kind, options = "MULTICHOICE", _one_choice(box, wrong)
        yield f"{{{box.marks * scale}:{kind}:{'~'.join(options)}}}"


def _nearly(working: Working) -> Any:
    """The value of a mistake's working, with its roots unsimplified, since it will only be rounded."""
    return with_terms_rounded(as_tree(working), None, Rounder())


def _numbers(boxes: LmsBoxes, box: LmsBox, wrong: Mistaken) -> Iterator[str]:
    line, right = boxes.accepted(box)
    yield f"={line.text(right[0].middle, boxes.precision.asked)}:0"
    yield from (f"={_range(line, each)}" for each in right[1:])
    named: dict[AcceptedRange, list[Rival]] = {}
    for rival, value in wrong:
        named.setdefault(line.around(box.part(value)), []).append(rival)
    feedback = {each: _likeliest(rivals) for each, rivals in named.items()}
    # The first match wins, so where two mistakes lie close, each one's own value goes before both ranges.
    close = {AcceptedRange(each.middle, 0): feedback[each] for each in feedback if sum(map(each.meets, feedback)) > 1}
    for each, mistakes in (close | feedback | dict.fromkeys(line.misroundings(), ("rounding",)) | close).items():
        if not any(map(each.meets, right)):
            yield f"%0%{_range(line, each)}{_feedback(mistakes)}"


def _range(line: NumberLine, numbers: AcceptedRange) -> str:
    # A box is as wide as its longest answer, so whole numbers are padded like the rest.
    return f"{line.text(numbers.middle, line.digits)}:{line.text(numbers.margin)}"


def _one_choice(box: LmsBox, wrong: Mistaken) -> Iterator[str]:
    for option in box.options:
        text, mistakes = _escaped(returnable(option.text)), [rival for rival, value in wrong if value == option.value]
        yield f"={text}" if option.is_right else f"%0%{text}{_feedback(_likeliest(mistakes))}"


def _ticks(box: LmsBox) -> Iterator[str]:
    """The options of a gap of tick boxes. Moodle shares the mark among the right ticks; one wrong tick cancels all."""
    for option in box.options:
        weight = "=" if option.is_right else "%0%" if option.is_optional else "%-100%"
        yield weight + _escaped(returnable(option.text))


def _likeliest(rivals: list[Rival]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(rival.mistake for rival in [rival for rival in rivals if rival.common] or rivals))


@cached_by_language(1024)
def _feedback(mistakes: tuple[str, ...]) -> str:
    """An option's feedback, which names its mistakes. Moodle may show it between tries, so it quotes no working."""
    sentences = [
        gettext("{mistake}: that {says}.").format(mistake=mistake_title(name), says=mistake_says(name))
        for name in mistakes
    ]
    others = [gettext("Or: {sentence}").format(sentence=sentence) for sentence in sentences[1:]]
    return f"#{_escaped(' '.join([sentences[0], *others]))}" if sentences else ""


def _escaped(text: str) -> str:
    # Import decodes entities once and then drops the backslash before `#`, which leaves an entity for the page.
    return _SPECIAL.sub(lambda special: f"&amp;\\#{ord(special[0])};", inert(text))
