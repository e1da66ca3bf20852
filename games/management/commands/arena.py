import json
from argparse import ArgumentParser, ArgumentTypeError
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import BUILT_IN, bot_named, results
from games.bots.standings import Standings
from games.engine.state import MAX_PLAYERS, MIN_PLAYERS, Rules

MAX_GAMES = 100_000
MAX_WORKERS = 256
HOUSE_RULES = {
    "keep-moving": ["keep_moving"],
    "exact-roll": ["exact_roll"],
    "blocking": ["blocking"],
    "boxed-set": ["keep_moving", "exact_roll", "blocking"],
    "face-up-dummy": ["open_dummy"],
}


class Command(BaseCommand):
    help = "Play bots against each other, rotating the seats, and print how often each one wins."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--seats",
            type=seat_names,
            default="master,logician,logician,logician",
            help=f"With commas between: {', '.join(BUILT_IN)}, or the dotted path of your own bot. "
            "Default: %(default)s.",
        )
        parser.add_argument(
            "--games", type=partial(number, most=MAX_GAMES), default=200, help="Default: 200."
        )
        parser.add_argument(
            "--seed", type=int, default=1, help="The same seed plays the same games. Default: 1."
        )
        parser.add_argument(
            "--rules",
            type=house_rules,
            default="",
            help=f"With commas between: {', '.join(HOUSE_RULES)}. Default: none.",
        )
        parser.add_argument(
            "--workers", type=partial(number, most=MAX_WORKERS), help="Default: one for each core."
        )
        parser.add_argument("--json", action="store_true", help="Print only the totals, as JSON.")

    def handle(self, *args: Any, **options: Any) -> None:
        seats, games, rules = options["seats"], options["games"], options["rules"]
        if rules.open_dummy and len(seats) != MIN_PLAYERS:
            raise CommandError("Only a game with two seats has a dummy to turn face up.")
        standings = Standings(seats)
        played = results(seats, games, options["seed"], rules, options["workers"])
        try:
            # With `disable=None`, the bar is drawn only on a terminal.
            for result in tqdm(played, total=games, unit="game", disable=options["json"] or None):
                standings.add(result)
        except BrokenExecutor as error:
            raise CommandError("A process died in the middle of a game.") from error
        self.stdout.write(
            json.dumps(standings.as_json()) if options["json"] else standings.as_table()
        )
        for name, tally in standings.bots.items():
            if tally.faults:
                self.stderr.write(
                    f"{name} raised an error or chose illegally, and a safe choice was made for "
                    f"it. Times: {tally.faults}. The first was {tally.first_fault}"
                )


def seat_names(text: str) -> list[str]:
    names = [name.lower() if name.lower() in BUILT_IN else name for name in _listed(text)]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise ArgumentTypeError(f"A game takes two to six seats, not {len(names)}.")
    try:
        for name in names:
            bot_named(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from error
    return names


def house_rules(text: str) -> Rules:
    names = _listed(text.lower().replace("_", "-"))
    if unknown := [name for name in names if name not in HOUSE_RULES]:
        raise ArgumentTypeError(
            f"There is no rule called {unknown[0]!r}. Choose from {', '.join(HOUSE_RULES)}."
        )
    return Rules(**{switch: True for name in names for switch in HOUSE_RULES[name]})


def number(text: str, most: int) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= most):
        raise ArgumentTypeError(f"Give a whole number from 1 to {most}, not {text!r}.")
    return int(text)


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()
