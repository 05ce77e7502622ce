import re
from fractions import Fraction
from functools import cache

import pytest
from lxml import etree
from support import page_text, problem_of

from tutor.answers import shapes
from tutor.answers.answer import Context, Unreadable
from tutor.answers.precision import Precision
from tutor.course.lms.moodle.export import question_bank
from tutor.course.lms.moodle.summary import Summaries
from tutor.course.rosters.student import numbered
from tutor.course.sets.class_set import Sheet
from tutor.documents.language import speaking
from tutor.documents.printers.text import plain
from tutor.documents.tree.nodes import Math
from tutor.exercise.tasks import derive
from tutor.loading.bundled import bundled_papers, bundled_problems
from tutor.loading.languages import in_language, language_named, shipped_codes
from tutor.loading.load import load
from tutor.marking.marker import mark
from tutor.pages.documents import key
from tutor.pages.maths import ProblemMaths
from tutor.pages.results import answers

CONTEXT = Context(tuple("ABCDEOY"), features=2, clusters=3, options=("core", "border", "noise"))
ABC = frozenset("ABC")
each_language = pytest.mark.parametrize("code", shipped_codes()[1:])


@cache
def solved(name, code):
    return derive(in_language(load(name), language_named(code)))


def printed_forms(one, step):
    """The key's whole cell, and each form in it."""
    shown = ProblemMaths(one.problem).answer(step, step.value)
    links = shown.chain if isinstance(shown, Math) else ()
    return [plain([shown]), *(plain([Math((("=", form),))]) for _, form in (*links[:1], *links[-1:]))]


@each_language
@pytest.mark.parametrize("name", [*bundled_problems(), *bundled_papers()])
def test_the_key_s_printed_answers_earn_full_marks_and_so_do_the_english(name, code):
    derivation = solved(name, code)
    asked = [(one, step) for one in derivation.each for step in one.questions if not step.shape.is_written]
    with speaking(derivation.language):
        forms = {step.id: printed_forms(one, step) for one, step in asked}
    english = answers(derivation)
    for script in (*({id: each[at % len(each)] for id, each in forms.items()} for at in range(3)), english):
        marks = mark(derivation, script).marks
        assert {id: script[id] for id in forms if marks[id].verdict != "correct"} == {}


def test_the_key_has_decimal_commas_and_semicolons():
    assert "(5/3; 2) ≈ (1,667; 2)" in page_text(key(solved("students", "de")))


def verdict(code, shape, typed, value, context=CONTEXT):
    with speaking(language_named(code)):
        try:
            return getattr(shapes, shape.upper()).read(typed, context).judge([value], Precision(3))
        except Unreadable:
            return "unreadable"


@pytest.mark.parametrize(
    ("code", "shape", "typed", "value"),
    [
        *(
            ("de", "members", typed, ABC)
            for typed in ("A, B und C", "Gruppe 1: A, B UND C", "die Punkte A; B; C", "A, B and C")
        ),
        *(
            ("de", "cluster", typed, 0)
            for typed in ("Gruppe 1", "Gruppe1", "erster Cluster", "A gehört zu Gruppe 1", "group 1")
        ),
        ("de", "members", "keine", frozenset()),
        ("de", "k", "kein Ellenbogen", None),
        ("de", "k", "Der Ellenbogen liegt bei K = 3", 3),
        ("de", "pair", "{A, B} und {C}", frozenset([frozenset("AB"), frozenset("C")])),
        *(("de", "option", typed, "border") for typed in ("Randpunkt", "rand", "ein Randpunkt", "border")),
        *(("de", "number", typed, Fraction(5, 3)) for typed in ("1,667", "1.667", "ca. 1,67", "5/3 ist etwa 1,667")),
        ("de", "number", "Wurzel aus 6,25", Fraction(5, 2)),
        *(("de", "number", typed, Fraction(1250)) for typed in ("1.250", "1 250", "1.250,0")),
        *(
            ("de", "point", typed, (Fraction(5, 3), Fraction(2)))
            for typed in ("(1,67; 2)", "(1,67|2)", "(1.67, 2)", "1,67 und 2")
        ),
        *(("fr", "members", typed, ABC) for typed in ("A, B et C", "les points A, B, C")),
        *(
            ("fr", "cluster", typed, 1)
            for typed in ("groupe 2", "le deuxieme groupe", "dans la classe n° 2", "2e cluster")
        ),
        ("fr", "k", "pas de coude", None),
        ("fr", "option", "frontiere", "border"),
        ("fr", "option", "point cœur", "core"),
        *(("es", "members", typed, ABC) for typed in ("A, B y C", "a, b y c", "A y B y C")),
        ("es", "members", "A, O y Y", frozenset("AOY")),
        ("es", "members", "A Y O", frozenset("AOY")),
        ("es", "cluster", "está en el grupo 3", 2),
        ("es", "k", "no elbow", None),
        ("es", "option", "nucleo", "core"),
        *(("pt", "members", typed, ABC) for typed in ("A, B e C", "A, B, e C", "A, B E C")),
        ("pt", "members", "D e E", frozenset("DE")),
        ("pt", "members", "a, b, e", frozenset("ABE")),
        ("pt", "members", "a e c", frozenset("AC")),
        ("pt", "members", "a e c", frozenset("ACE")),
        ("pt", "cluster", "A está no grupo 2", 1),
        ("pt", "number", "2e3", Fraction(2000)),
        ("pt", "k", "no elbow", None),
    ],
)
def test_a_right_answer_in_the_language_s_words(code, shape, typed, value):
    assert verdict(code, shape, typed, value) == "correct"


