"""Where to go, given what a suggestion in each room is worth."""

from functools import cache

import numpy as np

from games.engine import commands as c
from games.engine.board import PASSAGES, SQUARES, distances
from games.engine.cards import ROOMS
from games.engine.view import SeatView

from .habits import ROLLS
from .masks import Floats, Indices

_PATIENCE = 0.6  # What a thing is worth if it comes a turn later.
_REPEAT = 0.6  # What a room is worth on staying there for another turn.
_ANY_ROOM = 0.001  # Where nothing seems left to learn, a room still beats a corridor.
_TURNS_AHEAD = 2

_INDEX = {place: index for index, place in enumerate((*ROOMS, *SQUARES))}
_CHANCES = np.array(list(ROLLS.values()), np.float32)


def travel(view: SeatView, rooms: Floats) -> c.Choice:
    """How to begin the turn or, after a roll, where to stop."""
    worth = _prospects(rooms + _ANY_ROOM, may_stay=not view.rules.keep_moving)
    if "move" in view.actions:
        return c.Move(max(view.destinations, key=lambda place: worth[_INDEX[place]]))
    ways: dict[c.Choice, float] = {c.Roll(): _after_a_roll(worth)[_INDEX[view.place]]}
    if "stay" in view.actions:
        ways[c.Stay()] = worth[_INDEX[view.place]]
    if "passage" in view.actions:
        ways[c.TakePassage()] = worth[_INDEX[PASSAGES[view.place]]]
    return max(ways, key=ways.__getitem__)


def _prospects(rooms: Floats, may_stay: bool) -> Floats:
    """By place: the worth of a suggestion there, and of the turns that follow from there."""
    worth = now = np.pad(rooms, (0, len(SQUARES))).astype(np.float32)
    for _ in range(_TURNS_AHEAD):
        ahead = _after_a_roll(worth)
        for index, room in enumerate(ROOMS):
            if room in PASSAGES:
                ahead[index] = max(ahead[index], worth[_INDEX[PASSAGES[room]]])
            if may_stay:
                ahead[index] = max(ahead[index], _REPEAT * worth[index])
        worth = now + _PATIENCE * ahead
    return worth


def _after_a_roll(worth: Floats) -> Floats:
    """By start: the worth to expect of the best place that a roll can reach."""
    nearest_first, within = _reach()
    best = np.maximum.accumulate(worth.take(nearest_first), axis=1)
    expected: Floats = best.take(within) @ _CHANCES
    return expected


@cache
def _reach() -> tuple[Indices, Indices]:
    """By start: the other places by distance, and where in that table each roll gives out."""
    steps = np.array([[distances(start)[place] for place in _INDEX] for start in _INDEX])
    nearest_first = np.argsort(steps, axis=1, kind="stable")[:, 1:]
    reached = (steps[:, :, None] <= list(ROLLS)).sum(axis=1) - 1
    return nearest_first, np.arange(len(steps))[:, None] * nearest_first.shape[1] + reached - 1
