"""Every screen of a game fits, has large targets, and passes axe."""

from random import Random

from playwright.sync_api import expect

from games.engine.cards import SUSPECTS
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
    for url in (link + "?tab=notepad", link + "table/"):
        watcher.goto(url)
        expect(watcher.locator(".board")).to_be_visible()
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


def test_a_skip_warning_a_recap_and_a_ghost(site, phone):
    page = phone()
    link = play.host_table(page, site.url, "Ann")
    ben = Player(site.url).open(link).submit("join", name="Ben")
    play.deal(page)

    def play_with_ben_until(selector):
        def reached(page):
            while ben.open().move():
                pass
            return page.locator(selector).count()

        play.play_until([page], reached)

    play_with_ben_until(".game:has(#players em) .main[name=end]")
    page.locator("[name=end] button").click()
    expect(page.locator("#actions")).to_contain_text("Waiting for Ben")
    page.goto("about:blank")
    case_file = site.python(
        "from games.models import Game; from django.utils import timezone as t;"
        f"games = Game.objects.filter(code={ben.code!r}); game = games.get();"
        "earlier = t.now() - t.timedelta(minutes=5); games.update(awaited_since=earlier);"
        "game.seats.filter(name='Ann').update(online=False, last_seen=earlier);"
        "print(*game.read_state().case_file)"
    ).split()

    page.goto(link)
    expect(page.locator("#recap")).to_contain_text("Since your last visit")
    check(page)
    page.get_by_label("Got it").click()
    expect(page.locator("#recap")).to_be_hidden()

    page.get_by_role("button", name="Skip Ben").click()
    expect(page.locator("#clock")).to_contain_text("Ann is skipping Ben")
    assert_fits(page)
    assert_accessible(page)

    play_with_ben_until("#accusing")
    innocent = next(suspect for suspect in SUSPECTS if suspect not in case_file)
    play.accuse(page, [innocent, *case_file[1:]])
    expect(page.locator("#standing")).to_contain_text("The Case File is under Hand")
    page.locator("#hand-drawer summary").click()
    expect(page.locator(f"#hand .{case_file[0]}")).to_be_in_viewport()
    check(page)


def test_a_refused_nickname_is_sent_once_and_stays_in_its_field(site, phone):
    page = phone(allow_errors=("409",))
    play.host_table(page, site.url)
    sent = []
    page.on("request", lambda request: "/rename/" in request.url and sent.append(request))
    page.fill("#name", "x" * 99)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toast")).to_be_visible()
    play.add_bot(page)  # Forms are sent in order.
    expect(page.locator("#name")).to_have_value("x" * 99)
    assert len(sent) == 1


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
