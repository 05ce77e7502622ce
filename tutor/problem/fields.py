"""The kinds of value in a problem file, each read from text as people type it."""

import re
from datetime import date
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from tutor import limits
from tutor.errors import InputError, InputErrors, quoted, worded
from tutor.files.tables.cells import narrowed
from tutor.maths.exact.reading import as_fraction
from tutor.maths.exact.real import Point, Real, sqrt

_NUMBER_SCHEMA = {"type": ["number", "string"]}
_POINT_SCHEMA = {"anyOf": [_NUMBER_SCHEMA, {"type": "array", "items": _NUMBER_SCHEMA, "minItems": 1}]}
_RANGE_SCHEMA = {"type": ["integer", "string", "array"], "examples": [2, "1..20"]}
_SPELLINGS = {
    "kmeans++": "k-means++",
    "k-means": "kmeans",
    "farthest first": "farthest-first",
    "flow chart": "flowchart",
    "distances": "distance",
    "clusters": "cluster",
    "centroids": "centroid",
    "neighbors": "neighbours",
    "adjusted-rand": "adjusted_rand",
    "k-medoids": "pam",
    "kmedoids": "pam",
    "agglomerative": "hierarchical",
    "minmax": "min-max",
    "zscore": "z-score",
}
_KEY_SPELLINGS = {
    **dict.fromkeys(("minpts", "min_pts", "min points", "min_samples"), "min_points"),
    **dict.fromkeys(("epsilon", "ε"), "eps"),
    "habit": "detail",
}


def _number(value: Any) -> Fraction:
    if value is None or isinstance(value, list | dict):
        raise InputError("a number is needed here.")
    value = narrowed(value) if isinstance(value, str) else value
    if isinstance(value, str) and re.search(r"√|sqrt", value):
        raise InputError(f"{quoted(value)} has a root. Write numbers like 3, -1.5 or 5/3.")
    if isinstance(value, str) and (value.startswith("(") or value.endswith(")")):
        raise InputError(worded("write a point in square brackets, like [1, 2].", "leave out the brackets."))
    if isinstance(value, str) and re.fullmatch(r"[-−]?(0,\d+|\d+,(\d{1,2}|\d{4,}))", value):
        value = value.replace(",", ".")
    return as_fraction(value)


def _point(value: Any) -> Point:
    if isinstance(value, str) and re.fullmatch(r"\s*\(.*\)\s*", value):
        value = value.strip()[1:-1].split(";" if ";" in value else ",")
    elif isinstance(value, str) and "," in narrowed(value):
        raise InputError(f"{quoted(value)} could be one number or several. Write [1, 5] or 1.5.")
    coordinates = value if isinstance(value, list | tuple) else [value]
    if not 0 < len(coordinates) <= limits.FEATURES:
        raise InputError(f"a point needs from 1 to {limits.FEATURES} coordinates.")
    numbers, faults = [], []
    for at, coordinate in enumerate(coordinates):
        try:
            numbers.append(_number(coordinate))
        except InputError as error:
            faults.append(error.within(at))
    if faults:
        raise InputErrors(faults)
    return tuple(numbers)


def _positive(value: Any) -> Fraction:
    number = _number(value)
    if number <= 0:
        raise InputError(f"{number} is not positive.")
    return number


def _length(value: Any) -> Real:
    root = re.fullmatch(r"(?:([\d./]+) *[*×]? *)?(?:√|sqrt)\s*\(?([^()]+)\)?", str(value).strip(), re.IGNORECASE)
    return sqrt(_positive(root[1] or 1) ** 2 * _positive(root[2])) if root else _positive(value)


def _share(value: Any) -> Fraction:
    switches = {"true": 1, "on": 1, "yes": 1, "false": 0, "off": 0, "no": 0}
    text = str(value).casefold()
    share = _number(text[:-1]) / 100 if text.endswith("%") else _number(switches.get(text, value))
    if not 0 <= share <= 1:
        raise InputError("give a share from 0 to 1, such as 1/2 or 50%.")
    return share


def _limit(value: Any) -> Fraction | None:
    if str(value).casefold() == "none":
        return None
    if (marks := _number(value)) < 0:
        raise InputError("give a number of marks, or none.")
    return marks


def k_range(value: Any) -> tuple[int | None, int]:
    """The ends of a typed range of K: `5` gives (None, 5) and `1..20` gives (1, 20)."""
    text = "..".join(map(str, value)) if isinstance(value, list) else str(value)
    match = re.fullmatch(r"\s*(?:(\d{1,9})\s*(?:\.{2,3}|…|-|–|to)\s*)?(\d{1,9})\s*", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a whole number, or a range like 1..20.")
    low, high = int(match[1]) if match[1] else None, int(match[2])
    if not 1 <= (high if low is None else low) <= high:
        raise InputError("K starts at 1, and a range runs upward, like 1..20.")
    return low, high


def spelling(value: Any) -> Any:
    """The standard spelling of a name from a fixed list, typed in any letter case or in another known way."""
    if not isinstance(value, str):
        return value
    folded = value.strip().casefold()
    return _SPELLINGS.get(folded, folded)


def _text(value: Any) -> Any:
    return " ".join(str(value).split()) if isinstance(value, str | int | date) else value


def _prose(value: Any) -> Any:
    return str(value).strip() if isinstance(value, str | int | date) else value


Number = Annotated[Fraction, PlainValidator(_number), WithJsonSchema(_NUMBER_SCHEMA)]
Positive = Annotated[Fraction, PlainValidator(_positive), WithJsonSchema(_NUMBER_SCHEMA)]
Length = Annotated[Any, PlainValidator(_length), WithJsonSchema(_NUMBER_SCHEMA)]
"""A positive `Real`, which may be typed as a root."""
Share = Annotated[Fraction, PlainValidator(_share), WithJsonSchema({"type": ["boolean", "number", "string"]})]
Limit = Annotated[Fraction | None, PlainValidator(_limit), WithJsonSchema(_NUMBER_SCHEMA)]
PointField = Annotated[Point, PlainValidator(_point), WithJsonSchema(_POINT_SCHEMA)]
KRange = Annotated[tuple[int | None, int], PlainValidator(k_range), WithJsonSchema(_RANGE_SCHEMA)]
LabelField = Annotated[
    str,
    Field(min_length=1, max_length=limits.LABEL_LENGTH),
    BeforeValidator(_text),
    WithJsonSchema({"type": ["string", "number"]}),
]
Text = Annotated[str, Field(max_length=limits.TEXT_LENGTH), BeforeValidator(_text)]
Spelt = BeforeValidator(spelling)
Prose = Annotated[str, Field(max_length=limits.PROSE_LENGTH), BeforeValidator(_prose)]
"""Markdown, which keeps its lines."""


def key_name(typed: Any) -> str:
    name = str(typed).casefold().replace("-", "_")
    return _KEY_SPELLINGS.get(name, name)


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _in_any_case_without_blanks(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys: dict[str, Any] = {}
        known = cls.names()
        for key, value in given.items():
            if (name := key_name(key)) in keys:
                raise InputError(f"{quoted(str(key))} is given twice.")
            keys[name if name in known else key] = value
        return {key: value for key, value in keys.items() if value is not None or key not in known}
