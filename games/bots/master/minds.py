"""What every player would know by now, in each of many deals."""

from collections import deque

import numpy as np
from numpy.random import Generator

from games.deduction.position import BIT, DECK, KIND_MASKS, mask
from games.engine.state import Suggestion

from .masks import Floats, Masks, of_kind, prefer, size

_ODD_CARD = 0.1  # How often someone shows a card that the standing order would not.
_DISPROOFS_KEPT = 32


class Minds:
    """Follows the suggestions in order. Arrays are by holder, and then by deal."""

    def __init__(self, piles: Masks, face_up: int, rng: Generator) -> None:
        self.hands, self.case_file = piles[:-1], piles[-1]
        self.located = self.hands | face_up  # The cards that each can place in some hand.
        self.solved = np.zeros_like(self.hands)  # The cards that each can place in the Case File.
        self.shown = np.zeros_like(self.hands)  # The cards that each has shown to anybody.
        self.lacks = np.zeros(len(self.hands), np.int32)
        self.disproofs: deque[tuple[int, int]] = deque(maxlen=_DISPROOFS_KEPT)
        self.rng = rng

    def witness(self, suggestion: Suggestion) -> Floats | float:
        """Take in a suggestion. Returns how likely the card shown was, if it is known."""
        named, asker, holder = mask(suggestion.cards), suggestion.seat, suggestion.disprover
        for passer in suggestion.passed:
            self.lacks[passer] |= named
        if holder is None:
            return 1.0
        self.disproofs.append((holder, named))
        matches = self.hands[holder] & named
        shown_before = prefer(matches, self.shown[holder])
        usual = prefer(shown_before, self.shown[holder] & self.located[asker])
        card: Masks | int = BIT[suggestion.shown] if suggestion.shown else self._one_of(usual)
        self.shown[holder] |= card
        self.located[asker] |= card
        if not suggestion.shown:
            return 1.0
        by_the_order: Floats = (usual & card != 0) / size(usual)
        return (1 - _ODD_CARD) * by_the_order + _ODD_CARD / size(matches)

    def think(self, seat: int) -> list[Masks]:
        """Draw the plain conclusions. Returns the seat's candidates, by kind."""
        located = self.located[seat]
        if self.disproofs:
            holders, named = np.array(self.disproofs, np.int32).T
            elsewhere = located & ~self.hands | self.solved[seat] | self.lacks[:, None]
            possible = named[:, None] & (~elsewhere)[holders]
            located |= np.bitwise_or.reduce(possible * (possible & (possible - 1) == 0))
        known_in_full = self.hands & ~located == 0
        lacking = self.lacks[:, None] | known_in_full * np.int32(DECK)
        solved = self.solved[seat] | np.bitwise_and.reduce(lacking) & self.case_file
        left = [prefer(~located & cards, solved) for cards in KIND_MASKS]
        self.solved[seat] = sum(cards * (cards & (cards - 1) == 0) for cards in left)
        return [of_kind(cards, kind) for kind, cards in enumerate(left)]

    def targets(self, seat: int, kind: int, candidates: Masks) -> Masks:
        """The candidates or, once the kind is solved, the solution and the seat's own cards."""
        own: Masks = of_kind(self.hands[seat], kind) * (size(candidates) == 1)
        return candidates | own

    def _one_of(self, cards: Masks) -> Masks:
        """A random one from each set, which has at most one card of a kind."""
        skipped = self.rng.random(len(cards), np.float32) * size(cards)
        for count in (1, 2):
            cards = cards & (cards - (skipped >= count))
        return cards & -cards
