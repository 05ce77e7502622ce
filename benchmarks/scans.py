"""Reading simulated scans: how much is read rightly, how fast beside R/exams' `nops_scan`, and in how much memory.

The scans come from tests/course/scans/simulated_scanner.py. No real scanner or handwriting is tried.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from against_rexams import is_installed
from measuring import TUTOR, row, table

from tutor.course.scans.record import PAGES_FILE, read_scan_record

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from course.scans.against_truth import compared
from course.scans.simulated_exam import PAPER, messy_pile, sat
from course.scans.simulated_faults import random_faults
from course.scans.simulated_scanner import scan, scan_pile

# Each prints the seconds of its reading alone.
OUR_READING = """
import sys, time
from itertools import groupby
from pathlib import Path
from tutor.course.scans.taking import take_scans
from tutor.course.sets.class_set import read_set
from tutor.course.sets.sheet_index import SheetIndex
from tutor.parallel import unwatched
folder, *paths = map(Path, sys.argv[1:])
index, started = SheetIndex(read_set(folder)), time.perf_counter()
take_scans(folder, paths, [], index, unwatched)
print(time.perf_counter() - started)
"""
PEER_READING = """
given <- as.integer(commandArgs(TRUE)); library(exams); library(png); library(parallel)
samples <- dir(system.file("nops", package = "exams"), "nops_scan", full.names = TRUE)
pages <- sprintf("%d.png", seq_len(given[1])); stopifnot(file.copy(rep_len(samples, given[1]), pages))
seconds <- system.time(read <- nops_scan(pages, file = FALSE, verbose = FALSE, cores = if (given[2] > 1) given[2]))
stopifnot(length(read) == given[1], !grepl("ERROR", read)); cat(seconds[["elapsed"]])
"""


def built(folder: Path, scripts: int, seed: int) -> Path:
    (paper := folder.with_suffix(".yaml")).write_text(PAPER)
    options = ["--variants", str(scripts), "--seed", str(seed), "--only", "worksheet", "--format", "pdf"]
    subprocess.run([*TUTOR, "build", paper, "-o", folder, *options], check=True, stdout=subprocess.DEVNULL)
    return folder


def afresh(folder: Path) -> Path:
    shutil.rmtree(folder / "marks", ignore_errors=True)
    return folder


def marked(folder: Path, scans: Path) -> list[object]:
    """Run `tutor mark`. Gives its seconds, and the peaks in MB of all its processes' shares and resident sizes."""
    started, peaks, command = time.perf_counter(), Counter(), [*TUTOR, "mark", folder, scans]
    said = folder.parent / "said.txt"
    with said.open("w") as log, subprocess.Popen(command, stdout=log, stderr=log, process_group=0) as process:
        while process.poll() is None:
            peaks |= kilobytes(process.pid)
            time.sleep(0.02)
    if not (folder / PAGES_FILE).exists() or process.returncode:
        raise SystemExit(f"status {process.returncode} from marking {scans}:\n{said.read_text()}")
    return [time.perf_counter() - started, peaks["Pss:"] // 1024, peaks["Rss:"] // 1024]


def kilobytes(group: int) -> Counter:
    sizes = Counter()
    for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):
            if os.getpgid(int(pid)) == group:
                lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]
                sizes.update({line.split()[0]: int(line.split()[1]) for line in lines})
    return sizes


