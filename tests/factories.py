"""Games in the database, made through the same doors as real ones."""

from itertools import count
from random import Random

from accounts.models import User
from games import lobby, play
from games.engine import commands
from games.engine.cards import ROOMS
from games.table import changing, read_table
from tests.engine.random_play import random_choice

_serial = count()


def guest(name=""):
    return User.objects.create(username=f"guest:{next(_serial)}", is_guest=True, name=name)


def member(username, **fields):
    return User.objects.create(username=username, **fields)


def lobby_of(*users, bots=(), **options):
    """The first user hosts. Seats, and so turns, are in the order given."""
    game = lobby.open_table(users[0], **options)
    with changing(pk=game.pk) as table:
        for user in users[1:]:
            lobby.join(table, user, lobby.default_name(user))
        for level in bots:
            lobby.add_bot(table, level)
    return table.game


def game_of(*users, bots=(), **options):
    with changing(pk=lobby_of(*users, bots=bots, **options).pk) as table:
        lobby.start(table)
    return table.game


def table_of(game):
    return read_table(pk=game.pk)


def act(game, position, command):
    with changing(pk=game.pk) as table:
        table.routine = True
        play.act(table, table.seats[position], command)
    return table


def step(game, rng):
    """One legal, aimless move by whoever is awaited."""
    table = table_of(game)
    return act(game, table.awaited.position, random_choice(table.view(table.awaited), rng))


def play_until(game, reached, seed=0):
    """Aimless moves until `reached(table)`."""
    rng, table = Random(seed), table_of(game)
    for _ in range(2000):
        if reached(table):
            return table
        table = step(game, rng)
    raise AssertionError("The game never got there.")


def accuse(game, *, right):
    """The active player accuses."""
    state = table_of(game).state
    suspect, weapon, room = state.case_file
    if not right:
        room = next(other for other in ROOMS if other != room)
    return act(game, state.active, commands.Accuse(suspect, weapon, room))
