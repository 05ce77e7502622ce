import io
from pathlib import Path

import pytest
from course.scans.made_up_pile import PROBLEM, set_with_pile
from course.scans.simulated_scanner import scan
from course.scans.simulated_scripts import loose_sheet
from PIL import Image
from support import page_text

from tutor.course.decisions.record import Slot
from tutor.course.grades.markbook import Markbook

SCANS = "sets/set/scans"


def now():
    book = Markbook(Path("set"))
    return book.scans(book.log.read())


def held(id):
    return [page.key for page in now().scripts[id].in_order]


def owners():
    return {key: script.id for key, script in now().by_owner.items()}


def act(desk, what, **form):
    """Returns the questions that were asked, and the words of History."""
    questions = desk.agree(f"{SCANS}/{what}", seen=999, **form)
    return questions, desk.get("sets/set/history").text.split('class="main told">')[1].split("<")[0]


def refusal(desk, what, **form):
    return desk.post(f"{SCANS}/{what}", **{"seen": 999} | form).json["error"]


@pytest.fixture
def sheets(desk):
    return set_with_pile()


def test_the_tab_is_only_where_there_are_copies(desk, marked):
    assert SCANS not in desk.get("sets/set/students").text


def test_the_pages_account_for_every_page(desk, sheets):
    text = page_text(desk.get(SCANS).text)
    assert "18 pages: 7 placed in 4 scripts 8 to be placed 2 blank 1 scanned before" in text
    assert "Page 13 of pile.pdf repeats page 2 of script ASHA with other writing." in text
    assert "José Muñoz (008) 1 page lacks page 2" in text
    unused = desk.get(f"{SCANS}/unused").text
    assert ('value="UNUSED"' in unused, 'value="SPARE"' in unused) == (True, False)
    assert all(desk.get(f"{SCANS}/page?key={key}").status_code == 200 for key in ("asha2", "back", "again", "broken"))
    pictures = ["picture?key=torn&turns=1", "name-line?id=SPARE"]
    assert [Image.open(io.BytesIO(desk.get(f"{SCANS}/{x}").data)).size for x in pictures] == [(297, 210), (210, 46)]
    assert desk.get(f"{SCANS}/picture?key=unknown").status_code == 404
    student = desk.get("sets/set/student?id=007").text
    assert ("scans/script?id=ASHA" in student, "Discard" in student) == (True, False)


def test_a_drop_says_what_became_of_its_pages(desk, sheets):
    scan([loose_sheet()], "extra.png")
    reply = desk.post("sets/set/submissions", scans="", files=(io.BytesIO(Path("extra.png").read_bytes()), "extra.png"))
    assert (
        "Read 1 scanned page: 1 to be placed. "
        "Waiting on the Scans page: 9 pages to be placed, 2 scripts with no owner, 1 script lacking a page."
    ) in desk.client.get(reply.json["go"]).text
    assert reply.json["go"].endswith(SCANS)


def test_owners(desk, sheets):
    assert refusal(desk, "owner", script="SPARE", who="ash").startswith("2 students match 'ash'.")
    assert act(desk, "owner", script="SPARE", who="ash", picked="010") == ([], "Gave script SPARE to Asha Brown (010)")
    assert "meanwhile" in refusal(desk, "owner", script="SPARE", who="009", seen=0)
    assert "meanwhile" in refusal(desk, "owner", script="SPARE", who="009", unowned="")
    (question,), told = act(desk, "owner", script="SPARE", who="munoz")
    assert "already has script JOSE. If they are given this one, that one loses its owner." in question
    assert told == "Gave script SPARE to José Muñoz (008) and left script JOSE with no owner"
    assert act(desk, "owner", script="JOSE", who="008", join="")[0] == []
    assert (held("SPARE"), owners()) == (["spare1", "spare2", "jose1"], {"007": "ASHA", "008": "SPARE"})
    assert act(desk, "unused", script=["UNUSED", "ASHA"])[1] == "Set aside 2 scripts"
    assert act(desk, "bring-back", script="ASHA")[1] == "Brought back script ASHA"
    assert [script.id for script in now().unowned] == ["ASHA"]


