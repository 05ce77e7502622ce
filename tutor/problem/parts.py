"""The keys of a question's parts."""

from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from tutor import limits
from tutor.errors import InputError, quoted, suggestion, worded
from tutor.problem.fields import Keys, Positive, Prose, Spelt, Text
from tutor.problem.model import TRUE_OR_FALSE, Part

_Ids = list[Text]


def _listed(ask: Any) -> Any:
    return [piece for piece in map(str.strip, ask.split(", ")) if piece] if isinstance(ask, str) else ask


class PartKeys(Keys):
    ask: Annotated[_Ids, BeforeValidator(_listed, json_schema_input_type=_Ids | str)] = Field(
        default=[], description="An id, the start of ids, or a list of these; iter*.cluster is every iteration's."
    )
    text: Prose = Field(default="", description="Your own words, in Markdown with $…$ mathematics.")
    marks: Positive | None = Field(default=None, description="Shared among its boxes; by default 1 each.")
    style: Annotated[Literal["choice", "find-the-error"], Spelt] | None = Field(
        default=None, alias="as", description="Set it as a multiple choice, or as working with a mistake to find."
    )
    choices: list[Text] = Field(default=[], max_length=len(ascii_lowercase), description="Options of your own.")
    shuffle: bool = Field(default=True, description="Whether your options come in another order on each variant.")
    answer: Prose = Field(default="", description="The right option, true or false, or a model answer to mark by.")
    lines: int | None = Field(default=None, ge=0, le=limits.PART_LINES, description="Lines of room to write in.")

    @model_validator(mode="after")
    def _is_one_sort(self) -> "PartKeys":
        if self.ask and (self.choices or self.answer):
            cause = worded(
                "a part with 'ask' works out its own answer. Leave out 'answer' and 'choices', or 'ask'.",
                "a calculation works out its own answer, so leave this empty.",
            )
            raise InputError(cause, location=("choices" if self.choices else "answer",))
        if not self.ask and (self.style or not self.text):
            cause = f"a part needs 'ask'{' for this' if self.style else ', or a text of its own'}."
            raise InputError(worded(cause, "say what this part asks."), location=("ask" if self.style else "text",))
        if self.choices and len({choice.casefold() for choice in self.choices}) != max(2, len(self.choices)):
            raise InputError("give two or more choices, all different.", location=("choices",))
        self._right_choice()
        return self

    @property
    def _options(self) -> tuple[str, ...]:
        is_claim = not self.choices and self.answer.capitalize() in TRUE_OR_FALSE
        return TRUE_OR_FALSE if is_claim else tuple(self.choices)

    def _right_choice(self) -> str:
        """The option that `answer` names, by its text or else by its letter; with no options, `answer` itself."""
        options, typed = self._options, " ".join(self.answer.split()).casefold()
        known = dict(zip(ascii_lowercase, options)) | {option.casefold(): option for option in options}
        if options and typed not in known:
            cause = f"the answer {quoted(self.answer)} is not one of the choices.{suggestion(typed, options)}"
            unsaid = worded("give the right choice as 'answer'.", "say which choice is right.")
            raise InputError(cause if typed else unsaid, location=("answer",))
        return known.get(typed, self.answer)

    def as_part(self, line: int | None) -> Part:
        answer = self._right_choice()
        return Part(
            tuple(self.ask), self.text, self.marks, self.style, self._options, answer, self.lines, self.shuffle, line
        )


def stored_part(part: Part) -> dict[str, Any]:
    keys = {"ask": list(part.ask), "text": part.text, "marks": part.marks and str(part.marks), "as": part.style}
    keys |= {"choices": list(part.choices), "answer": part.answer}
    unusual = ({} if part.lines is None else {"lines": part.lines}) | ({} if part.shuffles else {"shuffle": False})
    return {key: value for key, value in keys.items() if value} | unusual
