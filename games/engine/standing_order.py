"""Which card to show for a player who is not asked."""

from collections.abc import Sequence

from .cards import Card
from .view import SeatView


def seen_by(view: SeatView) -> dict[Card, set[int]]:
    """For each card in the viewer's hand, the seats that they have shown it to."""
    seen: dict[Card, set[int]] = {card: set() for card in view.hand}
    for suggestion in view.suggestions:
        if suggestion.shown and suggestion.disprover == view.seat:
            seen[suggestion.shown].add(suggestion.seat)
    return seen


def matches(view: SeatView) -> list[Card]:
    """The viewer's cards that the latest suggestion names."""
    return [card for card in view.suggestions[-1].cards if card in view.hand]


def standing_order(view: SeatView, ranking: Sequence[Card] = ()) -> Card:
    """A card that this suggester has seen, else one that anybody has, else the first in rank.

    The order of the deal serves as a secret random ranking until the player makes their own.
    """
    seen = seen_by(view)
    order = [*ranking, *view.hand]
    return min(
        matches(view),
        key=lambda card: (view.active not in seen[card], not seen[card], order.index(card)),
    )
