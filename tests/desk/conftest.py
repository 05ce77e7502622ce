import pytest

from tutor.desk.app import create_desk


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
