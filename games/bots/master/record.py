"""What one seat has witnessed, retold turn by turn."""

from typing import NamedTuple

from games.deduction.position import Position, mask, position_for
from games.engine.board import STARTS, Place
from games.engine.state import Suggestion
from games.engine.view import SeatView


class Turn(NamedTuple):
    seat: int
    start: Place | None  # None for somewhere in the corridors.
    may_stay: bool
    suggestion: Suggestion | None
    played_on: bool  # It ended with no accusation.


class Record(NamedTuple):
    seat: int
    players: int
    face_up: int  # The cards that lie open to all.
    position: Position
    turns: tuple[Turn, ...]


def record_for(view: SeatView) -> Record:
    """The same record throughout a turn, until its suggestion has been answered."""
    assert view.seat is not None, "A spectator makes no choices."
    suggestions = {suggestion.turn: suggestion for suggestion in view.suggestions}
    accusing = {accusation.turn for accusation in view.accusations}
    last_seen = {s.seat: s.turn for s in view.suggestions}
    last_seen |= {accusation.seat: accusation.turn for accusation in view.accusations}
    places: dict[int, Place | None] = dict(enumerate(STARTS[name] for name in view.suspects))
    summoned: set[int] = set()
    turns = []
    seat = view.first
    for turn in range(1, view.turn + (view.turn in suggestions)):
        # Nothing says when a ghost resigned, so it counts as gone after its last known act.
        while seat in view.ghosts and last_seen.get(seat, 0) < turn:
            seat = (seat + 1) % view.players
        suggestion = suggestions.get(turn)
        seat = suggestion.seat if suggestion else seat
        may_stay = not view.rules.keep_moving or seat in summoned
        turns.append(Turn(seat, places[seat], may_stay, suggestion, turn not in accusing))
        places[seat] = suggestion.cards.room if suggestion else None
        summoned.discard(seat)
        if suggestion and suggestion.cards.suspect in view.suspects:
            named = view.suspects.index(suggestion.cards.suspect)
            if places[named] != places[seat]:
                places[named] = places[seat]
                summoned.add(named)
        seat = (seat + 1) % view.players
    return Record(view.seat, view.players, mask(view.dummy_hand), position_for(view), tuple(turns))
