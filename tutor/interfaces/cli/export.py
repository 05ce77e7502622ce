from importlib import import_module
from pathlib import Path
from types import ModuleType

import click

from tutor.course.decisions.policy import set_as_decided
from tutor.course.lms.bank_set import bank_set, exportable, set_beside
from tutor.course.sets.class_set import ClassSet, set_bytes
from tutor.course.sets.confirming import confirm_set
from tutor.course.sets.manifest import CLASS_FILE, is_set
from tutor.documents.language import Language
from tutor.errors import InputError
from tutor.files.output import staging
from tutor.interfaces.cli.common import (
    engine_option,
    language_option,
    print_notes,
    print_written,
    problem_argument,
    progress,
)
from tutor.loading.languages import in_language
from tutor.loading.load import load
from tutor.maths.engine.kmeans import EngineName
from tutor.pages.remarks import remarks_on, remarks_on_variants

_SUFFIXES = {"moodle": ".xml", "canvas": ".zip"}
"""Each LMS's file ending. An LMS is a folder of `course.lms`, whose `export` has `question_bank` and `advice`."""


@click.command("export")
@click.argument("lms", type=click.Choice(list(_SUFFIXES), case_sensitive=False))
@problem_argument
@click.option("--variants", type=click.IntRange(min=1), metavar="N", help="Export N variants, not the problem itself.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Draw variants that can be drawn again.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="The file to write; by default output/<problem>.xml or .zip.",
)
@engine_option("By default sympy checks the problem and a sample of the sheets; sympy checks all, and fast none.")
@language_option
def command(
    lms: str,
    problem: str,
    variants: int | None,
    seed: int | None,
    output: Path | None,
    engine: EngineName | None,
    language: Language | None,
) -> None:
    """Write PROBLEM as a question bank for Moodle (XML) or a quiz for Canvas (a QTI zip).

    The sheets are stored beside FILE as a class set, which `tutor mark` needs. A class set may stand for PROBLEM.
    """
    stored = set_as_decided(Path(problem)) if is_set(Path(problem)) else None
    if stored and variants:
        raise InputError("is a class set, whose sheets are already drawn. Leave out --variants.", problem)
    if stored and language not in (None, stored.problem.language):
        raise InputError("is a class set in another language. `tutor build` with --language changes that.", problem)
    loaded = stored.problem if stored else in_language(load(problem), language)
    print_notes(loaded.notes)
    file = output or Path("output", loaded.name + _SUFFIXES[lms])
    if file.suffix.casefold() != _SUFFIXES[lms]:
        raise InputError(f"must end in {_SUFFIXES[lms]} for {lms.capitalize()} to import it.", file)
    exportable(loaded)
    folder = Path(problem) if stored else set_beside(file)
    with progress("Drawing") as report:
        class_set = stored or bank_set(loaded, variants, folder, report, seed)
    confirm_set(class_set, engine)
    writer = import_module(f"tutor.course.lms.{lms}.export")
    _write(writer, class_set, file, None if stored else folder)
    first = exportable(class_set.enrolled[0].problem)
    varied = remarks_on_variants(class_set.problem) if class_set.sheets[1:] else ()
    print_notes([*remarks_on(class_set.problem), *varied, *writer.advice(class_set.distinct, first, folder)])


def _write(writer: ModuleType, class_set: ClassSet, file: Path, folder: Path | None) -> None:
    with staging(file.parent) as update, progress("Writing") as report:
        scratch = update.scratch
        with (scratch / file.name).open("wb") as stream:
            stream.writelines(writer.question_bank(class_set.distinct, report))
        if folder:
            (scratch / folder.name).mkdir()
            (scratch / folder.name / CLASS_FILE).write_bytes(set_bytes(class_set))
    print_written([file, folder / CLASS_FILE] if folder else [file])
