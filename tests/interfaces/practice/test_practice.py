import re

import pytest
from practising import Student, Unvaried, client_for, words

from tutor import limits
from tutor.interfaces.practice.progress import Attempt, MistakeTally, SavedWork, from_cookie, to_cookie
from tutor.loading.load import load, parse_problem

FAR = "iter1.distance.A.C2"


def test_a_slip_is_named_and_the_question_stays_open():
    student = Student("students").work_up_to(FAR)
    said = student.answer("7+7")
    assert "Not yet: Manhattan distance. 14 is 7 + 7: that adds the differences without squaring them." in said
    assert "You typed 7+7, read as 14." in said
    assert student.question == FAR
    assert "✓ Right." in student.answer("7√2")
    assert student.question == "iter1.cluster.A"


@pytest.mark.parametrize("typed", ["", "14", "9.8", "9.89", "((", "98"])
def test_no_reply_or_early_hint_gives_the_answer(typed):
    student = Student("students").work_up_to(FAR)
    for said in [student.answer(typed), *(student.move("hint") for _ in range(3))]:
        assert not re.search(r"9\.899|√98|7√2", said)
    assert "9.899" in student.move("hint")


@pytest.mark.parametrize("ask", ["", "ask: {wcss: 1}", "ask: {centroid: 1}", "ask: {members: 1}", "ask: {cluster: 1}"])
def test_the_first_page_holds_nothing_that_is_worked_out(ask):
    text = "points: {A: [1, 2], B: [2, 1], C: [2, 3], D: [8, 9], E: [9, 8], F: [8, 7]}\nstart: {points: [A, D]}\n"
    said = words(Student(parse_problem(text + ask, name="p", source="p")).page)
    assert not re.search(r"5/3|25/3|16/3|1\.667|5\.333|A, B and C|Cluster 1:", said)


def test_the_plot_does_not_say_which_point_refounds_an_empty_cluster():
    text = "points: {A: 1, B: 2, C: 9}\nstart: {centroids: [1, 99]}\nrules: {empty: farthest}"
    student = Student(parse_problem(text, name="p", source="p")).work_up_to("iter1.centroid.C1")
    assert "Cluster 1: A, B and C." in words(student.page)
    assert "Cluster 1: A and B. Cluster 2: C." in words(student.work_up_to("iter2.distance.A.C1").page)


def test_an_unreadable_answer_costs_nothing():
    student = Student("students")
    assert "could not be read" in student.answer("((")
    assert "Every answer right first time" in words(student.work_up_to(None).page)


def test_working_from_rounded_answers_of_mixed_places_is_right():
    text = (
        "points: {A: [0, 0], B: [1, 2], C: [0, 2], D: [800, 900]}\nstart: {points: [A, D]}\nrules: {distance: squared}"
    )
    student = Student(parse_problem(text, name="p", source="p")).work_up_to("iter1.centroid.C1")
    student.answer("(0.33, 1.3333)")
    student.work_up_to("iter2.distance.D.C1")
    assert "Right, from rounded values" in student.answer("(800 - 0.33)^2 + (900 - 1.3333)^2")


def test_work_survives_a_reload_and_a_new_server():
    student = Student("students").work_up_to(FAR)
    student.answer("14")
    student.move("hint")
    before, cookies = student.page, student.client._cookies
    assert student.reload() == before
    student.client = client_for(Unvaried(load("students")))
    student.client._cookies = cookies
    assert student.reload() == before
    assert f'href="{student.link}">Study hours' in student.client.get("/").text


def test_a_form_sent_twice_counts_once():
    student = Student("students")
    turn = student.turn
    student.move("answer", "0", turn)
    assert "Not yet" not in student.move("answer", "0", turn)
    assert student.question == FAR


def test_the_solution_waits_for_the_end_and_the_next_problem_follows_the_slips():
    student = Student("students").work_up_to(FAR)
    assert student.client.get(f"{student.link}/solution").location == student.link
    student.answer("98")
    student.answer("9.9")
    student.move("skip")
    assert student.question == "iter2.distance.A.C1"
    said = student.move("finish")
    assert "1 of 43 right first time" in said
    assert "1 right after a slip 41 shown to you" in said
    assert "No square root" in said
    assert "16/3" in words(student.client.get(f"{student.link}/solution").text)
    following = student.client.post(student.link, data={"move": "another"}, follow_redirects=True)
    assert following.request.url == "http://localhost/practice/students/bcdefg"
    assert "Chosen to test you on: No square root." in words(following.text)
    assert "Step 1 of 43" in student.move("restart")


def test_text_stays_text():
    text = 'title: "<img src=x>"\npoints: {"<i>": 1, "<u>": 2, "<s>": 9}\nk: 2'
    student = Student(parse_problem(text, name="p", source="p"))
    student.answer('"><script>alert(1)</script>')
    pages = [student.client.get("/").text]
    while student.question:
        pages.append(student.page)
        student.move("next" if 'value="next"' in student.page else "hint")
    assert not re.search("<img|<i>|<u>|<s>|<script>", "".join(pages))


@pytest.mark.parametrize("path", ["/practice/x", "/practice/students/1", "/assets/base.html", "/lecturer/x", "/x"])
def test_unknown_pages_are_refused_under_the_policy(path):
    response = Student("students").client.get(path)
    assert response.status_code == 404
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")


def test_long_and_cookieless_requests_are_refused():
    student = Student("students")
    assert student.client.post(student.link, data={"answer": "1" * limits.PRACTICE_REQUEST_BYTES}).status_code == 413
    assert client_for(Unvaried(load("students"))).post(student.link, data={"turn": "0.0"}).status_code == 409


@pytest.mark.parametrize("damage", [{"outcomes": "u" * 44}, {"outcomes": "?"}, {"last": {43: "1"}}, {"hints": -1}])
def test_a_damaged_cookie_is_a_fresh_start(damage):
    student = Student("students")
    cookie = to_cookie(SavedWork(student.turn.split(".")[0], **{"outcomes": "u"} | damage))
    student.client.set_cookie("work", cookie, path=student.link)
    assert "Step 1 of 43" in student.reload()


def test_the_fullest_progress_fits_in_a_cookie():
    count, long = limits.PRACTICE_QUESTIONS, Attempt(0, "√" * 2000)
    slips = {f"slip{n}": MistakeTally(1, long) for n in range(12)}
    cookie = to_cookie(SavedWork("0" * 12, "u" * count, 0, dict([long]), slips, dict.fromkeys(range(count), "1.667")))
    assert len(cookie) < 3900
    assert from_cookie(cookie).place == count
