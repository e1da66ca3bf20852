from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from accounts.names import fold
from games import lobby, play
from games.bots.levels import LEVELS
from games.bots.match import MAX_ROUNDS
from games.engine.commands import Accuse
from games.models import Game, Seat
from games.stats import recording
from games.stats.activity import read_activity, save_activity
from games.table import Table, changing

# Each demo account, and the bot that makes its moves.
CAST = {
    "Demo-Heron": "master",
    "Demo-Otter": "master",
    "Demo-Badger": "logician",
    "Demo-Wren": "logician",
    "Demo-Stoat": "logician",
    "Demo-Hare": "logician",
    "Demo-Newt": "novice",
    "Demo-Vole": "novice",
}
TABLES = [(1, 3), (1, 3), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (5, 0), (6, 0)]  # People, bots.
MOST_GAMES = 1000
PERIOD = timedelta(days=29)
TURN = timedelta(seconds=35)


class Command(BaseCommand):
    help = "Fill an empty data folder with games that bots play for demo accounts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--games", type=int, default=60, help="finished games (default: 60)")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games takes a number from 1 to {MOST_GAMES}.")
        call_command("migrate", verbosity=0)
        if Game.objects.exists():
            raise CommandError(
                "This database already holds games. Set CLUE_DATA_DIR to an empty folder."
            )
        if taken := User.objects.filter(username_key__in=map(fold, CAST)).first():
            raise CommandError(f"The username {taken.username} is taken. Use an empty folder.")

        rng, now = Random(), timezone.now()
        account = {"password": make_password(None), "date_joined": now - PERIOD - timedelta(days=1)}
        cast = [User.objects.create(username=name, **account) for name in CAST]
        starts = sorted(now - timedelta(hours=3) - PERIOD * rng.random() for _ in range(games))
        for start in tqdm(starts, unit=" games", disable=None, leave=False):
            with changing(pk=_open_table(cast, rng).pk) as table:
                _play(table, rng, rounds=MAX_ROUNDS)
                if not table.game.is_over:
                    play.abandon(table)
                play.backdate(table, start, min(start + TURN * table.game.turn, now))
            recording.record(table.game.pk)

        with changing(pk=_open_table(cast, rng).pk) as table:
            _play(table, rng, rounds=2, may_accuse=False)
        save_activity(read_activity(table.game))
        self.stdout.write(
            f"{len(cast)} demo players have played {games} games, and begun {table.game.code}."
        )


def _open_table(cast: list[User], rng: Random) -> Game:
    people, bots = rng.choice(TABLES)
    host, *others = rng.sample(cast, people)
    with changing(pk=lobby.open_table(host).pk) as table:
        for user in others:
            lobby.join(table, user, user.username)
        for level in rng.choices(Seat.Bot.values, k=bots):
            lobby.add_bot(table, level)
        lobby.start(table)
    return table.game


def _play(table: Table, rng: Random, rounds: int, *, may_accuse: bool = True) -> None:
    while (seat := table.awaited) and table.game.turn <= rounds * len(table.seats):
        choice = LEVELS[seat.bot or CAST[seat.name]](table.view(seat), rng)
        if isinstance(choice, Accuse) and not may_accuse:
            return
        play.act(table, seat, choice)
