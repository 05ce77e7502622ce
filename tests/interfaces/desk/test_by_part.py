"""Marking scanned scripts a part at a time, by the requests that the page makes."""

import io
import json
import re
import shutil
from pathlib import Path
from time import sleep
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import pytest
from course.classroom import gradebook, key, sheets, text_of, tutor, write
from course.scans.simulated_faults import Faults
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import loose_sheet, printed_scripts
from course.scans.sitting import CENTROIDS, CHOICE, DISTANCES, PAPER, WCSS, WHY, build_set, every_page, sit, take_in
from desk_server import running_desk
from interfaces.desk.conftest import feedback, give
from PIL import Image
from pypdf import PdfReader
from pypdfium2 import PdfDocument
from support import page_text
from zxingcpp import read_barcode

from tutor.course.decisions.log import DecisionLog
from tutor.course.decisions.record import Slot
from tutor.course.scans.record import PAGES_FILE, read_scan_record

FIRST = "q1.iter1.centroid.C1"
_SAT = {}


def sat(paper=PAPER):
    """Asha is right throughout. José leaves the WCSS, the reason and the tick blank. Li is right too."""
    if paper not in _SAT:
        build_set("set", paper=paper)
        scripts = sit("set", lambda n, _: {"q1.wcss": "", WHY: "", CHOICE: ""} if n == 1 else {})
        for script in scripts if "anonymous" in paper else ():
            script.sign("Asha Rao")
        take_in("set", every_page(scripts))
        _SAT[paper] = [one.copy for one in scripts], {x: x.read_bytes() for x in Path().rglob("*") if x.is_file()}
    for path, content in _SAT[paper][1].items():
        write(path, content)
    return _SAT[paper][0]


class Person:
    def __init__(self, desk, base="/secret/sets/set/by-part/"):
        self.client, self.base = desk.client, base

    def get(self, path):
        return self.client.get(self.base + path, buffered=True)

    def post(self, what, part, sent=None, **fields):
        return self.client.post(self.base + what, data={"part": part, "json": json.dumps(sent or {}), **fields})

    def item(self, part, script):
        return self.post("item", part, script=script).json["items"][0]

    def next(self, part, **sent):
        return [item["script"] for item in self.post("next", part, sent).json["items"]]

    def send(self, part, item, **entry):
        return self.post("save", part, {"entries": [{"script": item["script"], "state": item["state"], **entry}]}).json

    def enter(self, part, script, **entry):
        reply = self.send(part, self.item(part, script), **entry)
        assert reply["changed"] == []
        return reply["tally"]

    def row(self, part, marks, comment, **fields):
        return self.post("row", part, marks=marks, comment=comment, **fields).json


def invite(desk, name, *questions):
    desk.post("sets/set/markers/", name=name, question=list(questions), seen=999)
    found = re.search(
        rf'{name}</bdi>.*?value="http://localhost(/marker/.*?)"', desk.get("sets/set/markers/").text, re.S
    )
    return Person(desk, found[1])


def by_part(desk, id):
    rows = desk.get("sets/set/files/marks/by-question.csv").text.lstrip("\ufeff").splitlines()
    return dict(zip(rows[0].split(","), next(row for row in rows if row.startswith(id)).split(",")))


def test_a_script_is_incomplete_until_every_part_is_marked_and_a_clear_tick_needs_nobody(desk):
    asha, jose, _ = sat()
    me = Person(desk)
    assert me.post("next", CHOICE).json["tally"] == {
        "all": 3,
        "waiting": 1,
        "returned": 0,
        "missing": 0,
        "blank": 1,
        "alike": 0,
    }
    assert me.next(CHOICE, view="blank") == me.next(WCSS, view="blank") == me.next(WHY, view="blank") == [jose]
    for part in (CENTROIDS, WCSS, DISTANCES):
        me.enter(part, asha)
    tutor("mark", "set")
    assert gradebook()["s000"] == ("", "incomplete")
    me.enter(WHY, asha, row="full")
    tutor("mark", "set")
    assert gradebook()["s000"] == ("11", "marked")


