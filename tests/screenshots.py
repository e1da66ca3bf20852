"""`make screenshots`: the README's pictures, from a real game against bots."""

from pathlib import Path
from random import Random

from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import settle
from tests.support.browser import Phones, chromium
from tests.support.server import Server

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
PHONE = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}
TV = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "color_scheme": "dark"}
FROM_TURN = 9  # By then the notepad has something to show.
MOMENTS = {
    "move": ".headings .primary",
    "suggest": "[name=suggest]",
    "shown": ".game:has(#players .pass) #shown",
}


def shoot(page, name):
    page.wait_for_timeout(400)
    settle(page)
    page.screenshot(path=PICTURES / f"{name}.jpg", quality=76)


@play.replayed_if_a_bot_wins
def photograph(page, tv, url):
    link = play.seat_table(url, [page], names=[None], bots=["Novice"] * 3, options=["Inspector"])
    tv.goto(link + "table/")
    wanted, rng = dict(MOMENTS), Random(0)
    while wanted:
        expect(page.locator("#actions[data-prompt], #result")).to_be_attached()
        play.check_still_playing(page)
        if page.get_by_role("button", name="Hide hints").is_visible():
            page.get_by_role("button", name="Hide hints").click()
        if page.locator("#log .turn").count() >= FROM_TURN:
            for moment in [name for name, sign in wanted.items() if page.locator(sign).count()]:
                del wanted[moment]
                take(page, tv, moment)
        play.move(page, rng, stays=False)


def take(page, tv, moment):
    if moment == "move":
        shoot(page, "move")
    elif moment == "suggest":
        page.get_by_role("link", name="Notepad").click()
        page.locator("[name=suggest] [value=plum]").check()
        page.locator("[name=suggest] [value=rope]").check()
        shoot(page, "notepad")
        page.get_by_role("link", name="Board").click()
    else:
        page.locator("#shown summary").click()
        shoot(page, "shown")
        shoot(tv, "table")


def main():
    PICTURES.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        phones = Phones(browser)
        page, tv = phones(**PHONE), phones(**TV)
        photograph(page, tv, server.url)
    print(f"The pictures are in {PICTURES}.")


if __name__ == "__main__":
    main()
