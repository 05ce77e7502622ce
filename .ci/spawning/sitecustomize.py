"""Makes Python start its workers as on Windows, and notes each worker and each library imported in $WORK_LOG."""

import multiprocessing
import os
import sys
from pathlib import Path


def note(word):
    with Path(os.environ["WORK_LOG"]).open("a") as log:
        print(word, file=log)


class Imports:
    @staticmethod
    def find_spec(name, path, target=None):
        if path is None:
            note(name)


sys.meta_path.insert(0, Imports)
multiprocessing.set_start_method("spawn")
multiprocessing.get_all_start_methods = lambda: ["spawn"]
del os.fork, os.sched_getaffinity
os.cpu_count = lambda: 2

# Only spawn gives a worker this argument.
if "--multiprocessing-fork" in sys.orig_argv:
    note("spawned-worker")
else:
    from tutor import parallel

    # Jobs as small as ours would otherwise stay in one process.
    parallel._WORTH_A_POOL = 0
