"""A game with known hands, loaded dice and tokens wherever a test wants them."""

from random import Random

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import STARTS
from games.engine.cards import ROOMS, SUSPECTS, WEAPONS, Triple
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.state import Rules
from games.engine.view import view_for

SCARLET, MUSTARD, WHITE, GREEN = range(4)
SOLUTION = Triple("plum", "wrench", "study")
WRONG = Triple("plum", "wrench", "hall")
THREE_HANDS = (
    ("scarlet", "mustard", "candlestick", "kitchen", "ballroom", "conservatory"),
    ("white", "knife", "lead-pipe", "billiard-room", "library", "hall"),
    ("green", "peacock", "revolver", "rope", "lounge", "dining-room"),
)
FOUR_HANDS = (
    ("scarlet", "candlestick", "kitchen", "ballroom", "conservatory"),
    ("white", "knife", "billiard-room", "library", "hall"),
    ("green", "revolver", "lounge", "dining-room"),
    ("mustard", "peacock", "lead-pipe", "rope"),
)


class LoadedDice(Random):
    """Throws what it is told to, and otherwise at random."""

    throws = ()

    def randint(self, low, high):
        if not self.throws:
            return super().randint(low, high)
        throw, *self.throws = self.throws
        return throw


class Scene:
    """Seat 0 is Scarlet, 1 Mustard and so on. `at` moves tokens off their start squares."""

    def __init__(self, players=3, *, at=None, first=0, seed=0, **rules):
        self.rng = LoadedDice(seed)
        self.log = [
            e.Dealt(
                rules=Rules(**rules),
                suspects=SUSPECTS[:players],
                hands=FOUR_HANDS if players == 4 else THREE_HANDS,
                case_file=SOLUTION,
                tokens=STARTS | (at or {}),
                weapons=dict(zip(WEAPONS, ROOMS, strict=False)),
                first=first,
            ),
            e.TurnBegan(first, 1),
        ]
        self.state = replay(self.log)

    def do(self, *commands, seat=None):
        """Carry out the commands, by default for whoever is awaited. Returns their events."""
        before = len(self.log)
        for command in commands:
            by = self.state.awaited if seat is None else seat
            self.state, events = decide(self.state, by, command, self.rng)
            self.log += events
        return self.log[before:]

    def refusal(self, command, seat=None):
        with pytest.raises(c.Refusal) as refused:
            self.do(command, seat=seat)
        return str(refused.value)

    def roll(self, total):
        self.rng.throws = [total // 2, total - total // 2]
        return self.do(c.Roll())

    def reach(self, total):
        """Roll `total`, and return the destinations on offer."""
        self.roll(total)
        return self.view(self.state.active).destinations

    def suggest(self, suspect, weapon):
        """Stay in the room, if the turn has only begun, and suggest."""
        if "stay" in self.actions:
            self.do(c.Stay())
        return self.do(c.Suggest(suspect, weapon, self.state.place))

    def pass_to(self, seat):
        """Skip turns until `seat` begins its next one."""
        events = self.do(c.Skip(None))
        return events if self.state.active == seat else events + self.pass_to(seat)

    def view(self, seat):
        return view_for(self.state, seat)

    @property
    def actions(self):
        return set(self.view(self.state.awaited).actions)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
