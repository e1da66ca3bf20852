import asyncio
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games import tasks
from games.live.rounds import Rounds
from games.models import Heartbeat
from tests.games.scenes import known_game
from tests.games.sockets import Sockets
from tests.games.visitor import Visitor


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def jump(self, **span):
        """Time passes with the server down."""
        self.traveller.shift(timedelta(**span))

    def wait(self, **span):
        """Time passes with the server up, and the sweep comes round."""
        self.jump(**span)
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        tasks.sweep()


@pytest.fixture(autouse=True)
def clock():
    """Time stands still until a test moves it."""
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def ann(db):
    return Visitor.guest("Ann")


@pytest.fixture
def bob(db):
    return Visitor.guest("Bob")


@pytest.fixture
def cy(db):
    return Visitor.guest("Cy")


@pytest.fixture
def stranger(db):
    """No cookie, and so no user until they send a form that makes one."""
    return Visitor()


@pytest.fixture
def game(ann, bob, cy):
    """Live. Ann hosts and is to move, from the Study; then Bob, then Cy."""
    return known_game(ann, bob, cy)


@pytest.fixture
def slow_game(ann, bob, cy):
    """The same, at a day a turn."""
    return known_game(ann, bob, cy, pace=24)


@pytest.fixture
def sockets(transactional_db, monkeypatch):
    # The rounds keep real time, which no test should depend on: those that want one call it.
    monkeypatch.setattr(Rounds, "run", lambda self: asyncio.Event().wait())
    sockets = Sockets()
    yield sockets
    sockets.stop()
