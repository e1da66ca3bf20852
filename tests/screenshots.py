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


def shoot(page, name):
    page.wait_for_timeout(400)
    settle(page)
    page.screenshot(path=PICTURES / f"{name}.jpg", quality=82)


def photograph(page, tv, url):
    """One game's pictures. False if a bot won before they were all taken."""
    link = play.seat_table(url, [page], bots=["Novice"] * 3, options=["Inspector"])
    tv.goto(link + "table/")
    wanted, rng = {"move", "suggest", "shown"}, Random(0)
    while wanted:
        expect(page.locator("#actions[data-prompt], #result")).to_be_attached()
        if page.locator("#result").count():
            return False
        if page.get_by_role("button", name="Hide hints").is_visible():
            page.get_by_role("button", name="Hide hints").click()
        on_offer = {*play.offered(page)[0], page.locator("#shown").count() and "shown"}
        if page.locator("#log .turn").count() >= FROM_TURN:
            for moment in wanted & on_offer:
                wanted.remove(moment)
                take(page, tv, moment)
        play.move(page, rng)
    return True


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
        if not any(photograph(page, tv, server.url) for _ in range(5)):
            raise SystemExit("The bots won five games before the pictures were taken.")
    print(f"The pictures are in {PICTURES}.")


if __name__ == "__main__":
    main()
