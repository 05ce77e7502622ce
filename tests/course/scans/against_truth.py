"""What was read from simulated scans, set against what was on them."""

import math
import random
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from course.scans.simulated_faults import scanned_picture
from course.scans.simulated_scanner import Scanned
from course.scans.simulated_scripts import CLEAN_TICKS, Page

from tutor.course.scans.record import DOUBTFUL, PAGES_FILE, read_scan_record


class Case(NamedTuple):
    scanned: Scanned
    about: str
    happened: bool


def compared(folder, truth):
    """For each thing that may go amiss, every `Case` in which it could have."""
    record = {(Path(page.source).name, page.number): page for page in read_scan_record(folder / PAGES_FILE).pages}
    checks, by_codes = defaultdict(list), defaultdict(list)
    for each in truth:
        read = record.get((each.path.name, each.number))
        for name, about, happened in _page_checks(each.page, each.faults, read):
            checks[name].append(Case(each, about, happened))
        if each.page.kind == "coded" and _is_placed(read):
            by_codes[each.page.copy, each.page.page].append((each, read))
    for scans in by_codes.values():
        last, repeats = scans[-1][0], sum(read.kind == "repeated" for _, read in scans)
        if any(each.page.strokes != last.page.strokes for each, _ in scans):
            checks["other writing under the same codes called a repeat"].append(Case(last, "", repeats > 0))
        elif len(scans) > 1:
            checks["pages scanned twice not called a repeat"].append(Case(last, "", repeats != len(scans) - 1))
    return checks


def _is_placed(read):
    return read is not None and read.kind in ("coded", "repeated")


def _erased(pen, faults):
    """Words for a mark that no reader could see, since black and white keeps under a twentieth of that pen's ink."""
    if faults.tone != "threshold":
        return ""
    cross = Page("loose", 60, 60, strokes=((pen, [(20, 20), (40, 40)]), (pen, [(40, 20), (20, 40)])))
    picture = scanned_picture(cross, replace(faults, specks=0, corner="", dark_edges=False), random.Random(0))
    is_lost = picture.histogram()[0] < 2 * math.hypot(20, 20) * pen.width * (faults.dpi / 25.4) ** 2 / 20
    return ", in pencil that the scanner erased" * is_lost


def _page_checks(page, faults, read):
    kind = read.kind if read else "not listed"
    is_misplaced = _is_placed(read) and (read.copy, read.page) != (page.copy, page.page)
    yield "pages given to the wrong copy or place", kind, is_misplaced
    if page.kind != "blank":
        yield "pages dropped in silence: not listed, or called blank", kind, kind in ("not listed", "blank")
    if page.kind != "coded":
        yield f"{page.kind} pages called something else", kind, kind != page.kind
        return
    yield "pages not placed without help", kind, not _is_placed(read)
    if not _is_placed(read):
        return
    yield "placed pages not straightened", kind, not read.is_straight
    for question, (meant, how) in page.ticks.items():
        letter = read.ticks.get(question, "")
        about = f"{question}, {how}: {meant!r} as {letter!r}"
        yield "ticks misread as a letter, with no query", about, letter not in (meant, DOUBTFUL, "")
        if meant:
            yield f"ticks misread as none, with no query{_erased(page.pens[question], faults)}", about, not letter
        yield f"ticks queried: {'clean' if how in CLEAN_TICKS else how}", about, letter == DOUBTFUL
    for part in page.parts:
        if part in page.written:
            yield f"written parts called blank{_erased(page.pens[part], faults)}", part, part in read.unwritten
        else:
            yield "blank parts not gathered", part, part not in read.unwritten
