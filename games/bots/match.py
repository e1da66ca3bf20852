"""One seeded game between bots, on the real engine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time
from typing import NamedTuple

from games.engine.cards import SUSPECTS
from games.engine.commands import Abandon, Choice
from games.engine.deal import deal
from games.engine.events import Event
from games.engine.evolve import replay
from games.engine.rules import Outcome, decide
from games.engine.state import Rules, State
from games.engine.view import SeatView, view_for

from .safety import safe_choice

Bot = Callable[[SeatView, Random], Choice]

MAX_ROUNDS = 200
STANDARD = Rules()


@dataclass
class Conduct:
    """How one seat's bot behaved."""

    seconds: list[float] = field(default_factory=list)  # Processor time, by decision.
    faults: list[str] = field(default_factory=list)  # Its errors and illegal choices.


class Match(NamedTuple):
    log: list[Event]
    state: State
    conduct: list[Conduct]


def play_game(bots: Sequence[Bot], seed: int | str, rules: Rules = STANDARD) -> Match:
    """Play to the end, with `bots` seated clockwise. A game that drags on is abandoned."""
    dealer = Random(f"{seed} deal")
    log = deal(sorted(dealer.sample(SUSPECTS, len(bots)), key=SUSPECTS.index), rules, dealer)
    state = replay(log)
    # With dice and whims of its own, a seat has the same luck when another's bot is changed.
    dice = [Random(f"{seed} dice {seat}") for seat in range(len(bots))]
    whims = [Random(f"{seed} whims {seat}") for seat in range(len(bots))]
    conduct = [Conduct() for _ in bots]
    while (seat := state.awaited) is not None:
        if state.turn > MAX_ROUNDS * state.players:
            state, events = decide(state, seat, Abandon(), dealer)
        else:
            state, events = _act(state, seat, bots[seat], whims[seat], dice[seat], conduct[seat])
        log += events
    return Match(log, state, conduct)


def _act(state: State, seat: int, bot: Bot, rng: Random, dice: Random, conduct: Conduct) -> Outcome:
    view = view_for(state, seat)
    try:
        began = thread_time()
        choice = bot(view, rng)
        conduct.seconds.append(thread_time() - began)
        if not isinstance(choice, Choice):
            raise TypeError(f"{choice!r} is not a choice.")
        return decide(state, seat, choice, dice)
    except (Exception, SystemExit) as error:
        conduct.faults.append(f"{type(error).__name__}: {error}")
        return decide(state, seat, safe_choice(view, rng), dice)
