"""Building and marking a class, as whole processes: `python benchmarks/classes.py [--quick] [--large]`.

`--quick` leaves out the PDFs; `--large` adds 2,000 students.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, process_cost
from pypdf import PdfWriter

from tutor.course.sets.class_set import read_set
from tutor.exercise.tasks import derive
from tutor.files.csv_text import csv_text
from tutor.files.output import write_files
from tutor.maths.exact.decimals import decimal_text
from tutor.pages.results import answers

FORMS = ("table", "yaml", "pdf")


def timed(label: str, *arguments: object) -> None:
    cost = process_cost([*TUTOR, *arguments], repeats=1)
    print(f"  {label:24}{cost.seconds:7.2f} s{cost.megabytes:6.0f} MB", flush=True)


def hand_in(folder: Path) -> None:
    """Every student's answers in each form, as decimals with two slips."""
    files: dict[str, str | bytes] = {}
    rows = []
    for sheet in read_set(folder).sheets:
        derivation = derive(sheet.problem)
        decimals = {
            step.id: decimal_text(step.value, 3) for step in derivation.questions if step.shape.name == "number"
        }
        slips = dict.fromkeys([*list(decimals)[3:4], *list(decimals)[-1:]], "14")
        given = answers(derivation) | decimals | slips
        rows.append([sheet.student.id, *given.values()])
        files[f"yaml/{sheet.student.id}.yaml"] = "".join(f"{id}: {answer}\n" for id, answer in given.items())
        if (blank := folder / "handout" / f"{sheet.code}.pdf").exists():
            writer, stream = PdfWriter(clone_from=blank), io.BytesIO()
            writer.update_page_form_field_values(None, given)
            writer.write(stream)
            files[f"pdf/{sheet.code}.pdf"] = stream.getvalue()
    write_files(folder / "in", files | {"table/class.csv": csv_text([["id", *given], *rows])})


def measure(students: int, formats: list[str], root: Path) -> None:
    print(f"{students:,} students")
    build = ("build", "students", "--variants", students, "-o")
    for name in formats:
        timed(f"solutions, {name}", *build, root / name, "--only", "solution", "--format", name)
    folder = root / "worksheets"
    timed(f"worksheets, {formats[-1]}", *build, folder, "--only", "worksheet", "--format", formats[-1])
    hand_in(folder)
    for form in FORMS:
        if (folder / "in" / form).exists():
            timed(f"marking, from {form}", "mark", folder, folder / "in" / form, "--afresh")


def main() -> None:
    for students in (200, 2_000) if "--large" in sys.argv else (200,):
        with TemporaryDirectory() as root:
            measure(students, ["html"] if "--quick" in sys.argv else ["html", "pdf"], Path(root))


if __name__ == "__main__":
    main()
