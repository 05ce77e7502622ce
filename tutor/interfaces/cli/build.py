from functools import partial
from pathlib import Path

import click

from tutor import limits
from tutor.course.sets.manifest import is_set
from tutor.documents.language import Language
from tutor.errors import SetupError
from tutor.exercise.tasks import beside_sympy, derive
from tutor.files.output import write_files
from tutor.interfaces.cli.common import (
    Several,
    engine_option,
    format_option,
    language_option,
    output_option,
    print_notes,
    print_written,
    problem_argument,
    progress,
)
from tutor.loading.languages import in_language
from tutor.loading.load import load
from tutor.maths.engine.kmeans import EngineName
from tutor.pages.answer_sheet import answer_sheet, is_untouched
from tutor.pages.documents import DOCUMENTS, UNSTAMPED, documents_for
from tutor.pages.files import Files, as_files
from tutor.pages.remarks import remarks_on
from tutor.problem.model import Problem

_ANSWER_SHEET = "answer-sheet.yaml"
_LESSON = "lesson"


@click.command("build")
@problem_argument
@output_option("Where to write; by default output/<problem>.")
@format_option
@click.option("--only", type=Several([*DOCUMENTS, _LESSON]), help="Write only these documents.")
@click.option("--roster", type=click.Path(path_type=Path), metavar="FILE", help="Make a sheet for each student listed.")
@click.option(
    "--variants",
    type=click.IntRange(1, limits.STUDENTS),
    metavar="N",
    help="Make sheets with ids 1 to N or, with --roster, deal N versions round it.",
)
@click.option(
    "--spares",
    type=click.IntRange(0, limits.SPARES),
    metavar="N",
    help="End a class set's print.pdf with N copies that have no name.",
)
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Draw a class set that can be drawn again.")
@click.option("--leave-out", multiple=True, metavar="ID", help="Someone on the roster who gets no sheet. Repeatable.")
@click.option("--encoding", metavar="NAME", help="Of a roster that is not Unicode, such as windows-1250.")
@click.option("--force", is_flag=True, help="Change a class set's problem, or swap its roster for --variants.")
@engine_option("By default sympy checks the problem and a sample of the sheets; sympy checks all, and fast none.")
@language_option
def command(
    problem: str,
    output: Path | None,
    formats: tuple[str, ...],
    only: tuple[str, ...] | None,
    roster: Path | None,
    variants: int | None,
    spares: int | None,
    seed: int | None,
    leave_out: tuple[str, ...],
    encoding: str | None,
    force: bool,
    engine: EngineName | None,
    language: Language | None,
) -> None:
    """Write the worksheet, answer key, worked solution and lesson of PROBLEM, and a blank answer sheet.

    PROBLEM is a YAML file with a problem or a paper, or the name of a bundled one. An answer sheet that has been filled
    in is never overwritten. `--only scheme` writes a scheme for marking by hand.

    With --roster or --variants, write a class set, with other numbers for each student: handout/ is safe to publish,
    and teacher/ is not. Building again changes nobody's sheet, and the set's folder may then stand for PROBLEM.
    """
    if only == (_LESSON,) and "html" not in formats:
        raise click.UsageError("The lesson is interactive, so it comes only as html.")
    if is_rebuild := is_set(Path(problem)):
        from tutor.course.sets.class_set import read_set

        if output and output.resolve() != Path(problem).resolve():
            raise click.UsageError("A class set is rebuilt where it is. Leave out --output.")
        loaded, folder = read_set(Path(problem)).problem, Path(problem)
    else:
        loaded = load(problem)
        folder = output or Path("output", loaded.name)
    loaded = in_language(loaded, language)
    print_notes(loaded.notes)
    is_into_set = output is not None and is_set(output) and only != (_LESSON,)
    if roster or variants or is_rebuild or is_into_set or force:
        from tutor.interfaces.cli.class_sets import build_set

        if _LESSON in (only or ()):
            raise click.UsageError("A class set has no lesson. Build the problem by itself for that.")
        build_set(
            loaded,
            folder,
            roster,
            encoding,
            variants=variants,
            spares=spares,
            seed=seed,
            leave_out=leave_out or None,
            documents=only or documents_for(formats),
            formats=formats,
            engine=engine,
            force=force,
        )
    elif spares is not None:
        raise click.UsageError("--spares is for a class set. Add --roster or --variants.")
    elif seed is not None or leave_out or encoding:
        raise click.UsageError("--seed, --leave-out and --encoding are for a class set. Add --roster or --variants.")
    else:
        if not output and is_set(folder):
            print_notes([f"The class set in {folder} is left as it is. To bring it up to date, add -o {folder}."])
        _build_one(loaded, folder, only or (*documents_for(formats), _LESSON), formats, engine)


def _build_one(
    problem: Problem, folder: Path, documents: tuple[str, ...], formats: tuple[str, ...], engine: EngineName | None
) -> None:
    files, missing = beside_sympy(problem, engine, partial(_files, problem, documents, formats))
    print_notes(remarks_on(problem))
    sheet = folder / _ANSWER_SHEET
    if sheet.is_file() and not is_untouched(sheet):
        print_notes([f"Kept {sheet}, which has been edited."])
        files.pop(_ANSWER_SHEET, None)
    print_written(write_files(folder, files))
    if missing:
        raise missing


def _files(problem: Problem, documents: tuple[str, ...], formats: tuple[str, ...]) -> tuple[Files, SetupError | None]:
    with progress("Solving") as report:
        derivation = derive(problem, progress=report)
    pages = {name: DOCUMENTS[name](derivation, UNSTAMPED) for name in documents if name in DOCUMENTS}
    files, missing = as_files(pages, formats)
    if _LESSON in documents and "html" in formats:
        from tutor.pages.lesson.page import lesson_files

        files |= lesson_files(derivation)
    if "worksheet" in pages:
        files[_ANSWER_SHEET] = answer_sheet(derivation)
    return files, missing
