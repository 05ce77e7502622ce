"""What an answer can be."""

from fractions import Fraction
from typing import Any, TypeAlias

from tutor.maths.exact.real import Irrational, Real

Value: TypeAlias = Fraction | Irrational | tuple[Real, ...] | int | frozenset[Any] | str | None
"""The value of a step or an answer. `answers.shapes` says which type goes with each shape of answer."""
