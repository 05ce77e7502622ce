"""Reading a file within a limit of size, and decoding its bytes as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from tutor.errors import InputError, quoted
from tutor.files.confinement import refuse_outside

_CHUNK = 1 << 20


class Decoded(NamedTuple):
    text: str
    assumed: str | None
    """The encoding taken for a file that is not Unicode, where the user named none."""


def encoding_notes(assumed: str | None, option: str | None = None) -> tuple[str, ...]:
    """What to tell the user of an assumed encoding. `option` is how they name another, if they can."""
    if assumed is None:
        return ()
    other = f", or name its encoding, as in {option} windows-1250" if option else ""
    return (f"The file is not Unicode, so it was read as {assumed}. If letters look wrong, save it as UTF-8{other}.",)


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    refuse_outside(path)
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", path) from error


def read_bytes(path: Path, limit: int) -> bytes:
    # One read of `limit` bytes would claim that much memory, however small the file.
    data = io.BytesIO()
    with opened(path) as file:
        while data.tell() <= limit and (chunk := file.read(_CHUNK)):
            data.write(chunk)
    check_length(data.tell(), limit, path)
    return data.getvalue()


def check_length(length: int, limit: int, source: str | Path) -> None:
    if length > limit:
        raise InputError(f"is larger than the limit of {limit // 1_000_000} MB.", source)


def decode(data: bytes, source: str | Path, encoding: str | None = None) -> Decoded:
    """The text of the bytes: in the encoding that the user named, or as Unicode if valid, or else as Windows-1252."""
    decoded = _detected(data) if encoding is None else _named(data, source, encoding)
    if decoded is None or "\0" in decoded.text:
        tried = "UTF-8, UTF-16 or Windows-1252" if encoding is None else quoted(encoding)
        raise InputError(f"is not a text file in {tried}. Save it as UTF-8.", source)
    return decoded


def _detected(data: bytes) -> Decoded | None:
    # The library's statistics mislead on short texts: they prefer "7âˆš2" to "7√2". Given no sample to
    # judge, it takes the first encoding in which the whole file is valid.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    return None if match is None else Decoded(str(match), "Windows-1252" if match.encoding == "cp1252" else None)


def _named(data: bytes, source: str | Path, encoding: str) -> Decoded | None:
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), None)
    except LookupError:
        cause = f"{quoted(encoding)} is not an encoding. Some that are: utf-8, windows-1250, iso-8859-7, shift-jis."
        raise InputError(cause, source) from None
    except ValueError:
        return None
