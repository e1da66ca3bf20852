import pytest

from accounts import lifecycle
from games import people
from games.models import Game
from games.notifications.models import Notification
from tests.factories import accuse, game_of, guest, table_of
from tests.games.scenes import fresh, known_game, names_at, state_of
from tests.games.visitor import Visitor


def rematch(game, visitor):
    visitor.do(game, "rematch")
    return fresh(game).rematch


def test_one_tap_deals_again_to_a_table_that_is_all_there(ann, bob):
    game = known_game(ann, bob, bots=["master"], notepad="paper", blocking=True)
    assert "not over" in ann.refused(game, "rematch")
    accuse(game, right=True)
    ann.open(game)
    again = rematch(game, bob)
    assert (again.status, again.notepad, again.host) == (Game.Status.PLAYING, "paper", bob.user)
    assert state_of(again).rules.blocking
    assert [(seat.name, seat.bot) for seat in table_of(again).seats] == [
        ("Ann", ""),
        ("Bob", ""),
        ("White", "master"),
    ]
    assert again.get_absolute_url() in ann.open(game).html


def test_a_rematch_waits_in_its_lobby_for_a_guest_who_is_away(game, ann):
    accuse(game, right=True)
    assert rematch(game, ann).status == Game.Status.LOBBY


def test_a_seat_given_to_a_bot_is_its_owners_again_and_a_deleted_one_is_gone(game, ann, bob, cy):
    bob.do(game, "hand-to-bot")
    lifecycle.erase(cy.user)
    accuse(game, right=True)
    seats = table_of(rematch(game, ann)).seats
    assert [(seat.name, seat.bot) for seat in seats] == [("Ann", ""), ("Bob", "")]


def test_a_latecomer_watches_and_then_takes_a_bots_place(ann, stranger):
    game = game_of(ann.user, bots=["novice"] * 5)
    assert "already started" in stranger.refused(game, "join", name="Di")
    assert "is called ann" in stranger.refused(game, "queue-up", name="ann")
    page = stranger.submit(game, "queue-up", name="Di")
    assert "have a seat in the next game" in page.text("#standing")
    assert page.hand == []

    accuse(game, right=True)
    again = rematch(game, ann)
    assert names_at(again) == ["Ann", "Mustard", "White", "Green", "Peacock", "Di"]
    assert again.status == Game.Status.LOBBY, "The table sees who has come before dealing to them."
    ann.do(again, "start")
    assert len(stranger.open(again).hand) == 3
    assert "already being set up" in Visitor().refused(game, "queue-up", name="Ed")


def test_someone_who_arrives_between_two_games_can_ask_for_a_seat(game, ann, stranger):
    accuse(game, right=True)
    assert stranger.open(game).forms("#standing").keys() == {"queue-up"}
    stranger.do(game, "queue-up", name="Di")
    assert "Di" in names_at(rematch(game, ann))
    assert not Visitor().open(game).forms("#standing")


def test_the_queue_holds_no_more_people_than_the_next_table(ann, bob, cy):
    game = game_of(ann.user, *(guest(f"P{n}") for n in range(4)))
    bob.do(game, "queue-up", name="Bob")
    bob.do(game, "queue-up", name="Bobby")
    assert "full" in cy.refused(game, "queue-up", name="Cy")
    assert "already have a seat" in ann.refused(game, "queue-up", name="Twin")


def test_latecomers_who_cannot_be_seated_do_not_stop_the_rematch(game, ann, bob):
    clashing, barred = Visitor.guest(""), Visitor.guest("")
    clashing.do(game, "queue-up", name="Di")
    barred.do(game, "queue-up", name="Ed")
    people.rename_everywhere(bob.user, "Di")
    lifecycle.suspend(barred.user)
    accuse(game, right=True)
    assert names_at(rematch(game, ann)) == ["Ann", "Di", "Cy"]


def test_a_member_who_is_away_is_invited_and_cannot_be_dealt_in(db):
    mia, away = Visitor.member("mia"), Visitor.member("max")
    game = known_game(mia, away)
    accuse(game, right=True)
    again = rematch(game, mia)
    assert names_at(again) == ["mia"]
    assert "at least two" in mia.refused(again, "start")
    assert "mia invites you" in away.get("/").text("main")
    assert Notification.objects.filter(
        game=again, user=away.user, kind=Notification.Kind.INVITED
    ).exists()
    away.do(again, "join", name="max")
    mia.do(again, "start")
    assert fresh(again).rated


@pytest.mark.parametrize("rated", [True, False])
def test_a_rematch_is_rated_as_the_last_game_was_dealt(ann, rated):
    mia, max_ = Visitor.member("mia"), Visitor.member("max")
    game = known_game(mia, max_, ann, rated=rated)
    lifecycle.merge(ann.user, mia.user)
    assert not fresh(game).rated
    accuse(game, right=True)
    max_.open(game)
    again = rematch(game, mia)
    assert (again.status, again.rated) == (Game.Status.PLAYING, rated)
