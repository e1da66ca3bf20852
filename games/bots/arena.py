"""Many seeded games between named bots, on several cores."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from games.engine.events import TurnBegan
from games.engine.state import Rules

from .levels import LEVELS
from .logician import bluffer
from .match import Bot, Conduct, play_game

BUILT_IN: dict[str, Bot] = LEVELS | {"bluffer": bluffer}


class Result(NamedTuple):
    """How one game went. Seats are numbered as they were at that table."""

    names: Sequence[str]
    winner: int | None
    wrong: frozenset[int]
    rounds: int
    conduct: list[Conduct]


def bot_named(name: str) -> Bot:
    """A built-in bot, or the function at a dotted path. Raises ValueError if there is none."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    if "." not in name:
        raise ValueError(
            f"There is no bot called {name!r}. "
            f"Choose from {', '.join(BUILT_IN)}, or give a dotted path such as my_bots.sleuth."
        )
    try:
        with redirect_stdout(sys.stderr):
            bot: Bot = resolve_name(name)
    except Exception as error:
        raise ValueError(f"Could not import {name}: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise ValueError(f"{name} is not a function.")
    return bot


def results(
    seats: Sequence[str], games: int, seed: int, rules: Rules, workers: int | None = None
) -> Iterator[Result]:
    """Each game's result, in order. A game depends only on the seed and its own number."""
    with ProcessPoolExecutor(workers) as pool:
        yield from pool.map(partial(_play, seats, seed, rules), range(games))


def _play(seats: Sequence[str], seed: int, rules: Rules, number: int) -> Result:
    names = [seats[(seat - number) % len(seats)] for seat in range(len(seats))]
    with redirect_stdout(sys.stderr):  # A bot's own printing must not spoil the report.
        log, state, conduct = play_game(list(map(bot_named, names)), f"{seed}/{number}", rules)
    began = [event.seat for event in log if isinstance(event, TurnBegan)]
    return Result(names, state.winner, state.ghosts, max(map(began.count, set(began))), conduct)
