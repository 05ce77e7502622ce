"""Simulated students write on a set's printed copies, and a simulated scanner reads them. Everything is seeded.

    from course.scans.simulated_faults import Faults, random_faults
    from course.scans.simulated_scanner import scan, scan_pile
    from course.scans.simulated_scripts import blank_back, foreign, loose_sheet, printed_scripts

    scripts = printed_scripts("set")          # in the order of print.pdf; each has .copy, .code, .student and .layout
    script = scripts[0]
    script.write(part, "(1, 2)", "", "4/3")   # a text for each frame of layout.writing[part]: its boxes, then its room
    script.work(part)                         # scribbled working
    script.sign("007")                        # on the name line of an unnamed copy
    script.tick(question, "B")                # or how="cross", or one of AWKWARD_TICKS
    pages = [page for script in scripts for page in script.pages()]

    scan(pages, "scans.pdf")                  # clean and quick: grey, 150 dpi. Also .tif, and .png or .jpg of one page
    scan(pages, "scans.pdf", Faults(dpi=300, tone="threshold", skew=3, upside_down=True, corner="folded"))
    scan(pages, "scans.pdf", random_faults)   # other faults on each page
    scan_pile(pages, "scans")                 # shuffled, with random faults, into files of every format in a folder

What is not written stays blank, and `script.pen` may be set to another pen of `simulated_ink`. `pages` is a plain
list: leave a page out, put one in twice, or add `blank_back(page)`, `loose_sheet()` or `foreign(page_of_another_set)`.
Both return a `Scanned` for each page, whose `page` holds the truth: `kind`, `copy`, `page`, `ticks`, `written`.
`simulated_exam` has a four-page paper, and a whole class's pile of pages for it.
"""

import io
import random
from pathlib import Path
from typing import NamedTuple

from course.scans.simulated_faults import CLEAN, Faults, random_faults, scanned_picture
from course.scans.simulated_scripts import Page
from PIL import Image, TiffImagePlugin


class Scanned(NamedTuple):
    path: Path
    number: int
    """Its place in the file, from 1."""
    page: Page
    faults: Faults


def scan(pages, path, faults=CLEAN, seed=0):
    """Write the pages to a file, one at a time. `faults` may be a function that draws them from a `Random`."""
    path, rng = Path(path), random.Random(seed)
    path.parent.mkdir(parents=True, exist_ok=True)
    truth = [Scanned(path, n, page, faults(rng) if callable(faults) else faults) for n, page in enumerate(pages, 1)]
    pictures = ((scanned_picture(each.page, each.faults, rng), each.faults) for each in truth)
    {".pdf": _write_pdf, ".tif": _write_tiff, ".tiff": _write_tiff}.get(path.suffix, _write_picture)(pictures, path)
    return truth


def scan_pile(pages, folder, seed=0, spread=map):
    """The pages in any order, in PDFs, a TIFF, a PNG and a JPEG. `spread` may be a pool's `map`."""
    rng, pages = random.Random(seed), list(pages)
    rng.shuffle(pages)
    lots = {"single.png": pages[:1], "single.jpg": pages[1:2]}
    names = ["first.pdf", "second.pdf", "third.pdf", "fourth.pdf", "fifth.pdf", "sixth.tif"]
    lots |= {name: pages[2 + start :: len(names)] for start, name in enumerate(names)}
    jobs = [(lot, Path(folder, name), random_faults, rng.random()) for name, lot in lots.items() if lot]
    return [each for truth in spread(scan, *zip(*jobs)) for each in truth]


def _write_picture(pictures, path):
    [(picture, faults)] = pictures
    picture.save(path, quality=faults.quality, **{} if faults.photograph else {"dpi": (faults.dpi, faults.dpi)})


def _write_tiff(pictures, path):
    with TiffImagePlugin.AppendingTiffWriter(path, new=True) as file:
        for picture, faults in pictures:
            packing = {"compression": "group4"} if picture.mode == "1" else {"compression": "tiff_lzw"}
            picture.save(file, "TIFF", dpi=(faults.dpi, faults.dpi), **packing)
            file.newFrame()


def _write_pdf(pictures, path):
    """Each page is one picture, as a scanner's is. Pillow's own writer would hold them all at once."""
    places, kids = {}, []
    with path.open("wb") as file:

        def put(number, entries, stream=None):
            places[number] = file.tell()
            ending = b">>" if stream is None else b"/Length %d>>\nstream\n%b\nendstream" % (len(stream), stream)
            file.write(f"{number} 0 obj\n<<{entries}".encode() + ending + b"\nendobj\n")

        file.write(b"%PDF-1.4\n")
        for picture, faults in pictures:
            first, (packing, data) = 3 + len(places), _packed(picture, faults.quality)
            width, height = (f"{side * 72 / faults.dpi:.2f}" for side in picture.size)
            put(first, f"/Type/XObject/Subtype/Image/Width {picture.width}/Height {picture.height}{packing}", data)
            put(first + 1, "", f"q {width} 0 0 {height} 0 0 cm /Scan Do Q".encode())
            content = f"/Resources<</XObject<</Scan {first} 0 R>>>>/Contents {first + 1} 0 R"
            put(first + 2, f"/Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]{content}")
            kids.append(f"{first + 2} 0 R")
        put(1, "/Type/Catalog/Pages 2 0 R")
        put(2, f"/Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]")
        size, rows = len(places) + 1, "".join(f"{places[number]:010} 00000 n \n" for number in sorted(places))
        trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF\n"
        file.write(f"xref\n0 {size}\n0000000000 65535 f \n{rows}{trailer}".encode())


def _packed(picture, quality):
    """A picture's entries and stream in a PDF: a fax if it is black and white, or else a JPEG."""
    stream = io.BytesIO()
    if picture.mode != "1":
        picture.save(stream, "JPEG", quality=quality)
        space = "RGB" if picture.mode == "RGB" else "Gray"
        return f"/ColorSpace/Device{space}/BitsPerComponent 8/Filter/DCTDecode", stream.getvalue()
    picture.save(stream, "TIFF", compression="group4", strip_size=picture.width * picture.height)
    with Image.open(stream) as tiff:
        (start,), (length,) = tiff.tag_v2[TiffImagePlugin.STRIPOFFSETS], tiff.tag_v2[TiffImagePlugin.STRIPBYTECOUNTS]
        data = stream.getvalue()[start : start + length]
    fax = f"/Filter/CCITTFaxDecode/DecodeParms<</K -1/BlackIs1 true/Columns {picture.width}/Rows {picture.height}>>"
    return f"/ColorSpace/DeviceGray/BitsPerComponent 1{fax}", data