@pytest.mark.parametrize(
    ("code", "shape", "typed", "value"),
    [
        ("pt", "members", "A, B e C", frozenset("ABCE")),
        ("es", "members", "A, B y C", frozenset("ABCY")),
        ("de", "cluster", "nicht in Cluster 1", 0),
        ("de", "cluster", "Gruppe 1 oder 2", 0),
        ("fr", "cluster", "pas dans le cluster 1", 0),
        ("de", "option", "kein Kernpunkt", "core"),
        ("de", "option", "Ra", "border"),
        ("en", "cluster", "Gruppe 1", 0),
    ],
)
def test_a_wrong_or_hedged_answer_earns_nothing(code, shape, typed, value):
    assert verdict(code, shape, typed, value) != "correct"


def test_a_word_within_a_label_is_left_alone():
    labels = ("Hin und Her", "Die Welt", "Klasse 1", "Rund")
    assert verdict("de", "members", "hin und her und Rund", frozenset(labels[::3]), Context(labels)) == "correct"
    assert verdict("de", "members", "Klasse 1 und die Welt", frozenset(labels[1:3]), Context(labels)) == "correct"


@pytest.mark.parametrize(
    ("code", "same"), [("de", "unverändert"), ("es", "igual"), ("fr", "Inchangé."), ("pt", "o mesmo")]
)
def test_same_is_read(code, same):
    report = mark(solved("students", code), {"iter1.centroid.C1": "(1,667; 2)", "iter2.centroid.C1": same})
    assert report.marks["iter2.centroid.C1"].verdict == "correct"


def test_a_claim_is_answered_in_the_language():
    parts = [{"text": "Ist es so?", "answer": False}]
    derivation = derive(problem_of(language="de", questions=[{"parts": parts}]))
    verdicts = [mark(derivation, {"q1.part.a": typed}).earned for typed in ("Falsch", "nein", "false", "ja", "wahr")]
    assert verdicts == [1, 1, 1, 0, 0]


@each_language
def test_moodle_keeps_its_numbers_and_its_responses_come_back(code):
    def gaps(code):
        sheet = Sheet(numbered(1)[0], "B7", "", solved("students", code).problem)
        text = etree.fromstring(b"".join(question_bank([sheet]))).findtext(".//questiontext/text")
        return [re.findall(r"=([^~#]*)", gap) for gap in re.findall(r"\{\d+:(?:NUM|MULTI)\w+:(.*?)\}", text)]

    own, derivation = gaps(code), solved("students", code)
    assert [gap for gap in own if ":" in gap[0]] == [gap for gap in gaps("en") if ":" in gap[0]] != []
    typed = {
        at: gap[0].split(":")[0].replace(".", ",") if ":" in gap[0] else "; ".join(gap) for at, gap in enumerate(own)
    }
    assert mark(derivation, Summaries(derivation.problem).answers(typed)).earned == derivation.total
