"""Setting up (rules 1-4 and 13)."""

from collections.abc import Sequence
from random import Random

from .board import STARTS
from .cards import CARDS, ROOMS, SUSPECTS, WEAPONS, Card, Triple
from .commands import Refusal
from .events import Dealt, Event, TurnBegan
from .state import DUMMY, MAX_PLAYERS, MIN_PLAYERS, Rules


def deal(suspects: Sequence[Card], rules: Rules, rng: Random) -> list[Event]:
    """The opening events of a game between `suspects`, who are listed clockwise."""
    if not MIN_PLAYERS <= len(suspects) <= MAX_PLAYERS:
        raise Refusal("A game takes two to six players.")
    if len(set(suspects) & set(SUSPECTS)) != len(suspects):
        raise Refusal("Each player needs a suspect of their own.")

    case_file = Triple(rng.choice(SUSPECTS), rng.choice(WEAPONS), rng.choice(ROOMS))
    pack = [card for card in CARDS if card not in case_file]
    rng.shuffle(pack)
    first = suspects.index("scarlet") if "scarlet" in suspects else rng.randrange(len(suspects))
    holders = max(len(suspects), DUMMY + 1)
    dealt = Dealt(
        rules=rules,
        suspects=tuple(suspects),
        hands=tuple(tuple(pack[(seat - first) % holders :: holders]) for seat in range(holders)),
        case_file=case_file,
        tokens=dict(STARTS),
        weapons=dict(zip(WEAPONS, rng.sample(ROOMS, len(WEAPONS)), strict=True)),
        first=first,
    )
    return [dealt, TurnBegan(first, 1)]
