"""The one door for secrets: what a seat, or a spectator (seat None), may know.

Everything is copied across by name, so a new secret in the state stays behind by default.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from . import events as e
from .board import Path, Place
from .cards import Card, Triple, in_order
from .legality import actions
from .movement import destinations
from .state import DUMMY, MIN_PLAYERS, Accusation, Ending, Phase, Rules, State, Suggestion


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int | None
    rules: Rules
    suspects: tuple[Card, ...]
    hand_sizes: tuple[int, ...]  # By holder: the players, then the dummy if there is one.
    hand: tuple[Card, ...]  # In the order dealt, which is random and secret.
    dummy_hand: tuple[Card, ...]  # Empty unless it lies face up.
    case_file: Triple | None
    revealed_hands: tuple[tuple[Card, ...], ...]  # Empty until the game is over.
    tokens: Mapping[Card, Place]
    walks: Mapping[Card, Path]
    weapons: Mapping[Card, Card]
    version: int
    turn: int
    phase: Phase
    first: int
    active: int
    awaited: int | None
    dice: tuple[int, int] | None
    summoned: frozenset[int]
    ghosts: frozenset[int]
    resigned: frozenset[int]
    suggestions: tuple[Suggestion, ...]  # `shown` is None for a card that this seat did not see.
    accusations: tuple[Accusation, ...]
    winner: int | None
    ending: Ending | None
    actions: tuple[str, ...]  # Keys of `commands.CHOICES`.
    destinations: Mapping[Place, Path]  # Empty unless this seat is to move.

    @property
    def players(self) -> int:
        return len(self.suspects)

    @property
    def place(self) -> Place:
        """Where the active player stands."""
        return self.tokens[self.suspects[self.active]]


def view_for(state: State, seat: int | None) -> SeatView:
    over = state.phase is Phase.OVER
    choices = actions(state, seat)
    face_up = state.rules.open_dummy and state.players == MIN_PLAYERS
    return SeatView(
        seat=seat,
        rules=state.rules,
        suspects=state.suspects,
        hand_sizes=tuple(map(len, state.hands)),
        hand=() if seat is None else state.hands[seat],
        dummy_hand=in_order(state.hands[DUMMY]) if face_up else (),
        case_file=state.case_file if over or seat in state.saw_case_file else None,
        revealed_hands=tuple(map(in_order, state.hands)) if over else (),
        tokens=state.tokens,
        walks=state.walks,
        weapons=state.weapons,
        version=state.version,
        turn=state.turn,
        phase=state.phase,
        first=state.first,
        active=state.active,
        awaited=state.awaited,
        dice=state.dice,
        summoned=state.summoned,
        ghosts=state.ghosts,
        resigned=state.resigned,
        suggestions=_as_seen_by(seat, state.suggestions),
        accusations=state.accusations,
        winner=state.winner,
        ending=state.ending,
        actions=choices,
        destinations=(
            destinations(state, state.suspects[state.active], sum(state.dice or ()))
            if "move" in choices
            else {}
        ),
    )


@lru_cache(maxsize=1024)  # Most moves add no suggestion, and a long game has hundreds.
def _as_seen_by(seat: int | None, suggestions: tuple[Suggestion, ...]) -> tuple[Suggestion, ...]:
    if seat is None:
        return tuple(map(_face_down, suggestions))
    both = zip(suggestions, _as_seen_by(None, suggestions), strict=True)
    return tuple([s if seat in (s.seat, s.disprover) else public for s, public in both])


@lru_cache(maxsize=16384)
def _face_down(s: Suggestion) -> Suggestion:
    return Suggestion(s.turn, s.seat, s.cards, s.passed, s.disprover)


_PUBLIC = (
    e.TurnBegan,
    e.Rolled,
    e.Moved,
    e.TookPassage,
    e.Stayed,
    e.Suggested,
    e.Passed,
    e.Asked,
    e.NobodyDisproved,
    e.Accused,
    e.TurnEnded,
    e.TimedOut,
    e.Skipped,
    e.Wandered,
    e.Resigned,
    e.HandedToBot,
    e.SeatReissued,
    e.GameEnded,
)


def event_for(event: e.Event, seat: int | None) -> e.PlayEvent | None:
    """The event as `seat` witnessed it, or None if they did not."""
    if isinstance(event, e.Showed):
        return event if seat in (event.seat, event.to) else e.Showed(event.seat, event.to, None)
    return event if isinstance(event, _PUBLIC) else None
