from pathlib import Path
from typing import get_args

import click

from tutor.errors import InputError
from tutor.exercise.steps.derivation import Derivation
from tutor.exercise.tasks import derive
from tutor.exercise.tasks.elbow.table_report import clusters_csv, table_json, verdict
from tutor.interfaces.cli.common import (
    format_option,
    json_option,
    output_option,
    print_json,
    print_notes,
    print_written,
    progress,
)
from tutor.loading.table_problem import elbow_problem
from tutor.maths.engine.scaling import ScaleName
from tutor.problem.data import read_data


@click.command("elbow")
@click.argument("data", type=click.Path(path_type=Path))
@click.option(
    "--columns",
    metavar="A,B",
    help="The features, by name or number; by default every numeric column but an id or a class.",
)
@click.option(
    "--label", metavar="COLUMN", help="The column that names the rows; by default a column of names, or 1, 2, …"
)
@click.option("--class", "classes", metavar="COLUMN", help="The column of known classes to compare the clusters with.")
@click.option(
    "--scale",
    type=click.Choice(get_args(ScaleName), case_sensitive=False),
    help="Scale each feature first. z-score divides the variance by n, and z-score-sample by n − 1.",
)
@click.option("--encoding", metavar="NAME", help="For a file that is not Unicode, such as windows-1250.")
@click.option("--k", "ks", metavar="RANGE", default="1..20", show_default=True, help="The numbers of clusters to try.")
@click.option(
    "--effort",
    type=click.IntRange(1, 1000),
    default=1,
    help="Spend this many times the usual work on proof and search.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="For the search.")
@output_option("Where to write; by default output/<data>. With --json, files are written only if this is given.")
@format_option
@json_option
def command(
    data: Path,
    columns: str | None,
    label: str | None,
    classes: str | None,
    scale: ScaleName | None,
    encoding: str | None,
    ks: str,
    effort: int,
    seed: int,
    output: Path | None,
    formats: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find the least WCSS for each K in DATA, a CSV, TSV, ARFF or spreadsheet file, and the elbow of that curve.

    Writes the report and clusters.csv, the clusters at the elbow. Each WCSS is exact, and is marked as proved or as
    the best found.
    """
    names = None if columns is None else [name.strip() for name in columns.split(",")]
    table = read_data(data, names, label, encoding, classes=classes, in_problem_file=False, scaled=scale is not None)
    problem = elbow_problem(data, table, scale, ks, effort, seed)
    print_notes(problem.notes)
    with progress("Searching") as report:
        derivation = derive(problem, progress=report)
    if as_json:
        from tutor.pages.results import solution_json

        print_json(solution_json(derivation) | table_json(derivation))
    if output or not as_json:
        _write_report(derivation, data, output or Path("output", data.stem), formats, aside=as_json)


def _write_report(derivation: Derivation, data: Path, folder: Path, formats: tuple[str, ...], aside: bool) -> None:
    from tutor.files.output import write_files
    from tutor.pages.documents import elbow_report
    from tutor.pages.files import as_files

    if (folder / "clusters.csv").resolve() == data.resolve():
        raise InputError("would be overwritten by the report. Choose another folder with -o.", data)
    files, missing = as_files({"elbow": elbow_report(derivation)}, formats)
    click.echo(verdict(derivation), err=aside)
    print_written(write_files(folder, files | {"clusters.csv": clusters_csv(derivation)}), aside=aside)
    if missing:
        raise missing
