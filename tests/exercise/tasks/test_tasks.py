from fractions import Fraction as F

import pytest
import sympy
from support import problem_of, random_derivation, solved

import tutor
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.maths.exact.real import sqrt
from tutor.pages.results import solution_json


@pytest.mark.parametrize("engine", ["sympy", "fast"])
def test_every_number_of_the_students_lesson(engine):
    derivation = derive(tutor.load("students"), engine)
    values = derivation.values
    assert [values[f"iter1.distance.{name}.C1"] for name in "ABCDEF"] == list(map(sqrt, [0, 2, 2, 98, 100, 74]))
    assert [values[f"iter1.distance.{name}.C2"] for name in "ABCDEF"] == list(map(sqrt, [98, 100, 72, 0, 2, 4]))
    assert [values["iter1.centroid.C1"], values["iter1.centroid.C2"]] == [(F(5, 3), 2), (F(25, 3), 8)]
    assert values["iter2.distance.A.C2"] == sqrt(F(808, 9))
    assert [values["members.C1"], values["members.C2"]] == [set("ABC"), set("DEF")]
    assert (values["wcss"], len(derivation.findings.run.iterations), len(derivation.questions)) == (F(16, 3), 2, 43)


@pytest.mark.parametrize("engine", ["sympy", "fast"])
def test_every_number_of_the_number_line_lesson(engine):
    values = derive(tutor.load("number-line"), engine).values
    assert [values[f"k{k}.wcss"] for k in range(1, 6)] == [70, F(5, 2), 1, F(1, 2), 0]
    assert [values[id] for id in ("k1.centroid.C1", "k2.centroid.C1", "k2.centroid.C2")] == [(6,), (F(3, 2),), (9,)]
    assert values["elbow"] == 2


def test_the_best_curve_of_the_students():
    curve = solved(task="elbow", points=list(tutor.load("students").points)).findings.curve
    assert [row.wcss for row in curve] == [126, F(16, 3), F(11, 3), 2, 1, 0]


def test_four_groups_is_proved_with_its_elbow_at_four():
    derivation = solved("four-groups")
    assert [(row.k, row.proven) for row in derivation.findings.curve] == [(k, True) for k in range(1, 21)]
    assert derivation.values["elbow"] == 4


def test_a_silhouette_that_is_a_sum_of_roots_is_exact():
    b = (5 + sqrt(45) + sqrt(61)) / 3
    assert solved("silhouette").values["silhouette.A"] == (b - 2) / b


def test_total_is_within_plus_between_with_weights_too():
    values = solved(
        task="wcss", points=[1, 2, 7], weights={"x1": 3}, start={"partition": [["x1", "x2"], ["x3"]]}
    ).values
    assert [values[id] for id in ("wcss", "bcss", "tss")] == [F(3, 4), F(529, 20), F(136, 5)]


def test_k_means_plus_plus_weighs_by_the_square_of_the_distance_in_force():
    start = {"rule": "k-means++", "points": ["x1"]}
    keys = {"points": [[0, 0], [1, 1], [3, 0]], "k": 2, "start": start, "weights": {"x2": 2}}
    assert solution_json(solved(**keys))["seeding"] == [{"x1": "0", "x2": "4/13", "x3": "9/13"}]
    manhattan = solved(**keys, rules={"distance": "manhattan"})
    assert solution_json(manhattan)["seeding"] == [{"x1": "0", "x2": "8/17", "x3": "9/17"}]


def test_random_starts_are_fixed_by_the_seed():
    def picks(rule, seed):
        return solved(points=list(range(10)), k=3, start={"rule": rule}, seed=seed).findings.picks

    assert [picks("random", 0), picks("random", 1), picks("k-means++", 0)] == [(6, 9, 0), (2, 1, 4), (6, 3, 9)]


def test_the_default_start_is_the_first_distinct_points():
    assert solved(points=[1, 1, 5, 9], k=2).findings.start == ((1,), (5,))


def test_large_data_is_summarised():
    derivation = solved(points=[*range(50), *range(1000, 1050)], k=2)
    assert solution_json(derivation)["answers"] == {"centroid.C1": "49/2", "centroid.C2": "2049/2", "wcss": "20825"}


def test_large_data_is_scored_about_the_given_centroids():
    derivation = solved(task="wcss", points=list(range(100)), weights={"x1": 3}, start={"centroids": [10, 80, 500]})
    expected = sum(min((x - 10) ** 2, (x - 80) ** 2) for x in range(100)) + 2 * 10**2
    assert solution_json(derivation)["answers"] == {"wcss": str(expected)}


def test_labels_that_would_give_two_questions_one_id_are_refused():
    points = {"1": 0, "1.2": 1, "2.3": 5, "3": 6}
    with pytest.raises(InputError, match=r"share the id 'distance\.1\.2\.3'"):
        solved(task="silhouette", points=points, start={"partition": [["1", "1.2"], ["2.3", "3"]]})


def test_a_sheet_with_no_question_is_refused():
    with pytest.raises(InputError, match="leaves no question"):
        derive(problem_of(points=[1, 2, 9], k=2, ask=["probability"]))


@pytest.mark.parametrize("seed", range(150))
def test_the_engines_give_the_same_solution_under_any_rules(seed):
    derivation = random_derivation(seed)
    assert solution_json(derive(derivation.problem, "sympy")) == solution_json(derivation)


def test_the_python_interface():
    problem = tutor.load("students")
    solution = tutor.solve(problem)
    assert (type(solution.wcss), solution.wcss) == (sympy.Rational, sympy.Rational(16, 3))
    assert solution.centroids == ((sympy.Rational(5, 3), 2), (sympy.Rational(25, 3), 8))
    assert solution.clusters == [["A", "B", "C"], ["D", "E", "F"]]
    assert "Worked solution" in solution._repr_html_()
    assert tutor.check(problem, {"wcss": "5.33"}).marks["wcss"].verdict == "correct"
    given = {"wcss": solution.wcss, "iter1.centroid.C1": solution.centroids[0], "members.C1": {"C", "B", "A"}}
    assert tutor.check(solution, given | {"iter1.cluster.A": 1}).earned == 4
    assert tutor.verify("7√2", sympy.sqrt(98)) == "correct"
    assert tutor.solve("hierarchical").clusters == [["A", "C", "D"], ["B", "E"]]
    assert (tutor.solve("number-line").elbow, tutor.solve("number-line").wcss) == (2, sympy.Rational(5, 2))
