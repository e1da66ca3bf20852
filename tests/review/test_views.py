"""The review as a player, an opponent and a stranger see it."""

from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.lifecycle import erase
from games import limits
from games.engine import commands as c
from games.engine.cards import SHORT_NAMES
from games.engine.events import GameEnded
from games.engine.state import Ending
from games.people import FORMER_PLAYER, rename_everywhere
from games.review import tasks
from games.review.models import MOST_ATTEMPTS, Review
from tests.engine.random_play import random_game, redeal
from tests.engine.scene import SCARLET, SOLUTION, THREE_HANDS, WRONG, Scene
from tests.engine.unruly import RULE_SETS, unruly_game
from tests.factories import game_of, guest, lobby_of

from .stories import missed_chance, store

pytestmark = pytest.mark.django_db

ADDRESSES = ["review/", "review/turn/"]


def reviewed(log, *users):
    game = store(log, *users)
    tasks.work_out(tasks.review_of(game).pk)
    return game


def get(game, user=None, address="review/", **query):
    client = Client()
    if user:
        client.force_login(user)
    return client.get(game.get_absolute_url() + address, query)


def texts(response, selector):
    nodes = LexborHTMLParser(response.text).css(selector)
    return [" ".join(node.text().split()) for node in nodes]


def text(response, selector):
    return " ".join(texts(response, selector))


@pytest.fixture
def people():
    return [guest() for _ in range(3)]


@pytest.fixture
def game(people):
    return reviewed(missed_chance(), *people)


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("make", [lobby_of, game_of])
def test_a_review_is_refused_to_everybody_until_the_game_is_over(people, make, address):
    game = make(*people)
    Review.objects.create(game=game, findings=[{"left": [1, 1]}] * 3)
    for user in (*people[:2], None):
        response = get(game, user, address, turn=0, eyes=1)
        assert response.status_code == 403
        assert text(response, "h1") == "The Case File is still sealed"
        assert not any(name in response.text for name in SHORT_NAMES.values())


