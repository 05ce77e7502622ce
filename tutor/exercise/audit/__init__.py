"""Whether a sheet is fit to hand out, as a student would meet it. Nothing here names a task.

`content` judges what is set, whatever its format, so a variant that fails can be drawn again. `page` then reads the
page itself.
"""

from tutor.exercise.audit.content import first_fault, is_shown_by_another
from tutor.exercise.audit.page import audit, fault_in

__all__ = ["audit", "fault_in", "first_fault", "is_shown_by_another"]
