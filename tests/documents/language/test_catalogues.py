import json
import pickle
import re

import polib
import pytest
from made_up_language import every_message
from support import page_text, run

from tutor.course.sets.class_set import read_set
from tutor.documents.language import CATALOGUES, gettext, ngettext, speaking
from tutor.documents.language.catalogue import read_catalogue
from tutor.errors import InputError
from tutor.exercise.tasks import derive
from tutor.loading.languages import language_named, shipped_codes
from tutor.loading.load import load
from tutor.pages.documents import worksheet

GERMAN = 'msgid ""\nmsgstr "Language: de\\n"\n\n'
PROBLEM = "points: {A: [1, 2], B: [2, 1], C: [8, 9], D: [9, 7]}\nstart: {points: [A, C]}\n"
each_language = pytest.mark.parametrize("code", shipped_codes()[1:])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_five_languages_are_shipped():
    assert shipped_codes() == ["en", "de", "es", "fr", "pt"]


@each_language
def test_a_shipped_catalogue_has_every_message_and_no_other(code):
    text = (CATALOGUES / f"{code}.po").read_text(encoding="utf-8")
    file = polib.pofile(text)
    assert {(entry.msgid, entry.msgid_plural) for entry in file.translated_entries()} == set(every_message())
    assert len(file) == len(every_message())
    assert [one.msgid for one in file if one.msgstr and one.msgstr.count("*") != one.msgid.count("*")] == []
    assert read_catalogue(text, code).decimal_mark == ","
    assert "Machine-translated" in file.header


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('msgid "Sheet {code}"\nmsgstr "Blatt {kode}"', "line 4: the translation of 'Sheet {code}' has {kode}, which"),
        ('msgid "Sheet {code}"\nmsgstr "Blatt"', "line 4: the translation of 'Sheet {code}' lacks {code}."),
        ('msgid "Sheet {code}"\nmsgstr "{code} {code.__class__}"', "has braces that do not hold the plain name"),
        ('msgid "Sheet {code}"\nmsgstr "{code} {code:>999999}"', "has braces that do not hold the plain name"),
        ('msgid "Sheet {code}"\nmsgstr "{code} {"', "has braces that do not hold the plain name"),
        ('msgid "{n} point"\nmsgid_plural "{n} points"\nmsgstr[0] "{n} Punkt"', "needs 2 forms"),
        ('msgid "Worksheet"\nmsgstr "Das "Blatt""', "line 5: this is not gettext's form"),
        ("Worksheet = Blatt", "line 4: this is not gettext's form"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_line(entry, fault, tmp_path):
    (tmp_path / "mine.po").write_text(GERMAN + entry, encoding="utf-8")
    result = run("build", "students", "--language", "mine.po")
    assert (result.exit_code, fault in result.output, "mine.po" in result.output) == (2, True, True), result.output


@pytest.mark.parametrize(
    ("header", "fault"),
    [
        ("Language: de}\\\\input{x", "must name its language by a code"),
        ("Content-Type: text/plain", "must name its language by a code"),
        ("Language: it\\nX-Decimal-Mark: ;", "a full stop or a comma"),
        ("Language: it\\nPlural-Forms: nplurals=2; plural=n;", "Plural-Forms must be a rule"),
        ("Language: it\\nPlural-Forms: nplurals=2; plural=exit(1);", "Plural-Forms must be a rule"),
    ],
)
def test_a_faulty_header_is_refused(header, fault):
    with pytest.raises(InputError, match=fault):
        language_named(f'msgid ""\nmsgstr "{header}\\n"\n')


def test_an_unknown_language_is_traced_to_its_line(tmp_path):
    (tmp_path / "p.yaml").write_text(PROBLEM + "language: German\n")
    with pytest.raises(InputError, match="line 3: language: 'German' is not one of en, de, es, fr, pt, or a"):
        load("p.yaml")


def test_a_correction_lies_over_the_shipped_catalogue_and_stays_text():
    language = language_named(GERMAN + 'msgid "Point"\nmsgstr "<b>Ort</b>"\n\n#, fuzzy\nmsgid "Weight"\nmsgstr "X"')
    with speaking(language):
        assert [gettext("Point"), gettext("Weight")] == ["<b>Ort</b>", "Gewicht"]
    problem = load({"points": [1, 2, 8], "k": 2, "language": language.own})
    assert "<b>Ort</b>" in page_text(worksheet(derive(problem)))
    assert pickle.loads(pickle.dumps(problem)).language is language


def test_a_new_language_has_its_own_plurals_and_falls_back_on_english():
    header = "Language: pl\\nPlural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\\n"
    forms = "".join(f'msgstr[{at}] "{form}"\n' for at, form in enumerate(["punkt", "punkty", "punktów"]))
    with speaking(
        language_named(f'msgid ""\nmsgstr "{header}"\n\nmsgid "{{n}} point"\nmsgid_plural "{{n}} points"\n{forms}')
    ):
        assert [ngettext("{n} point", "{n} points", n) for n in (1, 3, 5)] == ["punkt", "punkty", "punktów"]
        assert [gettext("Point"), ngettext("{n} iteration", "{n} iterations", 3)] == ["Point", "{n} iterations"]


def test_a_language_is_added_from_the_file_that_translate_writes(tmp_path):
    assert "to translate" in run("translate", "it").output
    text = (tmp_path / "it.po").read_text(encoding="utf-8")
    for english, italian in [("Worksheet", "Scheda"), ("Typed for: cluster", "gruppo")]:
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{italian}"')
    (tmp_path / "it.po").write_text(text + '\nmsgid "Work sheet"\nmsgstr "Foglio"\n', encoding="utf-8")
    assert "already there" in run("translate", "it").output
    assert "moved to the end: 'Work sheet'" in run("translate", "it.po", "-o", "new.po").output
    (tmp_path / "p.yaml").write_text(PROBLEM + "language: new.po\n")
    (tmp_path / "a.yaml").write_text("iter1.cluster.D: gruppo 2\n")
    run("build", "p.yaml", "--only", "worksheet", "--format", "html")
    page = (tmp_path / "output/p/worksheet.html").read_text(encoding="utf-8")
    assert '<html lang="it">' in page and ">Scheda<" in page
    assert json.loads(run("check", "p.yaml", "a.yaml", "--json").output)["earned"] == "1"


def test_a_set_keeps_its_numbers_in_any_language_and_its_catalogue_once(tmp_path):
    (tmp_path / "mine.po").write_text(GERMAN + 'msgid "Worksheet"\nmsgstr "Übungszettel"', encoding="utf-8")
    build = ("--variants", 2, "--seed", 5, "--format", "html", "--only", "worksheet")
    run("build", "students", *build, "-o", "english")
    run("build", "students", *build, "-o", "german", "--language", "mine.po")
    (tmp_path / "mine.po").unlink()
    english, german = read_set(tmp_path / "english"), read_set(tmp_path / "german")
    assert [(one.code, one.fingerprint, one.problem.points) for one in english.sheets] == [
        (one.code, one.fingerprint, one.problem.points) for one in german.sheets
    ]
    assert (tmp_path / "german/class.json").read_text(encoding="utf-8").count("Übungszettel") == 1
    handout = tmp_path / f"german/handout/{german.sheets[0].code}.html"
    run("build", "german", "--format", "html", "--only", "worksheet")
    assert "Übungszettel" in handout.read_text(encoding="utf-8")
    run("build", "german", "--format", "html", "--only", "worksheet", "--language", "fr", "--force")
    assert re.findall('<html lang="(.*)">', handout.read_text(encoding="utf-8")) == ["fr"]


def test_a_paper_s_language_holds_for_each_question(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/mine.po").write_text(GERMAN, encoding="utf-8")
    (tmp_path / "course/paper.yaml").write_text("language: mine.po\nquestions: [number-line, tie]\n")
    assert [question.language.code for question in load("course/paper.yaml").questions] == ["de", "de"]
