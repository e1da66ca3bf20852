from random import Random

from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import assert_fits, count_page_loads
from tests.support.browser import INSECURE_HOST

TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}


def may_accuse_after_two_private_cards(page):
    return page.locator("#log .private").count() > 1 and play.may("accuse")(page)


@play.replayed_if_a_bot_wins
def test_three_phones_and_a_bot_play_from_the_invitation_to_a_win(site, phone):
    ann, ben, cy = pages = [phone() for _ in range(3)]
    play.host_table(ann, site.url, "Ann")
    link = ann.locator("#link").text_content()
    play.join(ben, link, "<b>Ben</b>")
    cy.goto(site.url)
    code = ann.locator("#code").text_content().lower()
    cy.fill("#code", f" {code[:3]} - {code[3:]}")
    cy.keyboard.press("Enter")
    cy.fill("#name", "שרה 李")
    loads = [count_page_loads(page) for page in pages]
    cy.keyboard.press("Enter")
    cy.locator("[name=choose-suspect] [value=plum]").click()
    expect(ann.locator("#seats")).to_contain_text("Professor Plum")
    play.add_bot(ann)
    play.deal(*pages)
    polls = []
    for page in pages:
        page.on("request", lambda request: "/updates/" in request.url and polls.append(request))

    winner = play.play_until(pages, may_accuse_after_two_private_cards)
    play.accuse(winner, play.case_file(site, link))

    expect(winner.locator("#result")).to_contain_text("You solved the case")
    for page in pages:
        expect(page.locator("#result dt")).to_have_text(["Ann", "<b>Ben</b>", "White", "שרה 李"])
        lines = page.locator("#log li").all_text_contents()
        assert len(polls) < len(lines) / 3, "The sockets should have carried the game."
    assert loads == [[], [], []]
    ben.reload()
    assert ben.locator("#log li").count() == ann.locator("#log li").count()

    ann.get_by_role("button", name="Rematch").click()
    ben.get_by_role("link", name="Join the rematch").click()
    expect(ben.locator("#log")).to_have_text("Turn 1: Ann")
    assert ben.url == ann.url != link


@play.replayed_if_a_bot_wins
def test_the_same_game_can_be_played_without_javascript(site, phone):
    ann, ben, cy = pages = [phone(java_script_enabled=False) for _ in range(3)]
    link = play.host_table(ann, site.url, "Ann")
    play.join(ben, link, "Ben")
    play.join(cy, link, "Cy")
    cy.goto("about:blank")
    ann.get_by_role("link", name="Refresh").click()
    play.add_bot(ann)
    play.deal(ann)
    expect(ben.locator("#players")).to_be_visible()  # A waiting page refreshes itself.

    def revisit(page):
        """On this tab it does not. Come here at once, or its refresh may abort the visit."""
        page.goto(f"{link}?tab=notepad")

    revisit(ben)
    ben.locator("#pad-rope button").nth(2).click()
    ben.fill("#notes-text", "Cy looks shifty")
    ben.get_by_role("button", name="Save notes").click()
    expect(ben.locator("#pad-rope b.n")).to_be_visible()
    expect(ben.locator("#notes-text")).to_have_value("Cy looks shifty")

    rng = Random(1)
    for _ in range(200):
        for page in pages:
            revisit(page)
            play.check_still_playing(page)
            if "showed" in page.locator("#log").text_content() and play.may("accuse")(page):
                play.accuse(page, play.case_file(site, link))
                expect(page.locator("#result")).to_contain_text("You solved the case")
                return
            if play.move(page, rng):
                revisit(page)
    raise AssertionError("Nobody was ever shown a card.")


