"""The files in folders and zip archives. Nothing is unpacked under its own name."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from tutor import limits
from tutor.errors import InputError
from tutor.files.tables.workbook_size import ARCHIVE_ERRORS
from tutor.files.text import check_length, opened

_CLUTTER = re.compile(r"__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*|\.git", re.IGNORECASE)
_DEEPEST_ARCHIVE = 3
_DAMAGE = (*ARCHIVE_ERRORS, ValueError, OverflowError)


class Entry(NamedTuple):
    source: str
    path: PurePosixPath
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    """Opens the file, or raises InputError. It must be used before the next entry is asked for."""
    size: int = 0
    time: datetime | None = None
    """When it was last saved."""
    file: Path | None = None
    """Where it is on disk, unless it is in a zip."""

    def read(self) -> bytes:
        check_length(self.size, limits.SUBMISSION_BYTES, self.source)
        with self.open() as file:
            return file.read(self.size + 1)


class _PastLimit(InputError):
    pass


@dataclass
class _Allowance:
    """What an archive, with those inside it, may still unpack to."""

    files: int = limits.ZIP_FILES
    size: int = limits.ZIP_BYTES

    def spend(self, members: Collection[ZipInfo], source: str) -> None:
        files, size = self.files - len(members), self.size - sum(member.file_size for member in members)
        if files < 0:
            raise _PastLimit(f"holds more than the limit of {limits.ZIP_FILES:,} files.", source)
        if size < 0:
            raise _PastLimit(f"unpacks to more than the limit of {limits.ZIP_BYTES // 1_000_000:,} MB.", source)
        self.files, self.size = files, size


def entries(paths: Collection[Path], skipped: Collection[Path] = ()) -> Iterator[Entry]:
    """Each file once, in the order given and then by name. What is `skipped` is left out of the folders it is in."""
    seen = {path.resolve() for path in skipped} - {path.resolve() for path in paths}
    for path in paths:
        if not path.exists():
            raise InputError("no such file or folder.", path)
        # The folder that holds a file may be all that says whose it is.
        named = [path.parent.name, path.name] if path.is_file() and path.suffix.casefold() != ".zip" else [path.name]
        yield from _on_disk(path, PurePosixPath(*map(_printable, named)), seen, is_named=True)


def _printable(name: str) -> str:
    """The name with ? for each control character, and for each byte that is in no encoding."""
    return re.sub("[\0-\x1f\x7f\ud800-\udfff]", "?", name)


def _natural_order(name: str) -> list[int | str]:
    """A sort key that puts 2 before 10, and `a.pdf` before `a (1).pdf` and `a-1.pdf`."""
    parts = re.split(r"([0-9]{1,18})", re.sub(r"\.(?=\w+$)", "\0", name.casefold()))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _refuse(cause: str, source: str) -> NoReturn:
    raise InputError(cause, source)


def _refused(cause: str, source: str, path: PurePosixPath) -> Entry:
    return Entry(source, path, partial(_refuse, cause, source))


def _on_disk(file: Path, path: PurePosixPath, seen: set[Path], is_named: bool = False) -> Iterator[Entry]:
    source = _printable(str(file))
    try:
        if file.resolve() in seen:
            return
        seen.add(file.resolve())
        is_folder, is_file = file.is_dir(), file.is_file()
        saved = datetime.fromtimestamp(max(0, file.stat().st_mtime)) if is_file else None
        size = file.stat().st_size if is_file else 0
        inside = [child for child in file.iterdir() if not _CLUTTER.fullmatch(child.name)] if is_folder else []
    except (OSError, RuntimeError, ValueError):
        yield _refused("cannot be opened.", source, path)
        return
    for child in sorted(inside, key=lambda child: (_natural_order(child.name), child.name)):
        yield from _on_disk(child, path / _printable(child.name), seen)
    if is_file and file.suffix.casefold() == ".zip":
        # Scans are large but hardly shrink, so only what a zip gains by being unpacked is limited.
        yield from _in_archive(file, source, path, _Allowance(size=limits.ZIP_BYTES + size), 1, is_named)
    elif is_file:
        yield Entry(source, path, partial(opened, file), size, saved, file)
    elif not inside:
        yield _refused("is an empty folder." if is_folder else "is not an ordinary file.", source, path)


@contextmanager
def _archive(file: Path | Entry) -> Iterator[ZipFile]:
    with SpooledTemporaryFile(limits.SUBMISSION_BYTES) as copy:
        if isinstance(file, Entry):
            with file.open() as inner:
                copyfileobj(inner, copy)
        with ZipFile(file if isinstance(file, Path) else copy) as archive:
            yield archive


def _in_archive(
    file: Path | Entry, source: str, path: PurePosixPath, allowance: _Allowance, depth: int, is_named: bool = False
) -> Iterator[Entry]:
    stack = ExitStack()
    try:
        archive = stack.enter_context(_archive(file))
    except InputError as error:
        yield _refused(error.cause, source, path)
        return
    except _DAMAGE:
        yield _refused("is a zip that cannot be read: it is damaged or cut short.", source, path)
        return
    with stack:
        try:
            allowance.spend(archive.infolist(), source)
        except _PastLimit as error:
            if is_named:
                raise
            yield _refused(error.cause, source, path)
            return
        members = [(name, member) for member in archive.infolist() if (name := _member_name(member))]
        if not members:
            yield _refused("is an empty zip.", source, path)
        for name, member in sorted(members, key=lambda pair: _natural_order(pair[0])):
            unpacked = partial(_unpacked, archive, member, f"{source}/{name}")
            entry = Entry(f"{source}/{name}", path / name, unpacked, member.file_size, _saved(member))
            if name.casefold().endswith(".zip") and depth < _DEEPEST_ARCHIVE:
                yield from _in_archive(entry, entry.source, entry.path, allowance, depth + 1)
            else:
                yield entry


def _saved(member: ZipInfo) -> datetime | None:
    """When a file in a zip was saved, if known. A zip that keeps no times gives 1980, the first year that it can."""
    with suppress(ValueError):
        return datetime(*member.date_time) if member.date_time[0] > 1980 else None
    return None


def _member_name(member: ZipInfo) -> str:
    """A file's path within its zip. Empty for a folder, and for what an operating system leaves behind."""
    parts = re.split(r"[/\\]", member.filename)
    return "" if not parts[-1] or any(map(_CLUTTER.fullmatch, parts)) else _printable("/".join(filter(None, parts)))


@contextmanager
def _unpacked(archive: ZipFile, member: ZipInfo, source: str) -> Iterator[IO[bytes]]:
    # The other methods unpack a whole block at once, whatever size the archive states.
    if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("is locked with a password or packed in an unusual way. Unpack the zip first.", source)
    try:
        with archive.open(member) as file:
            yield file
    except _DAMAGE as error:
        raise InputError("is damaged within its zip.", source) from error
