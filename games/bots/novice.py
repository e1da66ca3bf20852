"""A first game's way to play: cross off what you see, and roll every turn."""

from random import Random

from games.engine import commands as c
from games.engine.cards import KINDS, Card
from games.engine.view import SeatView

from .routes import walk
from .safety import safe_choice


def novice(view: SeatView, rng: Random) -> c.Choice:
    suspects, weapons, rooms = left = uncrossed(view)
    if "accuse" in view.actions and all(len(cards) == 1 for cards in left):
        return c.Accuse(suspects[0], weapons[0], rooms[0])
    if "suggest" in view.actions:
        return c.Suggest(rng.choice(suspects), rng.choice(weapons), view.place)
    if "move" in view.actions:
        return walk(view, rooms, rng)
    return safe_choice(view, rng)


def uncrossed(view: SeatView) -> list[list[Card]]:
    """By kind, the cards not yet seen, or the one that nobody could show to this seat."""
    own = [s for s in view.suggestions if s.seat == view.seat]
    seen = {*view.hand, *view.dummy_hand, *(s.shown for s in own)}
    unanswered = {card for s in own if s.disprover is None for card in s.cards}
    unseen = [[card for card in kind if card not in seen] for kind in KINDS.values()]
    return [[card for card in cards if card in unanswered] or cards for cards in unseen]
