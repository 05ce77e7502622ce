"""Giving scripts their owners by keyboard, and placing a page."""

from pathlib import Path

from browser.test_desk import leading_on, settled
from course.scans.made_up_pile import set_with_pile
from desk_server import running_desk
from playwright.sync_api import expect

from tutor.course.grades.markbook import Markbook


def test_owners_and_a_loose_page(new_page, faults, axe_faults, overflow, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_with_pile()
    book, page = Markbook(Path("set")), new_page("phone")
    with running_desk(tmp_path) as link:
        page.goto(f"{link.rstrip('/')}/sets/set/scans/owners")
        settled(page)
        page.keyboard.type("ash\n")
        expect(page.locator(".reply.error")).to_contain_text("2 students match")
        assert "400" in faults.pop()
        expect(page.get_by_role("option")).to_have_count(2)
        assert (axe_faults(page), overflow(page)) == ([], 0)
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#left")).to_have_text("1 left")
        page.keyboard.type("ming\n")
        expect(page.get_by_role("link", name="Back to the scans")).to_be_focused()
        leading_on(page, lambda: page.keyboard.press("Enter"))
        assert (axe_faults(page), overflow(page)) == ([], 0)
        card = page.locator("form.placing:has([value=torn])")
        card.get_by_role("button", name="Turn").click()
        card.get_by_role("radio", name="Page 2 of the script of José").check()
        card.get_by_role("button", name="Place").click()
        expect(page.locator("#toast")).to_contain_text("Placed page 15 of pile.pdf as page 2 of script JOSE.")
        page.close()
    scans = book.scans(book.log.read())
    assert (scans.by_owner["010"].id, scans.by_owner["009"].id) == ("SPARE", "UNUSED")
    assert scans.scripts["JOSE"].pages[2][1:] == (False, 1)
