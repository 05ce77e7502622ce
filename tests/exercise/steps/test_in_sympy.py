"""sympy works every step, and a fault in either arithmetic stops whatever would hand out a key."""

import subprocess
import sys
from fractions import Fraction as F
from math import floor

import pytest
from support import problem_of, run

from tutor.errors import Disagreement
from tutor.exercise.tasks import derive, task_names
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.load import load
from tutor.maths.engine.fast.arithmetic import FastArithmetic
from tutor.maths.exact import decimals, real, symbolic, sympy_arithmetic, working

POINTS = {"A": [1, 2], "B": [2, 1], "C": [2, 4], "D": [8, 9], "E": [9, 7]}
WITH_ROOTS = {
    "kmeans": {"start": {"points": ["A", "D"]}},
    "wcss": {"start": {"points": ["A", "D"]}},
    "silhouette": {"start": {"partition": [["A", "B", "C"], ["D", "E"]]}},
    "hierarchical": {},
    "pam": {"k": 2},
    "dbscan": {"eps": 3, "min_points": 2},
}
HTML = ("--format", "html", "--only", "key")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def spoil_fast_roots(monkeypatch):
    monkeypatch.setattr(working, "sqrt", lambda value: F(10) if value == 98 else real.sqrt(value))


def spoil_sympy(monkeypatch):
    domain = sympy_arithmetic._SYMPY
    monkeypatch.setattr(sympy_arithmetic, "_SYMPY", domain._replace(total=lambda terms: domain.total(terms) + 1))


def spoil_the_loop(monkeypatch):
    monkeypatch.setattr(FastArithmetic, "centre", lambda self, cluster: None)


def spoil_decimals(monkeypatch):
    monkeypatch.setattr(decimals, "_units", lambda value, places: floor(value * 10**places))


def spoil_simplest_forms(monkeypatch):
    monkeypatch.setattr(symbolic, "simplified_terms", lambda value: [(2, F(7))])


@pytest.mark.parametrize("name", [*bundled_problems(), *bundled_papers()])
def test_sympy_agrees_on_every_bundled_problem(name):
    assert derive(load(name), None).values == derive(load(name)).values


@pytest.mark.parametrize("spoil", [spoil_fast_roots, spoil_sympy, spoil_the_loop, spoil_decimals, spoil_simplest_forms])
@pytest.mark.parametrize(
    "command", ["build students --format html", "solve students", "export moodle students", "check students a.yaml"]
)
def test_a_broken_arithmetic_stops_the_command(spoil, command, monkeypatch, tmp_path):
    (tmp_path / "a.yaml").write_text("wcss: 16/3\n")
    spoil(monkeypatch)
    result = run(*command.split())
    assert (result.exit_code, " disagree on " in result.output) == (2, True)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["a.yaml"]


@pytest.mark.parametrize("task", WITH_ROOTS)
def test_sympy_looks_at_the_roots_of_every_task(task, monkeypatch):
    spoil_fast_roots(monkeypatch)
    with pytest.raises(Disagreement, match=r"fast arithmetic disagree on '(iter1\.)?distance\.A\.(D|C2)'"):
        derive(problem_of(task=task, points=POINTS, **WITH_ROOTS[task]), None)


@pytest.mark.parametrize("task", task_names())
def test_every_task_passes_through_sympy(task, monkeypatch):
    problem = next(problem for problem in map(load, bundled_problems()) if problem.task == task)
    spoil_sympy(monkeypatch)
    with pytest.raises(Disagreement):
        derive(problem, None)


def test_sympy_makes_the_comparisons_itself(monkeypatch):
    compare = real.RootSum._compare
    monkeypatch.setattr(real.RootSum, "_compare", lambda one, other: -compare(one, other))
    with pytest.raises(Disagreement, match=r"'merge1\.pair'"):
        derive(problem_of(task="hierarchical", points=POINTS), None)


def test_sympy_works_the_rows_of_a_curve_that_are_given(monkeypatch):
    spoil_sympy(monkeypatch)
    with pytest.raises(Disagreement, match=r"'k1\.wcss'"):
        derive(problem_of(task="elbow", points=[1, 2, 8, 9, 10], ask_k="2..3"), None)


def test_sympy_tells_apart_roots_that_agree_to_a_hundred_digits():
    problem = problem_of(task="hierarchical", points={"A": [0, 0], "B": [10**59, 2], "C": [-(10**59), 1]})
    assert derive(problem, "sympy").values["merge1.pair"] == {frozenset("A"), frozenset("C")}


@pytest.mark.parametrize(("engine", "checked"), [((), 7), (("--engine", "sympy"), 10), (("--engine", "fast"), 0)])
@pytest.mark.parametrize("command", [("build", "first-steps", *HTML), ("export", "canvas", "first-steps")])
def test_a_set_checks_its_problem_and_a_sample_or_all_of_its_sheets(command, engine, checked, monkeypatch):
    seen = []
    monkeypatch.setattr("tutor.parallel._cores", lambda: 1)
    monkeypatch.setattr(
        "tutor.exercise.steps.in_sympy.confirm_in_sympy", lambda derivation: seen.append(derivation.problem)
    )
    assert run(*command, "--variants", 9, *engine).exit_code == 0
    assert (len({problem.points for problem in seen}), seen[:1]) == (checked, [load("first-steps")][:checked])


def test_the_readmes_first_command_needs_sympy(tmp_path):
    blocked = "import sys; sys.modules['sympy'] = None; from tutor.interfaces.cli import main; main()"
    ran = subprocess.run([sys.executable, "-c", blocked, "build", "students", *HTML], capture_output=True, text=True)
    assert (ran.returncode, "sympy" in ran.stderr, list(tmp_path.iterdir())) == (1, True, [])
