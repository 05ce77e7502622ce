"""A cache of compiled templates among the user's temporary files, as compiling takes longer than making a page."""

from contextlib import suppress

from jinja2 import BytecodeCache, FileSystemBytecodeCache
from jinja2.bccache import Bucket


class _BestEffortCache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def compiled_templates() -> BytecodeCache | None:
    """The cache, or None if Jinja refuses its folder, as it does one that another user could write to."""
    with suppress(OSError, RuntimeError):
        return _BestEffortCache(pattern="tutor-%s.cache")
    return None
