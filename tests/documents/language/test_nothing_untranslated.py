"""In a language with no Latin letter and a decimal comma, no page of any task has a Latin word or a decimal point."""

import re
from functools import cache
from io import BytesIO
from zipfile import ZipFile

import pytest
from lxml import etree, html
from made_up_language import pseudo
from practising import Student
from support import problem_of, random_keys, run, work

from tutor.course.lms.canvas import export as canvas
from tutor.course.lms.moodle import export as moodle
from tutor.course.rosters.student import numbered
from tutor.course.sets.class_set import Sheet
from tutor.documents.printers.html import to_html
from tutor.errors import InputError
from tutor.exercise.tasks import NO_TASK, derive, task_names
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.languages import in_language
from tutor.loading.load import load
from tutor.marking.marker import mark
from tutor.pages.answer_sheet import answer_sheet
from tutor.pages.documents import DOCUMENTS, Stamp
from tutor.pages.feedback import feedback
from tutor.pages.lesson.page import lesson

SYMBOLS = {"WCSS", "BCSS", "TSS", "min", "max", "K-Means", "abcdef", "mu", "k-means++", "farthest-first"}
SPOKEN = "//@aria-label | //@title | //@alt | //@placeholder | //@data-words | //@data-waiting | //@data-round"
UNREADABLE = ["((1", "1)", "1/0", "1 +", "§", "1 ± 2", "0^0", "(1; 2; 3; 4)", "2^99999", "9" * 3000]
POINTS = "//*[starts-with(local-name(), 'points_p')]"
BUNDLED = [*bundled_problems(), *bundled_papers()]


@cache
def solved(name):
    return derive(in_language(load(name), pseudo()))


def text_of(page):
    tree = html.document_fromstring(page)
    scenes = "".join(tree.xpath("//script[@id='scenes']/text()"))
    in_scenes = re.findall(r'[:,\[]"([^"]* [^"]*|[^"]*\d\.\d+)"', scenes)
    shown = tree.xpath(f"//text()[not(ancestor::style | ancestor::script)] | {SPOKEN}")
    return "\n".join([*shown, *(text for text in in_scenes if not re.match(r"M[-\d. ]|\\u003c", text))])


def missed(text, problem):
    """The lines that have a Latin word, other than the lecturer's own and symbols, or a decimal point."""
    labels = (label for one in getattr(problem, "questions", [problem]) for label in one.labels)
    own = "|".join(map(re.escape, sorted({*SYMBOLS, problem.name, *labels}, key=len, reverse=True)))
    rest = re.sub(rf"(?<![A-Za-z])(?:{own})(?![A-Za-z])", "_", text)
    return sorted({line.strip() for line in rest.splitlines() if re.search(r"[A-Za-z][a-z]|\d\.\d", line)})


def scripts(derivation):
    """A blank one, an unreadable one, one with a slip of each kind, and one with a habit."""
    ids = [step.id for step in derivation.questions]
    yield {}
    yield {id: UNREADABLE[at % len(UNREADABLE)] for at, id in enumerate(ids)}
    for one in derivation.each:
        rivals = [
            (step, rival.mistake, value)
            for step in one.questions
            for rival in step.rivals(one.values)
            if step.possible(one.values, value := rival.working.evaluate())
        ]
        measured = [each for each in rivals if each[0].is_measured]
        yield work(one, dict({step.kind: (step.id, value) for step, _, value in rivals}.values()))
        yield work(one, {step.id: value for step, mistake, value in measured if mistake == measured[0][1]})


def pages(derivation):
    yield from (to_html(make(derivation, Stamp("B7"))) for make in DOCUMENTS.values())
    yield from (lesson(one) for one in derivation.each if one.problem.task != NO_TASK)
    for script in scripts(derivation):
        yield re.sub(r"(?s)<bdi>.*?</bdi>", "", to_html(feedback(mark(derivation, script))))


def test_every_task_has_a_bundled_problem():
    assert {load(name).task for name in bundled_problems()} == set(task_names())


@pytest.mark.parametrize("name", BUNDLED)
def test_the_pages_of_a_bundled_problem(name):
    derivation = solved(name)
    comments = "\n".join(re.findall(r"^#[^(\n]*", answer_sheet(derivation, "B7"), re.MULTILINE))
    assert missed("\n".join([*map(text_of, pages(derivation)), comments]), derivation.problem) == []


