from pathlib import Path

import click

from tutor.course.sets.manifest import is_set
from tutor.exercise.tasks import derive
from tutor.interfaces.cli.common import engine_option, json_option, print_json, print_notes, problem_argument, progress
from tutor.loading.load import load
from tutor.maths.engine.kmeans import EngineName


@click.command("solve")
@problem_argument
@click.option("--student", metavar="ID", help="Whose sheet, where PROBLEM is a class set.")
@json_option
@engine_option("By default sympy works every step, unless the data is too large to work by hand.")
def command(problem: str, student: str | None, as_json: bool, engine: EngineName | None) -> None:
    """Print the worked solution of PROBLEM, a YAML file, the name of a bundled problem, or a class set."""
    if student is not None or is_set(Path(problem)):
        from tutor.interfaces.cli.class_sets import sheet_of

        loaded = sheet_of(Path(problem), student).problem
    else:
        loaded = load(problem)
    print_notes(loaded.notes)
    with progress("Solving") as report:
        derivation = derive(loaded, engine, report)
    if as_json:
        from tutor.pages.results import solution_json

        print_json(solution_json(derivation))
    else:
        from tutor.documents.printers.text import to_text
        from tutor.pages.documents import solution

        click.echo(to_text(solution(derivation)))
