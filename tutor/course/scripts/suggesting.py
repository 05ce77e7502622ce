"""Where a page that is in no script may belong, and which copies look unused. A person decides."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

from tutor.course.scans.record import ScannedPage
from tutor.course.scripts.assembling import EXTRA, ClassScans, ScannedScript
from tutor.course.scripts.readings import looks_blank

_MOST_GAPS = 4


class PlaceOffered(NamedTuple):
    script: ScannedScript
    number: int
    why: str


class LooseRun(NamedTuple):
    """Loose pages that follow a script's page in their file, as an answer book does."""

    script: ScannedScript
    pages: list[ScannedPage]
    is_doubtful: bool
    """Whether the script before or after them lacks a page, which one of these may be."""
    may_repeat: bool
    """Whether they follow a page that was scanned for a second time, as they may have been."""


class PileOrder:
    """The pages as they lay in their files, less the blank ones."""

    def __init__(self, scans: ClassScans) -> None:
        self._scans, self._unplaced = scans, {page.key for page in scans.unplaced}
        written = (
            x for x in scans.record.pages if x.kind != "blank" or x.key in scans.by_page or x.key in self._unplaced
        )
        self._pile = sorted(written, key=lambda page: (page.source, page.file, page.number))

    def _script_of(self, page: ScannedPage) -> ScannedScript | None:
        script = self._scans.by_page.get(page.key) or self._scans.scripts.get(page.copy * (page.kind == "repeated"))
        return script if script and not script.is_set_aside else None

    def _nearest(self, pile: Iterable[ScannedPage]) -> dict[str, ScannedPage]:
        """For each page, the last before it in its file that is not merely loose."""
        found: dict[str, ScannedPage] = {}
        for _, pages in groupby(pile, lambda page: (page.source, page.file)):
            last = None
            for page in pages:
                found |= {page.key: last} if last else {}
                last = page if page.kind != "loose" or page.key in self._scans.by_page else last
        return found

    @cached_property
    def _before(self) -> dict[str, ScannedPage]:
        return self._nearest(self._pile)

    @cached_property
    def _after(self) -> dict[str, ScannedPage]:
        return self._nearest(reversed(self._pile))

    def _neighbours(self, page: ScannedPage) -> list[ScannedScript | None]:
        """The scripts before and after a page."""
        return [self._script_of(side[page.key]) if page.key in side else None for side in (self._before, self._after)]

    @cached_property
    def to_place(self) -> list[list[ScannedPage]]:
        """The pages to be placed: loose ones that follow one another together, and any other by itself."""
        waiting = (page for page in self._pile if page.key in self._unplaced)
        groups = groupby(waiting, lambda x: (x.source, x.file, self._before.get(x.key)) if x.kind == "loose" else x.key)
        return [list(pages) for _, pages in groups]

    @cached_property
    def runs(self) -> list[LooseRun]:
        found = []
        for pages in (pages for pages in self.to_place if pages[0].kind == "loose"):
            before, after = self._neighbours(pages[0])
            if before:
                is_doubtful = bool(before.missing or (after and after.missing))
                found.append(LooseRun(before, pages, is_doubtful, self._may_repeat(pages[0])))
        return found

    def _may_repeat(self, page: ScannedPage) -> bool:
        before = self._before.get(page.key)
        return bool(before and before.copy and before.key not in self._scans.by_page)

    def offers(self, page: ScannedPage) -> list[PlaceOffered]:
        """The likely places for a page, the likeliest first."""
        found: dict[tuple[str, int], PlaceOffered] = {}
        for offer in self._offers(page):
            if not offer.script.is_set_aside:
                found.setdefault((offer.script.id, offer.number), offer)
        return list(found.values())

    def _offers(self, page: ScannedPage) -> Iterator[PlaceOffered]:
        scans, (before, after) = self._scans, self._neighbours(page)
        copy = scans.copies.by_id.get(page.copy)

        def gaps(scripts: Iterable[ScannedScript | None], why: str) -> Iterator[PlaceOffered]:
            fitting = (one for one in scripts if one and (not copy or copy.code == one.sheet.code))
            return (PlaceOffered(x, number, why) for x in fitting for number in x.missing if page.page in (0, number))

        if before:
            yield from gaps([before], "missing, and scanned just before")
        if own := scans.scripts.get(page.copy):
            yield PlaceOffered(
                own, page.page, "in place of the other scan" if scans.repeated_by(page) else "by its codes"
            )
        if before:
            again = ", for a second time: this may be a repeat too" * self._may_repeat(page)
            yield PlaceOffered(before, EXTRA, f"scanned just before{again}")
        if own:
            yield PlaceOffered(own, EXTRA, "by its codes")
        for sender in filter(None, map(scans.by_owner.get, page.senders)):
            yield PlaceOffered(sender, EXTRA, "by its file's name")
        yield from gaps([after], "missing, and scanned just after")
        yield from islice(gaps(scans.lacking, "missing"), _MOST_GAPS)


def unused_copies(scans: ClassScans, parts: Collection[str]) -> list[ScannedScript]:
    """The scripts that have all their pages, and seem to have no answer on any, such as an absent student's."""
    return [
        script
        for script in scans.to_mark
        if script.owner in (None, script.printed_for)
        and not script.missing
        and not any(letter for page in script.in_order for letter in page.scanned.ticks.values())
        and all(looks_blank(script, part) for part in parts)
    ]
