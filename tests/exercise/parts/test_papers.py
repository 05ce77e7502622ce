import json
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import page_text, run

import tutor
from tutor.documents.printers.pdf import to_pdf
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers
from tutor.loading.load import from_mapping, parse_problem
from tutor.loading.store import to_mapping
from tutor.marking.marker import mark
from tutor.pages import documents
from tutor.pages.feedback import feedback
from tutor.pages.results import answers
from tutor.variants import kept_hazards

MIDTERM = Path(__file__).parents[2] / "midterm.yaml"
PAPERS = [MIDTERM, *bundled_papers()]


def paper(text, folder=None):
    return parse_problem(text, name="paper", source="paper.yaml", folder=folder)


def pages(document):
    return len(PdfReader(BytesIO(to_pdf(document))).pages)


def test_solve_gives_each_question_and_every_answer():
    solved = json.loads(run("solve", MIDTERM, "--json").stdout)
    assert [question.get("wcss") for question in solved["questions"]] == ["16/3", "16/3", None]
    assert solved["questions"][2]["elbow"] == 2
    picked = {id: solved["answers"][id] for id in ("q1.iter1.centroid.C1", "q1.iterations", "q2.part.c", "q3.k1.wcss")}
    assert picked == {
        "q1.iter1.centroid.C1": "(11/3, 14/3)",
        "q1.iterations": "3",
        "q2.part.c": "Neither",
        "q3.k1.wcss": "70",
    }


@pytest.mark.parametrize("name", PAPERS)
def test_the_key_earns_all_but_the_written_parts_and_the_paper_is_stored_whole(name):
    loaded = tutor.load(name)
    derivation = derive(loaded)
    report = mark(derivation, answers(derivation))
    assert (report.earned + report.to_be_marked, report.unknown) == (report.total, ())
    again = from_mapping(json.loads(json.dumps(to_mapping(loaded))), name=loaded.name, source=loaded.source)
    assert again == loaded


def test_a_paper_is_marked_question_by_question():
    derivation = derive(tutor.load(MIDTERM))
    report = mark(derivation, {"Q2.Part.C": "c", "q3.k1.wcss": "70", "q1.iterations": "2", "wcss": "1", "q9.wcss": "1"})
    assert (report.earned, report.total, report.unknown) == (2, 20, ("wcss", "q9.wcss"))
    text = page_text(feedback(report))
    assert "2 of 20 marks so far, with 3 still to be marked" in text
    assert "Question 1. Number of iterations, the last one included: you gave 2, and the answer is 3." in text


def test_what_the_questions_share_is_printed_once():
    text = page_text(documents.worksheet(derive(tutor.load(MIDTERM)), documents.Stamp("ABC123", "Ann Lee")))
    once = [
        "CS 101 · 3 May 2027 Clustering test",
        "Candidate number",
        "round to 3 decimal places",
        "X₁ 1 2 2 8 9 8",
        "Add up each point's",
    ]
    assert [text.count(words) for words in once] == [1] * len(once)
    assert [words for words in ("Ann Lee", "Name", "Work 3", "finitely", "Plot the points") if words in text] == []


def test_the_network_framing_is_off_unless_asked_for():
    text = "points: [1, 2, 9]\nk: 2\nquestions: [{}, {show: {network: true}}]"
    assert page_text(documents.solution(derive(paper(text)))).count("K-Means is not a neural network") == 1


def test_keys_at_the_top_are_defaults_for_the_questions_that_can_use_them():
    text = """
    points: [1, 2, 9]
    k: 2
    rules: {distance: manhattan, places: 2}
    questions:
      - rules: {ties: last}
      - {points: [5, 6, 7], k: 3}
      - first-steps
      - parts: [{text: "Why?"}]
    """
    loaded = paper(text)
    first, second, named, words = loaded.questions
    assert (first.rules.distance, first.rules.ties, first.rules.places, second.k) == ("manhattan", "last", 2, 3)
    assert (named.rules.distance, words.points, loaded.shared) == ("squared", (), (0,))


def test_a_question_may_be_a_file_beside_the_paper(tmp_path):
    (tmp_path / "one.yaml").write_text("title: Mine\npoints: [1, 2, 9]\nk: 2\n")
    (question,) = paper("questions: [{problem: one.yaml, k: 3}]", tmp_path).questions
    assert (question.title, question.k) == ("Mine", 3)
    with pytest.raises(tutor.InputError, match="no such file or bundled problem"):
        paper(f"questions: [{{problem: {tmp_path / 'one.yaml'}}}]")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("points: [1, 2]\nquestions:\n  - k: 1\n  - k: 5", "line 4: k: K = 5 is above"),
        ("points: [1, x]\nquestions:\n  - k: 1", "line 1: points"),
        ("pionts: [1, 2]\nquestions:\n  - k: 1", "line 1: pionts: unknown key. Did you mean 'points'?"),
        ("questions:\n  - problem: studnets", "line 2: questions.problem: no such file or bundled problem. Did you"),
        ("questions:\n  - problem: exam", "this must be a file that holds one problem."),
        ("questions:\n  - {problem: tie, date: today}", "it belongs at the top"),
        ("questions: []", "list from 1 to 50 questions"),
    ],
)
def test_a_fault_in_a_paper_is_traced_to_its_line(text, message):
    with pytest.raises(tutor.InputError) as refusal:
        paper(text)
    assert message in str(refusal.value)


def test_the_bundled_papers_fit_their_pages():
    exam, tutorial = derive(tutor.load("exam")), derive(tutor.load("tutorial"))
    assert (exam.total, len(tutorial.each)) == (20, 4)
    assert pages(documents.worksheet(tutorial)) <= 4
    assert pages(documents.scheme(derive(tutor.load(MIDTERM)).each[0])) == 1


@pytest.mark.parametrize("name", ["exam", "homework", "tutorial"])
def test_no_bundled_paper_has_a_tie_or_an_empty_cluster(name):
    assert [hazard for one in derive(tutor.load(name)).each for hazard in kept_hazards(one)] == []


def test_the_homeworks_first_run_is_the_tighter_as_its_key_says():
    key = tutor.solve(tutor.load("homework")).answers
    assert (key["q1.wcss"], key["q2.wcss"], key["q2.part.d"]) == ("119/6", "93/2", "The first")


def test_a_matrix_at_the_top_is_shared_and_stored_once():
    questions = [{"task": "hierarchical"}, {"task": "pam", "k": 1}]
    shared = tutor.load({"distances": {"A": [], "B": [3], "C": [4, 6]}, "questions": questions})
    assert (shared.shared, tutor.load(to_mapping(shared)).questions) == ((0, 1), shared.questions)


def test_a_paper_can_be_started_from_a_bundled_one(tmp_path):
    assert run("new", tmp_path / "mine", "--like", "exam").exit_code == 0
    assert derive(tutor.load(tmp_path / "mine.yaml")).total == 20
