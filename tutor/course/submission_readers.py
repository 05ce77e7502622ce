"""Every kind of file that a class's answers can arrive in."""

from tutor.course.lms.moodle.responses import read_moodle_responses
from tutor.course.submissions.collecting import READERS
from tutor.course.submissions.submission import Reader

ALL_READERS: tuple[Reader, ...] = (read_moodle_responses, *READERS)
"""Each file goes to the first of these that knows its kind, so a reader of one kind of table goes in front."""
