"""Every kind of file that a class's answers can arrive in."""

from tutor.course.lms.moodle.responses import read_moodle_responses
from tutor.course.submissions.collecting import READERS
from tutor.course.submissions.submission import Reader

ALL_READERS: tuple[Reader, ...] = (read_moodle_responses, *READERS)
"""The readers, in the order tried. The first to know a file takes it, so the more particular go in front."""
