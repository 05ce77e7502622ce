"""Taking files of scans into a set's record."""

import io
import shutil
import struct
import zlib
from pathlib import Path

import pytest
from course.classroom import saved, snapshot, write, zipped
from course.scans.simulated_faults import Faults
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import blank_back, loose_sheet, printed_scripts
from course.scans.sitting import CENTROIDS, WCSS, build_set
from PIL import ExifTags, Image
from pypdf import PdfWriter
from pypdf.annotations import Rectangle
from pypdf.generic import NameObject, StreamObject

from tutor import limits
from tutor.course.scans.picture_files import PictureFile
from tutor.course.scans.record import PAGES_FILE, picture_path, read_scan_record
from tutor.course.scans.taking import take_scans
from tutor.course.sets.class_set import read_set
from tutor.course.sets.copies import COPIES_FILE
from tutor.course.sets.sheet_index import SheetIndex
from tutor.course.submissions.collecting import collect
from tutor.errors import InputError
from tutor.parallel import unwatched

SET = Path("set")
NOTHING = frozenset(), (), 0


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    build_set(folder := tmp_path_factory.mktemp("taking") / "set")
    return folder


@pytest.fixture
def scripts(built):
    shutil.copytree(built, SET)
    return printed_scripts(SET)


@pytest.fixture
def fronts(scripts):
    return [script.pages()[0] for script in scripts]


def take(*names, progress=unwatched):
    return take_scans(SET, list(map(Path, names)), (), SheetIndex(read_set(SET)), progress)


def on_record():
    return [(page.source, page.number, page.kind) for page in read_scan_record(SET / PAGES_FILE).pages]


def test_every_format_is_known_by_its_content_even_in_a_zip_in_a_zip(fronts, monkeypatch):
    scan([fronts[0], blank_back(fronts[0])], "a.pdf")
    scan([loose_sheet(), fronts[1]], "b.tif", Faults(tone="threshold"))
    scan(fronts[2:], "c.png")
    files = {"a": Path("a.pdf").read_bytes(), "s001/b.dat": Path("b.tif").read_bytes(), "s002.yaml": "wcss: 1"}
    write("all.zip", zipped(files | {"in.zip": zipped({"c.pdf": Path("c.png").read_bytes()})}))
    monkeypatch.setattr(limits, "SUBMISSION_BYTES", 1000)
    counts = []
    taken = take("all.zip", progress=lambda *count: counts.append(count))
    assert [(page.source, page.number, page.kind, page.copy, page.senders) for page in taken.pages] == [
        ("all.zip/a", 1, "coded", fronts[0].copy, ()),
        ("all.zip/a", 2, "blank", "", ()),
        ("all.zip/in.zip/c.pdf", 1, "coded", fronts[2].copy, ()),
        ("all.zip/s001/b.dat", 1, "loose", "", ("s001",)),
        ("all.zip/s001/b.dat", 2, "coded", fronts[1].copy, ()),
    ]
    assert counts == [(done, 5) for done in range(1, 6)]
    assert {*(SET / PAGES_FILE).parent.glob("*.jpg")} == {picture_path(SET, page.key) for page in taken.pages}
    left = collect([Path("all.zip")], SheetIndex(read_set(SET)), taken=taken.sources)
    assert [one.source for one in left] == ["all.zip/s002.yaml"]


def test_the_same_file_or_pictures_again_add_nothing(fronts):
    scan([fronts[0], blank_back(fronts[0]), fronts[0]], "a.pdf")
    assert [page.kind for page in take("a.pdf").pages] == ["coded", "blank", "repeated"]
    before = snapshot()
    assert take("a.pdf") == ({"a.pdf"}, (), 3)
    assert snapshot() == before
    assert take(write("b.pdf", saved(PdfWriter(clone_from="a.pdf")))) == ({"b.pdf"}, (), 3)


def test_paper_scanned_again_is_a_repeat_unless_its_writing_differs(scripts):
    def kind(script, name, faults):
        scan(script.pages()[:1], name, faults)
        return take(name).pages[0].kind

    scripts[0].write(CENTROIDS, "(2, 4)")
    assert kind(scripts[0], "a.pdf", Faults(skew=1, specks=20)) == "coded"
    assert kind(scripts[0], "b.pdf", Faults(dpi=200, tone="threshold", skew=-2, upside_down=True)) == "repeated"
    scripts[0].write(WCSS, "1")
    assert kind(scripts[0], "c.pdf", Faults(skew=1)) == "coded"
    photocopy = printed_scripts(SET, seed=5)[0]
    photocopy.write(CENTROIDS, "(3, 4)")
    assert kind(photocopy, "d.pdf", Faults()) == "coded"


def test_an_interrupted_reading_carries_on(fronts):
    def stop(done, total):
        if done == 2:
            raise KeyboardInterrupt

    scan(fronts, "a.pdf")
    with pytest.raises(KeyboardInterrupt):
        take("a.pdf", progress=stop)
    taken = take("a.pdf")
    assert ([page.number for page in taken.pages], taken.known) == ([3], 2)
    assert on_record() == [("a.pdf", number, "coded") for number in (1, 2, 3)]


