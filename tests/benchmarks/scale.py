"""Whether anything slows down as a game grows long, or as stored games pile up."""

import asyncio
import json
import tempfile
from contextlib import ExitStack
from statistics import mean, median

from tests.crowd.figures import options_for, print_heading, print_row
from tests.crowd.party import parties, require_sockets
from tests.crowd.site import running
from tests.support.server import run_clue
from tests.support.services import Postgres, Redis

NEW_GAMES, MOVES_EACH = 10, 30


def compare(name, small, large):
    print_row(name, f"{1000 * small:.2f} ms", f"{1000 * large:.2f} ms", f"{large / small:.2f}x")


async def time_moves(site, events):
    """Pairs of moves: one among a game's first, and one in a game of `events` events."""
    async with parties(site.urls, 1 + NEW_GAMES) as tables:
        old, *new = tables
        await old.play_to(events)
        pairs = [(await party.move(), await old.move()) for party in new * MOVES_EACH]
        require_sockets(tables)
    return zip(*pairs, strict=True)


def long_game(options):
    print_heading("A move, to all six phones", "New game", f"{options.events:,} events", "Ratio")
    for mode in options.mode:
        with running(mode) as site:
            new, old = asyncio.run(time_moves(site, options.events))
        for average in (median, mean):
            compare(f"{mode.capitalize()}: {average.__name__}", average(new), average(old))


def stored_games(options):
    """No server runs here: a sweep is not a request, and a worker would take its work."""
    counts = options.games // 10, options.games
    print_heading("Median", *(f"{count:,} stored games" for count in counts), "Ratio")
    for mode in options.mode:
        with ExitStack() as stack:
            variables = {"CLUE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory())}
            if mode == "production":
                variables |= {
                    "CLUE_PUBLIC_URL": "http://127.0.0.1",
                    "DATABASE_URL": stack.enter_context(Postgres()).create_database(),
                    "REDIS_URL": stack.enter_context(Redis()).url,
                }
            code = f"from tests.benchmarks.archive import report; report({counts})"
            result = run_clue("shell", "--no-imports", "--command", code, check=True, **variables)
        small, large = json.loads(result.stdout)
        database = "PostgreSQL" if mode == "production" else "SQLite"
        for name in small:
            compare(f"{database}: {name}", small[name], large[name])


PARTS = {"long": long_game, "stored": stored_games}


def main():
    parser = options_for(__doc__, PARTS)
    parser.add_argument("--events", type=int, default=2000, help="in the long game")
    parser.add_argument("--games", type=int, default=100_000, help="stored, against a tenth")
    options = parser.parse_args()
    for part in options.part:
        PARTS[part](options)
        print()


if __name__ == "__main__":
    main()
