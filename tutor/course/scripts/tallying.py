"""Accounting for every scanned page, and for what still waits for the lecturer."""

from collections.abc import Iterable
from typing import Literal, get_args

from tutor.course.scans.record import ScannedPage
from tutor.course.scans.taking import TakenScans
from tutor.course.scripts.assembling import ClassScans
from tutor.errors import counted

PageFate = Literal["placed", "to be placed", "blank", "scanned before", "set aside"]

_LEFT_OUT: dict[str, PageFate] = {"blank": "blank", "repeated": "scanned before"}


def by_fate(pages: Iterable[ScannedPage], scans: ClassScans) -> dict[PageFate, list[ScannedPage]]:
    """Each page under one heading. The pages of a script that is set aside are set aside with it."""
    found: dict[PageFate, list[ScannedPage]] = {fate: [] for fate in get_args(PageFate)}
    unplaced = {page.key for page in scans.unplaced}
    for page in pages:
        if script := scans.by_page.get(page.key):
            found["set aside" if script.is_set_aside else "placed"].append(page)
        else:
            found["to be placed" if page.key in unplaced else _LEFT_OUT.get(page.kind, "set aside")].append(page)
    return found


def what_became_of(taken: TakenScans, scans: ClassScans) -> str:
    found = by_fate(taken.pages, scans)
    counts = {fate: len(pages) + taken.known * (fate == "scanned before") for fate, pages in found.items()}
    scripts = counted(len({scans.by_page[page.key].id for page in found["placed"]}), "script")
    told = (f"{count:,} {fate}" + f" in {scripts}" * (fate == "placed") for fate, count in counts.items() if count)
    return f"Read {counted(sum(counts.values()), 'scanned page')}: {', '.join(told)}."


def what_waits(scans: ClassScans) -> str:
    """A sentence about the whole class, or nothing if all is in order."""
    waiting = [
        (len(scans.unplaced), "page", "to be placed"),
        (len(scans.unowned), "script", "with no owner"),
        (len(scans.lacking), "script", "lacking a page"),
    ]
    told = ", ".join(f"{counted(count, noun)} {state}" for count, noun, state in waiting if count)
    return told and f"Waiting on the Scans page: {told}."
