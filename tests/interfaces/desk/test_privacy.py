"""The desk answers its own pages alone, and keeps to its folder."""

import io
import re
from pathlib import Path

import pytest
from course.classroom import build, snapshot, tutor, write

from tutor.interfaces.desk.uploads import file_name


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/wrong/", {}),
        ("/secre", {}),
        ("/é/sets/x/", {}),
        ("/secret/", {"Host": "example.org"}),
        ("/secret/", {"Host": "localhost.example.org:8100"}),
        ("/secret/", {"Host": "["}),
        ("/secret/", {"Origin": "http://localhost:9"}),
        ("/secret/", {"Origin": "null"}),
        ("/secret/", {"Sec-Fetch-Site": "cross-site"}),
        ("/secret/", {"Sec-Fetch-Site": "same-site"}),
    ],
)
def test_any_other_request_is_refused_and_learns_nothing(desk, path, headers):
    response = desk.client.get(
        path, environ_overrides={f"HTTP_{k.upper().replace('-', '_')}": v for k, v in headers.items()}
    )
    assert response.status_code == 403 and "secret" not in response.text


def test_another_site_cannot_post_even_with_the_secret(desk):
    data = {"title": "x", "like": "starter"}
    assert desk.client.post("/secret/problems", data=data, headers={"Origin": "http://example.org"}).status_code == 403
    assert snapshot(".") == {}


@pytest.mark.parametrize(
    "keys",
    [
        "k: 2\ndata: {file: ../t.csv}",
        "k: 2\ndata: {file: OUTSIDE/t.csv}",
        "k: 2\nDATA: {File: link.csv}",
        "questions: [../p.yaml]",
        "questions: [{problem: link.yaml}]",
        "questions: [{problem: naming.yaml}]",
        "questions: [{problem: students, data: {file: OUTSIDE/t.csv}}]",
    ],
)
def test_a_problem_names_no_file_outside_the_folder(desk, keys):
    Path("link.csv").symlink_to(write("../t.csv", "x\n1\n2\n9\n"))
    Path("link.yaml").symlink_to(write("../p.yaml", "points: [1, 2, 9]\nk: 2\n"))
    write("naming.yaml", "k: 2\ndata: {file: ../t.csv}")
    text = write("mine.yaml", keys.replace("OUTSIDE", str(Path.cwd().parent))).read_text()
    assert "outside the desk's folder" in desk.post("editor/preview", text=text, shown="key").text
    made = desk.post("hand-out/mine.yaml", dealing="numbered", count="2", folder="x", format="html")
    assert "outside the desk's folder" in made.json["error"]


def test_a_problem_may_name_a_file_inside_it_or_a_bundled_one(desk):
    desk.post("files", files=(io.BytesIO(b"x\n1\n2\n9\n"), "t.csv"))
    text = "questions: [{data: {file: t.csv}, k: 2}, number-line]"
    assert "page" in desk.post("editor/preview", text=text, shown="key").json


def test_links_that_lead_out_are_not_followed(desk):
    tutor("build", "students", "--variants", 1, "-o", "../theirs", "--format", "html", "--only", "worksheet")
    Path("theirs").symlink_to("../theirs")
    Path("p.yaml").symlink_to(write("../p.yaml", "title: Private"))
    build()
    Path("set/marks").symlink_to("../../theirs")
    Path(".desk").symlink_to("../theirs")
    before = snapshot("../theirs")
    assert "theirs" not in desk.get("").text
    assert [desk.get(path).status_code for path in ("sets/theirs/", "write/p.yaml", "sets/..:theirs/")] == [404] * 3
    for path in ("sets/set/", "sets/set/files/marks/class.json"):
        assert "leads outside the desk" in desk.get(path).text
    assert desk.post("rosters", files=(io.BytesIO(b"id\n1\n"), "r.csv")).status_code == 400
    assert snapshot("../theirs") == before


def test_names_that_are_sent_stay_inside(desk):
    desk.post("problems", title="../../up", like="starter")
    desk.post("files", files=(io.BytesIO(b"k: 2"), "../up.yaml"))
    assert sorted(path.name for path in Path("..").rglob("*.yaml")) == ["up-2.yaml", "up.yaml"]
    assert Path("up.yaml").exists() and Path("up-2.yaml").exists()
    assert [file_name(name) for name in ("..", "a\\..\\b (1).pdf", "李明.yaml")] == ["file", "b (1).pdf", "李明.yaml"]


def test_only_a_sets_documents_are_served_and_a_submission_never_as_a_page(desk):
    build()
    desk.post("sets/set/submissions", files=(io.BytesIO(b"<script></script>"), "007.html"))
    response = desk.get(re.search(r"/secret/(sets/set/received/\w+)", desk.get("sets/set/").text)[1])
    assert (response.headers["Content-Disposition"], response.text) == (
        "attachment; filename=007.html",
        "<script></script>",
    )
    assert "script-src" not in response.headers["Content-Security-Policy"]
    for path in ("class.json", "marks/../class.json", "marks/../../roster.csv", "."):
        assert desk.get(f"sets/set/files/{path}").status_code == 404
