"""When work was sent: from a file's own time, or from a table's column of times."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache

_CLOCK = re.compile(r"(.{6,30}?)[\s,T]+(\d\d?):(\d\d)(?::(\d\d))?[.\d]*\s*(?:([ap])\.?\s?m)?", re.IGNORECASE)
_DAYS = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y")


def file_time(time: datetime) -> str:
    """The time in ISO form, to the two seconds that a zip keeps, so that files unpacked together go in name order."""
    return time.replace(second=time.second // 2 * 2, microsecond=0).isoformat()


def column_times(cells: Sequence[str]) -> list[str]:
    """Each cell's time in ISO form, or empty. A date such as 3/4 is read the way that keeps the times closest."""
    clocks = [_CLOCK.match(cell) for cell in cells]

    def badness(times: list[datetime | None]) -> tuple[int, timedelta]:
        read = list(filter(None, times))
        return -len(read), max(read) - min(read) if read else timedelta()

    best = min(([clock and _time(clock, pattern) for clock in clocks] for pattern in _DAYS), key=badness)
    return [time.isoformat() if time else "" for time in best]


def _time(clock: re.Match[str], pattern: str) -> datetime | None:
    day = _day(" ".join(re.findall(r"\w+", clock[1])), pattern)
    hour = int(clock[2]) % 12 + 12 * (clock[5] in "pP") if clock[5] else int(clock[2])
    with suppress(OverflowError):
        return day and day + timedelta(hours=hour, minutes=int(clock[3]), seconds=int(clock[4] or 0))
    return None


@cache
def _day(text: str, pattern: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, pattern)
    return None