def test_a_later_part_is_shown_as_it_follows_and_comes_back_when_that_changes(desk):
    asha, *_ = sat()
    me, right = Person(desk), key(sheets()["s000"])
    me.enter(WCSS, asha)
    me.enter(DISTANCES, asha)
    assert me.enter(CENTROIDS, asha)["waiting"] == 2
    assert me.post("next", WCSS).json["tally"]["returned"] == 0

    x, y = map(int, re.findall(r"\d+", right[FIRST]))
    me.enter(CENTROIDS, asha, typed={FIRST: f"({x + 1}, {y})"})
    back = me.item(WCSS, asha)
    assert back["notes"] == [
        "An earlier answer that it rests on has changed, or the key has. What was entered before is filled in."
    ]
    assert back["typed"] == {"q1.wcss": right["q1.wcss"]}
    # Each of the cluster's three points is measured to a centre that is one unit off its mean.
    assert (back["boxes"][0]["expected"], back["boxes"][0]["is_key"]) == (str(int(right["q1.wcss"]) + 3), False)
    assert me.post("next", DISTANCES).json["tally"]["returned"] == 0
    assert by_part(desk, "s000")[WCSS] == ""
    me.enter(WCSS, asha)
    assert [by_part(desk, "s000")[part] for part in (CENTROIDS, WCSS)] == ["2", "2"]


def test_a_row_of_the_scheme_earns_what_it_says(desk):
    asha, *_ = sat()
    me = Person(desk)
    slips = {slip["title"]: slip for slip in me.post("slips", DISTANCES, script=asha).json["slips"]}
    no_root = next(slip for title, slip in slips.items() if "root" in title.lower())
    assert no_root["written"] == "; ".join(
        re.findall(r"\d+", " ".join(x for id, x in key(sheets()["s000"]).items() if ".E." in id))
    )
    for slip in slips.values():
        me.enter(DISTANCES, asha, typed=slip["typed"])
        assert by_part(desk, "s000")[DISTANCES] == slip["earned"]
    assert no_root["earned"] == "1.5"


def test_changing_a_row_changes_everyone_who_has_it_and_removing_it_brings_them_back(desk):
    asha, jose, li = sat()
    me = Person(desk)
    made = me.row(WHY, "1/4", "Says <b>little</b>")
    (row,) = made["rows"]
    assert me.row(WHY, "0.25", " Says  <b>little</b>")["id"] == row["id"]
    for script in (asha, li):
        me.enter(WHY, script, row=row["id"], row_state=row["state"])
    assert [by_part(desk, id)[WHY] for id in ("s000", "s002")] == ["0.25", "0.25"]
    (changed,) = me.row(WHY, "1.5", "Nearly", id=row["id"], state=row["state"])["rows"]
    assert [by_part(desk, id)[WHY] for id in ("s000", "s002")] == ["1.5", "1.5"]
    assert "Someone else has changed that row" in me.row(WHY, "2", "", id=row["id"], state=row["state"])["error"]
    unseen = me.send(WHY, me.item(WHY, jose), row=row["id"], row_state=row["state"])
    assert unseen["error"].startswith("Someone else has changed that row")
    assert "Gave part 1(c) 0.25 for Asha Rao" in page_text(desk.get("sets/set/history").text)
    assert me.row(WHY, "3", "")["error"] == "'3' is not a mark from 0 to 2."
    assert me.row(WHY, "", "", id=row["id"], state=changed["state"], remove="")["tally"]["returned"] == 2
    assert by_part(desk, "s000")[WHY] == ""


def test_a_mark_for_everyone_outranks_a_row_and_leaves_nothing_to_mark(desk):
    asha, *_ = sat()
    me = Person(desk)
    me.enter(WCSS, asha, row="none")
    desk.agree("sets/set/decide/override", id="*", question=WCSS, marks="100%", seen=999)
    assert (by_part(desk, "s000")[WCSS], me.next(WCSS)) == ("2", [])


