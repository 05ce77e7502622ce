import random
import resource
import subprocess
import sys

import pytest

from tutor.errors import InputError
from tutor.problem.data import ClassColumn, IncompleteRow, read_data

FOUR = ((1, 2), (2, 1), (8, 9), (9, 8))
BARE = "x,y\n1,2\n2,1\n8,9\n9,8\n"
NAMED = "name,x,y\nAnn,1,2\nBo,2,1\nCy,8,9\nDee,9,8\n"
ARFF = "% remark\n@RELATION p\n@attribute 'x' REAL\n@attribute y numeric % cm\n@attribute kind {1, 2}\n@DATA\n"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_data(tmp_path / "t.csv", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        NAMED + "Average,5,5\n",
        NAMED + "Summe,20,20\n",
        NAMED + "合計,20,\n",
        NAMED + ",20,20\n",
        NAMED + "\nSomme,20,20\nMoyenne,5.00,5.00\n",
        NAMED + "Min,1,1\nMax,9,9\nMedia,5,5\nDesv.,4.08,4.08\n",
        BARE + "20,20\n",
        BARE + "5.0,5.0\n",
        BARE + "Gesamt,20\n",
        "Nr;x;y\n1;1;2\n2;2;1\n3;8;9\n4;9;8\nMittel;5,0;5,0\n",
        "x,y,class\n1,2,1\n2,1,1\n8,9,2\n9,8,2\n20,20,\n",
        "x,y,seedType\n1,2,1\n2,1,1\n8,9,2\n9,8,2\n",
        "1\t2\n2\t1\n8\t\t9\n9\t8\n",
        "1\t\t2\n2\t1\n8\t9\n9\t\t\t8\n",
        "x\t\ty\n1\t2\n2\t1\n8\t9\n9\t8\n",
        '"x" "y"\n"1" 1 2\n"2" 2 1\n"3" 8 9\n"4" 9 8\n',
        '"x" "y" "kind"\n"Ann Lee" 1 2 "a"\n"Bo" 2 1 "a"\n"Cy" 8 9 "b"\n"Dee Ray" 9 8 "b"\n',
        "x,y\n1,1,2\n2,2,1\n3,8,9\n4,9,8\n",
        "x\ty\n7\t1\t2\n12\t2\t1\n13\t8\t9\n40\t9\t8\n",
        "x,y\nAnn,1,2\nBo,2,1\nCy,8,9\nDee,9,8\n",
        "x,y\n1,2\n2,1\nNA,NA\n8,9\n?,3\n9,8\n4,\n",
        "NA,NA\n1,2\n2,1\n8,9\n9,8\n",
        "x y\n1 2\n2 1\n8 9\n9 8\n3 NA\n",
        "x,y,z\n1,2,\n2,1,\n8,9,7\n9,8,NA\n",
        "name;x;y;geo\nA;1.0;2.0;2.0, 1.0\nB;2.0;1.0;1.0, 2.0\nC;8.0;9.0;9.0, 8.0\nD;9.0;8.0;8.0, 9.0\n",
        "x;y;day\n1;2;1.2.2027\n2;1;2.2.2027\n8;9;3.2.2027\n9;8;4.2.2027\n",
        "Four points\n\nTaken in 2027, by hand\nand checked\n\n" + BARE.replace(",", " "),
        "Four points on a plane\nTaken by hand, twice, in May\n1 2\n2 1\n8 9\n9 8\n",
        "Four points, by hand\nIn May\nTaken, checked, and typed\n" + BARE,
        ARFF + "1,2,1\n2, 1, 1\n% remark\n8,9,'2'\n?,1,2\n9,8,2\n",
        (ARFF + "1,2,1\n2,1,1\n8,9,2\n9,8,2\n").replace("\n", "\r"),
    ],
)
def test_each_form_gives_the_four_points(read, text):
    assert read(text).points == FOUR


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n0,0\n1,0\n0,1\n1,1\n",
        "x,y\n0,0\n0,100\n100,0\n100,100\n50,50\n",
        "x\n1\n2\n3\n",
        "x\n1\n2\n4\n7\n",
        "p,x,y\nA,1,2\nB,2,1\nC,8,9\nD,9,8\nE,5,5\n",
        "p,x,y\nP1,1,2\nP2,2,1\nP3,8,9\nP4,9,8\nP5,20,20\n",
        "id,x,y\n1,1,2\n2,2,1\n3,8,9\n4,9,8\n5,20,20\n",
        "p,x,y\nred,1,2\nblue,2,1\nred,8,9\nblue,9,8\nblue,5,5\n",
        "p,x\nAnn,1\nBo,2\nCy,8\nDee,10\nEve,5\n",
    ],
)
def test_a_point_at_the_mean_or_sum_of_the_others_is_kept(read, text):
    assert len(read(text).points) == text.count("\n") - 1


