"""Adding pages that have been read to a set's record, which is saved as it grows."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from time import monotonic

from tutor.course.scans.page_reading import PageReading
from tutor.course.scans.record import PAGES_FILE, ScannedPage, ScanRecord, picture_path, scan_record_bytes
from tutor.course.scans.repeats import frames_on, is_same_writing, page_ink
from tutor.course.scans.scan_files import ScanFile
from tutor.course.sets.copies import PrintedCopies
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.attribution import likely_senders
from tutor.course.submissions.submission import Upload, base_name, digest
from tutor.files.output import write_files

_SECONDS_BETWEEN_SAVES = 2


class PageFiler:
    def __init__(self, folder: Path, record: ScanRecord, copies: PrintedCopies, sheet_index: SheetIndex) -> None:
        self.added: list[ScannedPage] = []
        self._folder, self._copies, self._sheet_index = folder, copies, sheet_index
        self._saved, self._saved_at = (record.pages, record.files), monotonic()
        self._pages, self._files = {page.key: page for page in record.pages}, list(record.files)
        self._keys = {(page.file, page.number): page.key for page in record.pages}
        self._met: set[str] = set()
        self._unreadable = {
            (base_name(page.source), page.number, page.senders): page.key
            for page in record.pages
            if page.kind == "unreadable"
        }
        self._straight: dict[tuple[str, int], list[ScannedPage]] = {}
        for page in record.pages:
            self._note(page)
        self._ink = lru_cache(400)(page_ink)

    def file(self, file: ScanFile, number: int, reading: PageReading) -> None:
        key = self._keys[file.digest, number] = self._key(file, number, reading.page)
        if reading.jpeg and not (key in self._pages and picture_path(self._folder, key).exists()):
            picture_path(self._folder, key).parent.mkdir(parents=True, exist_ok=True)
            picture_path(self._folder, key).write_bytes(reading.jpeg)
        if key not in self._pages:
            senders = self._senders(file) if self._unreadable or not reading.page.copy else ()
            page = replace(reading.page, key=key, source=file.source, number=number, file=file.digest)
            page = page if page.copy else replace(page, senders=senders)
            page = replace(page, kind="repeated") if self._is_repeat(page) else page
            self._pages[key] = page
            self.added.append(page)
            self._note(page)
        if self._unreadable and (old := self._unreadable.get((base_name(file.source), number, self._senders(file)))):
            # A file of the same name, from the same sender, takes the place of one that was damaged.
            self._pages.pop(old if old != key else "", None)
        if number == file.numbers[-1] and file.digest not in self._files:
            self._files.append(file.digest)
        if monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self.close()

    def close(self) -> None:
        """Save the record."""
        now = tuple(self._pages.values()), tuple(self._files)
        if now != self._saved:
            path = self._folder / PAGES_FILE
            write_files(path.parent, {path.name: scan_record_bytes(ScanRecord(1, *now))})
        self._saved, self._saved_at = now, monotonic()

    def _key(self, file: ScanFile, number: int, page: ScannedPage) -> str:
        """The picture's digest. Blank backs, and a picture that comes twice, are told apart by what they follow."""
        key = page.key or digest(file.digest, number)
        while key in self._met or (page.kind == "blank" and key == page.key):
            key = digest(key, self._keys.get((file.digest, number - 1)))
        self._met.add(key)
        return key

    def _senders(self, file: ScanFile) -> tuple[str, ...]:
        sheets = likely_senders(Upload(file.source, file.path, b""), self._sheet_index)
        return tuple(sheet.student.key for sheet in sheets)

    def _note(self, page: ScannedPage) -> None:
        if page.kind == "coded" and page.is_straight:
            self._straight.setdefault((page.copy, page.page), []).append(page)

    def _is_repeat(self, page: ScannedPage) -> bool:
        if not page.is_straight or not (earlier := self._straight.get((page.copy, page.page))):
            return False
        frames = frames_on(self._copies.layout_of(page.copy), page.page)
        new = self._ink(picture_path(self._folder, page.key), frames)
        olds = (self._ink(picture_path(self._folder, one.key), frames) for one in earlier)
        return any(new and old and is_same_writing(new, old, frames) for old in olds)