@pytest.mark.parametrize(
    ("part", "entry", "told"),
    [
        (WCSS, {"typed": {"q1.wcss": "3 4 +"}}, "'3 4 +' cannot be read."),
        (WCSS, {"typed": {FIRST: "(1, 1)"}}, "That does not fit this part."),
        (WHY, {}, "That does not fit this part."),
        (WCSS, {"row": "nosuch"}, "That row has been removed"),
    ],
)
def test_an_entry_that_cannot_be_marked_is_refused(desk, part, entry, told):
    asha, *_ = sat()
    me = Person(desk)
    assert me.send(part, me.item(part, asha), **entry)["error"].startswith(told)
    assert DecisionLog(Path("set")).read().changes == ()


def test_a_row_of_another_part_is_refused(desk):
    asha, *_ = sat()
    me = Person(desk)
    reply = me.send(WCSS, me.item(WCSS, asha), row=me.row(WHY, "1", "Half")["id"])
    assert reply["error"].startswith("That row has been removed")


def test_two_markers_get_other_scripts_and_never_overwrite_each_other(desk):
    scripts = sat()
    ana, ben = invite(desk, "Ana", "q1"), invite(desk, "Ben", "q1", "q2")
    (first,), (second,) = ana.next(CENTROIDS), ben.next(CENTROIDS)
    assert [first, second] == sorted(scripts)[:2]
    hers, his = ana.item(CENTROIDS, first), ben.item(CENTROIDS, first)
    assert ana.send(CENTROIDS, hers)["changed"] == []
    assert ben.send(CENTROIDS, his, row="none")["changed"] == [first]
    assert ana.send(CENTROIDS, hers)["changed"] == []
    assert ben.item(CENTROIDS, first)["notes"] == ["Marked by Ana."]
    ben.enter(CENTROIDS, second, row="none")
    assert [one.who for one in DecisionLog(Path("set")).read().changes] == ["desk", "desk", "marker:Ana", "marker:Ben"]
    desk.get("sets/set/")
    desk.agree("sets/set/decide/override", id="*", question=CENTROIDS, marks="3", seen=999)
    assert "Question 1. (a) 4 0 of 3 4.00 (1) 0.00 (1)" in " ".join(
        page_text(desk.get("sets/set/markers/").text).split()
    )
    assert "Ben gave part 1(a) 0 for " in page_text(desk.get("sets/set/history").text)


