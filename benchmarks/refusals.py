"""How quickly bad and oversized files are refused, as whole processes under a 1 GB memory cap."""

import io
import random
import resource
import subprocess
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, row, table

from tutor import limits

BINARY = random.Random(0).randbytes(50_000)
ALIASES = "a: &a [1, 1]\n" + "".join(f"a{n}: &a [*a, *a, *a, *a]\n" for n in range(40))


def zipped(members: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in members.items():
            writer.writestr(name, content)
    return archive.getvalue()


def bad_files() -> dict[tuple[str, ...], dict[str, str | bytes]]:
    """For each command, with {} for the file, the files that it must refuse."""
    any_text: dict[str, str | bytes] = {"empty": "", "binary": BINARY}
    any_table = {f"{name}.csv": content for name, content in any_text.items()}
    any_table |= {"damaged.xlsx": zipped({"xl/workbook.xml": BINARY})[:-30], "wide.csv": "a," * 6_000 + "\n1,2\n"}
    return {
        ("solve", "{}"): {f"{name}.yaml": content for name, content in any_text.items()}
        | {
            "large.yaml": "#" * (limits.YAML_BYTES + 1),
            "nested.yaml": "points: " + "[" * 400_000,
            "aliases.yaml": ALIASES,
            "values.yaml": "k: 2\npoints: [" + "1, " * 200_000 + "]",
            "ragged.yaml": "k: 1\npoints: [[1, 2], [3]]",
            "zero.yaml": "k: 1\npoints: [1/0]",
            "exponent.yaml": "k: 1\npoints: [1e999999999]",
            "digits.yaml": "k: 1\npoints: [" + "9" * 900_000 + "]",
            "not-a-number.yaml": "k: 1\npoints: [" + "9" * 900_000 + "x]",
            "features.yaml": f"k: 1\npoints: [{list(range(101))}]",
            "k.yaml": f"k: 101\npoints: {list(range(200))}",
            "places.yaml": "k: 1\npoints: [1]\nrules: {places: 99999999}",
            "contradiction.yaml": "k: 3\npoints: [1, 2, 3]\nstart: {points: [x1, x2]}",
        },
        ("check", "students", "{}"): {f"{name}.yaml": content for name, content in any_text.items()}
        | {
            "large.yaml": "wcss: " + "1" * limits.YAML_BYTES,
            "unknown.yaml": "".join(f"q{n}: 1\n" for n in range(80_000)),
            "spaces.yaml": "a" + " " * 900_000 + "b",
            "no-colons.yaml": "a " * 400_000,
        },
        ("elbow", "{}"): any_table
        | {
            "ragged.csv": "x,y\n1,2\n3,4,5\n6,7\n",
            "zero.csv": "x,y\n1,2\n3,1/0\n6,7\n",
            "exponent.csv": "x,y\n1,2\n3,1e999999999\n6,7\n",
            "rows.csv": "x\n" + "1\n" * (limits.POINTS + 1),
            "large.csv": "1" * (limits.TABLE_BYTES + 1),
            "bomb.xlsx": zipped({"xl/workbook.xml": bytes(limits.TABLE_UNPACKED_BYTES + 1)}),
        },
        ("build", "students", "--roster", "{}"): any_table
        | {
            "repeated.csv": "id,name\n1,A\n1,B\n",
            "students.csv": "id,name\n" + "".join(f"{n},A\n" for n in range(limits.STUDENTS + 1)),
        },
    }


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


def main() -> None:
    table("Command", "Files", "Refused with status 2, the file's name and no traceback", "Slowest, s", "Which")
    with TemporaryDirectory() as folder:
        for command, files in bad_files().items():
            times, refused = {}, 0
            for name, content in files.items():
                Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
                started = time.perf_counter()
                words = [*TUTOR, *(word.format(name) for word in command)]
                ran = subprocess.run(
                    words, capture_output=True, text=True, cwd=folder, preexec_fn=cap_memory, timeout=60
                )
                times[name] = time.perf_counter() - started
                refused += ran.returncode == 2 and name in ran.stderr and "Traceback" not in ran.stderr
            slowest = max(times, key=times.__getitem__)
            row(command[0], len(files), refused, times[slowest], slowest)


if __name__ == "__main__":
    main()