@pytest.mark.parametrize("address", ADDRESSES)
def test_guessing_at_codes_is_limited(game, client, address, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # Or the limit's window could end meanwhile.
    assert client.get(f"/g/ZZZZZZ/{address}").status_code == 404
    for _ in range(limits.WRONG_CODES.allowance - 1):
        limits.WRONG_CODES.spend("127.0.0.1")
    assert get(game, address=address).status_code == 429


def test_the_page_says_so_until_the_review_has_been_worked_out():
    game = store(missed_chance())
    waiting = get(game)
    assert (waiting.status_code, text(waiting, "h1")) == (202, "The review is being worked out")
    Review.objects.update(attempts=MOST_ATTEMPTS)
    assert "failed at it several times" in get(game).text
    tasks.work_out(game.pk)
    assert text(get(game), "h1") == "Cal solved it on turn 6"


def test_anyone_with_the_code_sees_who_could_have_won_but_nothing_for_them(game):
    page = get(game)
    assert text(page, ".review-ruling").startswith("Ann could have won on turn 4, without a guess.")
    assert texts(page, ".review-table tbody tr") == [
        "Ann turn 4 turn 4 –",
        "Ben never – 0% wrong",
        "Cal never – 5% right",
    ]
    assert text(page, "#for-you") == ""
    assert "private" in page.headers["Cache-Control"]


def test_the_chart_has_every_turn_and_a_ghosts_line_stops(game):
    rows = [row.split() for row in texts(get(game), "#solutions tbody th")]
    cells = texts(get(game), "#solutions tbody td")
    assert rows == [["Deal"], *([str(turn)] for turn in range(1, 7))]
    assert cells[0::3] == ["120", "96", "96", "96", "1", "1", "1"]
    assert cells[1::3] == ["120"] * 6 + [""]


def test_each_player_gets_their_own_findings(game, people):
    ann, ben, cal = (text(get(game, user), "#for-you") for user in people)
    assert "first have been certain on turn 4. You could have won there and then." in ann
    assert "Ben and Cal passed on the Wrench on turn 4." in ann
    assert "most informative suggestion 96 → 1 On turn 4" in ann
    assert "least informative suggestion 120 → 96 On turn 1" in ann
    assert "You never accused." in ann
    assert "could never have been certain: 120 solutions" in ben
    assert "wrongly. What you had seen had already ruled that out." in ben
    assert "rightly. It was one of 83 solutions that fitted." in cal


def test_a_win_at_the_first_chance_is_called_well_earned(people):
    scene = Scene(at={"scarlet": "study"})
    scene.suggest("plum", "wrench")
    scene.do(c.Accuse(*SOLUTION))
    page = get(reviewed(scene.log, *people), people[SCARLET])
    assert text(page, ".review-ruling").startswith("Well earned")
    assert "You accused at your first chance." in text(page, "#for-you")
    assert "100% On turn 1" in text(page, "#for-you")


def test_with_all_cards_open_every_hand_and_the_shown_card_are_seen(game):
    page = get(game, turn=1)
    assert texts(page, ".piles dt") == ["Case File", "Ann", "Ben", "Cal"]
    assert len(texts(page, ".piles dd > span")) == 21
    assert texts(page, ".piles .shown") == ["Knife (shown)"]
    assert "Ben showed Ann a card. It was the Knife." in text(page, "#story")


@pytest.mark.parametrize(("eyes", "saw"), [(0, True), (1, True), (2, False)])
def test_through_a_players_eyes_only_what_they_saw_is_seen(game, eyes, saw):
    page = get(game, turn=1, eyes=eyes)
    assert ("It was the Knife." in text(page, "#story")) == saw
    assert any(entry.startswith("Knife Ben") for entry in texts(page, ".perfect-pad li")) == saw
    assert set(texts(page, ".perfect-pad .out > span")) >= {
        SHORT_NAMES[card] for card in THREE_HANDS[eyes]
    }
    assert texts(page, ".piles") == []


def test_a_turns_news_is_marked_and_a_ghost_sees_the_case_file(game):
    assert texts(get(game, turn=1, eyes=0), ".news") == ["Knife Ben (new)"]
    assert texts(get(game, turn=2, eyes=0), ".news") == []
    assert texts(get(game, turn=5, eyes=1), ".piles dd") == ["Plum Wrench Study"]


def test_a_players_notepad_and_story_do_not_depend_on_what_they_could_not_see():
    log = random_game(3, 4, turns=14)
    logs = log, redeal(log, 1, Random(0))
    games = [reviewed([*each, GameEnded(Ending.AGREED)]) for each in logs]
    for turn in range(15):
        ours, theirs = (get(game, address="review/turn/", turn=turn, eyes=1) for game in games)
        assert texts(ours, "#story, .perfect-pad, .piles") == texts(
            theirs, "#story, .perfect-pad, .piles"
        )
    assert texts(get(games[0], turn=14), ".piles") != texts(get(games[1], turn=14), ".piles")


def test_the_board_stands_as_it_did_at_the_end_of_that_turn(game):
    def plum(turn):
        board = LexborHTMLParser(get(game, turn=turn).text)
        return board.css_first("[data-piece=plum]").attributes["transform"]

    assert plum(0) != plum(1) == plum(6)


@pytest.mark.parametrize(
    ("query", "heading", "problem"),
    [
        ({"turn": 2, "step": 1}, "Turn 3 of 6 Cal", ""),
        ({"turn": 2, "step": 6}, "Turn 6 of 6 Cal", ""),
        ({"turn": 0, "step": -1}, "The deal", ""),
        ({"turn": 7}, "The deal", "This game's turns go from 0, the deal, to 6."),
        ({"turn": "x\0"}, "The deal", "This game's turns go from 0, the deal, to 6."),
        ({"turn": 1, "eyes": 3}, "Turn 1 of 6 Ann", "Nobody sat in that seat."),
        ({"turn": 1, "step": "9" * 5000}, "Turn 1 of 6 Ann", "A step is a number."),
    ],
)
def test_steps_stay_within_the_game_and_a_bad_address_is_explained(game, query, heading, problem):
    page = get(game, **query)
    assert (text(page, "#story h2"), text(page, "#replay-problem")) == (heading, problem)


def test_names_are_todays_and_stay_text(game, people):
    rename_everywhere(people[1], "<b>{0}</b>")
    erase(people[2])
    page = get(game, people[0], turn=4)
    assert f"<b>{{0}}</b> and {FORMER_PLAYER} passed on the Study" in text(page, "#for-you")
    assert "<b>{0}" not in page.text
    assert "Cal" not in page.text


def test_an_unsolved_game_and_one_abandoned_at_the_deal_have_reviews(people):
    unsolved, abandoned = Scene(2), Scene(2, open_dummy=True)
    unsolved.do(c.Accuse(*WRONG), c.Accuse(*WRONG))
    abandoned.do(c.Abandon())
    assert text(get(reviewed(unsolved.log)), "h1") == "Nobody solved it"
    page = get(reviewed(abandoned.log, *people[:2]), people[0], eyes=0)
    assert text(page, "h1") == "Left unfinished on turn 1"
    assert "Rope The dummy" in texts(page, ".perfect-pad li")


@pytest.mark.parametrize("players", [2, 5])
def test_every_turn_of_an_unruly_game_can_be_looked_at(people, players):
    game = reviewed(unruly_game(1, players, RULE_SETS[players])[0], *people[:2])
    assert all(text(get(game, user), "#for-you") for user in people[:2])
    for turn in range(1, game.turn + 1):
        eyes = "open" if turn % 2 else turn % players
        page = get(game, address="review/turn/", turn=turn, eyes=eyes)
        assert text(page, "#story h2").startswith(f"Turn {turn} of")
