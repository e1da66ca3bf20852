"""The master's turn, put together from its parts."""

from functools import lru_cache
from random import Random

import numpy as np

from games.bots.logician import logician
from games.deduction.search import candidates
from games.engine import commands as c
from games.engine.cards import KINDS, ROOMS, SUSPECTS, WEAPONS, in_order
from games.engine.state import DUMMY, MIN_PLAYERS
from games.engine.view import SeatView

from .accusation import gamble
from .belief import Belief, belief_from
from .disproof import card_to_show
from .masks import Floats
from .questions import insight
from .record import Record, record_for
from .threat import threat
from .travel import travel

_SUMMONS = 0.75  # What a rise in a rival's chance to win costs, against a rise in insight.


def master(view: SeatView, rng: Random) -> c.Choice:
    if "show" in view.actions:
        return c.Show(card_to_show(view))
    record = record_for(view)
    if len(possible := candidates(record.position)) == len(KINDS):
        return c.Accuse(*in_order(possible))
    if (belief := belief_from(record)) is None:
        return logician(view, rng)
    if "suggest" in view.actions:
        return _suggestion(view, belief, _insight(record))
    if "end" in view.actions:
        # Only now is it time to gamble: nobody else can win during this seat's own turn.
        return gamble(belief, _threats(view, belief).values()) or c.EndTurn()
    return travel(view, _insight(record).max(axis=(0, 1)))


@lru_cache(maxsize=16)
def _insight(record: Record) -> Floats:
    asked = [(record.seat + step) % record.players for step in range(1, record.players)]
    if record.players == MIN_PLAYERS and not record.face_up:
        asked.append(DUMMY)
    belief = belief_from(record)
    assert belief is not None
    return insight(belief, record.seat, asked)


def _suggestion(view: SeatView, belief: Belief, insights: Floats) -> c.Suggest:
    worth = insights[:, :, ROOMS.index(view.place)].copy()
    for seat, danger in _threats(view, belief).items():
        if view.tokens[view.suspects[seat]] != view.place:
            change = belief.weights @ (threat(belief, seat, view.place, may_stay=True) - danger)
            worth[SUSPECTS.index(view.suspects[seat])] -= _SUMMONS * change
    suspect, weapon = np.unravel_index(worth.argmax(), worth.shape)
    return c.Suggest(SUSPECTS[suspect], WEAPONS[weapon], view.place)


def _threats(view: SeatView, belief: Belief) -> dict[int, Floats]:
    free_to_stay = view.summoned if view.rules.keep_moving else range(view.players)
    return {
        seat: threat(belief, seat, view.tokens[suspect], may_stay=seat in free_to_stay)
        for seat, suspect in enumerate(view.suspects)
        if seat != view.seat and seat not in view.ghosts
    }
