import re
from fractions import Fraction as F
from io import BytesIO

import pytest
from pypdf import PdfReader
from support import page_text, pdf_text, random_derivation, solved, work

from tutor.documents.printers.html import to_html
from tutor.documents.printers.pdf import to_pdf
from tutor.documents.printers.text import plain, to_text
from tutor.marking.marker import mark
from tutor.pages import documents as pages
from tutor.pages.feedback import feedback
from tutor.pages.maths import ProblemMaths
from tutor.pages.mistakes import explain

CYCLING = [(-7, 1, 1), (-3, -4, 0), (6, 3, -8), (-216, 1, -125), (2, 729, -9), (729, 1, 7), (-5, 7, -512)]
STUDENTS = [
    "d(A, C₂) = √[(1 − 8)² + (2 − 9)²] = √[49 + 49] = √98 = 7√2 ≈ 9.899",
    "0 < 9.899, so A joins cluster 1.",
    "√2 ≈ 1.414",
    "√100 = 10",
    "√74 ≈ 8.602",
    "√72 = 6√2 ≈ 8.485",
    "√4 = 2",
    "(1 + 2 + 2)/3 = 5/3 ≈ 1.667",
    "(2 + 1 + 3)/3 = 6/3 = 2",
    "C₁ = (5/3, 2) and C₂ = (25/3, 8)",
    "cluster 1 = {A, B, C} and cluster 2 = {D, E, F}",
    "J = Σ ‖Xᵢ − Cₖ‖²",
    "= 8/3 + 8/3 = 16/3 ≈ 5.333",
    "K-Means is not a neural network.",
]
NUMBER_LINE = [
    "WCSS = [(x₁ − C₁)² + (x₂ − C₁)²] + [(x₃ − C₂)² + (x₄ − C₂)² + (x₅ − C₂)²]",
    "C₁ = (1 + 2 + 8 + 9 + 10)/5 = 30/5 = 6",
    "(1 − 6)² = 25",
    "WCSS = [25 + 16 + 4 + 9 + 16] = 70",
    "C₁ = (1 + 2)/2 = 3/2 = 1.5",
    "C₂ = (8 + 9 + 10)/3 = 27/3 = 9",
    "WCSS = [1/4 + 1/4] + [1 + 0 + 1] = 1/2 + 2 = 5/2 = 2.5",
    "1 70 – – – – 2 5/2 = 2.5 135/2 3/2 45 (elbow) 0.838 3 1 3/2 1/2 3 0.438 4 1/2 = 0.5 1/2 1/2 not counted 0.100 5 0",
    "The elbow is at K = 2",
]


def told(derivation):
    return " ".join(to_text(pages.solution(derivation)).split())


def bare(text):
    """Without the spaces, brackets and brace labels that typesetting adds or takes away."""
    return re.sub(r"cluster\s\d|[\s()\[\]]", "", text)


@pytest.mark.parametrize(("name", "lines"), [("students", STUDENTS), ("number-line", NUMBER_LINE)])
def test_the_lessons_are_in_the_terminal_the_html_and_the_pdf(tmp_path, name, lines):
    derivation = solved(name)
    (tmp_path / "s.pdf").write_bytes(to_pdf(pages.solution(derivation)))
    assert [line for line in lines if line not in told(derivation)] == []
    for text in (page_text(pages.solution(derivation)), pdf_text(tmp_path / "s.pdf")):
        assert [line for line in lines if bare(line) not in bare(text)] == []


def test_the_key_is_two_pages_with_exact_and_rounded_answers(tmp_path):
    (tmp_path / "k.pdf").write_bytes(to_pdf(pages.key(solved("students"))))
    assert "Page 2 of 2" in pdf_text(tmp_path / "k.pdf")
    text = page_text(pages.key(solved("students")))
    for answer in ("A 0 √98 ≈ 9.899 1", "(5/3, 2) ≈ (1.667, 2)", "{D, E, F}", "16/3 ≈ 5.333", "43 marks in all"):
        assert answer in text


def test_a_worksheet_does_not_show_a_start_that_is_to_be_worked_out():
    assert "C₁ =" not in page_text(pages.worksheet(solved("partition")))
    text = page_text(pages.worksheet(solved("farthest-first")))
    assert "by farthest-first, beginning with A." in text
    assert "C₂" not in text


def test_an_elbow_worksheet_gives_the_clusters_and_the_rest_of_the_curve():
    text = page_text(pages.worksheet(solved("number-line")))
    assert "Take cluster 1 = {x₁, x₂} and cluster 2 = {x₃, x₄, x₅}." in text
    assert "K 4 5 WCSS 1/2 = 0.5 0" in text
    assert not re.search(r"\b70\b|5/2|2\.5", text)


