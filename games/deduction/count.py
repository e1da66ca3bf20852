"""Exact counts of the deals that fit a position."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations, product
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from games.engine.cards import CARDS, KINDS, Card, Triple

from .narrow import Hand, narrow
from .position import DECK, Position, mask, places
from .sieve import MAX_CARDS, Floats, Ints, Sieve, without_each

_PLACES = np.arange(len(CARDS))
_TRIPLES = {mask(cards): Triple(*cards) for cards in product(*KINDS.values())}
_TRIPLE_MASKS = np.array(list(_TRIPLES))
_TRIPLE_CARDS = (_TRIPLE_MASKS[:, None] >> _PLACES & 1).astype(np.float64)


class Answer(NamedTuple):
    deals: int
    counts: Mapping[Card, tuple[int, ...]]  # The deals that give it to each holder, or the File.
    solutions: Mapping[Triple, int]  # Each possible Case File, and its deals.


class TooLittleKnown(ValueError):
    """No hand is known in full, as one always is to a player."""


@lru_cache(maxsize=1024)
def count(position: Position) -> Answer:
    table = np.zeros((len(position.holders) + 1, len(CARDS)))
    found: dict[Triple, int] = {}
    if hands := narrow(position):
        dealer = _Dealer(hands, position.not_solution)
        found = dealer.named(dealer.tally(table))
    counts = dict(zip(CARDS, map(tuple, table.T.astype(np.int64).tolist()), strict=True))
    return Answer(sum(found.values()), MappingProxyType(counts), MappingProxyType(found))


@lru_cache(maxsize=512)
def solutions(position: Position) -> Mapping[Triple, int]:
    """The same as `count(position).solutions`, for about half the work."""
    if not (hands := narrow(position)):
        return {}
    dealer = _Dealer(hands, position.not_solution)
    return MappingProxyType(dealer.named(np.rint(dealer.by_case_file())))


class _Choices(NamedTuple):
    """The ways to fill one holder's hand."""

    holder: int
    cards: list[int]
    members: Floats  # A row for each way, with 1 for each of `cards` that it takes.
    points: Ints  # Each way's place in the sieve's grid.


class _Dealer:
    """Lists each holder's possible hands and the possible Case Files, and sieves them."""

    def __init__(self, hands: list[Hand], not_solution: frozenset[int]) -> None:
        self.hands = hands[:-3]
        loose = DECK & ~sum(hand.has for hand in hands)
        if loose.bit_count() > MAX_CARDS:
            raise TooLittleKnown("At least one hand must be known in full.")
        distinctions = {hand.may for hand in hands}.union(
            not_solution, *[hand.one_of for hand in self.hands]
        )
        # With every card placed, one stand-in makes a grid of a single point.
        self.sieve = Sieve(_interchangeable(loose, distinctions) or [[0]])
        strides = np.array([self.sieve.strides.get(card, 0) for card in range(len(CARDS))], float)
        # One product then gives a hand's mask in the low bits and its point in the high ones.
        codes = strides * (DECK + 1) + 2.0**_PLACES

        fits = _TRIPLE_MASKS & ~sum(hand.has | hand.may for hand in hands[-3:]) == 0
        for wrong in not_solution:
            fits &= wrong & ~_TRIPLE_MASKS != 0
        self.case_files = _TRIPLE_MASKS[fits]
        self.file_members = _TRIPLE_CARDS[fits]
        self.file_points = (self.file_members @ strides).astype(np.int64)
        self.choices = [
            _choices(holder, hand, codes) for holder, hand in enumerate(self.hands) if hand.needs
        ]
        self.coefficients = np.zeros((len(self.choices) + 1, self.sieve.size))
        self.coefficients[-1][self.file_points] = 1
        for row, choices in enumerate(self.choices):
            self.coefficients[row][choices.points] = 1

    def by_case_file(self) -> Floats:
        """The deals for each of `case_files`."""
        others = self.sieve.values(self.coefficients[:-1]).prod(axis=0, keepdims=True)
        deals: Floats = self.sieve.completions(others)[0][self.file_points]
        return deals

    def tally(self, table: Floats) -> Floats:
        """Fill in the deals by holder and card, and return those for each of `case_files`."""
        ways = self.sieve.completions(without_each(self.sieve.values(self.coefficients)))
        by_file: Floats = np.rint(ways[-1][self.file_points])
        table[-1] = by_file @ self.file_members
        deals = by_file.sum()
        table[:-1] = (np.array([[hand.has] for hand in self.hands]) >> _PLACES & 1) * deals
        for row, (holder, cards, members, points) in enumerate(self.choices):
            table[holder][cards] = np.rint(ways[row][points]) @ members
        return by_file

    def named(self, by_file: Floats) -> dict[Triple, int]:
        pairs = zip(self.case_files.tolist(), by_file.astype(np.int64).tolist(), strict=True)
        return {_TRIPLES[cards]: deals for cards, deals in pairs if deals}


def _choices(holder: int, hand: Hand, codes: Floats) -> _Choices:
    cards = list(places(hand.may))
    members = _subsets(len(cards), hand.needs)
    coded = (members @ codes[cards]).astype(np.int64)
    for named in hand.one_of:
        fits = (coded & named).nonzero()[0]
        members, coded = members.take(fits, axis=0), coded[fits]
    return _Choices(holder, cards, members, coded >> len(CARDS))


@lru_cache(maxsize=128)
def _subsets(cards: int, taken: int) -> Floats:
    chosen = np.array(list(combinations(range(cards), taken)))
    members = np.zeros((len(chosen), cards))
    np.put_along_axis(members, chosen, 1, axis=1)
    return members


def _interchangeable(cards: int, distinctions: set[int]) -> list[tuple[int, ...]]:
    """Split `cards` into groups that lie wholly inside or outside each of `distinctions`."""
    groups = []
    while cards:
        first, group = cards & -cards, cards
        for distinction in distinctions:
            group &= distinction if distinction & first else ~distinction
        groups.append(places(group))
        cards ^= group
    return groups
