"""Writing a class set's documents: `handout/`, which is safe to publish, and `teacher/`, which is not."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

from tutor import limits
from tutor.course.decisions.policy import set_as_decided
from tutor.course.handouts.delivery import handouts_zip, mail_merge, participants
from tutor.course.handouts.print_run import PAPERS, PRINT, paper_of, write_print_run
from tutor.course.sets.class_set import ClassSet, Sheet, set_bytes
from tutor.course.sets.copies import COPIES_FILE, PrintedCopies, copies_bytes, read_copies
from tutor.course.sets.folders import HANDOUT, MARKS, RECEIVED, TEACHER, spare_name, updating
from tutor.course.sets.manifest import CLASS_FILE, is_set
from tutor.course.sets.revising import POLICY, changed_keys
from tutor.course.submissions.filled_pdf import parse_filled_pdf
from tutor.course.submissions.typed_sheet import parse_typed_sheet, typed_sheet
from tutor.documents.language import speaking
from tutor.documents.tree.nodes import Document
from tutor.errors import InputError, SetupError, counted
from tutor.exercise.tasks import derive
from tutor.files.csv_text import csv_text
from tutor.files.output import write_into
from tutor.files.text import read_bytes
from tutor.pages.documents import DOCUMENTS, USUAL, Stamp, worksheet
from tutor.pages.files import ENDINGS, Files, as_files
from tutor.parallel import Progress, in_parallel, unwatched

_MAIL_MERGE, _MOODLE_ZIP = f"{TEACHER}/mail-merge.csv", f"{TEACHER}/moodle-handouts.zip"
_OWN = (HANDOUT, TEACHER, MARKS, RECEIVED, CLASS_FILE, COPIES_FILE)
_TEACHERS = {"key": f"{TEACHER}/keys", "solution": f"{TEACHER}/solutions", "scheme": f"{TEACHER}/schemes"}


@dataclass(frozen=True)
class Built:
    class_set: ClassSet
    written: Sequence[Path]
    notes: Sequence[str]
    missing: SetupError | None
    """Why there are no PDFs, where they were asked for."""
    summary: str = ""


def write_set(
    class_set: ClassSet,
    folder: Path,
    documents: Collection[str] = USUAL,
    formats: Collection[str] = ("html", "pdf"),
    *,
    filed: ClassSet | None = None,
    replacing: bool = False,
    spares: int | None = None,
    progress: Progress = unwatched,
) -> Built:
    """Write a set's documents and `class.json` into `folder`, all or nothing.

    `replacing` moves the set that is there, with its marks, into a folder where it can still be marked.
    `filed` is the set to store, where a policy that was decided since makes it differ from the one to print.
    `spares` is how many unnamed copies to print, if not as many as before.
    """
    _, missing = as_files({"trial": Document("trial", "", "", ())}, formats)
    formats = [name for name in formats if name != "pdf" or not missing]
    # In the roster's order, the files' times would tell whose each is.
    sheets = sorted(class_set.distinct, key=lambda sheet: sheet.code)
    before = read_copies(folder / COPIES_FILE)
    copies = replace(PrintedCopies() if replacing else before, spares=before.spares if spares is None else spares)
    with updating(folder) as update:
        job = partial(_write_sheet, documents, formats, None if replacing else folder, update.scratch)
        kept = [name for names in in_parallel(job, sheets, len(sheets), progress) for name in names]
        notes = [f"Kept {folder / name}, which has been filled in." for name in kept]
        files: Files = {CLASS_FILE: set_bytes(filed or class_set), f"{TEACHER}/sheets.csv": _who_has_which(class_set)}
        if "worksheet" in documents and "pdf" in formats:
            copies = write_print_run(class_set, copies, update.scratch, progress)
        if copies != (PrintedCopies() if replacing else before):
            write_into(update.scratch, {COPIES_FILE: copies_bytes(copies)})
        if replacing:
            aside = spare_name(folder, "earlier")
            present = [name for name in _OWN if (folder / name).exists()]
            update.set_aside |= {folder / name: aside / name for name in present}
            notes.append(f"The earlier set, with its marks, is now {aside}.")
        elif is_set(folder):
            outdated = [name for name in _outdated(set_as_decided(folder), class_set) if name not in kept]
            outdated += [PRINT] * (copies.spares != before.spares and PRINT not in outdated)
            left = [folder / name for name in outdated if not (update.scratch / name).exists()]
            for path in filter(Path.is_file, left):
                if path.parent.name == HANDOUT and path.suffix in (".pdf", ".yaml") and _is_filled(path):
                    notes.append(f"Kept {path}, which is out of date but has been filled in.")
                else:
                    update.stale.append(path)
            if update.stale:
                deleted = counted(len(update.stale), "out-of-date document")
                notes.append(f"Deleted {deleted}. `tutor build {folder}` writes every document again.")
        # A handout that has been filled in holds answers, so none that was kept is sent out.
        is_current = not (replacing or kept or any(path.parent.name == HANDOUT for path in update.stale))
        files |= _deliveries(class_set, [update.scratch, *[folder] * is_current])
        if not replacing:
            unwanted = (folder / name for name in (_MAIL_MERGE, _MOODLE_ZIP) if name not in files)
            update.stale += filter(Path.is_file, unwanted)
        write_into(update.scratch, files)
        others = (HANDOUT, COPIES_FILE, PRINT, PAPERS, *_TEACHERS.values())
        written = [*files, *(name for name in others if (update.scratch / name).exists())]
    return Built(class_set, [folder / name for name in sorted(written)], notes, missing)


def _deliveries(class_set: ClassSet, folders: Sequence[Path]) -> Files:
    files: Files = {}
    if any("email" in sheet.student.identity for sheet in class_set.enrolled):
        files[_MAIL_MERGE] = mail_merge(class_set, *folders)
    if participants(class_set):
        files[_MOODLE_ZIP] = handouts_zip(class_set, *folders)
    return files


def _outdated(before: ClassSet, after: ClassSet) -> Iterator[str]:
    """The documents of `before` that would now read differently."""
    changed = set(changed_keys(before.problem, after.problem))
    is_reworded = bool(changed - {POLICY})
    was, now = ([(sheet.code, sheet.student.label) for sheet in each.enrolled] for each in (before, after))
    if is_reworded or was != now:
        yield PRINT
    labels = {sheet.code: sheet.owner for sheet in after.sheets}
    for sheet in {sheet.code: sheet for sheet in before.sheets}.values():
        if is_reworded:
            yield from (f"{HANDOUT}/{sheet.code}{ending}" for ending in (*ENDINGS, ".yaml"))
            yield paper_of(sheet)
        if changed or labels.get(sheet.code) != sheet.owner:
            name = sheet.file_name
            yield from (f"{place}/{name}{ending}" for place in _TEACHERS.values() for ending in ENDINGS)


def _write_sheet(
    documents: Collection[str], formats: Collection[str], folder: Path | None, scratch: Path, sheet: Sheet
) -> list[str]:
    """Write a sheet's documents into `scratch`. Returns the handouts skipped because `folder` has them filled in."""
    derivation = derive(sheet.problem)
    with speaking(derivation.language):
        named = Stamp(sheet.code, sheet.owner)
    pages = {
        f"{place}/{sheet.file_name}": DOCUMENTS[name](derivation, named)
        for name, place in _TEACHERS.items()
        if name in documents
    }
    files, _ = as_files(pages, formats)
    handout = f"{HANDOUT}/{sheet.code}"
    if "worksheet" in documents:
        files[f"{handout}.yaml"] = typed_sheet(derivation, sheet.code)
        if plain := set(formats) - {"pdf"}:
            files |= as_files({handout: worksheet(derivation, Stamp(sheet.code))}, plain)[0]
        if "pdf" in formats:
            from tutor.course.handouts.form_pdf import fillable_worksheet

            files[f"{handout}.pdf"] = fillable_worksheet(derivation, sheet.code)
    forms = [name for name in (f"{handout}.yaml", f"{handout}.pdf") if name in files]
    kept = [name for name in forms if folder and _is_filled(folder / name)]
    write_into(scratch, {name: content for name, content in files.items() if name not in kept})
    return kept


def refuse_filled_handouts(folder: Path) -> None:
    """Raise if a form in `handout/` has been filled in, since sending it out would give answers away."""
    forms = sorted(path for path in (folder / HANDOUT).glob("*") if path.suffix in (".pdf", ".yaml"))
    if filled := list(compress(forms, list(in_parallel(_is_filled, forms, len(forms))))):
        raise InputError("has been filled in, so it may give answers away. Move it, and update the sheets.", filled[0])


def _is_filled(path: Path) -> bool:
    if not path.is_file():
        return False
    parse = parse_filled_pdf if path.suffix == ".pdf" else parse_typed_sheet
    try:
        return any(parse(read_bytes(path, limits.SUBMISSION_BYTES), str(path)).answers.values())
    except InputError:
        return True


def _who_has_which(class_set: ClassSet) -> str:
    rows = ([sheet.student.id, sheet.student.name, sheet.code] for sheet in class_set.enrolled)
    return csv_text([["id", "name", "code"], *rows])
