"""The yardstick: exact deduction, straight lines, no guessing. And a logician that bluffs."""

from random import Random

from games.deduction.position import position_for
from games.deduction.search import candidates
from games.engine import commands as c
from games.engine.cards import KINDS, Card
from games.engine.standing_order import standing_order
from games.engine.view import SeatView

from .routes import set_out, walk

BLUFF_RATE = 0.4


def logician(view: SeatView, rng: Random) -> c.Choice:
    if "show" in view.actions:
        return c.Show(standing_order(view))
    possible = candidates_by_kind(view)
    if all(len(cards) == 1 for cards in possible):
        return c.Accuse(*(cards[0] for cards in possible))
    suspects, weapons, rooms = targets(possible, view.hand)
    if "roll" in view.actions:
        return set_out(view, rooms)
    if "move" in view.actions:
        return walk(view, rooms, rng)
    if "suggest" in view.actions:
        return c.Suggest(rng.choice(suspects), rng.choice(weapons), view.place)
    return c.EndTurn()


def bluffer(view: SeatView, rng: Random) -> c.Choice:
    choice = logician(view, rng)
    if not isinstance(choice, c.Suggest):
        return choice

    def disguised(card: Card, kind: str) -> Card:
        own = [held for held in view.hand if held in KINDS[kind]]
        return rng.choice(own) if own and rng.random() < BLUFF_RATE else card

    suspect, weapon = disguised(choice.suspect, "suspect"), disguised(choice.weapon, "weapon")
    return c.Suggest(suspect, weapon, choice.room)


def candidates_by_kind(view: SeatView) -> list[list[Card]]:
    """The cards that may still be in the Case File."""
    possible = candidates(position_for(view))
    return [[card for card in kind if card in possible] for kind in KINDS.values()]


def targets(possible: list[list[Card]], hand: tuple[Card, ...]) -> list[list[Card]]:
    """By kind, the candidates or, once only one is left, that one and the cards in hand."""
    return [
        cards if len(cards) > 1 else cards + [card for card in hand if card in kind]
        for cards, kind in zip(possible, KINDS.values(), strict=True)
    ]
