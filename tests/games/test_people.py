"""What merging and erasing an account do to its games."""

import pytest
from django.urls import reverse

from accounts import lifecycle
from games.models import Game, Latecomer, Message, Notepad
from tests.engine.scene import THREE_HANDS, WRONG
from tests.factories import accuse, lobby_of, table_of
from tests.games.scenes import fresh, known_game, names_at, pass_turn, seat_of, state_of, suggest
from tests.games.visitor import ACCEPTED, Visitor


@pytest.fixture
def mia(db):
    return Visitor.member("mia")


def test_a_guest_who_signs_in_keeps_their_seat_notes_and_hosting(game, ann, mia):
    ann.do(game, "notes", text="Watch Bob")
    mia.user.set_password("candle-in-the-study")
    mia.user.save()
    ann.client.post(reverse("account_login"), {"login": "MIA", "password": "candle-in-the-study"})
    assert ann.open(game).text("#notes-text") == "Watch Bob"
    assert (seat_of(game, mia).position, fresh(game).host) == (0, mia.user)
    assert ann.move(game, "roll") == ACCEPTED


def test_a_place_in_the_next_game_survives_a_merge(game, mia):
    late = Visitor.guest("Di")
    late.do(game, "queue-up", name="Di")
    lifecycle.merge(late.user, mia.user)
    assert Latecomer.objects.get().user == mia.user


def test_of_two_seats_in_one_lobby_the_members_is_kept(ann, bob, mia):
    game = lobby_of(ann.user, bob.user, mia.user)
    lifecycle.merge(ann.user, mia.user)
    assert (names_at(game), fresh(game).host) == (["Bob", "mia"], mia.user)


@pytest.mark.parametrize("guest_is", ["playing", "a ghost", "replaced by a bot"])
def test_two_seats_in_one_game_leave_a_bot_in_one_and_the_game_unrated(ann, mia, guest_is):
    game = known_game(ann, mia, Visitor.member("max"))
    ann.do(game, "notes", text="From the phone")
    mia.do(game, "notes", text="From the laptop")
    if guest_is == "a ghost":
        ann.move(game, "accuse", **WRONG._asdict())
    elif guest_is != "playing":
        ann.do(game, "hand-to-bot")
    assert fresh(game).rated

    lifecycle.merge(ann.user, mia.user)
    table = table_of(game)
    assert (table.seats[0].user, table.seats[0].bot, table.game.rated) == (None, "logician", False)
    assert table.seats[1].notepad.text == "From the laptop\nFrom the phone"
    assert table.game.host == mia.user
    assert "Miss Scarlet" not in mia.open(game).hand


def test_two_seats_in_a_finished_game_leave_it_whole(ann, mia):
    game = known_game(ann, mia)
    accuse(game, right=True)
    length = fresh(game).length
    lifecycle.merge(ann.user, mia.user)
    assert fresh(game).length == length
    assert mia.open(game).text("#result-title") == "Miss Scarlet solved the case"


def test_a_second_seat_keeps_no_name_or_talk_once_the_account_is_deleted(ann, bob, mia):
    game = known_game(ann, mia, bob)
    ann.do(game, "say", text="Call me on 555")
    lifecycle.merge(ann.user, mia.user)
    assert "Call me on 555" in bob.open(game).html
    lifecycle.erase(mia.user)
    assert "Ann" not in bob.open(game).html
    assert not Message.objects.exists()


def test_erasure_leaves_no_name_talk_or_notes_and_the_others_play_on(game, ann, bob, cy):
    ann.do(game, "say", text="Call me on 555")
    ann.do(game, "notes", text="Mine")
    bob.do(game, "say", text="No")
    lifecycle.erase(ann.user)
    assert "Ann" not in bob.open(game).html
    assert [message.text for message in Message.objects.all()] == ["No"]
    assert not Notepad.objects.filter(text="Mine").exists()
    assert (fresh(game).awaited, fresh(game).host) == (1, bob.user)

    pass_turn(game)
    assert suggest(game, "plum", "wrench").state.suggestions[-1].shown == "kitchen"


def test_erasing_the_asked_player_shows_their_card_even_if_they_were_a_ghost(game, ann, bob, cy):
    pass_turn(game)
    bob.move(game, "accuse", **WRONG._asdict())
    pass_turn(game)
    assert suggest(game, "white", "wrench").game.awaited == 1
    lifecycle.erase(bob.user)
    assert state_of(game).suggestions[-1].shown == "white"


def test_erasing_every_player_ends_the_game_and_empties_a_lobby(ann, bob):
    game, lobby = known_game(ann, bob), lobby_of(ann.user, bob.user)
    lifecycle.erase(ann.user)
    assert (names_at(lobby), fresh(lobby).host) == (["Bob"], bob.user)
    lifecycle.erase(bob.user)
    assert fresh(game).status == Game.Status.FINISHED
    assert Visitor().open(game).text("#result-title") == "The case stays unsolved"


def test_the_download_has_a_finished_game_in_full(game, ann, bob):
    ann.do(game, "say", text="Good luck")
    bob.do(game, "say", text="You too")
    ann.do(game, "mark", cell="plum.3", symbol="y")
    ann.do(game, "notes", text="Plum did it")
    suggest(game, "white", "knife")
    bob.move(game, "show", card="knife")
    accuse(game, right=True)
    (record,) = ann.get(reverse("export_data")).response.json()["games"]
    assert (tuple(record["hand"]), record["marks"]) == (THREE_HANDS[0], {"plum.3": "y"})
    assert record["notes"] == "Plum did it"
    assert record["case_file"] == ["plum", "wrench", "study"]
    assert [message["text"] for message in record["table_talk"]] == ["Good luck"]
    assert "Bob showed Ann a card. It was the Knife." in record["log"]
