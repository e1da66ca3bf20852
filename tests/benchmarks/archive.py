"""For `scale`, in a site's own `manage.py shell`: fills its database, and times what reads it.

Of each 100 stored games, 94 are over, 5 wait for a slow turn and 1 is a lobby. They have four
seats each and a real game's snapshot, but no log, which nothing timed here reads.
"""

import json
from datetime import timedelta
from random import Random
from statistics import median
from time import perf_counter

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import tasks
from games.codes import ALPHABET, LENGTH
from games.engine.cards import SUSPECTS
from games.models import Game, Seat
from games.notifications import tasks as notifications
from games.review import tasks as reviews
from games.stats import tasks as stats
from tests.factories import game_of, guest, play_until

GAMES_A_PLAYER, SEATS, BATCH = 40, 4, 1000
REPEATS = 200


def made_up_game(number, snapshot, rng):
    digits = (number // len(ALPHABET) ** place % len(ALPHABET) for place in range(LENGTH))
    game, now = Game(code="".join(ALPHABET[digit] for digit in digits)), timezone.now()
    if number % 100 == 0:
        return game
    game.snapshot, game.pace = snapshot, Game.Pace.DAY
    if number % 100 <= 5:
        game.status, game.phase, game.awaited = Game.Status.PLAYING, "start", rng.randrange(SEATS)
        game.awaited_since = game.attended_at = now - timedelta(hours=rng.uniform(1, 20))
        game.deadline = game.awaited_since + timedelta(days=1)
    else:
        game.status, game.phase, game.winner = Game.Status.FINISHED, "over", rng.randrange(SEATS)
        game.ended_at = game.attended_at = now - timedelta(days=rng.uniform(1, 365))
    return game


@transaction.atomic
def store_batch(first, snapshot, rng):
    """With players of its own, as a site with more games has more people."""
    numbers = range(first, first + BATCH)
    players = User.objects.bulk_create(
        User(username=f"player{number}") for number in numbers[:: GAMES_A_PLAYER // SEATS]
    )
    games = Game.objects.bulk_create(made_up_game(number, snapshot, rng) for number in numbers)
    Seat.objects.bulk_create(
        Seat(game=game, position=place, suspect=SUSPECTS[place], name=user.username, user=user)
        for game in games
        for place, user in enumerate(rng.sample(players, SEATS))
    )


def median_seconds(work):
    times = []
    for _ in range(REPEATS):
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return median(times)


def measure():
    client = Client(HTTP_HOST="127.0.0.1")
    client.force_login(User.objects.get(username="player0"))

    def your_games():
        assert b'href="/g/' in client.get("/").content

    work = {
        "the sweep": tasks.sweep,
        "the notifications' sweep": notifications.sweep,
        "the reviews' sweep": reviews.sweep,
        "the stats' sweep": stats.sweep,
        "Your games, as a whole request": your_games,
    }
    return {name: median_seconds(each) for name, each in work.items()}


def report(counts):
    call_command("migrate", verbosity=0)
    model = game_of(*(guest() for _ in range(SEATS)))
    snapshot = play_until(model, lambda table: table.game.length > 150).game.snapshot
    model.delete()
    figures, rng = [], Random(0)
    for count in counts:
        for first in range(Game.objects.count(), count, BATCH):
            store_batch(first, snapshot, rng)
        if connection.vendor == "postgresql":  # As autovacuum would have by now.
            with connection.cursor() as cursor:
                cursor.execute("VACUUM ANALYZE")
        figures.append(measure())
    print(json.dumps(figures))
