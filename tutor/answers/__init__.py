"""Reading what a student typed, and deciding whether it is right. `docs/answers.md` gives the rules."""

from tutor.answers.answer import Answer, Context, Unreadable
from tutor.answers.precision import Precision
from tutor.answers.shapes import read
from tutor.answers.verifying import verify

__all__ = ["Answer", "Context", "Precision", "Unreadable", "read", "verify"]
