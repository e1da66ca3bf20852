from tests.support.player import Player
from tests.support.process import wait_until


def play_now(server):
    """A person against three bots, on the person's turn."""
    player = Player(server.url).submit("play-now")
    await_turn(player)
    return player


def can(player, action):
    return any(form.name == action for form in player.actions)


def _play_until(player, condition):
    def step():
        if player.open().is_over or condition():
            return True
        player.move()
        return False

    wait_until(step, 120, "the game to go on")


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
