"""The printed documents' HTML, on screen."""

from io import BytesIO

import pytest
from PIL import Image
from support import solved, work

from tutor.documents.printers.html import to_html
from tutor.marking.marker import mark
from tutor.pages import documents as pages
from tutor.pages.feedback import feedback


def marked(derivation):
    """Feedback with right, wrong, unreadable and missing answers."""
    answers = work(derivation)
    first, second, third = list(answers)[:3]
    del answers[third]
    return feedback(mark(derivation, answers | {first: "77", second: "no idea"}))


DOCUMENTS = pages.DOCUMENTS | {"feedback": marked, "elbow report": pages.elbow_report}
CASES = [(document, name) for name in ("students", "number-line") for document in [*pages.DOCUMENTS, "feedback"]]


@pytest.mark.parametrize(("document", "name"), [*CASES, ("elbow report", "four-groups")])
def test_a_document_is_accessible_and_fits_a_phone(new_page, show, axe_faults, overflow, document, name):
    page = show(new_page("phone"), to_html(DOCUMENTS[document](solved(name))))
    assert axe_faults(page) == []
    assert overflow(page) == 0


def test_axe_notices_a_fault_each_time_that_it_looks(new_page, show, axe_faults):
    page = show(new_page(), '<html lang="en"><title>Faint</title><p style="color: #eee">Faint</p>')
    assert [fault.split(":")[0] for fault in axe_faults(page)] == ["color-contrast"]
    page.locator("p").evaluate("(line) => (line.outerHTML = '<button></button>')")
    assert [fault.split(":")[0] for fault in axe_faults(page)] == ["button-name"]


def test_a_table_that_is_wider_than_the_phone_is_shaded_where_it_goes_on(new_page, show):
    page = show(new_page("phone"), to_html(pages.solution(solved("four-groups"))))
    table = page.locator(".scroll", has_text="Drop out")

    def shaded_sides():
        picture = Image.open(BytesIO(table.screenshot())).convert("L")
        return [picture.getpixel((x, 4)) < 230 for x in (2, picture.width - 3)]

    assert shaded_sides() == [False, True]
    table.evaluate("(table) => (table.scrollLeft = 1000)")
    assert shaded_sides() == [True, False]
