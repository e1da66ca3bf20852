"""Fingers tap twice, pages are covered or closed, and none of it may cost a player anything."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import assert_accessible, assert_fits, settle
from tests.support.browser import INSECURE_HOST
from tests.support.player import Player

ON_TOP = """element => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def takes_taps(locator):
    settle(locator.page)
    return locator.first.evaluate(ON_TOP)


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


@pytest.fixture
def pair(phone):
    """Two phones whose clocks a test can stop."""
    pages = [phone(), phone()]
    for page in pages:
        page.clock.install()
    return pages


def test_a_double_tap_shows_no_card(site, pair):
    play.seat_table(site.url, pair)
    asked = play.play_until(pair, play.may("show"))
    stop_clock(asked)
    asked.locator("#asked summary").tap()
    cards = asked.locator("[name=show] button")
    expect(cards.first).to_be_visible()
    assert not takes_taps(cards)
    asked.clock.run_for(500)
    assert takes_taps(cards)


def test_a_double_tap_removes_one_player(site, pair):
    ann, _ = pair
    link = play.host_table(ann, site.url, "Ann")
    for name in ("Ben", "Cy"):
        Player(site.url).open(link).submit("join", name=name)
    expect(ann.locator(".seats li")).to_have_count(3)
    stop_clock(ann)
    ann.get_by_role("button", name="Remove Ben").tap()
    expect(ann.locator(".seats li")).to_have_count(2)
    assert not takes_taps(ann.get_by_role("button", name="Remove Cy"))


def test_a_rematch_takes_a_tap_of_its_own_and_calls_the_others_from_any_tab(site, pair):
    ann, ben = pair
    link = play.seat_table(site.url, pair)
    stop_clock(ann)
    play.accuse(ann, play.case_file(site, link))
    rematch = ann.get_by_role("button", name="Rematch")
    expect(rematch).to_be_visible()
    assert not takes_taps(rematch)

    expect(ben.locator("#result")).to_be_visible()
    ben.get_by_role("link", name="Talk").click()
    ann.clock.resume()
    rematch.tap()
    expect(ben.get_by_role("link", name="Join the rematch")).to_be_visible()
    expect(ann.locator("#log")).to_have_text("Turn 1: Ann")


def test_enter_on_a_choice_neither_accuses_nor_marks_the_notepad(site, pair):
    ann, _ = pair
    play.seat_table(site.url, pair)
    sent = []
    ann.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    ann.get_by_role("link", name="Notepad").click()
    ann.get_by_role("radio", name="Maybe").press("Enter")
    ann.locator("#accusing > summary").click()
    for card in ("plum", "rope", "hall"):
        ann.locator(f"[name=accuse] [value={card}]").check()
    ann.locator("[name=accuse] [value=hall]").press("Enter")
    ann.keyboard.press("Escape")
    assert play.move(ann, Random(0)) == "roll"  # Forms are sent in order.
    assert len(sent) == 1


def test_a_skip_warning_shows_over_the_accusation(site, pair):
    ann, _ = pair
    link = play.host_table(ann, site.url, "Ann")
    ben = Player(site.url).open(link).submit("join", name="Ben")
    play.deal(ann)
    ann.locator("#accusing > summary").click()
    site.python(
        "from games.table import changing; from django.utils import timezone as t\n"
        f"with changing(code={ben.code!r}) as table:\n"
        " table.game.skip_by = 1; table.game.deadline = t.now() + t.timedelta(hours=1)"
    )
    warning = ann.locator("#clock .warning")
    expect(warning).to_contain_text("Ben is skipping Ann")
    assert takes_taps(warning)
    assert_fits(ann)
    assert_accessible(ann)


def test_an_option_that_was_not_saved_does_not_look_saved(site, phone):
    page = phone()
    play.host_table(page, site.url, "Ann")
    page.locator("#option-list summary").click()
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    option = page.locator("#options label", has_text="Exact roll").first
    option.click()
    expect(page.locator(".toast")).to_contain_text("did not reach the server")
    expect(option.locator("input")).not_to_be_checked()


def test_talk_from_while_the_page_was_closed_is_flagged_until_it_is_read(site, phone):
    page = phone()
    link = play.host_table(page, site.url, "Ann", form="host-slow")
    ben = Player(site.url).open(link).submit("join", name="Ben")
    play.deal(page)
    page.goto("about:blank")
    ben.open().submit("say", text="Pause till Monday?")
    page.goto(link)
    page.locator(".tabs .unread").click()
    page.goto(link)
    page.locator("#socket").wait_for(state="attached")
    expect(page.locator(".tabs .unread")).to_have_count(0)


def test_the_cover_stays_on_through_a_reload(site, pair):
    ann, _ = pair
    play.seat_table(site.url, pair)
    cover = ann.get_by_role("checkbox", name="Cover everything private")
    cover.check()
    ann.reload()
    expect(cover).to_be_checked()


def test_signing_out_on_plain_http_leaves_no_draft_of_the_notes(site, phone):
    url, page = f"http://{INSECURE_HOST}:{site.port}", phone(allow_errors=("Clear-Site-Data",))
    page.goto(url)
    page.locator("[name=play-now] button").click()
    page.get_by_role("link", name="Notepad").click()
    page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    page.fill("#notes-text", "my secret")
    page.goto(f"{url}/accounts/logout/")
    assert "my secret" in page.evaluate("JSON.stringify(localStorage)")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url(f"{url}/")
    assert page.evaluate("localStorage.length") == 0
