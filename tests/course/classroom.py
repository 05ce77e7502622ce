"""A lecturer's folder, and students who answer in it."""

import csv
import io
import zipfile
from pathlib import Path

from click.testing import CliRunner
from pypdf import PdfWriter

from tutor.course.sets import allocation
from tutor.course.sets.class_set import read_set
from tutor.exercise.tasks import derive
from tutor.interfaces.cli import main
from tutor.pages.results import answers

ROSTER = "id,name,email\n007,Asha Rao,asha@example.org\n008,José Muñoz,jose@example.org\n009,李明,li@example.org\n"
QUICK = ("--format", "html", "--only", "worksheet")
_BUILT = {}


def tutor(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def build(roster=ROSTER, options=QUICK, problem="students"):
    """The quick set that a test starts from is built once, and after that copied."""
    is_start = options == QUICK and set(Path().iterdir()) <= {Path(problem)}
    inputs = roster, str(problem), Path(problem).is_file() and Path(problem).read_bytes()
    write("roster.csv", roster)
    if is_start and inputs in _BUILT:
        # Building would have taken one.
        allocation.private_seed()
        for name, content in _BUILT[inputs].items():
            write(name, content)
    else:
        tutor("build", problem, "--roster", "roster.csv", "-o", "set", *options)
        if is_start:
            _BUILT[inputs] = {path: path.read_bytes() for path in Path("set").rglob("*") if path.is_file()}
    return sheets()


def sheets(folder="set"):
    return {sheet.student.id: sheet for sheet in read_set(Path(folder)).sheets}


def key(sheet):
    return answers(derive(sheet.problem))


def typed(given):
    return "".join(f"{id}: {answer}\n" for id, answer in given.items())


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(title for row in rows for title in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def filled(pdf, given):
    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    writer.update_page_form_field_values(None, given)
    return saved(writer)


def saved(writer):
    stream = io.BytesIO()
    writer.write(stream)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def text_of(path):
    return Path(path).read_text(encoding="utf-8-sig")


def gradebook(folder="set"):
    rows = csv.DictReader(io.StringIO(text_of(f"{folder}/marks/gradebook.csv")))
    return {row["id"]: (row["earned"], row["status"]) for row in rows}


def snapshot(folder="set"):
    return {str(path): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*") if path.name != ".lock"}
