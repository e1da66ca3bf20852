"""How likely each deal is, given the facts and the way that the rivals have played."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.deduction.position import mask
from games.engine.cards import Card

from .clues import read_play
from .deals import SAMPLE, possible_piles, sample
from .masks import Floats, Masks, size
from .minds import Minds
from .record import Record
from .styles import PACE, weigh

_HUNCH = 0.5 ** np.arange(7)  # A hand's rough weight, by how many of its cards its holder named.


class Belief(NamedTuple):
    piles: Masks  # By holder and deal. The Case File is the last holder.
    weights: Floats  # By deal. They add up to 1.
    minds: Minds
    candidates: list[list[Masks]]  # By seat, kind and deal.
    paces: Floats  # By seat: the chance to win on a turn, against a logician's.


@lru_cache(maxsize=16)
def belief_from(record: Record) -> Belief | None:
    """None in the rare case that the sample has missed every deal that fits."""
    rng = np.random.default_rng(len(record.turns))
    options = possible_piles(record.position)
    # The hunches only steer the sample toward likely deals, and are divided out again.
    named = [_named_by(holder, record) for holder in range(len(options))]
    hunches = [_HUNCH[size(piles & cards)] for piles, cards in zip(options, named, strict=True)]
    piles, weights = sample(options, hunches, rng)
    if not len(weights):
        return None
    weights = weights / _HUNCH[size(piles & np.array(named, np.int32)[:, None])].prod(axis=0)
    # When deals are few, each is followed several times, with other guesses at the unseen cards.
    copies = max(1, SAMPLE // len(weights))
    piles, weights = np.tile(piles, copies), np.tile(weights, copies)
    minds = Minds(piles, record.face_up, rng)
    by_style, cards_shown = read_play(record, minds)
    weights, styles = weigh(by_style, weights * cards_shown)
    candidates = [minds.think(seat) for seat in range(record.players)]
    return Belief(piles, weights, minds, candidates, (styles @ PACE)[:, 0])


def _named_by(holder: int, record: Record) -> int:
    named: set[Card] = set()
    for turn in record.turns:
        if turn.seat == holder and turn.suggestion:
            named |= {turn.suggestion.cards.suspect, turn.suggestion.cards.weapon}
    return mask(tuple(named))
