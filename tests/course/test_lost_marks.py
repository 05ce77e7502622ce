"""Ways in which a student's mark could be lost or lowered."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from course.classroom import build, gradebook, key, table, text_of, tutor, typed, write, zipped

from tutor.course.submissions.times import column_times

FULL, MISSING, UNCLEAR = ("43", "marked"), ("", "missing"), ("", "unclear")
TUTOR = [sys.executable, "-m", "tutor"]


@pytest.fixture
def made():
    return build()


@pytest.fixture
def keys(made):
    return {id: key(sheet) for id, sheet in made.items()}


def test_runs_at_the_same_time_each_keep_their_batch(keys):
    runs = [[*TUTOR, "mark", "set", write(f"{id}.yaml", typed(given))] for id, given in keys.items()]
    running = [subprocess.Popen(run, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for run in runs]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert gradebook() == dict.fromkeys(keys, FULL)


@pytest.mark.parametrize("command", [("mark", "set"), ("build", "set", "--format", "html", "--only", "key")])
def test_what_a_killed_run_left_is_cleared(made, command):
    write("set/.staging-x/handout/a.pdf", "")
    write("set/marks/.staging-y/gradebook.csv", "")
    tutor(*command)
    assert not list(Path("set").rglob(".staging-*"))


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_marking_again_needs_little_memory(keys):
    import resource

    tutor("mark", "set", write("007.yaml", typed(keys["007"])))
    late = [*TUTOR, "mark", "set", write("008.yaml", typed(keys["008"]))]
    subprocess.run(late, capture_output=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, [10**9] * 2))
    assert gradebook() == {"007": FULL, "008": FULL, "009": MISSING}


def test_a_row_with_anothers_id_displaces_nobody(keys):
    rows = [{"id": "008", "name": "José Muñoz"} | keys["008"], {"id": "008", "name": "Asha Rao"} | keys["007"]]
    notes = tutor("mark", "set", write("class.csv", table(rows))).stderr
    assert "line 3: gives the id of José Muñoz (008) and the name 'Asha Rao'" in notes
    assert gradebook() == {"007": UNCLEAR, "008": FULL, "009": MISSING}
    rows[1]["id"] = "007"
    assert tutor("mark", "set", write("class (1).csv", table(rows))).stderr == ""
    assert gradebook() == {"007": FULL, "008": FULL, "009": MISSING}


@pytest.mark.parametrize(("others", "name"), [([], "class.csv"), (["009"], "class.csv"), (["009"], "mended.csv")])
def test_a_row_under_the_wrong_id_goes_when_the_table_is_corrected(keys, others, name):
    rows = [{"id": id} | keys[id] for id in others]
    tutor("mark", "set", write("class.csv", table([{"id": "008"} | keys["007"], *rows])))
    assert tutor("mark", "set", write(name, table([{"id": "007"} | keys["007"], *rows]))).stderr == ""
    assert gradebook() == {"007": FULL, "008": MISSING, "009": FULL if others else MISSING}


def test_the_next_days_copy_does_not_take_away_the_original(keys):
    for id in ("007", "008"):
        tutor("mark", "set", write("late.csv", table([{"id": id} | keys["007"]])))
    assert gradebook()["007"] == FULL


@pytest.mark.parametrize(
    ("old", "new", "earned"),
    [("members.C1:", "Sorry this is late\nmembers.C1:", "43"), ("wcss: ", "wcss ", "42"), ("wcss: ", "wcss:\n", "42")],
)
def test_a_stray_line_voids_no_sheet(keys, old, new, earned):
    notes = tutor("mark", "set", write("007.yaml", typed(keys["007"]).replace(old, new))).stderr
    assert gradebook()["007"] == (earned, "review")
    checked = tutor("check", "set", "007.yaml")
    assert f"{earned} of 43" in checked.stdout
    assert all("is not an answer" in text for text in (notes, checked.stderr, text_of("set/marks/feedback/007.html")))


def test_a_sheet_that_was_cut_off_is_listed(keys):
    notes = tutor("mark", "set", write("007.yaml", typed(dict(list(keys["007"].items())[:3])))).stderr
    assert "stops after iter1.cluster.A, with no line for the last 40 questions" in notes
    assert gradebook()["007"] == ("3", "review")


def two_tries(keys, first_saved, final_saved):
    for name, wcss, saved in [("first try", "0", first_saved), ("final", keys["007"]["wcss"], final_saved)]:
        os.utime(write(f"in/007/{name}.yaml", typed(keys["007"] | {"wcss": wcss})), (saved, saved))


@pytest.mark.parametrize("is_zipped", [False, True])
def test_the_newer_file_counts_and_the_feedback_names_it(keys, is_zipped):
    two_tries(keys, 1_700_000_000, 1_700_000_600)
    with zipfile.ZipFile("in.zip", "w") as archive:
        for path in Path("in").rglob("*.yaml"):
            archive.write(path)
    tutor("mark", "set", "in.zip" if is_zipped else "in")
    assert gradebook()["007"] == ("43", "review")
    assert "<bdi>final.yaml</bdi>, one of 2 submissions" in text_of("set/marks/feedback/007.html")


def test_a_file_marked_again_by_itself_counts_until_more_arrives(keys):
    two_tries(keys, 1_700_000_600, 1_700_000_000)
    for named, earned in [("in", "42"), ("in/007/final.yaml", "43"), ("in", "43")]:
        tutor("mark", "set", named)
        assert gradebook()["007"] == (earned, "review")
    tutor("mark", "set", write("007.yaml", typed(keys["007"] | {"wcss": "", "members.C1": ""})))
    assert gradebook()["007"] == ("41", "review")


def test_a_table_sorted_newest_first(keys):
    rows = [
        {"Timestamp": "2026/03/02 1:15:00 PM GMT+1", "id": "007"} | keys["007"],
        {"Timestamp": "2026/03/02 9:15:00 AM GMT+1", "id": "007"} | keys["007"] | {"wcss": "0"},
    ]
    tutor("mark", "set", write("form.csv", table(rows)))
    assert gradebook()["007"] == ("43", "review")


@pytest.mark.parametrize(
    "cells",
    [
        ["3/2/2026 0:15:00", "3/1/2026 13:05:00"],
        ["02.03.2026 00:15", "01.03.2026 13:05"],
        ["2 March 2026  12:15 AM", "1 March 2026  1:05 PM"],
        ["2026-03-02T00:15:00", "2026-03-01 13:05"],
    ],
)
def test_times_as_forms_write_them(cells):
    assert column_times([*cells, "late"]) == ["2026-03-02T00:15:00", "2026-03-01T13:05:00", ""]


def test_canvas_is_sent_no_blank_that_would_clear_a_score(keys):
    tutor("mark", "set", write("007.yaml", typed(keys["007"])))
    assert text_of("set/marks/canvas.csv").splitlines()[2:] == ["Asha Rao,,007,asha@example.org,,43"]


def test_an_anonymous_assignment_with_online_text(made, keys):
    work = {id: f"sheet: {sheet.code}\n" + typed(keys[id]) for id, sheet in made.items()}
    page = "".join(f"<p>&nbsp;<span>{line}</span></p>" for line in work["008"].splitlines())
    files = {
        "Participant_1_assignsubmission_file_a.yaml": work["007"],
        "Participant_2_assignsubmission_onlinetext_onlinetext.html": f"<!DOCTYPE html><html><body>{page}</body></html>",
        "Participant_3_assignsubmission_onlinetext/onlinetext.html": work["009"].replace("\n", "<br>"),
    }
    assert tutor("mark", "set", write("all.zip", zipped(files))).stderr == ""
    assert gradebook() == dict.fromkeys(keys, FULL)
    with zipfile.ZipFile("set/marks/moodle-feedback.zip") as archive:
        sent = archive.read("José Muñoz_2_assignsubmission_file_feedback.html")
    assert sent == Path("set/marks/feedback/008.html").read_bytes()


def test_feedback_is_not_sent_to_one_who_may_have_copied_the_sheet(made, keys):
    work = f"sheet: {made['007'].code}\n" + typed(keys["007"])
    files = {f"Participant_{number}_assignsubmission_file_a.yaml": work for number in (1, 2)}
    tutor("mark", "set", write("all.zip", zipped(files)))
    assert gradebook()["007"] == ("43", "review") and not Path("set/marks/moodle-feedback.zip").exists()