def test_pages(desk, sheets):
    (_,), told = act(desk, "pages", key="photocopy", offer="ASHA:2")
    assert told == "Placed page 13 of pile.pdf as page 2 of script ASHA and set aside page 2 of pile.pdf"
    desk.post("sets/set/decide/undo", number=1)
    assert act(desk, "take-out", key="asha2")[1] == "Took page 2 of pile.pdf out of its script"
    assert held("ASHA") == ["asha1"]
    # The photocopy is of Asha's sheet, so Li's own copy would mark it against the wrong key.
    act(desk, "pages", key="photocopy", offer="sought", who="ming", number=2)
    act(desk, "pages", key="stray", offer="sought", who="brown", number=1, **{"turns:stray": 2})
    assert owners() == {"007": "ASHA", "008": "JOSE", "009": "ASHA-4", "010": "BROWN"}
    assert now().scripts["BROWN"].pages[1].turns == 2
    runs = {"script:book1": "ASHA", "script:book2": "ASHA", "script:book3": "SPARE", "script:torn": "JOSE"}
    told = act(desk, "runs", key=["book1", "book2", "book3"], **runs)[1]
    assert (told, held("ASHA")) == ("Placed 3 pages as extra sheets of 2 scripts", ["asha1", "book1", "book2"])


def test_bad_forms_change_nothing(desk, sheets):
    sought = {"key": "torn", "offer": "sought", "number": 1}
    for what, form, words in [
        ("pages", {"key": "torn"}, "Choose where it goes."),
        ("pages", {"offer": "JOSE:2"}, "Tick at least one."),
        ("pages", {"key": "torn", "offer": "JOSE:3"}, "That script has no page 3."),
        ("pages", {"key": "torn", "offer": "JOSE:-1"}, "not understood"),
        ("pages", {"key": "torn", "offer": "JOSE:2", "turns:torn": "left"}, "not understood"),
        ("pages", {"key": "torn", "offer": "LI:1"}, "no longer there"),
        ("pages", {"key": "none", "aside": ""}, "no longer there"),
        ("pages", {"key": ["book1", "book2"], "offer": "JOSE:2"}, "only as extra sheets"),
        ("pages", {"key": "broken", "offer": "JOSE:2"}, "Scan it again."),
        ("pages", {**sought, "who": ","}, "Nobody in this class matches"),
        ("pages", {**sought, "who": "009", "code": "Z9"}, "no sheet 'Z9'"),
        ("owner", {"script": "SPARE", "who": "009", "picked": "010"}, "Nobody in this class matches"),
        ("owner", {"script": "SPARE", "who": "009", "join": ""}, "has no script to add these pages to"),
        ("owner", {"script": "SPARE", "who": "spare", "join": ""}, "another script"),
    ]:
        assert words in refusal(desk, what, **form)
    assert Markbook(Path("set")).log.read().changes == ()


def test_an_anonymous_paper_finds_by_name_and_shows_none(desk):
    set_with_pile(PROBLEM + "anonymous: true\n")
    hit = {"value": "008", "words": "Candidate 008", "script": "JOSE"}
    assert desk.get(f"{SCANS}/search?who=jose+m").json == {"count": 1, "hits": [hit]}
    questions, told = act(desk, "owner", script="SPARE", who="Muñoz")
    paths = ["", "/owners", "/runs", "/script?id=JOSE", "/script?id=ASHA", "/page?key=photocopy"]
    shown = " ".join([*questions, told, *(desk.get(SCANS + path).text for path in paths)])
    assert [name for name in ("Asha", "Rao", "José", "Muñoz") if name in shown] == []


def test_a_markers_mark_and_comment_are_on_the_students_page(desk, sheets):
    row = {"part": "part.b", "marks": "2", "of": "3", "comment": "<i>Half a reason", "made": 1}
    reading = {"answers": {}, "row": "r", "pages": ["asha2"], "extras": [], "expected": {}, "after": ""}
    with Markbook(Path("set")).log.transaction() as transaction:
        transaction.decide("marker:Sam", {Slot("row", "", "r"): row, Slot("reading", "ASHA", "part.b"): reading})
    assert "The marker gave 2 of 3: &lt;i&gt;Half a reason" in desk.get("sets/set/student?id=007").text
