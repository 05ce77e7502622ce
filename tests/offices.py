"""Runs the programs that lecturers open our files with."""

import re
import subprocess
import unicodedata
import zipfile

from lxml import etree

WORD = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
}


def pdflatex(path, runs=1):
    """Compiles it, and gives what the log says is wrong: an error, a lost character, or a box far off the page."""
    for _ in range(runs):
        command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", path.name]
        subprocess.run(command, cwd=path.parent, capture_output=True, timeout=120)
    log = path.with_suffix(".log").read_text("latin-1")
    assert "Output written" in log, log[-2000:]
    return re.findall(r"^(?:!|Missing character|Overfull \\[hv]box \(\d\d).*\n.*\n.*", log, re.MULTILINE)


def libreoffice(paths, folder, kind="pdf"):
    """Converts them all in one run, since starting is what takes the time."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, capture_output=True, check=True, timeout=300)
    return [folder / f"{path.stem}.{kind}" for path in paths]


def page_text(pdf):
    done = subprocess.run(["pdftotext", "-layout", pdf, "-"], capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return unicodedata.normalize("NFC", " ".join(done.stdout.split()))


def word_part(file, name="word/document.xml"):
    with zipfile.ZipFile(file) as package:
        return etree.fromstring(package.read(name))