def test_random_tables_keep_their_points_and_lose_their_totals(read):
    draw = random.Random(4)
    for _ in range(150):
        rows = [[draw.randint(0, 99) for _ in range(3)] for _ in range(draw.randint(4, 30))]
        text = "name,a,b,c\n" + "".join(f"{'n' * (i + 2)},{a},{b},{c}\n" for i, (a, b, c) in enumerate(rows))
        divisor = draw.choice([1, len(rows)])
        summary = ",".join(f"{sum(column) / divisor:.{draw.randint(0, 3)}f}" for column in zip(*rows))
        assert read(text).points == read(f"{text}Yhteensä,{summary}\n").points == tuple(map(tuple, rows))


def test_a_summary_row_is_named(read):
    assert read(NAMED + "Summe,20,20\n").notes[-1].startswith("Left out line 6: it sums up the rows above.")


def test_incomplete_rows_are_listed_and_the_others_keep_their_numbers(read):
    data = read("x,y,class\n1,2,a\nNA,7,a\n2,1,?\n8,,b\n8,9,b\n")
    assert data.labels == ("1", "3", "5")
    assert data.incomplete == (IncompleteRow(1, 3, "2", (None, 7)), IncompleteRow(3, 5, "4", (8, None)))
    assert data.classes == ClassColumn("class", ("a", None, "b"))
    assert data.notes[-1] == "Left out 2 rows with a missing value: lines 3 and 5."


@pytest.mark.parametrize("name", ["class", "seedType", "Species", "true_label", "Klasse", "TARGET"])
def test_a_class_column_is_kept_apart(read, name):
    text = f"x,{name},y\n1,1,2\n2,1,1\n8,2,9\n9,2,8\n"
    assert (read(text).points, read(text).classes) == (FOUR, ClassColumn(name, ("1", "1", "2", "2")))
    assert f"Left out '{name}': it holds classes, not measurements." in read(text).notes
    assert read(text, columns=["x", name]).features == ("x", name)


@pytest.mark.parametrize("name", ["class size", "Pupils per class", "prototype", "rooms"])
def test_a_measurement_that_sounds_like_a_class_is_a_feature(read, name):
    text = f"x,y,{name}\n1,2,1\n2,1,1\n8,9,2\n9,8,2\n"
    assert (read(text).features, read(text).classes) == (("x", "y", name), None)
    assert read(text, classes=name).points == FOUR


def test_codes_with_no_heading_are_classes_but_a_grid_is_not(read):
    assert read("".join(f"{n}.5\t{n * n}\t{n // 6 + 1}\n" for n in range(12))).classes.column == "Column 3"
    assert read("".join(f"{x},{y},{z}\n" for x in (1, 2) for y in range(3) for z in range(3))).classes is None


def test_names_label_the_points_unless_question_ids_rest_on_the_numbers(read):
    text = "kind,name,x\na,Ann,1\na,Bo,2\nb,Cy,8\n"
    assert read(text + ",,\nb,,NA\n", in_problem_file=False).labels == ("Ann", "Bo", "Cy")
    assert read(text).labels == read(text.replace("Cy", "bo"), in_problem_file=False).labels == ("1", "2", "3")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("n,x\nBo,1\nRao, Asha,2\n", "If 'Rao, Asha' is one cell, put double quotes round it."),
        ("x,y\n1.5,2\n3,4,5\n", "Look for a separator too many, or a column with no heading."),
        ("x,y\n1.5,2,3\n4.5,5,6\n", "a heading may be missing, or line 1 may not be part of the table."),
        ("x,y\n1,2\n3,4,5\n", "If a number here holds a comma, put double quotes round it."),
        ("id,x\n1,2,5\n2,4,5\n", "If a number here holds a comma, put double quotes round it."),
        (ARFF + "{0 1, 1 2}\n", "sparse or weighted rows, which cannot be read. Save it as CSV."),
        (ARFF[:40], "It may have been cut short."),
    ],
)
def test_advice_fits_the_fault(read, text, advice):
    with pytest.raises(InputError) as raised:
        read(text)
    assert raised.value.cause.endswith(advice)


def test_an_assumed_encoding_is_said_and_another_can_be_named(read):
    saved = "name,x\nŁukasz,1\nŠárka,2\n".encode("cp1250")
    assert "it was read as Windows-1252" in read(saved).notes[0]
    named = read(saved, label="name", encoding="Windows-1250")
    assert (named.labels, named.notes) == (("Łukasz", "Šárka"), ("Took the column 'x'.",))
    for encoding, cause in [
        ("klingon", "not an encoding"),
        ("rot13", "not an encoding"),
        ("utf-8", "not a text"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(saved, encoding=encoding)


@pytest.mark.skipif(sys.platform != "linux", reason="needs an enforced limit on address space")
@pytest.mark.parametrize(("rows", "status", "said"), [(4, 0, "Took the"), (1_500_000, 2, "more memory than is free")])
def test_little_memory_suffices_for_a_small_table_and_refuses_a_large_one(tmp_path, rows, status, said):
    (tmp_path / "t.csv").write_text("x,y,z\n" + "".join(f"{n}.5,{n % 7}1,{n % 5}2\n" for n in range(rows)))
    result = subprocess.run(
        [sys.executable, "-m", "tutor", "elbow", str(tmp_path / "t.csv"), "--json"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (130 << 20, 130 << 20)),
    )
    assert (result.returncode, said in result.stderr, "Traceback" in result.stderr) == (status, True, False)
