"""What someone who uses the form is told: every fault, its field, and no key or command."""

import re

import pytest

from tutor.interfaces.editor.jobs import preview

POINTS = "points: {A: [1, 1], B: [1, 3], C: [4, 2], D: [7, 6], E: [8, 8], F: [9, 4]}\n"
RUN = POINTS + "start: {points: [A, C]}\n"
MATRIX = "distances: {A: [0], B: [2, 0], C: [6, 5, 0]}\n"


def told(text, folder=None, of="faults"):
    return [
        (".".join(map(str, one["path"])), one["place"], one["cause"]) for one in preview(text, folder, "key", True)[of]
    ]


def test_faults_of_the_heading_the_loader_the_parts_and_the_audit_come_together():
    paper = f"""language: klingon
{POINTS}questions:
  - start: {{points: [A, C]}}
    parts: [{{ask: iter9.centroid}}, {{ask: wcss, marks: x}}, {{ask: iter1.cluster}}, {{ask: iter1.cluster.B}}]
  - k: 9
  - points: [1, 2, 4, 10]
    k: 1
    intro: It is not 48.75.
    parts: [{{ask: wcss}}]
"""
    assert told(paper) == [
        ("language", "Language", "'klingon' is not one of the languages. Pick one from the list."),
        (
            "questions.0.parts.0.ask",
            "Question 1, part (a), What it asks",
            "The working has no such step, perhaps since its task, points or start changed. Pick another.",
        ),
        (
            "questions.0.parts.1.marks",
            "Question 1, part (b), Marks",
            "'x' is not a number. Write numbers like 3, -1.5 or 5/3.",
        ),
        (
            "questions.0.parts.3.ask",
            "Question 1, part (d), What it asks",
            "“Iteration 1: the cluster that B joins” is already asked in part (c).",
        ),
        (
            "questions.1.k",
            "Question 2, K",
            "K = 9 is above the number of distinct points, 6: a cluster would be empty.",
        ),
        (
            "questions.2.intro",
            "Question 3, Introduction",
            "Your text quotes 48.75, which is the answer to part (a) (“WCSS”). Take it out of the text.",
        ),
    ]


def test_a_fault_in_what_questions_share_is_listed_once_where_it_is_written():
    assert told("points: {A: [1, 1], B: [2, null]}\nrules: {places: x}\nquestions: [{k: 1}, {k: 2}]") == [
        ("points.B.1", "Shared points, row B, column 2", "A number is needed here."),
        ("rules.places", "Questions 1 and 2, Decimal places", "A whole number is needed here."),
    ]


def test_every_faulty_distance_is_listed():
    assert told("task: hierarchical\ndistances: {A: [0, -2, '-'], B: [0, 5], C: [1]}") == [
        ("distances.A.1", "Distances, row A", "The distance to 'B' is negative."),
        (
            "distances.C.0",
            "Distances, row C",
            "A point's distance to itself must be 0, not 1. Similarities must be made distances.",
        ),
        ("distances.A.2", "Distances, row A", "The distance to 'C' is missing."),
    ]


def test_a_data_file_is_named_without_its_folder_and_its_notes_name_no_key(tmp_path):
    (tmp_path / "bad.csv").write_text("x\n1\n4o\n2\n")
    (tmp_path / "wide.csv").write_bytes("x,é\n1,100\n2,900\n9,500\n".encode("cp1252"))
    assert told("k: 2\ndata: {file: bad.csv}", tmp_path) == [
        (
            "data.file",
            "Data file, File",
            "bad.csv, line 3: in column 'x', '4o' is not a number. Write numbers like 3, -1.5 or 5/3.",
        ),
    ]
    notes = [cause.rpartition(", ")[2] for *_, cause in told("k: 1\ndata: {file: wide.csv}", tmp_path, "findings")]
    assert notes[-3:] == ["save it as UTF-8.", "Took the columns 'x' and 'é'.", "choose a scaling."]


def test_a_remark_leads_to_its_field():
    assert told("questions: [{parts: [{text: Why?, answer: '$\\odd$'}]}]", of="findings") == [
        (
            "questions.0.parts.0.answer",
            "Question 1, part (a), Answer",
            "'$\\odd$' is printed as you typed it, since '\\odd' is not understood there.",
        ),
    ]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("", ""),
        ("k: 2", "points"),
        (POINTS, "k"),
        (POINTS + "k: 1..3", "k"),
        (POINTS + "k: 2\nstart: {points: [A], centroids: [[1, 1]]}", "start"),
        (RUN + "k: 3", "start"),
        (RUN + "eps: 2", "eps"),
        (RUN + "rules: {ties: odd}", "rules.ties"),
        (RUN + "ask: {probability: 1}", "ask"),
        (RUN + "ask: {purity: 1}", "ask.purity"),
        (RUN + "data: {file: t.csv}", "data"),
        (RUN + "weights: [1]", "weights"),
        (RUN + "task: elbow", "start"),
        (RUN + "parts: [{marks: 1}]", "parts.0.text"),
        (RUN + "parts: [{ask: wcss, answer: '3'}]", "parts.0.answer"),
        (RUN + "parts: [{text: Which?, choices: [x, y]}]", "parts.0.answer"),
        (RUN + "parts: [{ask: iter9}]", "parts.0.ask"),
        (RUN + "parts: [{ask: iterations}, {ask: iter3.centroid}]", "parts.1"),
        (RUN + "parts: [{ask: iter1.centroid}, {ask: iter2.distance.A, as: find-the-error}]", "parts.1"),
        (POINTS + "task: wcss", "start"),
        (POINTS + "task: pam", "k"),
        (POINTS + "task: dbscan\nmin_points: 2", "eps"),
        (POINTS + "task: hierarchical\nk: 2\ncut: 1", "cut"),
        (MATRIX + "task: hierarchical\nrules: {linkage: ward}", "rules.linkage"),
        (MATRIX + "task: silhouette\nk: 2", "start"),
        ("task: agreement", "classes"),
        ("questions: []", "questions"),
        ("questions: [nowhere]", "questions.0.problem"),
        ("questions: [{parts: []}]", "questions.0.parts"),
    ],
)
def test_no_fault_names_a_key_an_id_or_a_command(text, path):
    ((found, _, cause),) = told(text)
    keys = "k|as|ask|points|parts|data|distances|cut|counts|classes|answer|choices|elbow|wcss"
    assert (found, re.findall(rf"`|\bkeys?\b|'(?:{keys}):?'|\w+: [{{\[\d]|iter\S*\.\w|\bk\b", cause)) == (path, [])


def test_like_slips_in_the_yaml_are_each_listed_once():
    faults = preview("points: {A: [1 1], B: [2, 2],\n  C: [1 1]}\nk: 2\ntotal: x", None, "key", True)["faults"]
    assert [(fault["line"], fault["place"]) for fault in faults] == [(1, ""), (2, ""), (4, "Total marks")]


def test_the_yaml_view_keeps_lines_and_keys():
    faults = preview(RUN + "k: 3\nlanguage: x", None, "key")["faults"]
    assert [(fault["line"], fault["cause"][:45]) for fault in faults] == [
        (4, "language: 'x' is not one of en, de, es, fr, p"),
        (2, "start: this gives 2 clusters, but k is 3. Add"),
    ]
