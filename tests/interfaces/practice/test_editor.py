import io
import time
from zipfile import ZipFile

import pytest
from practising import SECRET, Unvaried, client_for

from tutor import limits
from tutor.errors import InputError
from tutor.interfaces.editor import jobs
from tutor.loading.load import load

PAGE = f"/lecturer/{SECRET}"
PROBLEM = "title: Mine\r\npoints: [1, 2, 9]\r\nk: 2\r\n"


@pytest.fixture
def client():
    return client_for(Unvaried(load("students")))


def preview(client, text):
    return client.post(f"{PAGE}/preview", data={"text": text, "shown": "key"}).json


@pytest.mark.parametrize("path", ["/lecturer/", "/lecturer/wrong", "/lecturer/é", "/lecturer/wrong/preview"])
def test_the_page_needs_the_secret(client, path):
    response = client.post(path, data={"text": PROBLEM, "shown": "key"})
    assert response.status_code == 404 and SECRET not in response.text


def test_every_fault_comes_at_once_with_its_line(client):
    faults = preview(client, "title:Mine\npoints: [1, 2, 9]\nk: 2\nsede: 1")["faults"]
    assert [fault["line"] for fault in faults] == [1, 4]
    assert faults[1]["cause"] == "sede: unknown key. Did you mean 'seed'?"


def test_a_problem_cannot_name_a_file(client, tmp_path):
    (tmp_path / "t.csv").write_text("x\n1\n2\n9\n")
    (fault,) = preview(client, f"k: 2\ndata: {{file: '{tmp_path / 't.csv'}'}}")["faults"]
    assert fault["line"] == 2 and fault["cause"].startswith("data: a file cannot be named here.")


@pytest.mark.parametrize(
    ("file", "start"),
    [("key.pdf", b"%PDF"), ("worksheet.html", b"<!DOCTYPE"), ("scheme.docx", b"PK"), ("lesson.html", b"<!DOCTYPE")],
)
def test_downloads(client, file, start):
    response = client.post(f"{PAGE}/download", data={"text": PROBLEM, "file": file})
    assert response.headers["Content-Disposition"] == f"attachment; filename={file}"
    assert response.data.startswith(start)


def test_a_format_of_several_files_is_zipped(client):
    response = client.post(f"{PAGE}/download", data={"text": PROBLEM, "file": "worksheet.tex"}, buffered=True)
    assert ZipFile(io.BytesIO(response.data)).namelist() == ["worksheet.tex", "worksheet-body.tex"]


def test_a_job_is_stopped_when_its_time_is_up_and_the_next_still_runs(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"over 0\.1 seconds"):
        patch.setattr(limits, "EDITOR_SECONDS", 0.1)
        jobs.run(time.sleep, 600)
    assert jobs.run(abs, -2) == 2
