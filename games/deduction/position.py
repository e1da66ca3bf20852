"""The evidence that one seat has about the deal. Sets of cards are bit masks: see `mask`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.engine.cards import CARDS, KINDS, Card
from games.engine.state import DUMMY
from games.engine.view import SeatView

BIT = {card: 1 << place for place, card in enumerate(CARDS)}
DECK = sum(BIT.values())


@lru_cache(maxsize=2048)
def mask(cards: tuple[Card, ...]) -> int:
    return sum({BIT[card] for card in cards})


KIND_MASKS = tuple(map(mask, KINDS.values()))


@lru_cache(maxsize=4096)
def places(cards: int) -> tuple[int, ...]:
    """Where the cards of a mask stand in `CARDS`."""
    return tuple([place for place in range(len(CARDS)) if cards >> place & 1])


def cards_in(cards: int) -> tuple[Card, ...]:
    return tuple([CARDS[place] for place in places(cards)])


class Holder(NamedTuple):
    """What is known of one hand."""

    size: int
    has: int = 0
    lacks: int = 0
    one_of: frozenset[int] = frozenset()  # The hand holds at least one card of each.


class Position(NamedTuple):
    holders: tuple[Holder, ...]  # The seats, then the dummy if there is one.
    not_solution: frozenset[int] = frozenset()  # The Case File lacks at least one card of each.

    def supposing(
        self, holder: int, has: int = 0, lacks: int = 0, one_of: Iterable[int] = ()
    ) -> "Position":
        """This position with more evidence about one hand."""
        holders = list(self.holders)
        old = holders[holder]
        holders[holder] = Holder(
            old.size, old.has | has, old.lacks | lacks, old.one_of.union(one_of)
        )
        return Position(tuple(holders), self.not_solution)


def position_for(view: SeatView) -> Position:
    """All that the seat learnt in play: a look into the Case File is no part of it.

    Evidence that plainly adds nothing is left out, so that the position stays equal.
    """
    has = [0] * len(view.hand_sizes)
    lacks = has.copy()
    disproved: list[set[int]] = [set() for _ in has]
    if view.seat is not None:
        has[view.seat] = mask(view.hand)
    if view.dummy_hand:
        has[DUMMY] = mask(view.dummy_hand)
    for _, _, cards, passed, disprover, shown in view.suggestions:
        named = mask(cards)
        for holder in passed:
            lacks[holder] |= named
        if disprover is not None:
            if shown:
                has[disprover] |= BIT[shown]
            else:
                disproved[disprover].add(named)
    placed = sum(has)
    holders = [
        Holder(size, held)
        if held.bit_count() == size
        else Holder(
            size,
            held,
            lacked & ~placed,
            frozenset([named & ~(lacked | placed) for named in disproofs if not named & held]),
        )
        for size, held, lacked, disproofs in zip(
            view.hand_sizes, has, lacks, disproved, strict=True
        )
    ]
    wrong = [mask(accusation.cards) for accusation in view.accusations if not accusation.correct]
    return Position(tuple(holders), frozenset([cards for cards in wrong if not cards & placed]))