def test_six_phones_and_a_table_screen_on_plain_http(site, phone):
    url = f"http://{INSECURE_HOST}:{site.port}"
    pages = [phone() for _ in range(6)]
    names = ("Bartholomew Featherstone", "W" * 24, "李小龍", "محمد", "<i>Ed</i>", "Flo")
    link = play.host_table(pages[0], url, names[0])
    assert not pages[0].evaluate("isSecureContext")
    tv = phone(storage_state=pages[0].context.storage_state(), **TV)  # The host is signed in on it.
    tv.goto(url)
    tv.fill("#code", link)
    tv.get_by_role("button", name="table screen").click()
    expect(tv.get_by_role("img", name="QR code")).to_be_visible()
    for page, name in zip(pages[1:], names[1:], strict=True):
        play.join(page, link, name)
    expect(tv.locator(".seats bdi")).to_have_text(names)
    play.deal(*pages, tv)

    def fits_and_is_asked(page):
        assert_fits(page)
        return play.may("show")(page)

    asked = play.play_until(pages, fits_and_is_asked)
    expect(tv.locator("#players em.asked")).to_be_visible()
    expect(tv.locator("#scene .art")).to_have_count(3)
    play.move(asked, Random(0))
    expect(tv.locator("#scene")).to_contain_text("a card")
    expect(tv.locator(".private, #hand, .pad, #actions form")).to_have_count(0)

    play.accuse(play.play_until(pages, play.may("accuse")), play.case_file(site, link))
    for page in (*pages, tv):
        expect(page.locator("#result .card")).to_have_count(3)
        assert_fits(page)
    pages[3].get_by_role("button", name="Rematch").click()
    expect(tv.locator("#log li")).to_have_count(1)


def test_a_whole_turn_takes_seven_taps_with_the_look_at_the_answer(site, phone):
    ann, ben = phone(), phone()
    play.seat_table(site.url, [ann, ben])
    ben.locator("#menu-drawer > summary").click()
    ben.get_by_role("button", name="Answer for me").click()
    ben.keyboard.press("Escape")

    def tap(selector):
        ann.locator(selector).first.tap()

    for _ in range(30):
        play.play_until([ann, ben], lambda page: page is ann and play.may("roll")(page))
        ann.evaluate("() => { window.taps = 0; document.ontouchstart = () => window.taps++ }")
        tap("[name=roll] button")
        expect(ann.locator(".headings")).to_be_visible()
        if not ann.locator(".headings .primary").count():
            continue
        tap(".headings .primary")
        tap("[name=suggest] label:not(:has(small)) [name=suspect]")
        tap("[name=suggest] [name=weapon]")
        tap("[name=suggest] > button")
        expect(ann.locator(".main[name=end]")).to_be_visible()
        if ann.locator("#shown").count():
            expect(ann.locator("#shown .card")).to_be_hidden()
            tap("#shown summary")
            expect(ann.locator("#shown .card")).to_be_visible()
            tap("[name=end] button")
            expect(ben.locator("[name=roll]")).to_be_visible()
            assert ann.evaluate("taps") == 7
            return
    raise AssertionError("Ann was never shown a card.")


@play.replayed_if_a_bot_wins
def test_a_whole_game_can_be_played_by_keyboard_at_twice_the_text_size(site, phone):
    page = phone(has_touch=False, is_mobile=False)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})

    def tab_to(selector):
        expect(page.locator(selector).first).to_be_attached()
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}.")

    def press(selector, key="Enter"):
        tab_to(selector)
        page.keyboard.press(key)

    page.goto(site.url)
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert_fits(page, scrolls=True)
    press("[name=play-now] button")
    made = set()
    while not {"suggest", "end"} <= made or not play.may("accuse")(page):
        expect(page.locator("#actions[data-prompt]")).to_be_attached()
        assert_fits(page, scrolls=True)
        forms, version = play.offered(page)
        name = next(n for n in ("show", "suggest", "move", "end", "roll") if n in forms)
        if name == "show":
            press("#asked summary")
        elif name == "suggest":
            press("[name=suggest] [name=suspect]", "ArrowRight")
            press("[name=suggest] [name=weapon]", "Space")
        press(f"#actions [name={name}] button")
        play.wait_until_taken(page, version)
        made.add(name)
        expect(page.locator("#actions[data-prompt], #result")).to_be_attached()
        play.check_still_playing(page)

    press("#accusing > summary")
    for kind, card in zip(
        ("suspect", "weapon", "room"), play.case_file(site, page.url), strict=True
    ):
        press(f"[name=accuse] [name={kind}]", "Space")
        while page.evaluate("document.activeElement.value") != card:
            page.keyboard.press("ArrowRight")
    assert_fits(page, scrolls=True)
    press("#confirm summary")
    press(".stakes button")
    expect(page.locator("#result")).to_contain_text("You solved the case")
    expect(page.locator("#announcer")).to_contain_text("solved the case")
