"""Every benchmark in turn: each feature through the command line, Python and the web.

Needs `pip install ".[bench]"` and an idle Linux machine.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default=str(random.randrange(10**6)), help="for the generated data; fresh by default")
    parser.add_argument("--quick", action="store_true", help="leave out the large cases")
    parser.add_argument("--rexams", metavar="FOLDER", help="holds an exercise for R/exams, to run beside ours")
    options = parser.parse_args()
    seed, quick = ["--seed", options.seed], options.quick
    scripts = {
        "documents": seed + ["--quick"] * quick,
        "against_rexams": ["--rexams", options.rexams] * bool(options.rexams) + ["--students", "10"] * quick,
        "tasks_and_formats": seed + ["--sizes", "6", "--cohort", "20"] * quick,
        "answers": [],
        "marking": ["3"] * quick,
        "refusals": [],
        "clustering": seed + ["--quick"] * quick,
        "optima": seed + ["--up-to", "2000"] * quick,
        "elbow_report": seed + ["--quick"] * quick,
        "variants": ["students"] * quick,
        "audit": ["--count", "10"] * quick,
        "classes": ["--quick" if quick else "--large"],
        "scans": seed + ["--scripts", "10", "--timed", "20"] * quick,
        "scanned_marking": ["20"] * quick,
        "exports": [],
        "site_load": ["--seconds", "10"] * quick,
        "desk": ["50"] * quick,
    }
    for name, arguments in scripts.items():
        print(f"\n## {name}.py {' '.join(arguments)}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *arguments], check=True)


if __name__ == "__main__":
    main()