def test_a_marker_reaches_only_their_own_questions_and_never_the_secret(desk):
    asha, *_ = sat()
    ana = invite(desk, "Ana", "q2")
    shutil.copytree("set", "other")
    item = ana.item(DISTANCES, asha)
    assert [ana.get(path).status_code for path in ("", f"part?part={DISTANCES}", *item["pictures"])] == [200] * 3
    for what in ("next", "item", "slips", "judge", "save", "row"):
        assert ana.post(what, WCSS, script=asha, marks="1", comment="").status_code == 404
    foreign = next(page.key for page in read_scan_record(Path("set", PAGES_FILE)).pages if page.copy != asha)
    refused = [
        f"part?part={WCSS}",
        f"page?part={DISTANCES}&script={asha}&key={foreign}",
        "assets/../../../set/class.json",
    ]
    refused += ["files/marks/gradebook.csv", "markers/", "assets/part.html", "part"]
    replies = [*map(ana.get, refused), ana.get(""), ana.get(f"part?part={DISTANCES}&view=all")]
    assert [reply.status_code for reply in replies] == [404] * 6 + [400, 200, 200]
    assert not any("secret" in reply.text or "Question 1" in reply.text for reply in replies)
    strangers = [ana.base.replace("/set/", "/other/"), ana.base[:-2] + "/", "/marker/set/", "/marker/", "/marker/é/é/"]
    assert {Person(desk, base).get("").status_code for base in strangers} == {403}
    assert desk.client.get("/secret/", environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 403

    (id,) = (slot.part for slot, _ in DecisionLog(Path("set")).read().of("marker"))
    desk.post("sets/set/markers/", id=id, withdraw="yes", seen=999)
    assert ana.post("save", DISTANCES, {"entries": [{"script": asha, "state": item["state"]}]}).status_code == 403


def test_a_marker_of_an_anonymous_paper_sees_no_name_and_marks_stay_with_the_script(desk):
    script, *_ = sat(f"anonymous: true{PAPER}")
    ana = invite(desk, "Ana", "q1")
    ana.enter(CENTROIDS, script)
    for student in ("s001", "s002"):
        with DecisionLog(Path("set")).transaction() as transaction:
            transaction.decide("desk", {Slot("owner", script): {"student": student}})
    assert [by_part(desk, id)[CENTROIDS] for id in ("s001", "s002")] == ["", "4"]
    assert gradebook()["s001"] == ("", "unclear")
    item = ana.item(CENTROIDS, script)
    assert not re.search("Li Ming|s002", json.dumps(item) + ana.get(f"part?part={CENTROIDS}&view=all").text)
    layout = next(iter(json.loads(text_of("set/copies.json"))["layouts"].values()))
    with Image.open(io.BytesIO(ana.get(item["pages"][0]).data)) as picture:
        darkest, lightest = picture.crop(
            [x * picture.width / layout["width"] for x in layout["name_line"][1:]]
        ).getextrema()
    assert lightest - darkest < 8


def test_a_part_comes_back_when_an_extra_sheet_joins_its_script(desk):
    asha, *_ = sat()
    me = Person(desk)
    me.enter(WHY, asha, is_blank=True)
    take_in("set", [loose_sheet("1(c) it must end")], "more.pdf")
    extra = read_scan_record(Path("set", PAGES_FILE)).pages[-1]
    with DecisionLog(Path("set")).transaction() as transaction:
        transaction.decide("desk", {Slot("page", "", extra.key): {"script": asha, "page": 0, "turns": 0}})
    item = me.item(WHY, asha)
    assert item["notes"][0].startswith("The script's extra sheets have changed.")
    assert [extra.key in address for address in item["pictures"]] == [False, True]


def test_a_student_gets_their_own_pages_with_each_mark_and_the_solution_once_all_is_marked(desk):
    asha, *_ = sat()
    me, right = Person(desk), key(sheets()["s000"])
    x, y = map(int, re.findall(r"\d+", right[FIRST]))
    me.enter(CENTROIDS, asha, typed={FIRST: f"({x + 1}, {y})"})
    me.enter(WCSS, asha)
    (row,) = me.row(WHY, "0.5", "Say <b>why</b>")["rows"]
    me.enter(WHY, asha, row=row["id"], row_state=row["state"])
    tutor("mark", "set")
    half_done = text_of("set/marks/feedback/s000.html")
    assert "5.5 of 11 marks so far" in page_text(half_done)
    assert "<img" not in half_done and right[FIRST] not in page_text(half_done)

    me.enter(DISTANCES, asha, is_blank=True)
    tutor("mark", "set", "--format", "html,pdf")
    bands = [
        page_text(band) for band in re.split("<img class=.photograph.*?>", text_of("set/marks/feedback/s000.html"))
    ]
    assert "5.5 of 11 marks" in bands[0]
    assert bands[1].startswith("Question 1. (a): 2 of 4.") and f"Your script has ({x + 1}, {y})" in bands[1]
    assert [band for band in bands[2:-1] if band] == [
        "Question 1. (b): 2 of 2. What follows rightly from your earlier answers has been credited.",
        "Question 1. (c): 0.5 of 2. Say <b>why</b>",
        "Question 2. (a): 0 of 2. No answer was found for this part.",
        "Question 2. (b): 1 of 1.",
    ]
    assert "Worked solution" in bands[-1] and "finitely many partitions" in bands[-1]
    assert sum(len(page.images) for page in PdfReader("set/marks/feedback/s000.pdf").pages[:1]) >= len(bands) - 1


def test_a_script_is_kept_upright_and_in_order_for_its_owner_alone(desk):
    build_set("set", students=2)
    asha, jose = sit("set", lambda *_: {})
    scan([*jose.pages(), *asha.pages()][::-1], "scans.pdf", Faults(upside_down=True, skew=2))
    tutor("mark", "set", "scans.pdf")
    with PdfDocument("set/marks/scripts/s000.pdf") as pdf:
        corners = [read_barcode(page.render(3).to_pil().crop((0, 0, 200, 200))).text for page in pdf]
    assert [text[4:] for text in corners] == [f"{asha.copy}0010", f"{asha.copy}0020"]
    desk.get("sets/set/scans")
    desk.post("sets/set/scans/unused", script=asha.copy, seen=999)
    assert ZipFile(io.BytesIO(desk.get("sets/set/zip/scripts").data)).namelist() == ["scripts/s001.pdf"]
    assert gradebook()["s000"] == ("", "missing")


def test_marks_outlive_the_pictures_and_naming_the_scan_again_brings_those_back(desk):
    asha, *_ = sat()
    Person(desk).enter(CENTROIDS, asha)
    for picture in Path("set/marks/scans").glob("*.jpg"):
        picture.unlink()
    assert "has lost the picture of a page" in tutor("mark", "set").output
    assert by_part(desk, "s000")[CENTROIDS] == "4"
    assert "has lost" not in tutor("mark", "set", "scans.pdf").output


@pytest.mark.parametrize(("cover", "page"), [("false", 2), ("true", 1), ("true", 4)], ids=["last", "cover", "blank"])
def test_an_answer_that_runs_on_to_empty_paper_is_shown_and_not_taken_for_blank(desk, cover, page):
    build_set("set", students=2, paper=f"cover: {cover}{PAPER}")
    asha, jose = sit("set", lambda *_: {WHY: ""})
    asha.run_on(page, "1(c) it must end")
    take_in("set", every_page([asha, jose]))
    me = Person(desk)
    assert me.next(WHY, view="blank") == [jose.copy]
    assert [len(me.item(WHY, script.copy)["pictures"]) for script in (asha, jose)] == [2, 1]
    assert len(me.item(DISTANCES, asha.copy)["pictures"]) == 2


def test_a_script_that_was_set_aside_comes_back_with_a_page_that_is_scanned_later(desk):
    build_set("set", students=1)
    (asha,) = sit("set", lambda *_: {})
    take_in("set", asha.pages()[:1])
    desk.get("sets/set/scans")
    desk.post("sets/set/scans/unused", script=asha.copy, seen=999)
    assert gradebook()["s000"] == ("", "missing")
    assert "1 placed in 1 script" in take_in("set", asha.pages()[1:], "later.pdf").output
    assert gradebook()["s000"] == ("", "incomplete")


def test_a_mark_by_hand_comes_back_when_the_key_or_the_worth_is_changed(desk):
    asha, _, li = sat()
    me = Person(desk)
    me.enter(CHOICE, asha, row="none")
    (row,) = me.row(WCSS, "1", "No working")["rows"]
    me.enter(WCSS, asha, row=row["id"], row_state=row["state"])
    me.enter(WCSS, li)
    write("paper.yaml", PAPER.replace("answer: false", "answer: true").replace("wcss, marks: 2", "wcss, marks: 4"))
    tutor("build", "paper.yaml", "-o", "set", "--force", "--format", "html", "--only", "worksheet")
    assert [by_part(desk, id)[part] for id in ("s000", "s002") for part in (WCSS, CHOICE)] == ["", "", "4", "0"]
    back = me.item(WCSS, asha)
    assert (back["typed"], back["row"]) == ({}, row["id"]) and back["notes"][0].endswith(
        "given 1 at the time: mark it again."
    )
    assert me.row(WCSS, "2", "No working", id=row["id"], state=row["state"])["tally"]["returned"] == 0
    assert by_part(desk, "s000")[WCSS] == "2"


def test_the_lecturers_own_marks_go_with_their_scripts_when_two_are_exchanged(desk):
    asha, _, li = sat()
    for id, marks in (("s000", "0.5"), ("s002", "1.5")):
        desk.get("sets/set/")
        give(desk, id, WHY, marks, f"Worth {marks}")
    desk.agree("sets/set/scans/owner", script=asha, who="s002", seen=999)
    assert ([by_part(desk, id)[WHY] for id in ("s000", "s002")], gradebook()["s000"]) == (["", "0.5"], ("", "unclear"))
    desk.agree("sets/set/scans/owner", script=li, who="s000", seen=999)
    assert [by_part(desk, id)[WHY] for id in ("s000", "s002")] == ["1.5", "0.5"]
    assert f"Gave script {asha} to Li Ming" in page_text(desk.get("sets/set/history").text)
    assert "Worth 1.5" in feedback("s000") and "Worth 0.5" not in feedback("s000")


def test_a_mark_that_undo_parts_from_its_script_is_reported(desk):
    asha, *_ = sat()
    desk.get("sets/set/")
    desk.agree("sets/set/scans/owner", script=asha, who="s002", seen=999)
    give(desk, "s002", WCSS, "1")
    desk.post("sets/set/decide/undo", number=1)
    assert [by_part(desk, id)[WCSS] for id in ("s000", "s002")] == ["", ""]
    told = "The 1 that you gave for part 1(b) on the scanned script of Asha Rao (s000) does not count for them now."
    assert told in page_text(desk.get("sets/set/").text)


def test_scripts_are_free_for_others_once_a_marker_leaves_or_another_insists(desk):
    scripts = sat()
    me, ana = Person(desk), invite(desk, "Ana", "q1")
    me.next(WCSS, held=scripts)
    assert (ana.next(WCSS), len(ana.next(WCSS, insists=True))) == ([], 1)
    me.post("leave", WCSS)
    assert len(ana.next(WCSS)) == 1


def test_with_an_answer_book_the_marker_sees_the_book_and_any_writing_on_the_paper(desk):
    build_set("set", students=2, paper=f"answer_book: true{PAPER}")
    asha, jose = printed_scripts("set")
    asha.run_on(1, "1(c) it must end")
    take_in("set", [*asha.pages(), loose_sheet("1(a) (2, 4)"), *jose.pages()])
    desk.get("sets/set/scans")
    book = next(page.key for page in read_scan_record(Path("set", PAGES_FILE)).pages if page.kind == "loose")
    desk.post("sets/set/scans/runs", key=book, seen=999, **{f"script:{book}": asha.copy})
    hers, his = (Person(desk).item(CENTROIDS, script.copy) for script in (asha, jose))
    assert ([book in address for address in hers["pictures"]], hers["notes"]) == ([False, True], [])
    assert his["notes"] == ["No answer book has been added to this script."]


@pytest.mark.parametrize(
    ("options", "site"),
    [(["--host", "127.0.0.2"], "http://127.0.0.2:{}"), (["--url", "https://m.example.edu/"], "https://m.example.edu")],
)
def test_links_are_made_with_the_address_at_which_markers_reach_the_desk(desk, options, site):
    sat()
    path, visit = invite(desk, "Ana", "q1").base, build_opener(ProxyHandler({})).open
    with running_desk(".", *options) as link:
        port = urlsplit(link).port
        for _ in range(600):
            with visit(f"{link}sets/set/markers/") as reply:
                if "Ana" in (shown := reply.read().decode()):
                    break
            sleep(0.1)
        assert f'value="{site.format(port)}{path}"' in shown
        # A proxy on this computer passes on the public name.
        inner = f"http://127.0.0.{2 if '--host' in options else 1}:{port}"
        with visit(Request(inner + path, headers={"Host": "m.example.edu"})) as reply:
            assert "Question 1. (a)" in reply.read().decode()
        with pytest.raises(HTTPError) as refused:
            visit(Request(inner + urlsplit(link).path, headers={"Host": "m.example.edu"}))
        with refused.value:
            assert refused.value.code == 403
