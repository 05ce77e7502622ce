import pytest

from tutor.files.tables.delimited import read_csv


@pytest.mark.parametrize("inside", ["\t", " | ", ";"])
def test_a_quoted_cell_may_be_full_of_another_separator(inside):
    table = "\n".join(inside.join("abc") for _ in range(9))
    rows = read_csv(f'Name,"Question 1","Response 1"\nAda,"{table}","4, 5"\nBo,"{table}",7\n', "r.csv").rows
    assert [cells for _, cells in rows][1:] == [["Ada", table, "4, 5"], ["Bo", table, "7"]]
