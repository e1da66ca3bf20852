"""Phones sleep, networks drop and proxies block sockets. Play goes on."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import assert_accessible, assert_fits, count_page_loads
from tests.support.browser import leave
from tests.support.player import Player

SOCKET_ERRORS = ("WebSocket connection", "[object Event]")  # From Chromium, and from htmx.
OFFLINE_ERRORS = ("ERR_INTERNET_DISCONNECTED", *SOCKET_ERRORS)

# What iOS does to a socket: it stays open, and nothing goes through.
SILENCEABLE_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", event => this.dead && event.stopImmediatePropagation());
  }
  send(text) { if (!this.dead) super.send(text); }
};
"""


@pytest.fixture
def silenced(site, phone):
    """Ben's socket has died silently, and Ann has since rolled. His page's clock stands still."""
    ann, ben = phone(), phone()
    ben.add_init_script(SILENCEABLE_SOCKETS)
    ben.clock.install()
    play.seat_table(site.url, [ann, ben])
    ben.clock.pause_at(ben.evaluate("Date.now()") / 1000 + 60)
    ben.evaluate("sockets.forEach(socket => socket.dead = true)")
    play.move(ann, Random(0))
    expect(ben.locator("#log")).not_to_contain_text("rolled")
    return ann, ben


def test_fault_07_a_page_that_comes_back_into_view_catches_up_without_waiting(silenced):
    _, ben = silenced
    ben.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ben.locator("#log")).to_contain_text("Ann rolled")


def test_fault_07_a_silent_socket_is_replaced_within_thirty_seconds(silenced):
    ann, ben = silenced
    opened = ben.evaluate("sockets.length")
    for _ in range(30):
        ben.clock.run_for(1000)
        if ben.evaluate("sockets.length") > opened:
            break
    assert ben.evaluate("sockets.length") > opened
    play.move(ann, Random(0))
    expect(ben.locator("#log li")).to_have_text(ann.locator("#log li").all_text_contents())


def test_an_untouched_turn_by_turn_page_counts_as_away_until_the_next_touch(site, phone):
    page, beats = phone(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: beats.append(text)))
    page.clock.install()
    link = play.host_table(page, site.url, "Ann", form="host-slow")
    Player(site.url).open(link).submit("join", name="Ben")
    play.deal(page)

    def next_beat(after):
        beats.clear()
        after()
        for _ in range(600):
            if beats:
                return beats[0]
            page.wait_for_timeout(50)
        raise AssertionError("No heartbeat came.")

    assert next_beat(lambda: page.clock.fast_forward("03:00")) == "here"
    assert next_beat(lambda: page.clock.fast_forward("02:01")) == "away"
    assert next_beat(lambda: page.keyboard.press("Shift")) == "here"


def test_fault_05_going_offline_and_coming_back_in_the_middle_of_a_disproof(site, phone):
    pages = [phone(allow_errors=OFFLINE_ERRORS) for _ in range(3)]
    play.seat_table(site.url, pages)
    asked = play.play_until(pages, play.may("show"))
    other = next(page for page in pages if page is not asked)
    shows = other.locator("#log li", has_text="showed")

    asked.context.set_offline(True)
    expect(asked.locator("#offline")).to_be_visible()
    asked.locator("#asked summary").click()
    asked.locator("[name=show] button").first.click()
    expect(asked.locator(".toast")).to_contain_text("did not reach the server")
    expect(other.locator("#actions")).to_contain_text("to show a card")
    before = shows.count()

    asked.context.set_offline(False)
    expect(asked.locator("#offline")).to_be_hidden()
    assert play.move(asked, Random(0)) == "show"
    expect(shows).to_have_count(before + 1)


def test_a_game_is_played_by_polling_where_sockets_are_blocked(site, phone):
    pages = [phone(allow_errors=SOCKET_ERRORS) for _ in range(2)]
    for page in pages:
        page.add_init_script(
            "window.WebSocket = class extends WebSocket {"
            " constructor(url) { super(url.replace('/socket/', '/blocked/')); } }"
        )
    link = play.seat_table(site.url, pages)
    loads = [count_page_loads(page) for page in pages]
    ben = play.play_until(pages, lambda page: page is pages[1] and play.may("accuse")(page))
    play.accuse(ben, play.case_file(site, link))
    expect(pages[0].locator("#result")).to_contain_text("Ben solved the case")
    expect(pages[0].locator("#offline")).to_be_hidden()
    assert loads == [[], []]


def test_fault_12_a_stale_tab_gets_the_current_board_and_a_sentence(site, phone):
    ann, ben = phone(allow_errors=("409",)), phone()
    ann.context.add_init_script(SILENCEABLE_SOCKETS)
    link = play.seat_table(site.url, [ann, ben])
    second_tab = ann.context.new_page()
    second_tab.goto(link)
    second_tab.wait_for_function("() => document.querySelector('#position').dataset.digests")
    second_tab.evaluate("sockets.forEach(socket => socket.dead = true)")

    ann.locator("[name=roll] button").dblclick()
    expect(ann.locator(".headings")).to_be_visible()
    second_tab.locator("[name=roll] button").click()

    expect(second_tab.locator(".toast")).to_contain_text("moved on")
    expect(second_tab.locator(".headings")).to_be_visible()
    expect(ben.locator("#log li")).to_have_count(2)


def test_a_lost_cookie_gets_its_seat_back_and_a_link_moves_it_on(site, phone):
    ann, ben = phone(), phone()
    link = play.seat_table(site.url, [ann, ben])
    hand = ben.locator("#hand").text_content()
    leave(ben)
    site.python(
        "from games.models import Seat; from django.utils import timezone as t;"
        "Seat.objects.filter(name='Ben').update(last_seen=t.now() - t.timedelta(minutes=2))"
    )
    expect(ann.locator("#players .offline")).to_contain_text("Ben", timeout=30_000)

    second = phone()
    second.goto(link)
    second.get_by_text("Lost your seat?").click()
    second.get_by_role("button", name="I am Ben").click()
    ann.locator("#votes").get_by_role("button", name="Yes").click()
    expect(second.locator("#hand")).to_have_text(hand)

    second.locator("#menu-drawer > summary").click()
    second.get_by_role("button", name="Move to another device").click()
    third = phone()
    third.goto(second.locator("#transfer-link").input_value())
    for page in (second, third):
        assert_fits(page, scrolls=True)
        assert_accessible(page)
    third.get_by_role("button", name="Play on this device").click()
    expect(third.locator("#hand")).to_have_text(hand)
    second.get_by_role("link", name="Back to the game").click()
    expect(second.locator("#standing")).to_contain_text("You are watching")
    expect(second.locator("#hand")).to_have_count(0)


def test_an_open_page_follows_a_server_that_was_restored_to_an_earlier_move(
    server, phone, tmp_path
):
    ann, ben = (phone(allow_errors=("ERR_CONNECTION", *SOCKET_ERRORS)) for _ in range(2))
    play.seat_table(server.url, [ann, ben])
    server.manage("backup", tmp_path / "before.zip")
    for _ in range(3):
        play.move(ann, Random(0))
    server.kill()
    server.manage("restore", "--replace", tmp_path / "before.zip")
    server.start()
    for page in (ann, ben):
        expect(page.locator("#log")).to_have_text("Turn 1: Ann")
