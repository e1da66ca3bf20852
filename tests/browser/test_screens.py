"""Every screen of a game fits, has large targets, and passes axe."""

from random import Random

from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import assert_accessible, assert_fits
from tests.support.player import Player

SIZES = ((390, 844), (640, 360), (844, 390), (768, 1024), (1920, 1080), (360, 640))


def check(page, *, scrolls=False):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, scrolls=scrolls)
    assert_accessible(page)


def test_the_pages_around_a_game(site, phone):
    page = phone(allow_errors=("400", "404"))
    link = play.host_table(page, site.url, "Ann", form="host-slow")
    play.add_bot(page)
    page.locator("#option-list summary").click()
    check(page, scrolls=True)
    for url in ("/", "/rules/", "/join/?code=nonsense", "/g/BBBBBB/"):
        page.goto(site.url + url)
        check(page, scrolls=True)
    stranger = phone()
    for url in (link, link + "table/"):
        stranger.goto(url)
        check(stranger, scrolls=True)


def test_every_moment_of_a_six_player_game(site, phone):
    page = phone()
    link = play.host_table(page, site.url, "Bartholomew Featherstone")
    rivals = [Player(site.url, seed) for seed in range(5)]
    for number, rival in enumerate(rivals):
        rival.open(link).submit("join", name="W" * 23 + str(number))
    play.choose_options(page, "Inspector")
    play.deal(page)

    unseen = {"[name=roll]", ".headings", "[name=suggest]", "#shown", "#asked", "[name=stay]"}
    rng = Random(0)
    while unseen or not play.may("roll")(page):
        for moment in [selector for selector in unseen if page.locator(selector).count()]:
            unseen.remove(moment)
            if moment.startswith("#"):
                page.locator(f"{moment} summary").click()
            check(page)
        if not play.move(page, rng):
            for rival in rivals:
                rival.open()
                while rival.move():
                    pass

    rivals[0].open().submit("say", text="x" * 500)
    for opener in (
        "a[data-tab=notepad]",
        "a[data-tab=log]",
        "a[data-tab=talk]",
        "#hand-drawer summary",
    ):
        page.locator(opener).click()
        check(page)
    page.locator("#menu-drawer > summary").click()
    for fold in page.locator("#menu .fold summary").all():
        fold.click()
    check(page)
    page.keyboard.press("Escape")

    rivals[1].open().submit("propose", kind="pause")
    expect(page.locator(".ballot")).to_be_visible()
    check(page)
    watcher = phone()
    for url in (link, link + "table/"):
        watcher.goto(url)
        check(watcher)

    page.locator("#accusing > summary").click()
    check(page)
    page.get_by_role("button", name="Fill in the last suggestion").click()
    page.locator("#confirm summary").click()
    expect(page.locator("[name=accuse] label").filter(visible=True)).to_have_count(3)
    check(page)
    page.locator("#confirm summary").click()
    page.keyboard.press("Escape")
    play.accuse(page, play.case_file(site, link))
    for screen in (page, watcher):
        expect(screen.locator("#result")).to_be_visible()
        check(screen)


def test_hints_can_be_dismissed_for_good(site, phone):
    page = phone()
    page.goto(site.url)
    page.locator("[name=play-now] button").click()
    expect(page.locator(".tip")).to_be_visible()
    page.get_by_role("button", name="Hide hints").click()
    play.move(page, Random(0))  # Forms are sent in order, so the dismissal has arrived.
    page.reload()
    expect(page.locator(".headings")).to_be_visible()
    expect(page.locator(".tip")).to_be_hidden()
