import html
import time

import pytest
from practising import SECRET, Unvaried, client_for, words

from tutor.errors import InputError
from tutor.parallel import within

PAGE = f"/lecturer/{SECRET}"
PROBLEM = "title: </textarea>Mine\r\npoints: [1, 2, 9]\r\nk: 2\r\n"


@pytest.fixture
def client():
    return client_for(Unvaried())


@pytest.mark.parametrize("path", ["/lecturer/", "/lecturer/wrong", "/lecturer/é"])
def test_the_page_needs_the_secret(client, path):
    assert client.post(path, data={"problem": PROBLEM}).status_code == 404


def test_a_fault_is_shown_at_its_line_and_the_text_is_kept(client):
    page = client.post(PAGE, data={"problem": PROBLEM + "sede: 1", "download": "key.pdf"}).text
    assert "Line 4: sede: unknown key. Did you mean 'seed'?" in words(page)
    assert page.count("</textarea>") == 1
    assert PROBLEM.replace("\r", "") in html.unescape(page)


def test_a_problem_cannot_name_a_file(client, tmp_path):
    (tmp_path / "t.csv").write_text("x\n1\n2\n9\n")
    page = client.post(PAGE, data={"problem": f"k: 2\ndata: {{file: '{tmp_path / 't.csv'}'}}"}).text
    assert "Line 2: data: a file cannot be named here." in words(page)


@pytest.mark.parametrize(
    ("file", "start"), [("key.pdf", b"%PDF"), ("worksheet.html", b"<!DOCTYPE"), ("problem.yaml", b"title:")]
)
def test_downloads(client, file, start):
    response = client.post(PAGE, data={"problem": PROBLEM, "download": file})
    assert response.headers["Content-Disposition"] == f"attachment; filename={file}"
    assert response.data.startswith(start)


def test_a_job_is_stopped_when_its_time_is_up():
    with pytest.raises(InputError, match=r"more than 0\.1 seconds"):
        within(0.1, time.sleep, 600)
