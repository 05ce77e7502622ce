"""How long an export of 200 variants takes, as a whole process: `python benchmarks/exports.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import TUTOR, Cost, process_cost

VARIANTS = 200
ROUNDS = 3
FILES = {"moodle": "bank.xml", "canvas": "quiz.zip"}


def export(lms: str) -> tuple[Cost, int]:
    """With the bytes written. Each run draws its own variants."""
    with TemporaryDirectory() as folder:
        file = Path(folder, FILES[lms])
        cost = process_cost([*TUTOR, "export", lms, "students", "--variants", VARIANTS, "-o", file], repeats=1)
        return cost, file.stat().st_size


def main() -> None:
    print(f"{VARIANTS} variants of students, best of {ROUNDS}")
    for lms in FILES:
        cost, size = min(export(lms) for _ in range(ROUNDS))
        print(f"{lms:8}{cost.seconds:6.2f} s{cost.megabytes:6.0f} MB peak{size / 1e6:7.1f} MB written")


if __name__ == "__main__":
    main()
