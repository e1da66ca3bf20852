import pytest

from accounts.models import User
from games import housekeeping, tasks
from games.engine.commands import Refusal
from games.models import Game, Transfer
from tests.factories import accuse, guest, lobby_of, member
from tests.games.scenes import fresh, known_game, public_log
from tests.games.visitor import Visitor


def test_a_lobby_that_nobody_touches_expires_and_its_link_says_so(ann, bob, clock):
    live, touched, slow = lobby_of(ann.user), lobby_of(ann.user), lobby_of(ann.user, pace=24)
    clock.jump(days=1)
    bob.do(touched, "join", name="Bob")
    clock.jump(days=1, seconds=1)
    tasks.housekeep()
    assert set(Game.objects.all()) == {touched, slow}
    assert "may have expired" in ann.open(live).text("main")
    assert ann.post(live, "start").status == 404


def test_a_neglected_game_is_abandoned_but_kept(ann, bob, clock):
    live, played, slow, won = (known_game(ann, bob, pace=pace) for pace in (0, 0, 168, 0))
    accuse(won, right=True)
    clock.jump(days=29)
    ann.move(played, "roll")
    clock.jump(days=2)
    tasks.housekeep()
    statuses = [fresh(game).status for game in (live, played, slow, won)]
    assert statuses == ["abandoned", "playing", "playing", "finished"]
    assert public_log(live)[-1] == "The game was abandoned."


def test_only_guests_with_nothing_to_come_back_to_are_forgotten(game, ann, clock):
    idle, late = guest(), Visitor.guest("Di")
    member("mia")
    late.do(game, "queue-up", name="Di")
    Visitor().use(ann.transfer_link(game))
    clock.jump(days=3)
    guest()
    everyone = set(User.objects.all())
    tasks.housekeep()
    assert everyone - set(User.objects.all()) == {idle}


def test_a_lapsed_transfer_link_is_forgotten(game, ann, bob, clock):
    ann.transfer_link(game)
    clock.jump(minutes=6)
    bob.transfer_link(game)
    tasks.housekeep()
    assert Transfer.objects.get().seat.name == "Bob"


def test_a_game_that_someone_returns_to_during_housekeeping_is_spared(game, ann, clock):
    clock.jump(days=31)
    assert housekeeping.neglected_games() == [game.pk]
    ann.move(game, "roll")
    with pytest.raises(Refusal):
        housekeeping.abandon_if_neglected(game.pk)
    assert fresh(game).status == "playing"
