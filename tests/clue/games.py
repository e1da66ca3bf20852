import re

from tests.support.player import Player
from tests.support.process import wait_until


def play_now(server):
    """A person against three bots, on the person's turn."""
    player = Player(server.url).submit("play-now")
    await_turn(player)
    return player


def can(player, action):
    return any(form.name == action for form in player.actions)


def _events(player):
    return int(re.search(r'data-length="(\d+)"', player.html)[1])


def _play_until(player, condition):
    """A game may be of any length, so the patience is for each move."""

    def step():
        before = _events(player)
        player.move()
        wait_until(lambda: _events(player.open()) > before, 60, "the game to go on")

    player.open()
    while not (player.is_over or condition()):
        step()


def await_turn(player):
    _play_until(player, lambda: can(player, "roll"))


def end_turn(player):
    _play_until(player, lambda: can(player, "end"))
    player.submit("end")


def finish(player):
    """Accuse blindly, then disprove as a ghost until somebody has won."""
    await_turn(player)
    if not player.is_over:
        player.accuse_at_random()
    _play_until(player, lambda: False)


def move_to(player, server):
    """Carry on at another server. Cookies follow, as they ignore the port."""
    return player.open(f"{server.url}/g/{player.code}/")
