"""The review on the real server, in Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.player import Player
from tests.support.server import Server

STORE = """
from datetime import timedelta
from django.utils import timezone
from games.review.models import Review
from tests.review.stories import missed_chance, store
ready, held = store(missed_chance()), store(missed_chance())
Review.objects.create(game=held, claimed_at=timezone.now() + timedelta(hours=1))
print(ready.code, held.code)
"""
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
SMALL_TARGETS = """
  [...document.querySelectorAll("main :is(a, button, input, summary)")]
    .filter((each) => each.checkVisibility())
    .map((each) => each.closest("label") ?? each)
    .filter((each) => each.offsetHeight < 44 || each.offsetWidth < 44)
    .map((each) => each.outerHTML)
"""


@pytest.fixture(scope="module")
def site():
    with Server() as server:
        codes = server.python(STORE).split()
        server.ready, server.held = (f"{server.url}/g/{code}/review/" for code in codes)
        yield server
    print(server.log)


def open_review(page, url):
    page.goto(url)
    expect(page.locator("#replay")).to_be_visible(timeout=30_000)
    return page


def expect_turn(page, heading):
    expect(page.locator("#story h2")).to_have_text(re.compile(heading))


def test_a_player_goes_from_the_result_to_a_review_that_fits_a_phone(site, phone):
    player = Player(site.url).submit("play-now")
    player.submit("resign")
    for scheme in ("light", "dark"):
        page = phone(color_scheme=scheme)
        cookies = player.session.cookies.items()
        page.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cookies])
        page.goto(player.url)
        page.get_by_role("link", name="Review").click(timeout=300_000)  # A game of any length.
        expect(page.get_by_role("heading", name="For you")).to_be_visible(timeout=30_000)
        page.get_by_role("button", name="Last turn").tap()
        page.locator("[name=eyes]").last.tap()
        expect(page.locator(".perfect-pad li")).to_have_count(21)
        expect(page.locator(".piles dt")).to_have_count(5)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.evaluate(SMALL_TARGETS) == []
        page.locator("#for-you").scroll_into_view_if_needed()
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()


def test_the_waiting_page_turns_into_the_review_by_itself(site, phone):
    pages = [phone(), phone(java_script_enabled=False)]
    for page in pages:
        page.goto(site.held)
        expect(page.locator("h1")).to_have_text("The review is being worked out")
    site.python("from games.review.models import Review; Review.objects.update(claimed_at=None)")
    for page in pages:
        expect(page.locator("h1")).to_have_text("Cal solved it on turn 6", timeout=30_000)


@pytest.mark.parametrize("scripts", [True, False])
def test_stepping_and_choosing_eyes_work_with_and_without_scripts(site, phone, scripts):
    page = open_review(phone(java_script_enabled=scripts), site.ready)
    page.get_by_role("button", name="Next turn").tap()
    expect(page.get_by_text("It was the Knife.").first).to_be_in_viewport()
    page.get_by_role("radio", name="Cal").tap()
    if not scripts:
        page.get_by_role("button", name="Show the chosen").tap()
    expect(page.get_by_role("heading", name="What Cal could know")).to_be_visible()
    expect(page.locator("#story")).not_to_contain_text("It was the Knife.")
    for button, heading in (("Last turn", "Turn 6"), ("Previous", "Turn 5"), ("The deal", "deal")):
        page.get_by_role("button", name=button).tap()
        expect_turn(page, heading)
    page.locator(".review-ruling a").tap()
    expect(page.locator(".perfect-pad .filed")).to_have_count(3)
    expect(page.get_by_role("radio", name="Ann")).to_be_checked()


def test_the_keyboard_and_the_chart_step_and_the_address_follows(site, phone):
    page = open_review(phone(**DESKTOP), site.ready)
    plum = page.locator("[data-piece=plum]")
    at_the_deal = plum.get_attribute("transform")
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect_turn(page, "Turn 2")
    expect(plum).not_to_have_attribute("transform", at_the_deal)
    expect(page.locator("#replay-said")).to_contain_text("skipped Ben")
    page.get_by_role("slider").press("End")
    page.keyboard.press("Enter")
    expect_turn(page, "Turn 6")
    page.locator("#solutions svg").first.click()
    expect_turn(page, "Turn 3")
    expect(page).to_have_url(f"{site.ready}?turn=3&eyes=open#replay")
    page.reload()
    expect_turn(page, "Turn 3")


def test_nearby_turns_need_no_network_and_a_failed_step_says_so(site, phone):
    page = open_review(phone(allow_errors=("ERR_INTERNET_DISCONNECTED",)), site.ready)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.get_by_role("button", name="Next turn").tap()
    expect_turn(page, "Turn 1")
    page.get_by_role("button", name="Last turn").tap()
    expect(page.locator("#replay-problem")).to_contain_text("could not be fetched")
    expect(page.get_by_role("slider")).to_have_value("1")
    page.context.set_offline(False)
    page.get_by_role("button", name="Last turn").tap()
    expect_turn(page, "Turn 6")
    expect(page.locator("#replay-problem")).to_be_empty()
