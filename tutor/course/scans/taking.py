"""Taking the scans among the files that a lecturer names into a set's record of pages."""

import os
from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from tutor import limits
from tutor.course.scans.record import PAGES_FILE, ScannedPage, ScanRecord, picture_path, read_scan_record
from tutor.course.scans.scan_files import ScanFile, scan_files
from tutor.course.sets.copies import COPIES_FILE, PrintedCopies, read_copies
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.uploads import entries
from tutor.errors import InputError
from tutor.parallel import Progress

Result = TypeVar("Result")
_Place = tuple[ScanFile, int]
_MOST_THREADS = 4


class TakenScans(NamedTuple):
    sources: frozenset[str]
    """The `Entry.source` of every file taken as a scan, so that other readers leave it."""
    pages: tuple[ScannedPage, ...]
    """The pages newly added to the record."""
    known: int
    """How many pages were of files or pictures that were already on record."""


_NOTHING = TakenScans(frozenset(), (), 0)


def take_scans(
    folder: Path, paths: Sequence[Path], skipped: Collection[Path], sheet_index: SheetIndex, progress: Progress
) -> TakenScans:
    """Read the scans into the set in `folder`, whose lock the caller holds. What is read is kept if it is stopped."""
    if not paths or not (folder / COPIES_FILE).exists():
        return _NOTHING
    try:
        with ExitStack() as stack:
            # Not the system's folder, which may be in memory. Taking the set's lock clears one that is left behind.
            scratch = Path(stack.enter_context(TemporaryDirectory(prefix=".staging-", dir=folder)))
            files = [stack.enter_context(closing(file)) for file in scan_files(paths, skipped, scratch)]
            if not files:
                return _NOTHING
            record = read_scan_record(folder / PAGES_FILE)
            is_alone = len(list(islice(entries(paths, skipped), 2))) == 1
            if not record.pages and not _has_any_code(files, is_alone, progress):
                return _NOTHING
            return _take(folder, files, record, read_copies(folder / COPIES_FILE), sheet_index, progress)
    except OSError as error:
        raise InputError(f"cannot be written to: {error.strerror}.", folder) from error


def _has_any_code(files: Sequence[ScanFile], is_alone: bool, progress: Progress) -> bool:
    from tutor.course.scans.page_reading import has_code
    from tutor.course.scans.picture_files import PastScanLimit

    def is_coded(file: ScanFile, number: int) -> bool:
        try:
            return has_code(partial(file.picture, number))
        except InputError as error:
            if is_alone and isinstance(error, PastScanLimit) and number == 1:
                raise InputError(error.cause, file.source) from error
            return False

    places = _places(files, (), 0)
    if is_coded(*places[0]):
        return True
    with closing(_in_threads(is_coded, places[1:])) as results:
        for done, found in enumerate(results, 2):
            if found:
                return True
            progress(done, len(places))
    return False


def _take(
    folder: Path,
    files: Sequence[ScanFile],
    record: ScanRecord,
    copies: PrintedCopies,
    sheet_index: SheetIndex,
    progress: Progress,
) -> TakenScans:
    from tutor.course.scans.filing import PageFiler
    from tutor.course.scans.page_reading import read_page

    # A page whose picture has gone is read again, under the same key.
    lost = [page for page in record.pages if page.kind != "unreadable" and not picture_path(folder, page.key).exists()]
    whole = set(record.files) - {page.file for page in lost}
    unread = {file.digest: file for file in reversed(files) if file.digest not in whole}
    done = {(page.file, page.number) for page in record.pages} - {(page.file, page.number) for page in lost}
    places = _places([file for file in files if unread.get(file.digest) is file], done, len(record.pages))
    readings = _in_threads(lambda file, number: read_page(partial(file.picture, number), copies), places)
    with closing(PageFiler(folder, record, copies, sheet_index)) as filer, closing(readings):
        for count, ((file, number), reading) in enumerate(zip(places, readings), 1):
            filer.file(file, number, reading)
            progress(count, len(places))
    known = sum(len(file.numbers) for file in files) - len(filer.added)
    return TakenScans(frozenset(file.source for file in files), tuple(filer.added), known)


def _places(files: Sequence[ScanFile], done: Collection[tuple[str, int]], on_record: int) -> list[_Place]:
    wanted = ((file, number) for file in files for number in file.numbers if (file.digest, number) not in done)
    places = list(islice(wanted, limits.SCAN_PAGES + 1))
    if on_record + len(places) > limits.SCAN_PAGES:
        cause = f"would take the set past the limit of {limits.SCAN_PAGES:,} scanned pages, so nothing was read."
        raise InputError(cause, places[limits.SCAN_PAGES - on_record][0].source)
    return places


def _in_threads(job: Callable[[ScanFile, int], Result], places: Sequence[_Place]) -> Generator[Result, None, None]:
    """Each page's result in order. The libraries let other threads run, and threads need less memory than processes."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        futures = (pool.submit(job, *place) for place in places)
        waiting = deque(islice(futures, threads + 1))
        for file, number in places:
            result = waiting.popleft().result()
            waiting.extend(islice(futures, 1))
            if number == file.numbers[-1]:
                file.close()
            yield result
