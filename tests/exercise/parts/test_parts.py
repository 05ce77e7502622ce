from fractions import Fraction as F

import pytest
from support import page_text, problem_of, solved

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import parse_problem
from tutor.marking.marker import mark
from tutor.pages import documents
from tutor.pages.feedback import feedback
from tutor.pages.results import answers, report_json

STUDENTS = {"A": [1, 2], "B": [2, 1], "C": [2, 3], "D": [8, 9], "E": [9, 8], "F": [8, 7]}


def question(*parts, start=("A", "B"), **keys):
    return solved(points=STUDENTS, start={"points": list(start)}, parts=list(parts), **keys)


def worths(derivation):
    return {step.id: step.marks for step in derivation.questions}


@pytest.mark.parametrize(
    ("ask", "ids"),
    [
        ("iter1.centroid", ["iter1.centroid.C1", "iter1.centroid.C2"]),
        ("ITER2.cluster.a", ["iter2.cluster.A"]),
        ("iter*.cluster.B", ["iter1.cluster.B", "iter2.cluster.B", "iter3.cluster.B"]),
        (["wcss", "members.C2"], ["members.C2", "wcss"]),
        ("iterations", ["iterations"]),
    ],
)
def test_a_part_asks_the_steps_that_it_names_and_shares_its_marks(ask, ids):
    assert worths(question({"ask": ask, "marks": 3})) == dict.fromkeys(ids, F(3, len(ids)))


def test_an_id_that_also_starts_others_names_itself_alone():
    sums = solved(task="wcss", points=[1, 2, 9], start={"partition": [["x1", "x2"], ["x3"]]}, parts=[{"ask": "wcss"}])
    assert worths(sums) == {"wcss": 1}


def test_a_total_scales_parts_and_gives_sections_half_marks():
    assert worths(question({"ask": "wcss", "marks": 1}, {"ask": "iterations", "marks": 2}, total=2)) == {
        "wcss": F(2, 3),
        "iterations": F(4, 3),
    }
    text = page_text(documents.worksheet(solved(points=STUDENTS, start={"points": ["A", "D"]}, total=10)))
    assert ["4.5 marks Iteration 1" in text, "4.5 marks Iteration 2" in text, "1 mark The result" in text] == [True] * 3


def test_follow_through_bridges_the_steps_that_are_not_asked():
    derivation = question({"ask": "iter1.centroid", "marks": 4}, {"ask": "iterations"}, {"ask": "members", "marks": 2})
    # From (9, 9) and (19/3, 16/3), D and E go to the first cluster, then F, and iteration 4 moves nothing.
    typed = {"iter1.centroid.C1": "(9, 9)", "iter1.centroid.C2": "(19/3, 16/3)", "iterations": "3"}
    report = mark(derivation, typed | {"members.C1": "D, E, F", "members.C2": "A, B, C"})
    assert [given.verdict for given in report.marks.values()] == [
        "incorrect",
        "correct",
        "correct",
        "follows",
        "follows",
    ]
    assert report.earned == 5


def test_the_count_of_iterations_is_nowhere_on_the_sheet():
    derivation = question({"ask": "iterations"}, {"ask": "iter*.cluster.B", "marks": 4})
    assert derivation.values["iterations"] == 3
    assert "iter4.cluster.B" in worths(derivation)
    assert "3 iterations" not in page_text(documents.worksheet(derivation))
    honest = {"iterations": "3", "iter1.cluster.B": "2", "iter2.cluster.B": "1", "iter3.cluster.B": "1"}
    assert mark(derivation, honest).earned == 5
    assert mark(derivation, {"iterations": "2"}).marks["iterations"].mistake == "last-iteration-left-out"


