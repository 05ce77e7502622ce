"""`tutor desk` in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def running_desk(folder, *options):
    """Gives its link."""
    command = [sys.executable, "-m", "tutor", "desk", str(folder), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
