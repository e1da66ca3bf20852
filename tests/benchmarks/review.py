"""Processor time to work out a review, to draw its page and to take a step, by length of game."""

# ruff: noqa: E402  (Django must be set up before a model is imported.)
import os
from statistics import median
from time import process_time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
django.setup()

from django.core.management import call_command
from django.test import Client

from games.bots.levels import LEVELS
from games.bots.match import play_game
from games.deduction.count import count, solutions
from games.review import tasks
from games.review.models import Review
from tests.engine.random_play import random_game
from tests.factories import guest
from tests.review.stories import store

SEEDS = range(5)
STEPS = 20
KINDS = {
    "3 logicians": lambda seed: play_game([LEVELS["logician"]] * 3, seed).log,
    "4 novices": lambda seed: play_game([LEVELS["novice"]] * 4, seed).log,
    "6 novices": lambda seed: play_game([LEVELS["novice"]] * 6, seed).log,
    "6 aimless players": lambda seed: random_game(seed, 6, turns=600, finish=True),
}


def timed(work, *args, **kwargs):
    began = process_time()
    result = work(*args, **kwargs)
    return 1000 * (process_time() - began), result


def measure(log):
    """A first visit and first steps: nothing about this game is in any cache."""
    player, client = guest(), Client(headers={"Accept-Encoding": "gzip"})
    client.force_login(player)
    game = store(log, player)
    Review.objects.create(game=game)
    solutions.cache_clear()
    count.cache_clear()
    working_out, _ = timed(tasks.work_out, game.pk)
    url = f"{game.get_absolute_url()}review/"
    drawing, page = timed(client.get, url)
    steps = [
        timed(client.get, f"{url}turn/", {"turn": game.turn * step // STEPS, "eyes": eyes})
        for step in range(1, STEPS + 1)
        for eyes in ("open", 0)
    ]
    assert {page.status_code, *(part.status_code for _, part in steps)} == {200}
    step_ms, step_kb = median(ms for ms, _ in steps), len(steps[-1][1].content) / 1000
    return game.turn, working_out, drawing, len(page.content) / 1000, step_ms, step_kb


def main():
    call_command("migrate", verbosity=0)
    measure(random_game(0, 3, finish=True))  # Templates are compiled once in a server's life.
    print("| Game | Turns | Work out ms | Page ms | Page KB, gzip | Step ms | Step KB, gzip |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, play in KINDS.items():
        turns, *figures = map(median, zip(*(measure(play(seed)) for seed in SEEDS), strict=True))
        print(f"| {name} | {turns} | {' | '.join(f'{each:.1f}' for each in figures)} |", flush=True)


if __name__ == "__main__":
    main()
