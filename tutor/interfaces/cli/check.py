from pathlib import Path

import click

from tutor.course.sets.manifest import is_set
from tutor.documents.language import Language
from tutor.errors import InputError
from tutor.exercise.tasks import beside_sympy, derive
from tutor.interfaces.cli.common import (
    format_option,
    json_option,
    language_option,
    output_option,
    print_json,
    print_notes,
    print_written,
    problem_argument,
)
from tutor.loading.languages import in_language
from tutor.loading.load import load
from tutor.marking.answers_file import read_answers
from tutor.marking.marker import mark_strictly
from tutor.marking.report import Report
from tutor.problem.model import in_edition


@click.command("check")
@problem_argument
@click.argument("answers", type=click.Path(path_type=Path))
@click.option("--student", metavar="ID", help="Whose sheet, where PROBLEM is a class set and ANSWERS has no code.")
@json_option
@output_option("Also write the student's feedback page into this folder.")
@format_option
@language_option
def command(
    problem: str,
    answers: Path,
    student: str | None,
    as_json: bool,
    output: Path | None,
    formats: tuple[str, ...],
    language: Language | None,
) -> None:
    """Mark ANSWERS, a filled-in answer sheet, against PROBLEM.

    A slip is charged once: later answers that follow rightly from it earn their marks. The exit status is 0 whatever
    the score. PROBLEM may be a class set, and ANSWERS then also a filled-in worksheet PDF.
    """
    if student is not None or is_set(Path(problem)):
        from tutor.interfaces.cli.class_sets import sheet_and_answers

        sheet, typed = sheet_and_answers(Path(problem), answers, student)
        loaded = sheet.problem
    elif answers.suffix.lower() == ".pdf":
        cause = "is a PDF, which only a class set can read. Name the set's folder in place of the problem."
        raise InputError(cause, answers)
    else:
        loaded = load(problem)
        typed = read_answers(answers, loaded)
        if typed.answers.get("sheet"):
            cause = "belongs to a class set. Name the set's folder in place of the problem."
            raise InputError(cause, answers, typed.lines["sheet"])
    print_notes(map(str, typed.skipped))
    loaded = in_language(in_edition(loaded, typed.edition), language)
    report = beside_sympy(loaded, None, lambda: mark_strictly(derive(loaded), typed.answers, str(answers), typed.lines))
    if as_json:
        from tutor.pages.results import report_json

        print_json(report_json(report))
    else:
        from tutor.pages.feedback import summary

        click.echo(summary(report))
    if output:
        _write_feedback(report, output, formats)


def _write_feedback(report: Report, folder: Path, formats: tuple[str, ...]) -> None:
    from tutor.files.output import write_files
    from tutor.pages.feedback import feedback
    from tutor.pages.files import as_files

    files, missing = as_files({"feedback": feedback(report)}, formats)
    print_written(write_files(folder, files), aside=True)
    if missing:
        raise missing
