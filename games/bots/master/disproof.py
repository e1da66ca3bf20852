"""Which card to show."""

from games.engine.cards import ROOMS, Card
from games.engine.standing_order import matches, seen_by
from games.engine.view import SeatView


def card_to_show(view: SeatView) -> Card:
    """One that the suggester has seen. Failing that, not the room, which costs them a journey."""
    seen = seen_by(view)

    def cost(card: Card) -> tuple[bool, bool, bool, int]:
        return view.active not in seen[card], card in ROOMS, not seen[card], view.hand.index(card)

    return min(matches(view), key=cost)
