"""Whole games as the database stored them. They must always open: never edit or regenerate one.

A file's first line is the final state, and each further line is a row of the Event table.
"""

import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from games.engine import events
from games.engine.state import Ending
from games.models import Event, Game

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


def read(path):
    final, *rows = map(json.loads, path.read_text().splitlines())
    return final, rows


@pytest.mark.django_db
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_recorded_game_replays_to_its_recorded_final_state(path):
    final, rows = read(path)
    game = Game.objects.create(length=len(rows))
    Event.objects.bulk_create(Event(game=game, sequence=n, **row) for n, row in enumerate(rows))
    state = json.loads(msgspec.json.encode(game.read_state(), order="deterministic"))
    assert {name: state[name] for name in final} == final  # The state may gain fields.


def test_the_recorded_games_hold_every_kind_of_event_and_every_ending():
    games = list(map(read, FILES))
    kinds = {row["kind"] for _, rows in games for row in rows}
    assert kinds == {kind.__name__ for kind in get_args(events.Event)}
    assert {final["ending"] for final, _ in games} == set(Ending)
