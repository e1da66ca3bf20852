"""How likely the rivals' play is, in each deal and each style."""

import numpy as np

from games.engine.cards import ROOMS, SUSPECTS, WEAPONS

from .habits import NO_ROOM, arriving, naming, rolling
from .masks import ROOM, SUSPECT, WEAPON, Floats, of_kind, size
from .minds import Minds
from .record import Record, Turn
from .styles import BLUFFS, DITHERS, ROLLS_ANYWAY, SLIPS, STRAYS

_TURNS_READ = 48  # Reading only the latest bounds the work, and keeps products from underflowing.
_ANY_MOVE = 0.02  # No move is ruled out: tokens block, and people mistap.


def read_play(record: Record, minds: Minds) -> tuple[Floats, Floats]:
    """Take `minds` through the game.

    Returns the likelihood of the play by seat, style and deal, and of the cards shown by deal.
    """
    deals = len(minds.case_file)
    by_style, cards_shown = np.ones((record.players, len(BLUFFS), deals)), np.ones(deals)
    for turn in record.turns[:-_TURNS_READ]:
        if turn.suggestion:
            minds.witness(turn.suggestion)
    for turn in record.turns[-_TURNS_READ:]:
        rival = turn.seat != record.seat
        if rival:
            by_style[turn.seat] *= _acts(turn, minds)
        if turn.suggestion:
            cards_shown *= minds.witness(turn.suggestion)
        if rival and turn.suggestion and turn.played_on:
            suspects, weapons, rooms = map(size, minds.think(turn.seat))
            by_style[turn.seat] *= np.where(suspects * weapons * rooms == 1, DITHERS, 1)
    return by_style, cards_shown


def _acts(turn: Turn, minds: Minds) -> Floats:
    """By style and deal, the likelihood of where the player went and of what they named."""
    candidates = minds.think(turn.seat)
    room = ROOMS.index(turn.suggestion.cards.room) if turn.suggestion else NO_ROOM
    direct, rolled = arriving(turn.start, turn.may_stay)[room], rolling(turn.start)[room]
    habit = (1 - STRAYS) * (direct + ROLLS_ANYWAY * (rolled - direct))
    habit += STRAYS * ((direct + rolled).mean() / 2 + _ANY_MOVE)
    likelihood: Floats = habit.take(minds.targets(turn.seat, ROOM, candidates[ROOM]), axis=1)
    if not turn.suggestion:
        return likelihood
    for kind, cards in ((SUSPECT, SUSPECTS), (WEAPON, WEAPONS)):
        habit = naming(len(cards))[cards.index(turn.suggestion.cards[kind])]
        frank = habit.take(minds.targets(turn.seat, kind, candidates[kind]))
        own = of_kind(minds.hands[turn.seat], kind)
        meant = frank + BLUFFS * ((habit.take(own) - frank) * (own != 0))
        likelihood *= (1 - SLIPS) * meant + SLIPS / len(cards)
    return likelihood
