from dataclasses import replace

from practising import Student, Unvaried, client_for, words

from tutor import limits
from tutor.loading.load import load, parse_problem

ROW = {"iter1.distance.B.C1": "sqrt(2)", "iter1.distance.B.C2": "10", "iter1.cluster.B": "1"}


def served_again(student, problem):
    cookies, student.client = student.client._cookies, client_for(Unvaried(problem))
    student.client._cookies = cookies
    return student


def test_a_row_may_be_answered_out_of_turn():
    student = Student("students")
    assert "✓ 3 boxes right." in student.table(ROW)
    assert student.question == "iter1.distance.A.C1"
    student.work_up_to("iter1.cluster.A").answer("1")
    assert student.question == "iter1.distance.C.C1"


def test_a_box_that_follows_a_slip_beside_it_is_no_slip():
    student = Student("students")
    student.table(ROW | {"iter1.distance.B.C1": "11", "iter1.cluster.B": "2"})
    assert "The cluster that B joins This follows from a wrong answer beside it" in student.region("reply")
    assert "42 of 43 right first time" in words(student.work_up_to(None).page)


def test_a_table_takes_no_box_of_a_later_section():
    student = Student("students")
    assert "Type an answer" in student.table({"wcss": "16/3"})


def test_a_mastered_kind_is_filled_in_no_further_than_the_student_has_come():
    student = Student("students").work_up_to("iter1.distance.B.C2")
    assert "Fill these in" not in student.page
    assert "Step 5 of" in student.move("fill")
    said = student.work_up_to("iter1.distance.C.C1").move("fill")
    assert (student.question, said.count("filled in")) == ("iter1.cluster.C", 8)
    assert "2/3" not in words(student.work_up_to("iter1.centroid.C1").page)
    student.work_up_to("iter1.centroid.C2").move("unfill")
    student.answer("25/3, 8")
    assert student.question == "iter2.distance.A.C1"
    assert "Every answer right first time 35 right first time" in words(student.work_up_to(None).page)


def test_same_stands_for_the_iteration_before():
    student = Student("students").work_up_to("iter2.distance.A.C1")
    assert "Not yet" in student.answer("same")
    assert "✓ Right" in student.work_up_to("iter2.centroid.C1").answer("same")


def test_the_summary_has_a_slip_with_two_explanations():
    student = Student(parse_problem("points: [0, 4, 30]\nstart: {centroids: [0, 30]}", name="p", source="p"))
    student.work_up_to("iter1.centroid.C1").answer("4/3")
    assert "Divided by all the points, or Old centroid averaged in" in student.move("finish")


def test_new_wording_keeps_the_work_and_new_numbers_are_named():
    problem = load("students")
    student = served_again(Student(problem).work_up_to("iter1.cluster.A"), replace(problem, title="New", intro="Newer"))
    assert "✓ Right" in student.answer("1")
    served_again(student, replace(problem, points=problem.points[::-1]))
    said = student.answer("999")
    assert "has changed this problem's numbers" in said
    assert "999 was not checked" in said
    assert "cookie" not in said


def test_starting_again_twice_can_still_be_undone():
    student = Student("students").work_up_to("iter1.cluster.A")
    student.move("restart")
    student.move("restart")
    assert "Step 3 of" in student.move("undo")


def test_a_full_list_of_variants_keeps_unfinished_work():
    student = Student("students").work_up_to("iter1.cluster.A")
    for _ in range(limits.PRACTICE_KEPT + 3):
        student.client.get("/practice/students", follow_redirects=True)
    assert "abcdef 2 of 43 done" in words(student.client.get("/").text)
    assert len(student.client._cookies) == limits.PRACTICE_KEPT + 1


def test_a_tab_left_open_does_not_bring_removed_work_back():
    student = Student("students").work_up_to("iter1.cluster.A")
    student.client.post("/forget")
    assert "Step 1 of" in student.answer("1")


def test_a_table_sent_from_behind_is_not_dropped_in_silence():
    student = Student("students")
    turn = student.turn
    student.table(ROW)
    assert "This page was behind" in student.move("table", turn=turn, box3="999")


def test_a_right_answer_that_is_not_the_keys_is_told_which_to_go_on_from():
    text = "task: hierarchical\npoints: {A: 0, B: 1, C: 10, D: 11}\nask: {pair: 1}"
    said = [Student(parse_problem(text, name="p", source="p")).answer(pair) for pair in ("A + B", "C + D")]
    assert [("✓ Right" in each, "More than one answer" in each) for each in said] == [(True, False), (True, True)]
