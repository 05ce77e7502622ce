"""Reading what a student typed, and deciding whether it is right. `docs/answers.md` gives the rules."""

from tutor.marking.reader.answer import Answer, Context, Unreadable
from tutor.marking.reader.precision import Precision
from tutor.marking.reader.shapes import read, verify

__all__ = ["Answer", "Context", "Precision", "Unreadable", "read", "verify"]
