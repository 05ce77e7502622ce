import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from tutor.interfaces.cli import main

# Pay is wide and evenly spread, and age falls into two groups.
STAFF = "name,age,pay,class\nAnn,20,100,y\nBo,60,200,o\nCy,NA,250.5,y\nDee,20,300,y\nEd,60,400,o\n"


@pytest.fixture
def elbow(tmp_path):
    def elbow(text, *options):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        arguments = ["elbow", str(tmp_path / "t.csv"), "-o", str(tmp_path), "--format", "html", "--json", *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return elbow


def test_unlike_ranges_lead_to_the_offer_of_scaling(elbow):
    wide = STAFF.replace("400", "900")
    assert "add --scale z-score" in elbow(wide).stderr
    assert "ranges about" not in elbow(wide, "--scale", "z-score").stderr


@pytest.mark.parametrize(
    ("scale", "one", "two"), [("z-score", "8", "16/5"), ("z-score-sample", "6", "12/5"), ("min-max", "14/9", "4/9")]
)
def test_scaling_gives_exact_sums_and_centres_in_the_original_units(elbow, scale, one, two):
    assert json.loads(elbow(STAFF).stdout)["curve"][1]["clusters"] == [["Ann", "Bo"], ["Dee", "Ed"]]
    found = json.loads(elbow(STAFF, "--scale", scale).stdout)
    assert [row["wcss"] for row in found["curve"][:2]] == [one, two]
    assert found["curve"][1]["clusters"] == [["Ann", "Dee"], ["Bo", "Ed"]]
    assert (found["scale"], found["sizes"], found["centroids"]) == (scale, [2, 2], [["20", "200"], ["60", "300"]])


def test_a_constant_feature_is_named_and_changes_nothing(elbow):
    result = elbow("x,z\n1,5\n2,5\n8,5\n9,5\n", "--scale", "z-score")
    assert "'z' is the same in every row, so it cannot be scaled" in result.stderr
    assert Fraction(json.loads(result.stdout)["curve"][1]["wcss"]) == Fraction(2, 25)


def test_the_report_compares_classes_and_lists_rows_left_out(elbow, tmp_path):
    found = json.loads(elbow(STAFF).stdout)
    assert found["left_out"] == [{"line": 4, "label": "Cy"}]
    assert [found["agreement"][key] for key in ("counts", "purity", "adjusted_rand")] == [[[1, 1]] * 2, "1/2", "-1/2"]
    report = (tmp_path / "elbow.html").read_text("utf-8")
    assert [part for part in ("Agreement with “class”", "1 row lacks a value", ">Cy<") if part not in report] == []
    assert (tmp_path / "clusters.csv").read_text("utf-8-sig").splitlines()[2:5] == [
        "Bo,60,200,1",
        "Cy,,250.5,",
        "Dee,20,300,2",
    ]


def test_coordinates_are_written_back_exactly(elbow, tmp_path):
    elbow("x\n-0.05\n5/3\n12.50\n-7\n", "--k", "1")
    rows = (tmp_path / "clusters.csv").read_text("utf-8-sig").splitlines()
    assert [row.split(",")[1] for row in rows] == ["x", "-0.05", "5/3", "12.5", "-7"]


def test_an_encoding_can_be_named(elbow):
    saved = "name,x\nŁukasz,1\nBo,2\n".encode("cp1250")
    assert "as in --encoding windows-1250" in elbow(saved).stderr
    assert list(json.loads(elbow(saved, "--encoding", "windows-1250").stdout)["points"]) == ["Łukasz", "Bo"]
