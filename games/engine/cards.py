"""The 21 cards. A card is its id, which also stands in forms, logs and style sheets."""

from collections.abc import Iterable
from typing import NamedTuple

Card = str

SUSPECTS = ("scarlet", "mustard", "white", "green", "peacock", "plum")
WEAPONS = ("candlestick", "knife", "lead-pipe", "revolver", "rope", "wrench")
ROOMS = (
    "kitchen",
    "ballroom",
    "conservatory",
    "billiard-room",
    "library",
    "study",
    "hall",
    "lounge",
    "dining-room",
)
KINDS: dict[str, tuple[Card, ...]] = {"suspect": SUSPECTS, "weapon": WEAPONS, "room": ROOMS}
CARDS = SUSPECTS + WEAPONS + ROOMS

_TITLES = ("Miss", "Colonel", "Mrs.", "Mr.", "Mrs.", "Professor")
SHORT_NAMES = {card: card.replace("-", " ").title() for card in CARDS}
NAMES = SHORT_NAMES | {
    suspect: f"{title} {SHORT_NAMES[suspect]}"
    for suspect, title in zip(SUSPECTS, _TITLES, strict=True)
}


class Triple(NamedTuple):
    """One card of each kind: a suggestion, an accusation or the Case File."""

    suspect: Card
    weapon: Card
    room: Card


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=CARDS.index))


def phrase(card: Card) -> str:
    """The card as it stands in a sentence: "Professor Plum", "the Rope"."""
    return NAMES[card] if card in SUSPECTS else f"the {NAMES[card]}"


def theory(cards: Triple) -> str:
    return f"{phrase(cards.suspect)} with {phrase(cards.weapon)} in {phrase(cards.room)}"