def test_photographs_without_codes_and_forms_are_left_to_other_readers(fronts):
    scan([loose_sheet()], "s001.jpg")
    write("s002.heic", b"\0\0\0\x18ftypheic")
    before = snapshot()
    assert take("s001.jpg", "s002.heic") == NOTHING
    assert snapshot() == before
    notices = [one.notices[0] for one in collect([Path("s001.jpg"), Path("s002.heic")], SheetIndex(read_set(SET)))]
    assert [(one.student.id, one.cause[:20]) for one in notices] == [
        ("s001", "is a picture with no"),
        ("s002", "is a HEIC photograph"),
    ]
    bare = PdfWriter(clone_from=(form := next(SET.glob("handout/**/*.pdf"))))
    bare.metadata = None
    del bare.root_object["/AcroForm"]
    scan(fronts[:1], "a.png")
    assert take(form, write("bare.pdf", saved(bare)), "a.png").sources == {"a.png"}
    (SET / COPIES_FILE).unlink()
    assert take("a.png") == NOTHING


def test_a_page_of_another_set_is_foreign(fronts):
    scan(fronts[:1], "a.png")
    write(SET / COPIES_FILE, '{"set_id": "AAAA"}')
    assert [(page.kind, page.copy) for page in take("a.png").pages] == [("foreign", "")]


def test_damage_is_listed_once_until_a_good_file_replaces_it(fronts):
    scan(fronts[:1], "a.png")
    scan(fronts[1:2], "good/b.pdf")
    write("b.pdf", Path("good/b.pdf").read_bytes()[:500])
    write("c.png", Path("a.png").read_bytes()[:5000])
    assert [page.cause for page in take("b.pdf", "c.png", "a.png").pages] == [
        "is a PDF that cannot be read: it is damaged or cut short.",
        "has a page that cannot be read: it is damaged or cut short. Scan it again.",
        "",
    ]
    assert take("b.pdf", "c.png").pages == ()
    take("good/b.pdf")
    assert on_record() == [("c.png", 1, "unreadable"), ("a.png", 1, "coded"), (str(Path("good/b.pdf")), 1, "coded")]


def test_what_a_tablet_adds_to_a_scan_is_kept(fronts):
    scan([fronts[0], blank_back(fronts[0]), blank_back(fronts[0])], "a.pdf")
    writer = PdfWriter(clone_from="a.pdf")
    writer.add_annotation(1, Rectangle((200, 300, 210, 310), interior_color="000000"))
    drawing = StreamObject()
    drawing.set_data(writer.pages[2].get_contents().get_data() + b" 200 300 m 260 340 l S")
    writer.pages[2].replace_contents(drawing)
    assert [page.kind for page in take(write("b.pdf", saved(writer))).pages] == ["coded", "loose", "loose"]


def test_a_photograph_is_turned_as_its_camera_says(fronts):
    scan(fronts[:1], "a.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    loose_sheet().picture(150).rotate(90, expand=True).save("b.jpg", exif=exif)
    with Image.open(picture_path(SET, take("a.png", "b.jpg").pages[1].key)) as stored:
        assert stored.size == (1240, 1754)
        assert stored.point(lambda level: 255 * (level < 150)).getbbox()[1] == pytest.approx(185, abs=15)


def test_what_is_past_a_limit_is_refused_unread(fronts, monkeypatch):
    Image.new("L", (1, 1)).save(png := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png.getvalue()[24:29]
    write("vast.png", png.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png.getvalue()[33:])
    with pytest.raises(InputError, match="limit of 52,000,000 pixels"):
        take("vast.png")
    writer, drawing = PdfWriter(), StreamObject()
    writer.add_blank_page(10**6, 10**6)
    write("wide.pdf", saved(writer))
    drawing.set_data(zlib.compress(b" " * (limits.SCAN_DRAWING_BYTES + 1)))
    drawing[NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.pages[0].replace_contents(drawing)
    write("dense.pdf", saved(writer))
    scan(fronts[:1], "a.png")
    assert [(page.kind, page.cause[27:40]) for page in take("vast.png", "dense.pdf", "wide.pdf", "a.png").pages] == [
        ("unreadable", "52,000,000 pi"),
        ("unreadable", "10 MB of draw"),
        ("blank", ""),
        ("coded", ""),
    ]
    monkeypatch.setattr(limits, "SCAN_PAGES", 5)
    scan(fronts[1:], "b.pdf")
    with pytest.raises(InputError, match=r"b\.pdf: would take the set past the limit of 5 scanned pages"):
        take("b.pdf")


@pytest.mark.parametrize("name", ["huge.png", "huge.tif"])
def test_a_picture_far_past_the_limit_is_refused_as_too_large(tmp_path, name):
    Image.new("1", (14_000, 14_000)).save(tmp_path / name, compression="group4", compress_level=1)
    with pytest.raises(InputError, match="more than the limit of 52,000,000 pixels"):
        PictureFile(tmp_path / name, "PNG" if name.endswith("png") else "TIFF").picture(0, 2_000_000)
