"""Playing in a browser, by the taps that a person makes."""

import time
from functools import wraps
from random import Random

from playwright.sync_api import expect

from games.engine.cards import SUSPECTS, WEAPONS


class BotWon(Exception):
    """By the luck of the deal, before a test got to what it is about."""


def replayed_if_a_bot_wins(play):
    @wraps(play)
    def with_fresh_deals(*args, **kwargs):
        for _ in range(5):
            try:
                return play(*args, **kwargs)
            except BotWon:
                continue
        raise AssertionError("Five games in a row ended early.")

    return with_fresh_deals


def check_still_playing(page):
    if page.locator("#result").count():
        raise BotWon


def host_table(page, url, name=None, *, form="host-table"):
    page.goto(url)
    page.locator(f"form[name={form}] button").click()
    if name:
        page.fill("#name", name)
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator("#seats")).to_contain_text(name)
    return page.url


def join(page, link, name):
    page.goto(link)
    page.fill("#name", name)
    page.get_by_role("button", name="Join", exact=True).click()
    expect(page.locator("form[name=rename]")).to_be_visible()
    return page


def add_bot(page, level="Novice"):
    seats = page.locator(".seats li").count()
    page.locator("form[name=add-bot] button:not([aria-busy])", has_text=level).click()
    expect(page.locator(".seats li")).to_have_count(seats + 1)


def choose_options(page, *labels):
    page.locator("#option-list summary").click()
    for label in labels:
        option = page.locator("#options label", has_text=label).first
        option.click()
        expect(option.locator("input[checked]")).to_be_attached()


def deal(host, *others):
    host.get_by_role("button", name="Deal the cards").click()
    for page in (host, *others):
        expect(page.locator("#players")).to_be_visible()


def seat_table(url, pages, names=("Ann", "Ben", "Cy", "Di", "Ed", "Flo"), bots=(), options=()):
    """Seats are in the order of `pages`, and the first moves first."""
    link = host_table(pages[0], url, names[0])
    for page, name in zip(pages[1:], names[1:], strict=False):
        join(page, link, name)
    expect(pages[0].locator(".seats li")).to_have_count(len(pages))
    for level in bots:
        add_bot(pages[0], level)
    if options:
        choose_options(pages[0], *options)
    deal(*pages)
    return link


def offered(page):
    """The names of the forms in `#actions`, and the version that they quote."""
    return page.evaluate(
        """() => [[...document.querySelectorAll("#actions form")].map(f => f.getAttribute("name")),
                  document.querySelector("#actions").dataset.scope]"""
    )


def wait_until_taken(page, version):
    expect(page.locator(f"#actions[data-scope='{version}']")).to_have_count(0)


def suggest(page, suspect, weapon):
    page.locator(f"form[name=suggest] [value={suspect}]").check()
    page.locator(f"form[name=suggest] [value={weapon}]").check()
    page.locator("form[name=suggest] > button").click()


def accuse(page, cards):
    page.locator("#accusing > summary").click()
    for card in cards:
        page.locator(f"form[name=accuse] [value={card}]").check()
    page.locator("#confirm summary").click()
    page.get_by_role("button", name="Accuse these three").click()


def move(page, rng, *, stays=True):
    """Make one move, if the page offers any, and say which. It never accuses."""
    simple = ("move", "end", "stay", "roll") if stays else ("move", "end", "roll")
    forms, version = offered(page)
    if "show" in forms:
        if page.locator("#asked[open]").count() == 0:
            page.locator("#asked summary").click()
        page.locator("form[name=show] button").first.click()
        name = "show"
    elif "suggest" in forms:
        suggest(page, rng.choice(SUSPECTS), rng.choice(WEAPONS))
        name = "suggest"
    elif name := next((n for n in simple if n in forms), None):
        page.locator(f"#actions form[name={name}] button").first.click()
    else:
        return None
    wait_until_taken(page, version)
    return name


def play_until(pages, reached, seed=0, seconds=120, *, stays=True):
    """Play on all `pages` until `reached(page)` holds for one, and give that page."""
    rng, deadline = Random(seed), time.monotonic() + seconds
    while time.monotonic() < deadline:
        for page in pages:
            if reached(page):
                return page
            move(page, rng, stays=stays)
        check_still_playing(pages[0])
        pages[0].wait_for_timeout(10)
    raise AssertionError("The game never got there.")


def may(action):
    return lambda page: action in offered(page)[0]


def case_file(server, link):
    """What a test needs in order to win: read from the server's own database."""
    code = link.split("/g/")[1][:6]
    script = (
        "from games.models import Game;"
        f"print(*Game.objects.get(code={code!r}).read_state().case_file)"
    )
    return server.python(script).split()
