"""How players tend to act, given the cards that they are after.

A habit is a table of an act's probability by the mask of the player's targets in one kind.
"""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np

from games.bots.routes import gap
from games.engine.board import PASSAGES, Place, distances
from games.engine.cards import ROOMS

from .masks import Floats, members

ROLLS = {
    total: ways / 36 for total, ways in Counter(map(sum, product(range(1, 7), repeat=2))).items()
}
NO_ROOM = len(ROOMS)
_DETOUR = 0.3  # From an unknown square, the odds of entering a given other room against a target.
_SHORT = 0.1  # From there, the chance to reach no room.


@cache
def naming(cards: int) -> Floats:
    """By card and targets: any target is as likely to be named as another."""
    table = members(cards)
    shares: Floats = table / np.maximum(table.sum(axis=0), 1)
    return shares


@cache
def arriving(start: Place | None, may_stay: bool) -> Floats:
    """By room (or `NO_ROOM`) and targets: where a turn from `start` ends."""
    table = rolling(start).copy()
    for room in (PASSAGES.get(start or ""), start if may_stay else None):
        if room in ROOMS:
            wanted = members(len(ROOMS))[ROOMS.index(room)]
            table *= 1 - wanted
            table[ROOMS.index(room)] += wanted
    return table


@cache
def rolling(start: Place | None) -> Floats:
    """The same for a turn that begins with a roll. None is an unknown square."""
    wanted = members(len(ROOMS))
    table = np.zeros((NO_ROOM + 1, wanted.shape[1]), np.float32)
    if start is None:
        appeal = np.maximum(wanted, _DETOUR)
        table[:NO_ROOM], table[NO_ROOM] = (1 - _SHORT) * appeal / appeal.sum(axis=0), _SHORT
        return table
    for total, chance in ROLLS.items():
        within = [i for i, room in enumerate(ROOMS) if 0 < distances(start)[room] <= total]
        if within:
            nearest = _gaps()[within] == _gaps()[within].min(axis=0)
            table[within] += chance * nearest / nearest.sum(axis=0)
        else:
            table[NO_ROOM] += chance
    return table


@cache
def _gaps() -> Floats:
    """By room and targets: the steps to the nearest target."""
    steps = np.array([[gap(room, target) for target in ROOMS] for room in ROOMS])
    nearest: Floats = np.where(members(len(ROOMS)), steps[:, :, None], np.inf).min(axis=1)
    return nearest
