from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.accounts.visitors import PASSWORD
from tests.support.process import free_port
from tests.support.server import Server


def press(page, name, news):
    """Check that the page is usable on a phone, then press a button and await the news."""
    page.wait_for_load_state()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_text(news)).to_be_visible(timeout=20_000)


def test_a_member_signs_up_confirms_by_mail_sets_preferences_and_leaves(phone, inbox, tmp_path):
    port = free_port()
    site, mail = f"http://127.0.0.1:{port}", f"smtp://127.0.0.1:{inbox.port}"
    page = phone(base_url=site, timezone_id="Asia/Tokyo")
    with Server(tmp_path, PORT=port, CLUE_PUBLIC_URL=site, EMAIL_URL=mail):
        page.goto(reverse("account_signup"))
        page.get_by_label("Username").fill("花子")
        page.get_by_label("E-mail address").fill("hanako@example.com")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password (again)").fill(PASSWORD)
        press(page, "Sign up", "Signed in as 花子")

        page.goto(inbox.next_link("hanako@example.com"))
        press(page, "Yes, confirm it", "You have confirmed")

        page.goto(reverse("preferences"))
        page.get_by_label("Quiet from").fill("22:30")
        page.get_by_label("Until").fill("07:00")
        press(page, "Save", "Your preferences are saved.")
        link = page.get_by_role("link", name="Download my data")
        data = page.request.get(link.get_attribute("href")).json()
        assert data["account"]["emails"] == [{"email": "hanako@example.com", "verified": True}]
        assert data["preferences"]["time_zone"] == "Asia/Tokyo"
        assert data["preferences"]["quiet_from"] == "22:30:00"

        page.evaluate("localStorage.setItem('left', 'behind')")
        page.get_by_role("link", name="Delete my account").click()
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Delete my account", "Your account is deleted.")
        assert page.evaluate("localStorage.getItem('left')") is None
        page.close()  # Before the server goes: a file still on its way would be a console error.
