"""Sets of cards as arrays of bit masks, so that NumPy can work on thousands of deals at once."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.deduction.position import DECK, KIND_MASKS

Masks = NDArray[np.int32]
Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

SUSPECT, WEAPON, ROOM = range(3)


def size(masks: Masks) -> NDArray[np.uint8]:
    return np.bitwise_count(masks)


def of_kind(masks: Masks, kind: int) -> Masks:
    """The cards of one kind, moved down so that the first of that kind is bit 0."""
    cards = KIND_MASKS[kind]
    return (masks & cards) >> ((cards & -cards).bit_length() - 1)


def prefer(masks: Masks, wanted: Masks | int) -> Masks:
    """Each set narrowed to its wanted cards, if it has any."""
    both = masks & wanted
    narrowed: Masks = both | masks * (both == 0)
    return narrowed


@cache
def hands_of(cards: int) -> Masks:
    """Every hand of so many cards, in ascending order."""
    return np.flatnonzero(size(np.arange(DECK + 1, dtype=np.int32)) == cards).astype(np.int32)


@cache
def members(cards: int) -> Floats:
    """By card and mask, for a kind of so many cards: 1 if the mask has the card, else 0."""
    return (np.arange(1 << cards) >> np.arange(cards)[:, None] & 1).astype(np.float32)
