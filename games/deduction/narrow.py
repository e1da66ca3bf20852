"""Placing the cards that simple rules can place, since each one halves the work of counting."""

from typing import NamedTuple

from .position import DECK, KIND_MASKS, Position


class Hand(NamedTuple):
    """What is left to decide about a hand, or about the Case File's card of one kind."""

    has: int
    needs: int  # How many more cards it takes...
    may: int  # ...from among these...
    one_of: list[int]  # ...with at least one of each of these.


def narrow(position: Position) -> list[Hand] | None:
    """The holders' hands and then the Case File's three, or None on a plain contradiction."""
    sizes = [holder.size for holder in position.holders] + [1, 1, 1]
    has = [holder.has for holder in position.holders] + [0, 0, 0]
    may = [DECK & ~holder.lacks for holder in position.holders] + list(KIND_MASKS)
    one_of = [holder.one_of for holder in position.holders] + [frozenset()] * 3
    if sum(sizes) != DECK.bit_count():
        return None
    before = None
    while before != (now := has + may):
        before = now
        placed = once = twice = 0
        for held, possible in zip(has, may, strict=True):
            if held & placed or held & ~possible:
                return None
            placed |= held
            twice |= once & possible
            once |= possible
        if once != DECK:
            return None
        for hand, size in enumerate(sizes):
            possible = may[hand] & (has[hand] | ~placed)
            held = has[hand] | possible & ~twice
            for cards in one_of[hand]:
                if not (left := cards & possible):
                    return None
                if left.bit_count() == 1:
                    held |= left
            if not held.bit_count() <= size <= possible.bit_count():
                return None
            if held.bit_count() == size:
                possible = held
            has[hand] = possible if possible.bit_count() == size else held
            may[hand] = possible
    return [
        Hand(
            held,
            size - held.bit_count(),
            possible & ~held,
            [cards & possible for cards in clauses if not cards & held],
        )
        for size, held, possible, clauses in zip(sizes, has, may, one_of, strict=True)
    ]
