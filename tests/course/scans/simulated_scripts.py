"""A set's printed copies in the hands of students, and the other paper that ends up in the pile."""

import random
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import zxingcpp
from course.scans import simulated_ink as ink
from PIL import Image, ImageChops, ImageDraw, ImageOps

from tutor.course.scans.page_codes import INSET, SIDE, parse_code
from tutor.course.scans.record import DOUBTFUL
from tutor.course.sets.copies import COPIES_FILE, Region, read_copies

CLEAN_TICKS = ("tick", "cross")
AWKWARD_TICKS = ("corrected", "scribbled", "withdrawn", "two", "shaded", "faint", "circled", "beside")


class Tick(NamedTuple):
    meant: str
    """What a person would read: a letter, nothing, or `DOUBTFUL`."""
    how: str


@dataclass(frozen=True)
class Page:
    """One side of a sheet, and the truth about it. It is drawn only when it is scanned."""

    kind: str
    width: float = 210
    height: float = 297
    copy: str = ""
    page: int = 0
    ticks: dict[str, Tick] = field(default_factory=dict)
    parts: tuple[str, ...] = ()
    written: frozenset[str] = frozenset()
    """Those of its parts that have ink on this page."""
    strokes: tuple = field(default=(), repr=False)
    printed: tuple[Path, int] | None = None
    behind: "Page | None" = field(default=None, repr=False)
    pens: dict[str, ink.Pen] = field(default_factory=dict, repr=False)
    """What each choice was ticked with, and each part last written with."""

    def picture(self, dpi, mode="L"):
        scale = dpi / 25.4
        if self.printed:
            with pypdfium2.PdfDocument(self.printed[0]) as pdf:
                paper = pdf[self.printed[1]].render(dpi / 72, grayscale=mode == "L").to_pil().convert(mode)
        else:
            paper = Image.new(mode, (round(self.width * scale), round(self.height * scale)), "white")
        if self.strokes:
            layer = Image.new(mode, paper.size, "white")
            draw = ImageDraw.Draw(layer)
            for pen, points in self.strokes:
                colour = "#{:02x}{:02x}{:02x}".format(*pen.colour)
                draw.line([(x * scale, y * scale) for x, y in points], colour, max(1, round(pen.width * scale)))
            paper = ImageChops.multiply(paper, layer)
        if self.behind:
            through = ImageOps.mirror(self.behind.picture(dpi / 4, mode)).resize(paper.size, Image.BILINEAR)
            paper = Image.blend(paper, through, 0.1)
        return paper


