"""An evening of running the site from a phone, against the real server."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from games.consumers import DISMISSED
from tests.clue.sockets import open_socket
from tests.support.process import wait_until
from tests.support.server import CHECKOUT

PASSWORD = "a long enough secret"
EVENING = f"""
import sys; sys.path.insert(0, {str(CHECKOUT)!r})
from django.test import Client
from accounts.models import User
from games import talk
from games.stats.tasks import sweep
from games.table import changing
from tests.factories import game_of, guest, member
from tests.stats.season import finish

boss, ann = User.objects.create_superuser("boss", password={PASSWORD!r}), member("ann")
finish(game_of(boss, ann), winner=0)
rude = guest("W" * 24)
game = game_of(ann, rude, boss, pace=24)
with changing(pk=game.pk) as table:
    talk.say(table, table.seats[1], "Something rude")
sweep()
client = Client()
client.force_login(rude)
print(game.code, *(f"{{name}}={{cookie.value}}" for name, cookie in client.cookies.items()))
"""


def assert_fit_for_a_phone(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def test_an_administrator_runs_the_site_from_a_phone(server, phone):
    assert wait_until(lambda: "createsuperuser" in server.log)
    code, session = server.python(EVENING).split()
    page = phone()

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    def press(name, outcome, *, confirm=False):
        if confirm:
            page.locator("summary", has_text=name).click()
        page.get_by_role("button", name=name).click()
        expect(page.get_by_role("status")).to_contain_text(outcome)

    page.goto(f"{server.url}/admin/")
    page.locator("[name=login]").fill("boss")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.get_by_role("heading", name="Health")).to_be_visible()
    assert_fit_for_a_phone(page)
    link = page.get_by_role("link", name="Results as CSV")
    download = link.evaluate("async (link) => (await fetch(link.href)).text()")
    assert len(download.splitlines()) == 3

    follow("Games")
    page.locator("summary", has_text="Filter").click()
    follow("Playing")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    assert_fit_for_a_phone(page)
    follow(code)
    press("Nudge", "cannot be notified")
    assert_fit_for_a_phone(page)
    press("Skip", "Skipped Miss Scarlet")
    expect(page.get_by_text("A moderator skipped ann.")).to_be_visible()
    press("Remove", "Removed a message")
    expect(page.get_by_text("Something rude")).to_have_count(0)

    follow("Players")
    page.get_by_role("searchbox").fill("www")
    page.get_by_role("button", name="Search").click()
    follow("WWW")
    assert_fit_for_a_phone(page)
    page.get_by_label("Name at the table").fill("Walter")
    press("Rename", "Renamed")
    cookie = {"Cookie": session}
    with open_socket(server, f"/g/{code}/socket/", additional_headers=cookie) as socket:
        socket.recv(timeout=20)
        press("Suspend", "Suspended", confirm=True)
        with pytest.raises(ConnectionClosed, match=str(DISMISSED)):
            [socket.recv(timeout=20) for _ in range(10)]
    press("Anonymise", "Anonymised", confirm=True)

    follow("Games")
    follow(code)
    expect(page.get_by_text("Case File")).to_have_count(0)
    press("End as abandoned", "Ended", confirm=True)
    expect(page.get_by_text("Case File")).to_be_visible()
    follow("ann")
    press("Send a password reset", "Nothing was sent")
    press("Make a moderator", "Made a moderator")
    follow("Log")
    expect(page.locator("#result_list tbody tr")).to_have_count(7)

    page.emulate_media(color_scheme="dark")
    for path in ("/admin/admin/logentry/", "/leaderboard/", "/profile/"):
        page.goto(server.url + path)
        assert_fit_for_a_phone(page)
    expect(page.locator(".nameplate")).to_contain_text("1,605")
