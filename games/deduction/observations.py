"""A seat's evidence piece by piece, each with its turn, so that an explanation can cite it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from games.engine.cards import Card
from games.engine.state import DUMMY
from games.engine.view import SeatView

from .position import Holder, Position, mask


class Seen(StrEnum):
    HELD = "held"  # A whole hand: the viewer's own, or the dummy's when it lies face up.
    SHOWN = "shown"
    PASSED = "passed"
    DISPROVED = "disproved"  # With a card that the viewer did not see.
    ACCUSED = "accused"  # Wrongly.


class Observation(NamedTuple):
    kind: Seen
    holder: int
    cards: tuple[Card, ...]
    turn: int = 0  # 0 for the deal.


def observations(view: SeatView) -> list[Observation]:
    """The viewer's hand, then all else that they saw. A repeat is left out."""
    if view.seat is None:
        return []
    hands = {view.seat: view.hand} | ({DUMMY: view.dummy_hand} if view.dummy_hand else {})
    seen = []
    for turn, _, cards, passed, disprover, shown in view.suggestions:
        seen += [Observation(Seen.PASSED, holder, cards, turn) for holder in passed]
        if disprover is not None:
            kind, named = (Seen.SHOWN, (shown,)) if shown else (Seen.DISPROVED, cards)
            seen.append(Observation(kind, disprover, named, turn))
    seen = [each for each in seen if each.holder not in hands]
    seen += [
        Observation(Seen.ACCUSED, seat, cards, turn)
        for turn, seat, cards, correct in view.accusations
        if not correct
    ]
    firsts: dict[object, Observation] = {}
    for each in seen:
        firsts.setdefault((each.kind, each.holder, each.cards), each)
    return [*(Observation(Seen.HELD, *hand) for hand in hands.items()), *firsts.values()]


def position_from(hand_sizes: tuple[int, ...], seen: Iterable[Observation]) -> Position:
    has, lacks = [0] * len(hand_sizes), [0] * len(hand_sizes)
    one_of: list[list[int]] = [[] for _ in hand_sizes]
    wrong = []
    for kind, holder, cards, _ in seen:
        if kind is Seen.PASSED:
            lacks[holder] |= mask(cards)
        elif kind is Seen.DISPROVED:
            one_of[holder].append(mask(cards))
        elif kind is Seen.ACCUSED:
            wrong.append(mask(cards))
        else:
            has[holder] |= mask(cards)
    holders = map(Holder, hand_sizes, has, lacks, map(frozenset, one_of))
    return Position(tuple(holders), frozenset(wrong))