class Script:
    """One copy. `copy` is its id, `code` its sheet's, and `student` the key of whom it was printed for, if anyone."""

    def __init__(self, copies, copy, pdf, first, seed):
        self.copy, self.layout = copy, copies.layout_of(copy)
        self.code, self.student = copies.by_id[copy].code, copies.by_id[copy].student
        self.pen = ink.BLUE
        self._pdf, self._first, self._rng = pdf, first, random.Random(seed)
        self._strokes, self._written, self._ticks = defaultdict(list), defaultdict(set), {}
        self._pens = {}

    def write(self, part, *texts):
        """A text in each of a part's frames, in the order of `layout.writing[part]`. An empty one skips its frame."""
        for text, frame in zip(texts, self.layout.writing[part][: len(texts)], strict=True):
            if text:
                self._add(frame, ink.words(text, _below_its_label(frame), self._rng), part)

    def work(self, part):
        """Scribbled working in the part's largest frame."""
        frame = max(self.layout.writing[part], key=lambda at: (at.right - at.left) * (at.bottom - at.top))
        self._add(frame, ink.sums(_below_its_label(frame), self._rng), part)

    def run_on(self, page, text):
        """Write near the foot of a page."""
        foot = Region(page, 30, self.layout.height - 45, 120, self.layout.height - 33)
        self._add(foot, ink.words(text, foot, self._rng))

    def remark(self, question, text):
        """Write to the right of a choice's second option."""
        box = self.layout.ticks[question]["B"]
        place = box._replace(left=70, right=130, top=box.top - 2, bottom=box.bottom + 2)
        self._add(place, ink.words(text, place, self._rng))

    def sign(self, text):
        line = self.layout.name_line
        self._add(line, ink.words(text, line._replace(left=line.left + 35, top=line.bottom - 11), self._rng))

    def tick(self, question, letter, how="tick"):
        """Choose an option in one of the ways of `CLEAN_TICKS` and `AWKWARD_TICKS`."""
        boxes = self.layout.ticks[question]
        other, usual = self._rng.choice(sorted(set(boxes) - {letter})), self._rng.choice(CLEAN_TICKS)
        marks = {
            "tick": [(letter, "tick")],
            "cross": [(letter, "cross")],
            "corrected": [(other, usual), (other, "fill"), (letter, usual)],
            "scribbled": [(other, usual), (other, "scribble"), (letter, usual)],
            "withdrawn": [(letter, usual), (letter, "scribble")],
            "two": [(other, usual), (letter, usual)],
            "shaded": [(letter, "fill")],
            "faint": [(letter, usual)],
            "circled": [(letter, "ring")],
            "beside": [(letter, "beside")],
        }[how]
        pen = self._pens[question] = ink.FAINT_PENCIL if how == "faint" else self.pen
        for option, shape in marks:
            box = boxes[option]
            part = next((id for id, places in self.layout.parts.items() if any(_holds(at, box) for at in places)), None)
            self._add(box, ink.box_mark(shape, box, self._rng), part, pen)
        self._ticks[question] = Tick({"two": DOUBTFUL, "withdrawn": ""}.get(how, letter), how)

    def _add(self, frame, strokes, part=None, pen=None):
        self._strokes[frame.page] += [(pen or self.pen, points) for points in strokes]
        if part:
            self._written[frame.page].add(part)
            self._pens[part] = pen or self.pen

    def pages(self):
        return [self._page(number) for number in range(1, self.layout.pages + 1)]

    def _page(self, number):
        layout = self.layout
        here = [id for id, boxes in layout.ticks.items() if any(box.page == number for box in boxes.values())]
        ticks = {id: self._ticks.get(id, Tick("", "none")) for id in here}
        written, strokes = frozenset(self._written[number]), tuple(self._strokes[number])
        parts = tuple(id for id, places in layout.parts.items() if any(at.page == number for at in places))
        printed = self._pdf, self._first + number - 1
        size = layout.width, layout.height
        return Page("coded", *size, self.copy, number, ticks, parts, written, strokes, printed, pens=dict(self._pens))


def _below_its_label(frame):
    return frame._replace(top=frame.top + 5) if frame.bottom - frame.top > 14 else frame


def _holds(outer, inner):
    return outer.page == inner.page and outer.top <= (inner.top + inner.bottom) / 2 <= outer.bottom


def printed_scripts(folder, seed=0):
    """Each copy of a set, still blank, in the order of its `teacher/print.pdf`."""
    path, copies = Path(folder, "teacher", "print.pdf").resolve(), read_copies(Path(folder, COPIES_FILE))
    scripts, index, corner = [], 0, (2 * INSET + SIDE) * 72 / 25.4
    with pypdfium2.PdfDocument(path) as pdf:
        while index < len(pdf):
            width, height = pdf[index].get_size()
            picture = pdf[index].render(3, crop=(0, height - corner, width - corner, 0), grayscale=True).to_pil()
            code, _ = parse_code(zxingcpp.read_barcode(picture).text)
            scripts.append(Script(copies, code.copy, path, index, f"{seed} {index}"))
            index += scripts[-1].layout.pages
    return scripts


def blank_back(page):
    """The back of a page that was printed on one side, through which the front shows."""
    return Page("blank", page.width, page.height, behind=page)


def loose_sheet(text="", seed=0):
    """An extra sheet with no codes, bearing a text or else some working."""
    rng, frame = random.Random(seed), Region(1, 25, 30, 190, 200)
    strokes = ink.words(text, frame, rng) if text else ink.words("Question 1, continued", frame, rng)
    strokes += [] if text else ink.sums(frame._replace(top=45), rng)
    return Page("loose", strokes=tuple((ink.BLUE, points) for points in strokes))


def foreign(page):
    """A page of another set's script, as the truth about this set has it."""
    return replace(page, kind="foreign", copy="", page=0, ticks={}, parts=(), written=frozenset())
