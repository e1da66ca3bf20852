from random import Random
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser import driving as play
from tests.browser.checks import assert_accessible, assert_fits


@pytest.fixture
def table(site, phone):
    ann, ben = phone(), phone()
    play.seat_table(site.url, [ann, ben], options=["Inspector"])
    return ann, ben


def cell(page, card, column):
    return page.locator(f".pad [value='{card}.{column}']")


def blank_card(page):
    """A card of which the notepad knows only that the player does not hold it."""
    return page.locator(".pad tbody tr:not([class])").first.get_attribute("id").removeprefix("pad-")


def test_a_mark_and_half_typed_text_survive_an_opponents_move_and_a_reload(table):
    ann, ben = table
    ben.get_by_role("link", name="Notepad").click()
    card = blank_card(ben)
    ben.get_by_role("radio", name="Maybe").check()
    cell(ben, card, 0).click()
    ben.locator("#notes-text").press_sequentially("Ann keeps </textarea> asking ab")

    play.move(ann, Random(0))
    expect(ben.locator("#log")).to_contain_text("Ann rolled")
    expect(ben.locator("#notes-text")).to_be_focused()
    ben.keyboard.type("out the ro")
    ben.reload()

    expect(ben.locator("#notes-text")).to_have_value("Ann keeps </textarea> asking about the ro")
    expect(cell(ben, card, 0).locator("b.m")).to_be_visible()


@pytest.fixture
def unheard(site, phone):
    """Ben has typed notes that never reached the server. His tablet shows the notepad too."""
    ann, ben = phone(), phone()
    link = play.seat_table(site.url, [ann, ben])
    tablet = phone(storage_state=ben.context.storage_state())
    tablet.goto(link + "?tab=notepad")
    ben.get_by_role("link", name="Notepad").click()
    ben.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    ben.fill("#notes-text", "Ann has the Rope")
    return ben, tablet


def test_notes_that_never_left_the_page_are_saved_after_a_reload(unheard):
    ben, tablet = unheard
    ben.reload()
    expect(ben.locator("#notes-text")).to_have_value("Ann has the Rope")
    expect(tablet.locator("#notes-text")).to_have_value("Ann has the Rope")


def test_an_old_draft_never_overwrites_what_another_device_wrote_later(unheard):
    ben, tablet = unheard
    link = ben.url
    ben.goto(urljoin(link, "/rules/"))
    with tablet.expect_response("**/notes/*"):
        tablet.fill("#notes-text", "No, the Knife")
    ben.goto(link)
    expect(ben.locator("#notes-text")).to_have_value("No, the Knife")


def test_quick_taps_all_count_can_be_undone_and_reach_the_players_other_device(table, phone):
    _, ben = table
    tablet = phone(storage_state=ben.context.storage_state())
    tablet.goto(ben.url + "?tab=notepad")
    ben.get_by_role("link", name="Notepad").click()
    cells = ben.locator(".pad button:not([form])")
    cells.evaluate_all("cells => cells.slice(0, 9).forEach(cell => cell.click())")
    expect(tablet.locator(".pad b.n")).to_have_count(9)
    tablet.get_by_role("button", name="Undo").click()
    tablet.fill("#notes-text", "\nfrom the tablet")
    expect(ben.locator(".pad b.n")).to_have_count(8)
    expect(ben.locator("#notes-text")).to_have_value("\nfrom the tablet")


def test_a_half_made_suggestion_survives_a_mark_which_its_tile_then_shows(table):
    page = play.play_until(table, play.may("suggest"))
    card = blank_card(page)
    page.locator("[name=suggest] [value=rope]").check()
    page.get_by_role("link", name="Notepad").click()
    cell(page, card, 3).click()
    expect(page.locator(f"[name=suggest] label:has([value={card}]) b.n")).to_be_visible()
    expect(page.locator("[name=suggest] [value=rope]")).to_be_checked()


def test_a_deduced_cell_explains_itself(site, table):
    suspect, weapon, _ = play.case_file(site, table[0].url)

    def has_deduced(page):
        """Naming the culprit from room to room soon leaves nobody able to disprove it."""
        forms, version = play.offered(page)
        if "suggest" in forms:
            play.suggest(page, suspect, weapon)
            play.wait_until_taken(page, version)
        return page.locator(".pad button[form]").count()

    page = play.play_until(table, has_deduced, stays=False)
    page.get_by_role("link", name="Notepad").click()
    page.locator(".pad button[form]").first.click()
    expect(page.locator("#why li").first).to_be_visible()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Back to the notepad").click()
    expect(page.locator("#why")).to_be_hidden()


def test_the_hand_lies_face_down_and_one_tap_covers_everything_private(table):
    page = play.play_until(table, lambda page: page.locator("#shown").count())
    expect(page.locator("#hand")).to_be_hidden()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.locator("#hand-drawer summary").click()
    secrets = page.locator(".private, .pad .has, .card").filter(visible=True)
    expect(page.locator("#hand .card").first).to_be_visible()
    expect(page.locator("#log .private").first).to_be_visible()

    page.get_by_role("checkbox", name="Cover everything private").check()
    expect(secrets).to_have_count(0)


def test_any_square_can_be_picked_on_the_board_and_confirmed(table):
    ann, ben = table
    ann.emulate_media(reduced_motion="reduce")  # The board is at once where it will stay.
    play.move(ann, Random(0))
    box = ann.locator(".board").bounding_box()
    square = box["width"] / 24
    ann.touchscreen.tap(box["x"] + 16.5 * square, box["y"] + 2.5 * square)
    expect(ann.locator("#square")).to_have_value("2-16")
    ann.get_by_role("button", name="Go", exact=True).click()
    expect(ben.locator("[data-piece=scarlet]")).to_have_attribute("transform", "translate(330 50)")
