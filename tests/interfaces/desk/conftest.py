import io
from pathlib import Path

import pytest
from course.classroom import build, key, sheets, text_of, typed, write
from support import page_text

from tutor.interfaces.desk.app import create_desk

PROBLEM = "points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}\nstart: {points: [A, D]}\n"
PARTS = "parts: [{ask: wcss, marks: 2}, {text: Say why., marks: 3}]\n"


def file(name, text):
    return io.BytesIO(text.encode()), name


def roster(desk, text):
    return desk.post("rosters", files=file("roster.csv", text)).json["query"]["roster"]


def give(desk, id, question, marks="", comment=""):
    return desk.post("sets/set/decide/override", id=id, question=question, marks=marks, comment=comment, seen=999)


def feedback(id):
    (path,) = Path("set/marks/feedback").glob(f"{id}*.html")
    return page_text(text_of(path))


def script(desk, **form):
    return desk.post("sets/set/script", id="009", code=sheets()["009"].code, seen=999, **form)


class Lecturer:
    """Makes the requests that the pages would, and waits for any long work that they start."""

    def __init__(self, folder):
        self.app = create_desk(folder, "secret")
        self.client = self.app.test_client()

    def wait(self):
        for opened in self.app.extensions["desk"].open_sets.values():
            opened.marked(seconds=120)

    def get(self, path, **options):
        self.client.get(f"/secret/{path}", buffered=True)
        self.wait()
        return self.client.get(f"/secret/{path}", buffered=True, **options)

    def post(self, path, **data):
        response = self.client.post(f"/secret/{path}", data=data)
        self.wait()
        return response

    def agree(self, path, **data):
        """Returns each question that was asked on the way."""
        questions, tokens = [], []
        while "question" in (reply := self.post(path, **data, confirmed=tokens).json):
            questions.append(reply["question"])
            tokens.append(reply["token"])
        assert "error" not in reply, reply
        return questions


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Its folder is the current one, and `..` is outside it."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    lecturer = Lecturer(tmp_path / "desk")
    yield lecturer
    lecturer.wait()


@pytest.fixture
def marked(desk):
    """Asha and José have the WCSS right, and like written answers. Li has sent nothing."""
    keys = {id: key(sheet) for id, sheet in build(problem=write("mine.yaml", PROBLEM + PARTS)).items()}
    sent = [file(f"{id}.yaml", typed(keys[id] | {"part.b": "<b>Because</b>"})) for id in ("007", "008")]
    desk.post("sets/set/submissions", files=sent)
    return keys
