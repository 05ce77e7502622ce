"""Reading what a student typed, and deciding whether it is right. `docs/answers.md` gives the rules."""

from tutor.marking.reader.answer import Answer, Context, Unreadable
from tutor.marking.reader.precision import Precision
from tutor.marking.reader.shapes import read
from tutor.marking.reader.verifying import verify

__all__ = ["Answer", "Context", "Precision", "Unreadable", "read", "verify"]
