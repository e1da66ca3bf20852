"""How likely a rival is to win on their next turn."""

import numpy as np

from games.engine.board import Place

from .belief import Belief
from .habits import arriving
from .masks import ROOM, Floats, of_kind, size

# By how many wrong candidates a rival has left, their chance to finish without a lucky guess.
_FINISHES = np.array([1, 0.5, 0.12, 0.08, 0.07, 0.04, 0.03, 0.02, 0.02, 0.004], np.float32)


def threat(belief: Belief, seat: int, start: Place, may_stay: bool) -> Floats:
    """By deal, the chance that the rival wins on a turn that they begin at `start`."""
    suspects, weapons, rooms = map(size, belief.candidates[seat])
    room = of_kind(belief.piles[-1], ROOM)
    targets = belief.minds.targets(seat, ROOM, belief.candidates[seat][ROOM])
    lucky = arriving(start, may_stay)[size(room - 1), targets] / (suspects * weapons)
    steady = _FINISHES.take(suspects + weapons + rooms - 3, mode="clip")
    chance: Floats = belief.paces[seat] * (lucky + (1 - lucky) * steady)
    return chance