def test_a_written_part_waits_for_a_person():
    derivation = question({"ask": "wcss"}, {"text": "Why *stop*?", "answer": "It is finite.", "marks": 3})
    report = mark(derivation, {"wcss": "16/3", "part.b": "Because"})
    assert report_json(report)["marks"]["part.b"]["verdict"] == "unmarked"
    assert "1 of 4 marks so far, with 3 still to be marked" in page_text(feedback(report))
    assert "It is finite." in page_text(documents.key(derivation))
    assert "finite" not in page_text(documents.worksheet(derivation))


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        ({"choices": ["Up", "Down", "Neither"], "answer": "neither"}, ["C", "c)", "Neither"], ["A", "down"]),
        ({"choices": ["Up", "Down"], "answer": "B"}, ["b", "Down"], ["a"]),
        ({"answer": "false"}, ["B", "false"], ["True", "a"]),
        ({"choices": ["C", "A", "B"], "answer": "A"}, ["A"], ["B", "C"]),
    ],
)
def test_a_choice_is_answered_by_its_letter_or_its_text(part, right, wrong):
    derivation = question({"text": "Which?"} | part)
    verdicts = [mark(derivation, {"part.a": typed}).marks["part.a"].verdict for typed in right + wrong]
    assert verdicts == ["correct"] * len(right) + ["incorrect"] * len(wrong)


def test_a_step_as_a_choice_has_named_mistakes_among_its_wrong_options():
    found = set()
    for seed in range(12):
        derivation = question({"ask": "wcss", "as": "choice"}, start="AD", options_seed=seed)
        found |= {mark(derivation, {"wcss": letter}).marks["wcss"].mistake for letter in "ABCD"}
        assert mark(derivation, {"wcss": "5.333"}).earned == 1
    # The mean, 8/9, is too far from 16/3 to tempt anyone.
    assert ({"unsquared-wcss", "stale-centroids"} <= found, "mean-wcss" in found) == (True, False)


def test_no_option_is_the_answer_to_another_part():
    derivation = question({"ask": "iter1.centroid.C1"}, {"ask": "iter2.centroid.C1", "as": "choice"})
    offered = derivation.steps["iter2.centroid.C1"].offered
    assert (len(set(offered)), (F(11, 3), F(14, 3)) in offered) == (4, False)


def test_the_right_option_moves_about_with_the_numbers():
    def place(shift):
        points = STUDENTS | {"F": [8, 7 + shift]}
        step = solved(points=points, k=2, parts=[{"ask": "wcss", "as": "choice"}]).steps["wcss"]
        return step.offered.index(step.value)

    assert set(map(place, range(24))) == {0, 1, 2, 3}


@pytest.mark.parametrize("seed", range(12))
def test_a_planted_error_is_the_first_wrong_line_and_is_carried_on(seed):
    derivation = question({"ask": ["iter1.distance", "iter1.cluster"], "as": "find-the-error", "marks": 2}, seed=seed)
    lines = derivation.parts[0].planted.lines
    wrong = [number for number, (id, line) in enumerate(lines.items(), 1) if line.evaluate() != derivation.values[id]]
    # The two distances of each point are numbered, and its cluster is not.
    assert answers(derivation)["part.a.line"] == str(wrong[0] - wrong[0] // 3)
    for point in STUDENTS:
        lengths = [lines[f"iter1.distance.{point}.C{cluster}"].evaluate() for cluster in (1, 2)]
        assert lines[f"iter1.cluster.{point}"].evaluate() == lengths.index(min(lengths))
    assert mark(derivation, answers(derivation)).earned == 2


def test_the_rules_and_the_grid_can_be_switched_off():
    text = page_text(documents.worksheet(question({"ask": "wcss"}, show={"rules": False, "grid": False})))
    assert ["Rules in force" in text, "Plot the points" in text, "round to 3 decimal places" in text] == [
        False,
        False,
        True,
    ]


def test_a_part_is_given_only_what_leads_to_it():
    seeding = {"points": STUDENTS, "k": 3, "start": {"rule": "k-means++", "points": ["A"]}}
    text = page_text(documents.worksheet(solved(**seeding, parts=[{"ask": "seed2.pick"}])))
    assert text.count("The random number is") == 1


def test_the_lecturers_text_is_markdown_and_runs_nothing():
    text = r"**Bold** $1 + \frac{1}{2}$ <script>x</script> ![a](b.png) $\input{secret}$"
    page = documents.worksheet(question({"text": text}))
    assert r"Bold 1 + 1/2 <script>x</script> ![a](b.png) $\input{secret}$" in page_text(page)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ("[{ask: iter9.centroid}]", "line 3: part (a): 'iter9.centroid' names no step."),
        ("[{ask: cluster}]", "There are: iter1.distance, iter1.cluster, iter1.centroid"),
        ("[{ask: wcss}, {ask: wcss}]", "part (b): 'wcss' is already asked in part (a)."),
        ("[{ask: iter1.centroid}, {ask: iter2.distance, as: find-the-error}]", "the answer to part (a)"),
        ("[{text: Why?, as: choice}]", "a part needs 'ask' for this."),
        ("[{text: Which?, choices: [Up, Down], answer: Dawn}]", "Did you mean 'Down'?"),
        ("[{text: Which?, choices: [Up, Down]}]", "give the right choice as 'answer'."),
        ("[{text: First this, then that}]", "put that text in quotes"),
        ("[{ask: wcss, mark: 2}]", "Did you mean 'marks'?"),
        ("[{ask: wcss}]\nask: [wcss]", "give either 'ask' or 'parts'."),
    ],
)
def test_a_part_that_cannot_be_set_is_refused_with_its_cause(parts, message):
    with pytest.raises(InputError) as refusal:
        problem = parse_problem(f"points: [1, 2, 9]\nk: 2\nparts: {parts}", name="p", source="p.yaml")
        documents.worksheet(derive(problem))
    assert message in str(refusal.value)