def accuracy(folder: Path, pages: list, truth: list, spread) -> None:
    root, first = folder.parent, marked(afresh(folder), truth[0].path.parent)
    checks = compared(folder, truth)

    def results():
        return [path.read_bytes() for path in (folder / "marks/gradebook.csv", folder / PAGES_FILE)]

    before = results()
    marked(folder, truth[0].path.parent)
    is_same = results() == before
    codes = Counter((page.copy, page.page) for page in pages)
    once = [page for page in pages if page.copy and codes[page.copy, page.page] == 1]
    marked(folder, scan_pile(once[::5], root / "again", 1, spread)[0].path.parent)
    later = [page for page in read_scan_record(folder / PAGES_FILE).pages if "again" in Path(page.source).parts]

    table(f"{len(truth)} pages with every fault", "Count", "Of", "%")
    for name, cases in sorted(checks.items()):
        row(name, count := sum(case.happened for case in cases), len(cases), 100 * count / len(cases))
    count = sum(page.kind != "repeated" for page in later)
    row("put through the scanner again, and not called a repeat", count, len(later), 100 * count / len(later))
    print(f"\nThe same files again change {'nothing' if is_same else 'THE RECORD OR THE GRADEBOOK'}.")
    print(f"Pages scanned again change {'no mark' if results()[0] == before[0] else 'THE GRADEBOOK'}.")
    with (root / "cases.txt").open("w") as file:
        for name, cases in checks.items():
            for each, about, _ in filter(lambda case: case.happened, cases):
                print(f"{name}: {each.path.name}", each.number, about, each.faults, file=file)

    table("`tutor mark`, all processes together", "Pages", "MB of scans", "Seconds", "Peak MB", "If none were shared")
    in_pdfs = [each for each in truth if each.path.suffix == ".pdf"]
    for lot in in_pdfs[:16], in_pdfs:
        with pypdfium2.PdfDocument.new() as joined:
            for path, pages_of_it in groupby(lot, lambda each: each.path):
                joined.import_pages(pypdfium2.PdfDocument(path), [each.number - 1 for each in pages_of_it])
            joined.save(whole := root / "joined.pdf")
        row("one PDF", len(lot), whole.stat().st_size >> 20, *marked(afresh(folder), whole))
    row("PDF, TIFF, PNG and JPEG", len(truth), sum(p.stat().st_size for p in (root / "pile").iterdir()) >> 20, *first)


def seconds_a_page(command: list, cores: list[int], pages: int) -> tuple[float, float]:
    """For the reading alone, and for the whole process."""
    with TemporaryDirectory() as empty:
        started = time.perf_counter()
        held = partial(os.sched_setaffinity, 0, cores)
        printed = subprocess.check_output(list(map(str, command)), cwd=empty, preexec_fn=held)
        return float(printed) / pages, (time.perf_counter() - started) / pages


def speed(folder: Path, pages: list, spread) -> None:
    def at_300(tone):
        return partial(random_faults, dpi=300, tone=tone, photograph=False)

    root, count = folder.parent / "speed", len(pages)
    singles = [([page], root / f"{number}.png", at_300("threshold"), number) for number, page in enumerate(pages)]
    lots = {"black and white PNGs, as R/exams' are": singles}
    for name, tone in [("black and white", "threshold"), ("grey", "grey"), ("colour", "colour")]:
        lots[f"one PDF, {name}"] = [(pages, root / f"{tone}.pdf", at_300(tone), 0)]
    list(spread(scan, *zip(*[job for lot in reversed(lots.values()) for job in lot])))
    if not (has_peer := is_installed()):
        print("\nR/exams is not run: it is not installed.")
    table(f"{count} pages at 300 dpi", "Cores", "ms a page", "With start-up", *["Speed", "With start-up"] * has_peer)
    every = sorted(os.sched_getaffinity(0))
    for cores in [every[:1], every][: len(every)]:
        peer = ()
        if has_peer:
            peer = seconds_a_page(["Rscript", "-e", PEER_READING.strip(), count, len(cores)], cores, count)
            row("`nops_scan`, on its own two samples in turn", len(cores), *[round(1000 * x) for x in peer], "", "")
        for name, lot in lots.items():
            command = [sys.executable, "-c", OUR_READING, afresh(folder), *[path for _, path, *_ in lot]]
            ours = seconds_a_page(command, cores, count)
            placed = sum(page.kind == "coded" for page in read_scan_record(folder / PAGES_FILE).pages)
            name += f" (only {placed} placed)" * (placed != count)
            row(name, len(cores), *[round(1000 * x) for x in ours], *[x / y for x, y in zip(peer, ours)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--scripts", type=int, default=180, help="of four pages each")
    parser.add_argument("--timed", type=int, default=100, metavar="PAGES", help="how many to time")
    parser.add_argument("--only", choices=["accuracy", "speed"], help="memory is measured with accuracy")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the scans, and a list of the cases counted")
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    with TemporaryDirectory() as temporary, ProcessPoolExecutor() as pool:
        (root := (options.keep or Path(temporary)).resolve()).mkdir(parents=True, exist_ok=True)
        folder = built(root / "set", options.scripts, options.seed)
        if options.only != "speed":
            pages = messy_pile(folder, built(root / "other", 1, options.seed + 1), options.seed)
            accuracy(folder, pages, scan_pile(pages, root / "pile", options.seed, pool.map), pool.map)
        if options.only != "accuracy":
            speed(folder, sat(folder, options.seed)[: options.timed], pool.map)


if __name__ == "__main__":
    main()
