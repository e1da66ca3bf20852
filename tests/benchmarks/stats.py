"""The profile, leaderboard and admin pages of a site with 10,000 players and 100,000 results.

The results are made up, and written straight into the tables. The ratings are worked out from them.
"""

# ruff: noqa: E402  (Django must be set up before a model is imported.)
import os
from datetime import timedelta
from itertools import product
from random import Random
from statistics import median
from time import perf_counter, process_time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.codes import ALPHABET, LENGTH
from games.engine.cards import SUSPECTS
from games.models import Game, Seat
from games.stats import recording
from games.stats.models import Activity, Entrant, Ledger, Result, Summary
from games.stats.ratings import rate_batch, rerate
from tests.factories import game_of, play_until
from tests.stats.season import finish

PLAYERS, RESULTS = 10_000, 100_000
KEENEST_PLAYS = 2000
YEAR = timedelta(days=365)
REPEATS = 7


def make_up_games(users, snapshot, rng):
    """The first user is the keenest player."""
    seats, results, summaries, games = [], [], [], []
    codes = product(ALPHABET, repeat=LENGTH)
    while (left := RESULTS - len(results)) > 0:
        size = left if left <= 6 else min(rng.randint(2, 6), left - 2)
        ended = timezone.now() - YEAR * left / RESULTS
        game = Game(
            pk=len(games) + 1000, code="".join(next(codes)), status="finished", snapshot=snapshot
        )
        game.created_at = game.started_at = game.ended_at = ended
        games.append(game)
        people = rng.sample(users[1:], size - (size > 2 and rng.random() < 0.3))
        if rng.random() < KEENEST_PLAYS / (RESULTS / 4):
            people[0] = users[0]
        winner = rng.randrange(size)
        length = timedelta(seconds=rng.randint(600, 4000))
        summaries.append(Summary(game.pk, size, rng.randint(4, 20), True, length, winner + 1))
        for position, user in enumerate([*people, None][:size]):
            bot = "" if user else rng.choice(Seat.Bot.values)
            seat = Seat(
                len(seats) + 1000, game.pk, position, SUSPECTS[position], user=user, bot=bot
            )
            seat.name = user.username if user else "Plum"
            seats.append(seat)
            won = position == winner
            results.append(Result(seat.pk, game.pk, ended, size, bot, False, True, won, won, 9))
    for model, rows in ((Game, games), (Seat, seats), (Summary, summaries), (Result, results)):
        model.objects.bulk_create(rows)
    seated = [seat for seat in seats if seat.user]
    Entrant.objects.bulk_create(Entrant(seat.pk, seat.user_id) for seat in seated)
    days = {game.pk: game.ended_at.date() for game in games}
    Activity.objects.bulk_create(Activity(day=days[seat.game_id], seat=seat) for seat in seated)


def pages(users, game):
    keen, usual = users[:2]
    keens = f"{keen.seats.count():,} games"
    return {
        f"Own profile, {keens}": "/profile/",
        "Its last page of history": "/profile/?page=1000",
        f"Another's profile, {usual.seats.count()} games": f"/players/{usual.pk}/",
        "Leaderboard": "/leaderboard/",
        "Leaderboard, last page": "/leaderboard/?page=1000",
        "Admin: front page": "/admin/",
        "Admin: players": "/admin/accounts/user/",
        "Admin: players, by games": "/admin/accounts/user/?o=-1",
        "Admin: players, searched": "/admin/accounts/user/?q=player12",
        f"Admin: a player, {keens}": f"/admin/accounts/user/{keen.pk}/",
        "Admin: games": "/admin/games/game/",
        "Admin: games, filtered": "/admin/games/game/?status__exact=finished&pace__exact=0&p=400",
        "Admin: games, searched": "/admin/games/game/?q=player12",
        f"Admin: a game, {game.length} events": f"/admin/games/game/{game.pk}/",
        "Admin: staff log": "/admin/admin/logentry/",
    }


def timed(work):
    began, busy = perf_counter(), process_time()
    work()
    return 1000 * (perf_counter() - began), 1000 * (process_time() - busy)


def report(name, work, repeats=1):
    with CaptureQueriesContext(connection) as queries:
        times = [timed(work)]
        count = len(queries)
    times += [timed(work) for _ in range(repeats - 1)]
    wall, busy = map(median, zip(*times, strict=True))
    print(f"| {name} | {count} | {wall:,.0f} | {busy:,.0f} |", flush=True)


def rate_one_batch():
    with Ledger.locked() as ledger:
        rate_batch(ledger)


def main():
    call_command("migrate", verbosity=0)
    users = User.objects.bulk_create(
        User(username=f"player{n}", name=f"Name {n}", is_staff=n == 0, is_superuser=n == 0)
        for n in range(PLAYERS)
    )
    game = play_until(game_of(*users[:4]), lambda table: table.game.length > 400).game
    with transaction.atomic():
        make_up_games(users, game.snapshot, Random(0))
        rerate()

    client = Client()
    client.force_login(users[0])

    def fetch(url):
        response = client.get(url)
        assert response.status_code == 200, url
        response.getvalue()

    print(f"{User.objects.count():,} players and {Result.objects.count():,} results, on SQLite.\n")
    print("| Page or task | Queries | Median ms | CPU ms |\n|---|---:|---:|---:|")
    for name, url in pages(users, game).items():
        fetch(url)
        report(name, lambda url=url: fetch(url), REPEATS)
    report("CSV of every result", lambda: fetch("/admin/results.csv"))
    finish(game, winner=0)
    report("Recording one game", lambda: recording.record(game.pk))
    report("Working out every rating again, with its pauses", rerate)
    Ledger.objects.update(unrated_from=timezone.now() - YEAR / 2)
    report("One batch of that, for which a move may wait", rate_one_batch, REPEATS)


if __name__ == "__main__":
    main()
