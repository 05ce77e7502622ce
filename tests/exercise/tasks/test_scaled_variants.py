from dataclasses import replace

from support import problem_of

from tutor.variants import fingerprint


def test_a_candidate_with_no_spread_to_scale_by_still_has_a_fingerprint():
    model = problem_of(points={"A": [1, 0], "B": [2, 1], "C": [8, 0]}, start={"points": ["A", "C"]}, scale="min-max")
    flat = replace(model, points=tuple((x, 0 * y) for x, y in model.points))
    assert fingerprint(flat) != fingerprint(model)
