"""Everything that is true of a game at one moment, secrets included. Seats count from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .board import Path, Place
from .cards import Card, Triple

MIN_PLAYERS, MAX_PLAYERS = 2, 6
DUMMY = 2  # The third hand of a two-player game.


class Phase(StrEnum):
    START = "start"  # Roll, take a passage or stay.
    MOVE = "move"
    SUGGEST = "suggest"
    DISPROVE = "disprove"
    END = "end"  # Only accusing or ending the turn is left.
    OVER = "over"


class Ending(StrEnum):
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    AGREED = "agreed"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Rules:
    keep_moving: bool = False
    exact_roll: bool = False
    blocking: bool = False
    open_dummy: bool = False
    rated: bool = False


class Suggestion(NamedTuple):
    turn: int
    seat: int
    cards: Triple
    passed: tuple[int, ...] = ()
    disprover: int | None = None  # Known from the moment that they are asked.
    shown: Card | None = None


class Accusation(NamedTuple):
    turn: int
    seat: int
    cards: Triple
    correct: bool


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    suspects: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]  # In the order dealt; the dummy's comes last.
    case_file: Triple
    tokens: Mapping[Card, Place]
    weapons: Mapping[Card, Card]
    first: int
    active: int
    missed: tuple[int, ...]  # Turns missed in a row, by seat.
    version: int = 0  # Changes whenever the awaited move does; a form must quote it.
    turn: int = 0
    phase: Phase = Phase.START
    dice: tuple[int, int] | None = None
    trapped: bool = False  # This turn's roll led nowhere, and nothing has been done since.
    walks: Mapping[Card, Path] = field(default_factory=dict)  # How each token got to its place.
    summoned: frozenset[int] = frozenset()
    ghosts: frozenset[int] = frozenset()
    resigned: frozenset[int] = frozenset()
    saw_case_file: frozenset[int] = frozenset()
    suggestions: tuple[Suggestion, ...] = ()
    accusations: tuple[Accusation, ...] = ()
    winner: int | None = None
    ending: Ending | None = None

    @property
    def players(self) -> int:
        return len(self.suspects)

    @property
    def place(self) -> Place:
        """Where the active player stands."""
        return self.tokens[self.suspects[self.active]]

    @property
    def awaited(self) -> int | None:
        if self.phase is Phase.OVER:
            return None
        return self.suggestions[-1].disprover if self.phase is Phase.DISPROVE else self.active
