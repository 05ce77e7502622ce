"""Scanned pages, from the command that takes them to the decisions that place them."""

import io
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from course.classroom import ROSTER, gradebook, key, sheets, tutor, typed, write
from course.scans.made_up_pile import NAMED, PILE, PROBLEM, set_with_pile
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import blank_back, loose_sheet, printed_scripts
from PIL import Image

from tutor.course.grades.editing import undo
from tutor.course.grades.history import summary
from tutor.course.grades.markbook import Markbook
from tutor.course.grades.placing import Destination, PageMove, place
from tutor.course.scripts.pictures import cut_out
from tutor.course.scripts.suggesting import PileOrder
from tutor.course.scripts.tallying import by_fate
from tutor.course.sets.copies import Region
from tutor.errors import TutorError

KEYS = [page[0] for page in PILE]


def now(book):
    return book.scans(book.log.read())


def places(scans):
    """Every place that a page is in, as pairs."""
    found = [(page.key, "waits") for page in scans.unplaced] + [(page.key, "out") for page in scans.left_out]
    for id, script in scans.scripts.items():
        found += [(page.key, (id, number)) for number, page in script.pages.items()]
        found += [(page.key, (id, 0)) for page in script.extras]
    return found


def owners(scans):
    return {id: script.owner.key for id, script in scans.scripts.items() if script.owner}


def test_the_command_accounts_for_every_page_and_afresh_keeps_them():
    tutor("build", write("mine.yaml", PROBLEM), "--roster", write("roster.csv", ROSTER), "-o", "set", "--spares", "1")
    asha, _, _, spare = (script.pages()[0] for script in printed_scripts("set"))
    scan([asha, blank_back(asha), loose_sheet(), spare], "pile.pdf")
    late = write("008.yaml", typed(key(sheets()["008"])))
    read = "Read 4 scanned pages: 2 placed in 2 scripts, 1 to be placed, 1 blank."
    waiting = "Waiting on the Scans page: 1 page to be placed, 1 script with no owner, 2 scripts lacking a page."
    assert tutor("mark", "set", "pile.pdf", late).stdout.splitlines()[-2:] == [
        f"Read and marked 1 submission. {read} {waiting}",
        "Next, run `tutor desk` and open the class's Scans page.",
    ]
    assert f"Read 4 scanned pages: 4 scanned before. {waiting}" in tutor("mark", "set", "pile.pdf").stdout
    tutor("mark", "set", late, "--afresh")
    assert gradebook() == {"007": ("", "incomplete"), "008": ("", "incomplete"), "009": ("", "unclear")}


def test_what_is_offered_follows_the_order_of_the_pile():
    set_with_pile()
    scans = now(Markbook(Path("set")))
    pile = PileOrder(scans)
    assert [(run.script.id, [page.key for page in run.pages], run.is_doubtful) for run in pile.runs] == [
        ("ASHA", ["book1", "book2"], False),
        ("SPARE", ["book3"], False),
        ("JOSE", ["torn"], True),
    ]
    offers = {page.key: [(one.script.id, one.number) for one in pile.offers(page)] for page in scans.unplaced}
    assert offers["torn"] == [("JOSE", 2), ("JOSE", 0)]
    assert offers["photocopy"] == [("ASHA", 2), ("ASHA", 0)]
    assert offers["stray"] == [("JOSE", 2)]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_actions_each_page_is_in_one_place_and_no_student_has_two_scripts(seed):
    codes, rng = [sheet.code for sheet in set_with_pile().values()], random.Random(seed)
    book, done = Markbook(Path("set")), Counter()
    for _ in range(150):
        before = now(book)
        id, other = (rng.choice([*before.scripts, "GONE"]) for _ in range(2))
        student, keys = rng.choice([*NAMED.values(), "nobody"]), rng.sample(KEYS, rng.choice([1, 1, 3]))
        to = rng.choice([Destination(other), Destination("", student, rng.choice(["", *codes]))])
        aside = next((one.id for one in before.scripts.values() if one.is_set_aside), id)
        number = rng.randrange(4) * (len(keys) == 1)
        name, *arguments = rng.choice(
            [("give", id, student), ("set_scripts_aside", [id]), ("bring_back", aside), ("join", id, to), ("undo",)]
            + [("set_pages_aside", keys), ("take_out", keys[0])]
            + [("move", [PageMove(key, to, number, rng.randrange(4)) for key in keys])] * 3
        )
        change, count = None, len(book.log.read().changes)
        with suppress(TutorError):
            if name == "undo":
                change = undo(book, rng.randint(max(1, count - 5), count + 1))
            else:
                change = place(book, lambda placer: getattr(placer, name)(*arguments), lambda _: None, count)  # noqa: B023
        scans = now(book)
        where, was = dict(places(scans)), dict(places(before))
        assert sorted(key for key, _ in places(scans)) == sorted(KEYS)
        assert sum(map(len, by_fate(scans.record.pages, scans).values())) == len(KEYS)
        assert len(set(owners(scans).values())) == len(owners(scans))
        if not change:
            assert (where, owners(scans)) == (was, owners(before))
            continue
        done[name] += 1
        assert summary(change, book.log.read().changes, book.latest)
        # Nothing moves, and nobody gains a script, but by a decision of this change.
        decided = {slot.part or slot.student for slot, *_ in change.decisions}
        if name != "undo":
            assert {key for key in KEYS if where[key] != was[key] and where[key] not in ("waits", "out")} <= decided
            assert {id for id, _ in owners(scans).items() - owners(before).items() if id in before.scripts} <= decided
        if name == "give":
            assert owners(scans)[id] == student
        if name == "move":
            assert {where[key] for key in keys} == {(to.script or scans.by_owner[student].id, number)}
    assert len(done) == 8
    assert {one.student.key for one in book.current().grades if one.is_scanned} == set(owners(now(book)).values())


@pytest.mark.parametrize(("top", "bottom", "height"), [(100, 140, 52), (16, 40, 46), (240, 274, 63)])
def test_a_part_is_cut_out_with_the_margin_that_it_reaches(top, bottom, height):
    set_with_pile()
    script = now(Markbook(Path("set"))).scripts["ASHA"]
    jpeg = cut_out(Path("set"), script.pages[1], script.layout, Region(1, 19, top, 191, bottom))
    assert Image.open(io.BytesIO(jpeg)).size == (210, height)
