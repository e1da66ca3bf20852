import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Device
from games import talk
from games.engine.cards import theory
from games.models import Game
from games.table import changing
from tests.admin.pages import GAMES, do, texts, url_of
from tests.factories import game_of, lobby_of, table_of
from tests.stats.season import played


@pytest.fixture
def game(ann, bob):
    return game_of(ann, bob, pace=24)


def listed(client, **query):
    return {row.split()[0] for row in texts(client.get(GAMES, query), "#result_list tbody th")}


def test_games_are_filtered_by_status_and_pace_and_found_by_code_or_player(
    moderator, game, ann, cat
):
    over = played(ann, cat, winner=0)
    assert listed(moderator) == {game.code, over.code}
    assert listed(moderator, status__exact="finished") == {over.code}
    assert listed(moderator, pace__exact=24) == {game.code}
    assert listed(moderator, q=f" {game.code.lower()}") == {game.code}
    assert listed(moderator, q="CAT") == {over.code}


def test_a_finished_game_shows_its_seats_log_and_case_file(moderator, ann, bob):
    game = played(ann, bob, winner=1)
    (page,) = texts(moderator.get(url_of(game)), "main")
    assert "bob solved the case." in page
    assert "Colonel Mustard" in page
    assert f"Case File {theory(game.read_state().case_file)}" in page


def test_a_skip_is_in_both_logs_and_a_double_tap_skips_once(moderator, game):
    version = table_of(game).state.version
    assert do(moderator, game, "skip", version=version) == "Skipped Miss Scarlet."
    assert "moved on" in do(moderator, game, "skip", version=version)
    assert table_of(game).awaited.name == "bob"
    assert "A moderator skipped ann." in texts(moderator.get(url_of(game)), "main")[0]
    assert LogEntry.objects.get().object_repr == game.code


def test_a_nudge_needs_someone_who_can_be_reached(moderator, game, ann):
    assert do(moderator, game, "nudge") == "ann cannot be notified."
    Device.objects.create(user=ann, endpoint="https://push.invalid/1")
    assert do(moderator, game, "nudge").startswith("Nudged")
    assert game.notifications.filter(kind="nudge", user=ann).count() == 1


def test_a_game_is_abandoned_once_and_keeps_its_log(moderator, game):
    assert do(moderator, game, "abandon") == "Ended as abandoned."
    assert "over" in do(moderator, game, "abandon")
    ended = table_of(game).game
    assert (ended.status, ended.length) == (Game.Status.ABANDONED, game.length + 1)
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize("deed", ["nudge", "skip", "abandon"])
def test_a_lobby_refuses_what_needs_a_running_game(moderator, ann, deed):
    lobby = lobby_of(ann)
    assert do(moderator, lobby, deed)
    assert table_of(lobby).game.revision == lobby.revision
    assert not LogEntry.objects.exists()


def test_a_message_is_removed_only_through_its_own_game(moderator, game, ann, bob):
    with changing(pk=game.pk) as table:
        talk.say(table, table.seats[0], "<b>Rude</b>")
    message = game.messages.get()
    assert "<b>Rude</b>" in texts(moderator.get(url_of(game)), "main")[0]
    for wrong in ("", "x", "9" * 5000):
        assert "no longer there" in do(moderator, game, "remove-message", message=wrong)
    assert "no longer" in do(moderator, game_of(ann, bob), "remove-message", message=message.pk)
    assert do(moderator, game, "remove-message", message=message.pk).startswith("Removed")
    assert not game.messages.exists()
