from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from games.engine.evolve import replay
from games.models import Game
from games.stats.management.commands import demo
from tests.factories import lobby_of, member
from tests.stats.season import every_figure, forget_every_figure


def test_the_demo_is_of_real_games_whose_stats_a_rebuild_reproduces(transactional_db, monkeypatch):
    monkeypatch.setattr(demo, "TABLES", [(2, 1)])
    monkeypatch.setattr(demo, "Random", lambda: Random(0))
    call_command("demo", games=2)
    finished = Game.objects.filter(status=Game.Status.FINISHED)
    assert (finished.count(), Game.objects.count()) == (2, 3)
    for game in finished:
        assert replay(game.read_log()).accusations
        assert game.started_at < timezone.now() - timedelta(hours=1)
    for user in User.objects.all():
        assert user.username.startswith("Demo-")
        assert not user.has_usable_password()

    recorded = every_figure()
    assert len(recorded["Rating"]) == 4
    forget_every_figure()
    call_command("rebuild_stats")
    assert every_figure() == recorded


def test_the_demo_refuses_a_database_that_holds_games(transactional_db):
    lobby_of(member("ann"))
    with pytest.raises(CommandError, match="already holds games"):
        call_command("demo")
    assert (User.objects.count(), Game.objects.count()) == (1, 1)


def test_the_demo_takes_nobodys_username(transactional_db):
    member("demo-wren")
    with pytest.raises(CommandError, match="demo-wren is taken"):
        call_command("demo")


@pytest.mark.parametrize("games", [0, 1001])
def test_the_demo_refuses_a_silly_number_of_games(games):
    with pytest.raises(CommandError, match="from 1 to 1000"):
        call_command("demo", games=games)