def test_the_scheme_shows_what_a_slip_leads_to_and_what_the_marker_awards():
    derivation = question({"ask": "iter1.centroid", "marks": 4}, {"ask": "wcss", "marks": 2}, start="AD")
    text = page_text(documents.scheme(derivation))
    assert "(a) C₁ = (5/3, 2) ≈ (1.667, 2); C₂ = (25/3, 8) ≈ (8.333, 8) 4" in text
    assert "Sum not divided (a) C₁ = (5, 6); C₂ = (25, 24)" in text
    assert "Distances not squared (b) WCSS = 4 + 4√10/3 ≈ 5.550 1.5 of 2" in text


def test_a_question_in_words_needs_no_points():
    assert worths(derive(problem_of(task="none", parts=[{"text": "Why?", "marks": 2}]))) == {"part.a": 2}


def test_the_scheme_gives_the_wrong_option_that_a_slip_leads_to_and_the_wcss_of_wrong_clusters():
    text = page_text(documents.scheme(solved("exam")))
    assert "(b) B: (8, 6) 1" in text and "Divided by all the points (b) C: (4, 3) 0 of 1" in text
    assert "Stopped early (c) cluster 1 = {A, B}; cluster 2 = {C, D, E, F} 0 of 2 (d) WCSS = 39 2 of 2" in text
    assert "Marks by the number of right answers: 1–2 → 0.5; 3 → 1; 4–5 → 1.5; 6 → 2." in text


def test_the_key_and_the_scheme_say_that_a_spare_iteration_is_not_needed():
    points = {"A": [1, 1], "B": [2, 1], "C": [4, 3], "D": [5, 4], "E": [8, 6], "F": [9, 8], "G": [1, 3]}
    parts = [{"ask": "iterations"}, {"ask": "iter*.centroid"}]
    derivation = solved(points=points, start={"points": ["A", "C"]}, parts=parts)
    assert "Iteration 4: not needed; not needed" in page_text(documents.scheme(derivation))
    assert page_text(documents.key(derivation)).count("not needed") == 2


def test_the_scheme_gives_the_random_number_behind_a_pick():
    assert "Pick 2: The random number is 0.77." in page_text(documents.scheme(solved("tutorial")))


def test_the_scheme_gives_each_side_of_a_tie_between_medoids():
    points = {"A": [1, 2], "B": [2, 4], "C": [4, 5], "D": [8, 1], "E": [9, 3], "F": [12, 4]}
    keys = {"start": {"points": ["A", "D"]}, "rules": {"distance": "manhattan", "iterations": 1}}
    derivation = solved(task="pam", points=points, **keys, parts=[{"ask": "medoids"}])
    assert "(a) {B, D} / {A, E} (tie)" in page_text(documents.scheme(derivation))
