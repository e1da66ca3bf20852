"""Plain enumeration, as a yardstick that shares no method with the code under test."""

from collections import Counter
from itertools import combinations, product

from games.deduction.position import Holder, Position, cards_in, mask
from games.engine.cards import CARDS, KINDS


def all_deals(position):
    """Every fitting deal: a set of cards for each holder, then the Case File."""
    known = {card for holder in position.holders for card in cards_in(holder.has)}
    for case_file in product(*KINDS.values()):
        refuted = any(set(cards_in(wrong)) <= set(case_file) for wrong in position.not_solution)
        if not refuted and not known & set(case_file):
            for hands in _hands(position.holders, set(CARDS) - set(case_file), known):
                yield (*hands, case_file)


def _hands(holders, pack, known):
    if not holders:
        yield ()
        return
    holder, *rest = holders
    has, lacks = set(cards_in(holder.has)), set(cards_in(holder.lacks))
    if len(has) > holder.size or not has <= pack:
        return
    for more in combinations(pack - known, holder.size - len(has)):
        hand = has | set(more)
        if not hand & lacks and all(hand & set(cards_in(named)) for named in holder.one_of):
            for others in _hands(rest, pack - hand, known):
                yield (hand, *others)


def tally(position):
    deals = list(all_deals(position))
    columns = range(len(position.holders) + 1)
    counts = {
        card: tuple(sum(card in deal[column] for deal in deals) for column in columns)
        for card in CARDS
    }
    return len(deals), counts, Counter(deal[-1] for deal in deals)


def random_position(rng, unplaced, lies=0.0):
    """Evidence about a random deal of any shape; each piece is false with the chance `lies`."""
    case_file = tuple(map(rng.choice, KINDS.values()))
    pack = [card for card in CARDS if card not in case_file]
    rng.shuffle(pack)
    seats = rng.randint(2, 6)
    hands = [set(pack[seat::seats]) for seat in range(seats)]
    rng.shuffle(hands)
    viewer = rng.choice(hands)
    hidden = [card for card in pack if card not in viewer][: unplaced - len(case_file)]

    def triples(number):
        return [tuple(map(rng.choice, KINDS.values())) for _ in range(rng.randint(0, number))]

    def holder(hand):
        lacks = [c for c in rng.sample(CARDS, 5) if c not in hand or rng.random() < lies]
        one_of = [named for named in triples(8) if hand & set(named) or rng.random() < lies]
        has = tuple(hand - set(hidden))
        return Holder(len(hand), mask(has), mask(tuple(lacks)), frozenset(map(mask, one_of)))

    near_misses = [(*case_file[:2], room) for room in rng.sample(KINDS["room"], 2)] + triples(2)
    wrong = [cards for cards in near_misses if cards != case_file or rng.random() < lies]
    return Position(tuple(map(holder, hands)), frozenset(map(mask, wrong)))