@pytest.mark.parametrize(
    ("keys", "said", "unsaid"),
    [
        (
            {"name": "local-optimum"},
            "happened here: cluster 1 = {A, B} and cluster 2 = {C, D} would give 9.",
            "has not",
        ),
        ({"name": "students"}, "This one has not: with K = 2, no clusters have a lower WCSS.", "may give a lower"),
        ({"points": [1, 1, 1, 5, 5, 5, 9, 9, 9], "task": "elbow"}, "The elbow is at K = 3", "no clear elbow"),
        ({"name": "tie"}, "A tie: C is exactly as near to C₁ and C₂. A point equally near two or more", "empty."),
        ({"name": "empty-cluster"}, "That is F, which now moves to cluster 3.", "A tie"),
        ({"points": [1, 2, 9], "start": {"centroids": [2, 50]}}, "Cluster 2 is empty. An empty cluster keeps", "A tie"),
        ({"points": [1, 2, 9], "k": 2, "rules": {"iterations": 1}}, "It has not converged", "final clusters"),
        ({"points": [1, 2, 9], "k": 2, "rules": {"distance": "manhattan"}}, "do not minimise it", "objective of"),
        (
            {"points": [[0, 0], [5000, 1], [-5000, 2]], "start": {"points": ["x2", "x3"]}},
            "more places: 5000.0001 < 5000.0004",
            "A tie",
        ),
        (
            {"points": CYCLING, "k": 3, "rules": {"distance": "manhattan", "ties": "last", "empty": "zero"}},
            "Iteration 4 ends with the same clusters and centroids as iteration 2",
            "has converged",
        ),
        (
            {"points": [1, 2, 9], "k": 2, "show": {"network": False, "comparison": False}},
            "The whole algorithm",
            "neural",
        ),
        ({"points": list(range(9)), "task": "elbow"}, "There is no clear elbow", "The elbow is at"),
        ({"points": [1, 5], "task": "elbow"}, "This curve has no elbow", "The elbow is at"),
        ({"points": {"C1": 1, "C2": 5, "C3": 6}, "k": 2}, "d(C1, μ₂)", "C₂"),
        ({"points": list(range(500)), "k": 2}, "too large to work line by line", "joins cluster"),
    ],
)
def test_the_solution_says_what_happened_and_no_more(keys, said, unsaid):
    text = told(solved(**keys))
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize("seed", range(80))
def test_every_page_renders_under_any_rules(seed):
    derivation = random_derivation(seed)
    rivals = [(step, rival) for step in derivation.questions for rival in step.rivals(derivation.values)]
    slips = {step.id: rival.working.evaluate() for step, rival in rivals[seed % 5 :: 37]}
    report = mark(derivation, work(derivation, slips) | {derivation.questions[-1].id: "??"})
    for page in (*(make(derivation) for make in pages.DOCUMENTS.values()), feedback(report)):
        assert not re.search(r"None|Fraction\(|\{\{|[a-z]\.[A-Z][a-z]| [,.] |&lt;", page_text(page))
    maths = ProblemMaths(derivation.problem)
    for step, rival in {rival.mistake: (step, rival) for step, rival in rivals}.values():
        assert plain(explain(maths, step, rival, "7")).startswith("7 ")


def test_users_text_stays_text():
    hostile = '<img src="x.png">"{{ 7 }}'
    derivation = solved(title=hostile, intro=hostile, features=[hostile], points={hostile: 1, "B": 2, "C": 9}, k=2)
    for page in (
        *(make(derivation) for make in pages.DOCUMENTS.values()),
        feedback(mark(derivation, {"wcss": hostile})),
    ):
        assert "<img" not in to_html(page)
        assert hostile in page_text(page)


def test_pdfs_log_no_warning_and_take_the_paper_asked_for(caplog):
    derivation = solved(points=[[1, 2], [2, F(1, 3)], [9, 9]], k=2, paper="Letter")
    for make in pages.DOCUMENTS.values():
        box = PdfReader(BytesIO(to_pdf(make(derivation)))).pages[0].mediabox
        assert (box.width, box.height) == (612, 792)
    assert caplog.records == []


def test_feedback_names_the_mistake_in_the_students_numbers():
    derivation = solved("students")
    sheet = work(derivation, {"iter1.distance.A.C2": F(14), "iter1.centroid.C1": (F(3, 2), F(2))})
    text = page_text(feedback(mark(derivation, sheet)))
    assert "41 of 43 marks" in text
    assert "14 is 7 + 7: that adds the differences without squaring them." in text
    assert "Your value was carried forward, and 6 later answers followed rightly from it" in text
    assert text.count("→ follows") == 6
