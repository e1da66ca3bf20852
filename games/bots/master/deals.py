"""Deals that fit a position: all of them when they are few, else a weighted sample."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from games.deduction.narrow import narrow
from games.deduction.position import DECK, Position, places

from .masks import Floats, Indices, Masks, hands_of

SAMPLE = 2000
TRIES = 100_000  # Pairs of a part-dealt pack and a hand, for each holder.


class Deals(NamedTuple):
    piles: Masks  # By holder and deal. The Case File is the last holder.
    weights: Floats


def possible_piles(position: Position) -> list[Masks]:
    """For each holder, and then the Case File, the piles that its own facts allow."""
    if not (narrowed := narrow(position)):
        raise ValueError("No deal fits this position.")
    piles = []
    for has, needs, may, one_of in narrowed[: len(position.holders)]:
        hands = hands_of(needs)
        hands = hands[hands & ~may == 0]
        for cards in one_of:
            hands = hands[hands & cards != 0]
        piles.append(hands | has)
    kinds = [places(kind.has | kind.may) for kind in narrowed[len(position.holders) :]]
    files = {1 << suspect | 1 << weapon | 1 << room for suspect, weapon, room in product(*kinds)}
    return [*piles, np.array(sorted(files - position.not_solution), np.int32)]


def sample(piles: Sequence[Masks], appeal: Sequence[Floats], rng: Generator) -> Deals:
    """Deal one of `piles` to each holder. A deal weighs the product of its piles' `appeal`.

    Holders are served one by one, the most constrained first, and the last takes what is left.
    """
    *order, last = sorted(range(len(piles)), key=lambda holder: len(piles[holder]))
    may_hold = [int(np.bitwise_or.reduce(options)) for options in piles]
    dealt = np.zeros((len(piles), 1), np.int32)
    weights: Floats = np.ones(1)
    for step, holder in enumerate(order):
        kept, weights = thin(weights, SAMPLE, rng)
        dealt = dealt[:, kept]
        used = np.bitwise_or.reduce(dealt)
        rows, picks = _disjoint_pairs(used, piles[holder], rng)
        left = DECK ^ used[rows] ^ piles[holder][picks]
        wanted_later = np.bitwise_or.reduce([may_hold[h] for h in (*order[step + 1 :], last)])
        fits = left & ~int(wanted_later) == 0
        rows, picks = rows[fits], picks[fits]
        dealt, weights = dealt[:, rows], weights[rows] * appeal[holder][picks]
        dealt[holder] = piles[holder][picks]
    dealt[last] = DECK ^ np.bitwise_or.reduce(dealt)
    picks = np.searchsorted(piles[last][:-1], dealt[last])
    weights = weights * appeal[last][picks] * (piles[last][picks] == dealt[last])
    kept, weights = thin(weights, SAMPLE, rng)
    return Deals(dealt.take(kept, axis=1), weights)


def _disjoint_pairs(used: Masks, piles: Masks, rng: Generator) -> tuple[Indices, Indices]:
    """Indices of pairs that share no card. Each of `used` tries a run of the shuffled piles."""
    width = min(len(piles), TRIES // max(len(used), 1))
    ring = np.resize(rng.permutation(len(piles)), len(piles) + width)
    starts = rng.integers(len(piles), size=len(used))
    tried = sliding_window_view(piles[ring], width)[starts]
    rows, offsets = np.divmod(np.flatnonzero(tried & used[:, None] == 0), width)
    return rows, ring[starts[rows] + offsets]


def thin(weights: Floats, most: int, rng: Generator) -> tuple[Indices, Floats]:
    """About `most` indices, with new weights that leave every expectation as it was."""
    if np.count_nonzero(weights) <= most:
        kept = np.flatnonzero(weights)
        return kept, weights[kept]
    bar = weights.sum() / most
    for _ in range(2):  # The heavy are kept for sure, which leaves more room for the light.
        bar *= np.minimum(weights / bar, 1).sum() / most
    ticks = np.floor(np.cumsum(np.minimum(weights / bar, 1)) + rng.random())
    kept = np.flatnonzero(np.diff(ticks, prepend=0))
    return kept, np.maximum(weights[kept], bar)
