import io
from pathlib import Path

from course.classroom import ROSTER, write
from pypdf import PdfReader

from tutor.course.sets.copies import read_copies

PROBLEM = "points: [1, 2, 4, 11, 13, 17]\nk: 2\nparts: [{ask: wcss}]\n"


def test_the_desk_prints_spares_and_offers_each_version_to_photocopy(desk):
    write("mine.yaml", PROBLEM)
    roster = desk.post("rosters", files=(io.BytesIO(ROSTER.encode()), "roster.csv")).json["query"]["roster"]
    form = {"roster": roster, "student": ["007", "008"], "dealing": "versions", "count": 2, "format": "pdf"}
    for spares in ("-1", "501", "few"):
        refusal = desk.post("hand-out/mine.yaml", **form, folder="set", spares=spares).json["error"]
        assert "spare copies from 0 to 500" in refusal
    desk.post("hand-out/mine.yaml", **form, folder="set", spares=1)
    assert [copy.student for copy in read_copies(Path("set/copies.json")).by_id.values()] == ["007", "008", ""]
    assert 'name="spares" value="1"' in desk.get("sets/set/change").text
    assert "files/teacher/papers/version-2.pdf" in desk.get("sets/set/hand-out").text
    paper = PdfReader(io.BytesIO(desk.get("sets/set/files/teacher/papers/version-2.pdf").data))
    assert "Name" in paper.pages[0].extract_text()
