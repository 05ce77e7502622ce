import pytest
from support import page_text

from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.load import parse_problem
from tutor.pages import documents
from tutor.pages.lesson.page import lesson
from tutor.pages.results import solution_json


def scored(rows):
    text = f"task: silhouette\nstart: {{partition: [[A, B], [C]]}}\ndistances:\n  {rows.replace('; ', chr(10) + '  ')}"
    return parse_problem(text, name="matrix", source="m.yaml")


@pytest.mark.parametrize(
    "rows",
    [
        "A: [0, 1, 4]; B: [1, 0, 2]; C: [4, 2, 0]",
        "A: [0]; B: [1, 0]; C: [4, 2, 0]",
        "A: []; B: [1]; C: [4, 2]",
        "A:; B: 1; C: 4 2",
        "A: [0, 1, 4]; B: [0, 2]; C: [0]",
        "A: [1, 4]; B: [2]; C: []",
        "A: ['-', 1, 4]; B: ['-', '-', 2]; C: ['-', '-', '-']",
    ],
)
def test_a_matrix_may_be_whole_or_either_triangle(rows):
    assert scored(rows).distances == ((0, 1, 4), (1, 0, 2), (4, 2, 0))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "A: [0, 1, 4]; B: [1, 0, 2]; C: [4, 3, 0]",
            "line 6: distances.C: the matrix is not symmetric: 'C' to 'B' is 3",
        ),
        ("A: [0, 1, 4]; B: [1, 7, 2]; C: [4, 2, 0]", "line 5: distances.B: a point's distance to itself must be 0"),
        ("A: [0, 1, 4]; B: [1, 0]; C: [4, 2, 0]", "line 5: distances.B: this row has 2 distances"),
        ("A: []; B: [-1]; C: [4, 2]", "the distance to 'A' is negative."),
        ("A: []; B: [1]; C: [4, '-']", "the distance to 'B' is missing."),
    ],
)
def test_a_faulty_matrix_is_refused_at_its_cell(rows, message):
    with pytest.raises(InputError) as refusal:
        scored(rows)
    assert message in str(refusal.value)


def test_silhouettes_need_no_coordinates():
    derivation = derive(scored("A: []; B: [1]; C: [4, 2]"))
    found = solution_json(derivation)
    assert (found["silhouettes"], found["silhouette"]) == ({"A": "3/4", "B": "1/2", "C": "0"}, "5/12")
    assert [id for id in found["answers"] if id.startswith("distance")] == []
    for page in (*(make(derivation) for make in documents.DOCUMENTS.values()), lesson(derivation)):
        assert "d A B C A 0 1 4 B 1 0 2 C 4 2 0" in page_text(page)
