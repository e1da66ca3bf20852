"""Finding one deal that fits a position: much quicker than counting them all."""

from functools import lru_cache

from games.engine.cards import Card

from .narrow import Hand, narrow
from .position import DECK, Position, cards_in, places

# A mask for each holder's hand, then one for each of the Case File's three cards.
Piles = list[int]


def find_deal(position: Position) -> tuple[int, ...] | None:
    """The holders' hands and then the Case File, or None if the evidence contradicts itself."""
    if not (hands := narrow(position)):
        return None
    search = _Search(hands, position.not_solution)
    piles = search.deal(search.may, [hand.has for hand in hands])
    return (*piles[:-3], sum(piles[-3:])) if piles else None


@lru_cache(maxsize=4096)
def candidates(position: Position) -> frozenset[Card]:
    """Exactly the cards that some fitting deal puts in the Case File."""
    if not (hands := narrow(position)):
        return frozenset()
    search = _Search(hands, position.not_solution)
    may = search.may
    if not (piles := search.deal(may, [hand.has for hand in hands])):
        return frozenset()
    found = search.exchangeable(piles)
    for kind in range(-3, 0):
        while untried := may[kind] & ~found:
            trial = may.copy()
            trial[kind] = untried
            if not (other := search.deal(trial, piles)):
                may[kind] ^= untried
                break
            piles = other
            found |= search.exchangeable(piles)
    return frozenset(cards_in(found))


class _Search:
    """Fills the hands by bipartite matching, and branches on evidence that the result breaks."""

    def __init__(self, hands: list[Hand], not_solution: frozenset[int]) -> None:
        self.sizes = [hand.has.bit_count() + hand.needs for hand in hands]
        self.may = [hand.has | hand.may for hand in hands]
        self.one_of = [hand.one_of for hand in hands]
        self.disproofs = [(at, cards) for at, hand in enumerate(hands) for cards in hand.one_of]
        self.not_solution = not_solution

    def deal(self, may: Piles, start: Piles) -> Piles | None:
        """A fitting deal that gives each pile only what it `may` have, changing `start` little."""
        piles = [pile & allowed for pile, allowed in zip(start, may, strict=True)]
        for at, size in enumerate(self.sizes):
            while piles[at].bit_count() < size:
                if not _draw(at, may, piles, DECK - sum(piles), set()):
                    return None
        may = may.copy()
        broken = [(at, cards & may[at]) for at, cards in self.disproofs if not cards & piles[at]]
        if broken:
            at, cards = min(broken, key=lambda disproof: disproof[1].bit_count())
            for place in places(cards):
                card = 1 << place
                trial = [allowed & ~card for allowed in may]
                trial[at] |= card
                if found := self.deal(trial, piles):
                    return found
                may[at] ^= card
            return None
        if wrong := self._refuted(sum(piles[-3:])):
            for kind in range(-3, 0):
                if card := wrong & piles[kind]:
                    may[kind] ^= card
                    if found := self.deal(may, piles):
                        return found
                    may[kind] = card
            return None
        return piles

    def exchangeable(self, piles: Piles) -> int:
        """The cards in this deal's Case File, and those that one fitting swap would put there."""
        found = case_file = sum(piles[-3:])
        for at, hand in enumerate(piles[:-3]):
            for kind in range(-3, 0):
                filed = piles[kind]
                if not filed & self.may[at]:
                    continue
                spare = hand & self.may[kind]
                for cards in self.one_of[at]:
                    if (held := cards & (hand | filed)).bit_count() == 1:
                        spare &= ~held
                if self.not_solution:
                    rest = case_file ^ filed
                    spare = sum(1 << p for p in places(spare) if not self._refuted(rest | 1 << p))
                found |= spare
        return found

    def _refuted(self, case_file: int) -> int:
        return next((wrong for wrong in self.not_solution if not wrong & ~case_file), 0)


def _draw(at: int, may: Piles, piles: Piles, undealt: int, visited: set[int]) -> bool:
    """Add a card to a pile: an undealt one, or one from a pile that can replace it."""
    if free := may[at] & undealt:
        piles[at] |= free & -free
        return True
    visited.add(at)
    for other, pile in enumerate(piles):
        wanted = may[at] & pile
        if wanted and other not in visited and _draw(other, may, piles, undealt, visited):
            card = wanted & -wanted
            piles[other] ^= card
            piles[at] |= card
            return True
    return False
