"""Templates are kept compiled among the user's own temporary files, as compiling takes longer than making a page."""

from contextlib import suppress

from jinja2 import BytecodeCache, FileSystemBytecodeCache
from jinja2.bccache import Bucket


class _WhereWritable(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def compiled_templates() -> BytecodeCache | None:
    """Jinja refuses a folder that another user could write to, and the templates are then compiled on each run."""
    with suppress(OSError, RuntimeError):
        return _WhereWritable(pattern="tutor-%s.cache")
    return None
