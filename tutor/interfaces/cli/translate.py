from pathlib import Path

import click

from tutor.documents.language.catalogue import language_code, shipped
from tutor.errors import InputError, counted, quoted
from tutor.files.output import write_files
from tutor.interfaces.cli.common import print_notes, print_written
from tutor.loading.languages import language_named, shipped_codes
from tutor.pages.messages import catalogue_file


@click.command("translate")
@click.argument("language")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="The file to write; by default <code>.po.",
)
def command(language: str, output: Path | None) -> None:
    """Write a catalogue of all that students see, in which to correct a language or add one.

    LANGUAGE is a code, such as de or it, or else a catalogue of yours to bring up to date in a new file. Give the
    file's name as a problem's `language`.
    """
    if language.casefold().endswith(".po"):
        catalogue = language_named(language).catalogue
    elif code := language_code(language):
        catalogue = shipped(code)
    else:
        raise InputError(f"{quoted(language)} is neither a language's code, such as it or pt-BR, nor a .po file.")
    path = output or Path(f"{catalogue.code}.po")
    if path.suffix.casefold() != ".po":
        raise InputError("must end in .po.", path)
    if path.exists():
        raise InputError("is already there. Name another file with --output.", path)
    file = catalogue_file(catalogue)
    print_written(write_files(path.parent, {path.name: str(file)}))
    notes = [f"{counted(len(file.untranslated_entries()), 'message')} to translate. Until then they print in English."]
    print_notes(notes * bool(file.untranslated_entries()))
    if unused := file.obsolete_entries():
        print_notes([f"Matching no message, and moved to the end: {', '.join(quoted(one.msgid) for one in unused)}."])
    if not catalogue.headers and catalogue.code not in shipped_codes():
        print_notes(["Check X-Decimal-Mark and Plural-Forms at its top, which are set as for English."])
