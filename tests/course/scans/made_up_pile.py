"""A set with copies of two pages and a record of scans, made up without printing or scanning anything."""

from pathlib import Path

from course.classroom import build, write
from PIL import Image

from tutor.course.scans.record import PAGES_FILE, ScannedPage, ScanRecord, picture_path, scan_record_bytes
from tutor.course.sets.copies import PrintedCopies, PrintedCopy, PrintLayout, Region, copies_bytes

PROBLEM = (
    "points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}\nstart: {points: [A, D]}\n"
    "parts: [{ask: wcss, marks: 2}, {text: Say why., marks: 3}]\n"
)
ROSTER = "id,name\n007,Asha Rao\n008,José Muñoz\n009,Li <b>Ming\n010,Asha Brown\n"
PARTS = ("part.a", "part.b")
NAMED = {"ASHA": "007", "JOSE": "008", "LI": "009", "BROWN": "010"}
PILE = [
    *[("asha1", "coded", "ASHA", 1), ("asha2", "coded", "ASHA", 2), ("back", "blank"), ("book1", "loose")],
    *[("back2", "blank"), ("book2", "loose"), ("spare1", "coded", "SPARE", 1), ("spare2", "coded", "SPARE", 2)],
    *[("book3", "loose"), ("unused1", "coded", "UNUSED", 1), ("unused2", "coded", "UNUSED", 2)],
    *[("again", "repeated", "ASHA", 1), ("photocopy", "coded", "ASHA", 2), ("jose1", "coded", "JOSE", 1)],
    *[("torn", "loose"), ("alien", "foreign"), ("stray", "loose"), ("broken", "unreadable")],
]


def _page(number, key, kind, copy="", page=0):
    unwritten, cause = PARTS * (copy == "UNUSED"), "is damaged." * (kind == "unreadable")
    return ScannedPage(key, kind, "pile.pdf", number, copy, page, bool(copy), unwritten=unwritten, cause=cause)


def set_with_pile(problem=PROBLEM):
    """Builds `set`. Both spares are of José's sheet."""
    sheets = build(ROSTER, problem=write("mine.yaml", problem))
    parts = {part: (Region(page, 20, 60, 190, 200),) for page, part in enumerate(PARTS, 1)}
    layouts = {"paper": PrintLayout(210, 297, 2, 2, parts, name_line=Region(1, 20, 30, 120, 40))}
    copies = {id: PrintedCopy(sheets[student].code, student, "paper") for id, student in NAMED.items()}
    copies |= dict.fromkeys(["SPARE", "UNUSED"], PrintedCopy(sheets["008"].code, "", "paper"))
    write("set/copies.json", copies_bytes(PrintedCopies(1, "ABCD", layouts, copies)))
    pages = tuple(_page(number, *page) for number, page in enumerate(PILE, 1))
    write(f"set/{PAGES_FILE}", scan_record_bytes(ScanRecord(1, pages)))
    for page in pages[:-1]:
        Image.new("L", (210, 297), "white").save(picture_path(Path("set"), page.key))
    return sheets
