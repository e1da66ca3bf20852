"""The facts of a game. They are stored by class and field name, so neither may be renamed."""

from collections.abc import Mapping
from dataclasses import dataclass

from .board import Path, Place
from .cards import Card, Triple
from .state import Ending, Rules


@dataclass(frozen=True, slots=True)
class Dealt:
    rules: Rules
    suspects: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    case_file: Triple
    tokens: Mapping[Card, Place]
    weapons: Mapping[Card, Card]
    first: int


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: int
    turn: int


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: int
    dice: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    path: Path


@dataclass(frozen=True, slots=True)
class TookPassage:
    seat: int
    room: Card


@dataclass(frozen=True, slots=True)
class Stayed:
    seat: int
    may_suggest: bool = True
    trapped: bool = False


@dataclass(frozen=True, slots=True)
class Suggested:
    seat: int
    cards: Triple


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class Asked:
    seat: int


@dataclass(frozen=True, slots=True)
class Showed:
    seat: int
    to: int
    card: Card | None  # None only in the log of someone who did not see it.


@dataclass(frozen=True, slots=True)
class NobodyDisproved:
    seat: int


@dataclass(frozen=True, slots=True)
class Accused:
    seat: int
    cards: Triple
    correct: bool
    sees_case_file: bool


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: int


@dataclass(frozen=True, slots=True)
class TimedOut:
    seat: int
    missed: bool


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: int
    by: int | None


@dataclass(frozen=True, slots=True)
class Wandered:
    suspect: Card
    dice: tuple[int, int]
    path: Path


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: int
    absent: bool = False


@dataclass(frozen=True, slots=True)
class HandedToBot:
    seat: int
    unrates: bool = False


@dataclass(frozen=True, slots=True)
class SeatReissued:
    seat: int
    taken_back: bool


@dataclass(frozen=True, slots=True)
class GameEnded:
    ending: Ending
    winner: int | None = None


# Everything after the deal, which is the first event of every log.
PlayEvent = (
    TurnBegan
    | Rolled
    | Moved
    | TookPassage
    | Stayed
    | Suggested
    | Passed
    | Asked
    | Showed
    | NobodyDisproved
    | Accused
    | TurnEnded
    | TimedOut
    | Skipped
    | Wandered
    | Resigned
    | HandedToBot
    | SeatReissued
    | GameEnded
)
Event = Dealt | PlayEvent
