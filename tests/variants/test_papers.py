from collections import Counter
from pathlib import Path

import pytest

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import from_mapping, load
from tutor.loading.store import to_mapping
from tutor.variants import Family, fingerprint

MIDTERM = Path(__file__).parents[1] / "midterm.yaml"
POINTS = {"A": [1, 1], "B": [2, 3], "C": [4, 2], "D": [8, 7], "E": [9, 4]}


def problem_of(**keys):
    return from_mapping(keys, name="test", source="test.yaml")


def drawn(problem, count):
    family, taken = Family(problem), {}
    for key in range(count):
        variant = family.draw(str(key), taken)
        assert variant.fingerprint == fingerprint(variant.problem)
        taken[variant.fingerprint] = derive(variant.problem)
    assert len(taken) == count
    return list(taken.values())


def clusters(derivation):
    return {frozenset(members) for members in derivation.problem.clusters(derivation.findings.labels)}


def test_every_question_varies_and_shared_points_stay_shared():
    paper = load(MIDTERM)
    own = derive(paper)
    for variant in drawn(paper, 8):
        first, second, third = variant.each
        assert [(step.id, step.marks) for step in variant.questions] == [(s.id, s.marks) for s in own.questions]
        assert first.problem.points == second.problem.points != paper.questions[0].points
        assert fingerprint(third.problem) != fingerprint(paper.questions[2])
        assert from_mapping(to_mapping(variant.problem), name=paper.name, source=paper.source) == variant.problem
        # The stored answer to "Which run is tighter?" is "Neither".
        assert first.findings.wcss == second.findings.wcss
        assert clusters(first) == clusters(second)
        assert len(second.findings.run.iterations) == len(own.each[1].findings.run.iterations)


def test_the_run_that_ends_tighter_does_so_on_every_sheet():
    points = {"A": [1, 1], "B": [1, 4], "C": [6, 1], "D": [6, 5]}
    paper = problem_of(points=points, questions=[{"start": {"points": list(start)}} for start in ("AC", "AB")])
    for variant in drawn(paper, 8):
        first, second = variant.each
        assert first.findings.wcss < second.findings.wcss


def test_a_point_that_a_part_names_keeps_its_cluster():
    parts = [{"ask": "members"}, {"text": "C ends in cluster 1.", "answer": "true"}]
    variants = drawn(problem_of(points=POINTS, start={"points": ["A", "D"]}, parts=parts), 12)
    assert all("C" in variant.values["members.C1"] for variant in variants)
    assert len({variant.values["members.C1"] for variant in variants}) > 2


def test_a_choice_about_the_worst_point_stays_true():
    parts = [{"ask": "silhouette"}, {"text": "Point C fits its cluster worst.", "answer": "true"}]
    problem = problem_of(
        task="silhouette", points=POINTS, start={"partition": [["A", "B", "C"], ["D", "E"]]}, parts=parts
    )
    for variant in [derive(problem), *drawn(problem, 6)]:
        assert min("ABCDE", key=lambda label: variant.values[f"silhouette.{label}"]) == "C"


def test_a_part_follows_a_label_that_is_replaced():
    points = {"2": 2, "4.5": "4.5", "10": 10, "12": 12}
    problem = problem_of(points=points, k=2, parts=[{"ask": "iter1.distance.4.5"}])
    assert [step.id for step in drawn(problem, 1)[0].questions] == ["iter1.distance.x2.C1", "iter1.distance.x2.C2"]


def test_words_alone_have_no_variants():
    with pytest.raises(InputError, match="no numbers"):
        Family(problem_of(questions=[{"parts": [{"text": "Why?"}]}]))


@pytest.mark.parametrize("name", ["first-steps", "sums-of-squares", "exam"])
def test_versions_have_the_same_denominators_at_every_stage(name):
    def denominators(problem):
        points = (
            step for step in derive(problem).steps.values() if step.shape.name == "point" and step.kind.name != "part"
        )
        return Counter((s.address.question, s.stage, *sorted(x.denominator for x in s.value)) for s in points)

    family = Family(load(name))
    first = family.draw("A")
    second = family.draw("B", {first.fingerprint}, like=[first.problem])
    assert denominators(first.problem) == denominators(second.problem)
    pairs = zip(derive(first.problem).each, derive(second.problem).each)
    assert all(fingerprint(one.problem) != fingerprint(other.problem) for one, other in pairs)
