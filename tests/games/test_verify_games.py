from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.cards import CARDS
from games.models import Event, Game
from tests.factories import accuse, game_of, guest, lobby_of, play_until

pytestmark = pytest.mark.django_db


def played():
    game = game_of(guest(), guest(), guest())
    return play_until(game, lambda table: table.game.length > 20).game


def verify(*codes, out=None):
    out = out or StringIO()
    call_command("verify_games", *codes, stdout=out)
    return out.getvalue()


def change(game, **columns):
    Game.objects.filter(pk=game.pk).update(**columns)


def swap_hands(game):
    state = game.read_state()
    game.keep_state(replace(state, hands=state.hands[::-1]))
    game.save()


def test_lobbies_running_games_and_finished_ones_pass():
    lobby_of(guest())
    played()
    accuse(game_of(guest(), guest()), right=True)
    assert "Games checked: 3." in verify()


def test_a_lost_snapshot_is_no_fault_as_it_is_only_a_cache():
    change(played(), snapshot=b"")
    assert "Games checked: 1." in verify()


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda game: game.events.filter(sequence=5).delete(), "should have"),
        (lambda game: change(game, length=game.length - 1), "should have"),
        (lambda game: game.events.filter(sequence=game.length - 1).update(sequence=999), "gap"),
        (lambda game: game.events.filter(sequence=0).update(data={"hands": "rope"}), "replayed"),
        (lambda game: game.events.update(format=99), "replayed"),
        (swap_hands, "snapshot"),
        (lambda game: change(game, awaited=(game.awaited + 1) % 3), "awaited seat"),
        (lambda game: change(game, status=Game.Status.FINISHED), "status"),
        (lambda game: change(game, status=Game.Status.LOBBY), "has not started"),
        (lambda game: game.seats.last().delete(), "seats"),
    ],
)
def test_a_damaged_game_is_named_without_its_cards_and_the_rest_are_checked(damage, complaint):
    damaged, sound, out = played(), played(), StringIO()
    damage(damaged)
    before = list(Game.objects.values()), list(Event.objects.values())
    with pytest.raises(CommandError, match="1 of 2"):
        verify(out=out)
    (line,) = out.getvalue().splitlines()
    assert line.startswith(damaged.code)
    assert complaint in line
    assert not any(card in line for card in CARDS)
    assert (list(Game.objects.values()), list(Event.objects.values())) == before
    assert "Games checked: 1." in verify(sound.code.lower())


def test_an_unknown_code_is_refused():
    with pytest.raises(CommandError, match="No game has the code BCDFGH"):
        verify("bcdfgh")
