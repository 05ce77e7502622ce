import socket
from contextlib import closing

import pytest
from click.testing import CliRunner
from practising import variant_at

from tutor.course.rosters.student import Student
from tutor.errors import InputError
from tutor.interfaces.cli import main
from tutor.interfaces.practice.catalogue import catalogue
from tutor.interfaces.practice.variant_id import VariantId, fresh_variant_id
from tutor.interfaces.practice.variant_supply import VariantSupply
from tutor.loading.bundled import bundled_problems
from tutor.loading.load import parse_problem
from tutor.variants import exposed


def test_the_bundled_problems_are_the_default():
    names = list(catalogue([]))
    assert (names[0], sorted(names)) == ("students", sorted(bundled_problems()))


@pytest.mark.parametrize("part", ["", "class.json", "teacher/problem.yaml"])
def test_a_class_set_is_refused(tmp_path, part):
    (tmp_path / "teacher").mkdir()
    (tmp_path / "teacher/problem.yaml").write_text("points: [1, 2, 9]\nk: 2")
    (tmp_path / "class.json").write_text("{}")
    with pytest.raises(InputError, match="this is a class set"):
        catalogue([str(tmp_path / part)])


def test_two_problems_cannot_share_a_name(tmp_path):
    (tmp_path / "tie.yaml").write_text("points: [1, 2, 9]\nk: 2")
    with pytest.raises(InputError, match="also called 'tie'"):
        catalogue(["tie", str(tmp_path / "tie.yaml")])


def test_a_port_in_use_is_said_plainly():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "tie", "--port", str(port)])
    assert result.exit_code == 2
    assert result.stderr.startswith(f"tutor: port {port} is already in use.")


def test_no_student_id_gives_a_practice_key():
    key = fresh_variant_id("students").key
    assert Student(key).key != key


def test_a_link_gives_the_same_variant_in_any_process():
    with closing(VariantSupply(catalogue(["students"]))) as supply:
        supply.check()
        while not (exercise := supply.exercise(VariantId("students", "abcdef"))):
            continue
    assert exercise.derivation.problem == variant_at("/practice/students/abcdef").problem
    assert exercise.derivation.problem.points != supply.problems["students"].points


def test_the_next_variant_is_chosen_to_expose_a_mistake_by_its_code_alone():
    with closing(VariantSupply(catalogue(["students"]))) as supply:
        supply.check()
        variant_id, caught = supply.chosen_for("students", ["no-root", "lowest-wcss"])
    assert caught == ("no-root",)
    assert "no-root" in exposed(variant_at(f"/practice/students/{variant_id.code}"))


def test_a_problem_too_large_to_work_is_refused():
    problem = parse_problem(f"points: {list(range(99))}\nk: 2", name="big", source="big.yaml")
    with closing(VariantSupply({"big": problem})) as supply, pytest.raises(InputError, match=r"big\.yaml: .*60 points"):
        supply.check()
