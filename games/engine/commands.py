"""What a seat, the clock or the table can ask of a game."""

from dataclasses import dataclass

from .board import Place
from .cards import Card


class Refusal(Exception):
    """A request that changed nothing. Its text is a sentence for the player."""


@dataclass(frozen=True, slots=True)
class Roll:
    pass


@dataclass(frozen=True, slots=True)
class TakePassage:
    pass


@dataclass(frozen=True, slots=True)
class Stay:
    pass


@dataclass(frozen=True, slots=True)
class Move:
    to: Place


@dataclass(frozen=True, slots=True)
class Suggest:
    suspect: Card
    weapon: Card
    room: Card


@dataclass(frozen=True, slots=True)
class Show:
    card: Card


@dataclass(frozen=True, slots=True)
class Accuse:
    suspect: Card
    weapon: Card
    room: Card


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class TimeOut:
    excused: bool = False  # The player could not be told that it was their turn.


@dataclass(frozen=True, slots=True)
class Skip:
    by: int | None  # None for a moderator.


@dataclass(frozen=True, slots=True)
class HandToBot:
    unrates: bool = False  # Someone who plays on has seen this hand.


@dataclass(frozen=True, slots=True)
class ReissueSeat:
    taken_back: bool = False


@dataclass(frozen=True, slots=True)
class Abandon:
    agreed: bool = False


# What a player or a bot chooses when the game waits for them.
Choice = Roll | TakePassage | Stay | Move | Suggest | Show | Accuse | EndTurn
Command = Choice | Resign | TimeOut | Skip | HandToBot | ReissueSeat | Abandon

# Each choice by the name that its form and `SeatView.actions` use.
CHOICES: dict[str, type[Choice]] = {
    "roll": Roll,
    "passage": TakePassage,
    "stay": Stay,
    "move": Move,
    "suggest": Suggest,
    "show": Show,
    "accuse": Accuse,
    "end": EndTurn,
}