@pytest.mark.parametrize("seed", range(12))
def test_the_pages_under_other_rules(seed):
    try:
        derivation = derive(in_language(problem_of(**random_keys(seed)), pseudo()))
    except InputError:
        derivation = derive(in_language(problem_of(**random_keys(seed + 100)), pseudo()))
    assert missed("\n".join(map(text_of, pages(derivation))), derivation.problem) == []


def test_the_pages_of_data_too_large_to_work():
    points = [[n % 37 + 0.5, n * n % 41] for n in range(1200)]
    derivation = derive(in_language(problem_of(points=points, k=2), pseudo()))
    problem = problem_of(points={"x": [1], "y": [2]}, k=1)
    assert missed("\n".join(map(text_of, pages(derivation))), problem) == []


def smallest(task):
    return min(
        (name for name in bundled_problems() if load(name).task == task), key=lambda name: len(solved(name).steps)
    )


@pytest.mark.parametrize("name", [*map(smallest, task_names()), "exam"])
def test_the_practice_site_and_its_hints(name):
    derivation = solved(name)
    student, seen, kinds = Student(derivation.problem), [], set()
    while asked := student.question:
        if (kind := derivation.steps[asked].kind) not in kinds:
            kinds.add(kind)
            for typed in ("((", "97"):
                student.answer(typed)
                seen.append(student.page)
            while 'value="next"' not in student.page:
                student.move("hint")
            seen.append(student.page)
        student.move("next")
    others = ("/", "/forget", f"{student.link}/solution", "/nowhere")
    seen += [student.page, *(student.client.get(link).text for link in others)]
    assert missed("\n".join(map(text_of, seen)), derivation.problem) == []


@pytest.mark.parametrize("name", [*map(smallest, task_names()), "exam"])
def test_the_questions_for_an_lms(name):
    problem = solved(name).problem
    sheets = [Sheet(numbered(1)[0], "B7", "", problem)]
    bank = etree.fromstring(b"".join(moodle.question_bank(sheets)))
    with ZipFile(BytesIO(b"".join(canvas.question_bank(sheets)))) as archive:
        quiz = [etree.fromstring(archive.read(file)) for file in archive.namelist() if file.endswith(".xml")]
    shown = bank.xpath("//questiontext/text/text() | //generalfeedback/text/text()")
    shown += [text for root in quiz for text in root.xpath("//*[local-name()='mattext']/text() | //@title")]
    read_by_machine = r"[=%][-\d.%]+:[\d.]+|\[(q\d\.)?part\.\w\]"
    texts = (text_of(f"<p>{re.sub(read_by_machine, '', text)}</p>") for text in shown)
    assert missed("\n".join(texts), problem) == []
    marks = [*bank.xpath("//defaultgrade/text()"), *(x for root in quiz for x in root.xpath(f"{POINTS}/text()"))]
    assert all(float(each) > 0 for each in marks) and marks


def test_a_class_s_handouts_and_feedback(tmp_path):
    (tmp_path / "xx.po").write_text(pseudo().own, encoding="utf-8")
    folder = tmp_path / "set"
    run("build", "first-steps", "--variants", 2, "--format", "html", "--language", tmp_path / "xx.po", "-o", folder)
    (tmp_path / "xx.po").unlink()
    sheet = next((folder / "handout").glob("*.yaml"))
    opening = sheet.read_text(encoding="utf-8").replace(":\n", ": 1\n").splitlines()[:14]
    (tmp_path / "1.yaml").write_text("\n".join(opening).replace(": 1", ": 2", 1), encoding="utf-8")
    assert run("mark", folder, tmp_path / "1.yaml", "--format", "html").exit_code == 0
    written = [*folder.glob("handout/*.html"), *folder.glob("teacher/*/*.html"), *folder.glob("marks/feedback/*")]
    assert len(written) >= 7
    texts = (re.sub(r"(?s)<bdi>.*?</bdi>", "", path.read_text(encoding="utf-8")) for path in written)
    assert missed(re.sub(r"iter1\S+|\b[A-Z]\d\w{4}", "", "\n".join(map(text_of, texts))), load("first-steps")) == []
