"""State from events. Nothing here decides or refuses, so an old log always replays."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, assert_never

from . import events as e
from .board import Path, is_room
from .cards import Card
from .state import Accusation, Phase, State, Suggestion

Changes = dict[str, Any]

# These can happen while someone else is choosing, and must not make that choice stale.
_ASIDES = (e.Resigned, e.HandedToBot, e.SeatReissued)


def evolve(state: State | None, event: e.Event) -> State:
    if isinstance(event, e.Dealt):
        return State(
            rules=event.rules,
            suspects=event.suspects,
            hands=event.hands,
            case_file=event.case_file,
            tokens=event.tokens,
            weapons=event.weapons,
            first=event.first,
            active=event.first,
            missed=(0,) * len(event.suspects),
        )
    if state is None:
        raise ValueError("A log must begin with the deal.")
    version = state.version if isinstance(event, _ASIDES) else state.version + 1
    return replace(state, version=version, **_changes(state, event))


def history(log: Iterable[e.Event]) -> Iterator[State]:
    """The state after each event."""
    state = None
    for event in log:
        state = evolve(state, event)
        yield state


def replay(log: Iterable[e.Event]) -> State:
    for state in deque(history(log), maxlen=1):
        return state
    raise ValueError("The log is empty.")


def _changes(state: State, event: e.PlayEvent) -> Changes:
    match event:
        case e.TurnBegan(seat, turn):
            fresh = {"phase": Phase.START, "dice": None, "trapped": False}
            return {"active": seat, "turn": turn, **fresh}
        case e.Rolled(seat, dice):
            return _missed(state, seat, 0) | {"dice": dice, "phase": Phase.MOVE}
        case e.Moved(seat, path):
            phase = Phase.SUGGEST if is_room(path[-1]) else Phase.END
            return _walked(state, state.suspects[seat], path) | {"phase": phase}
        case e.TookPassage(seat, room):
            walked = _walked(state, state.suspects[seat], (state.place, room))
            return _missed(state, seat, 0) | walked | {"phase": Phase.SUGGEST, "trapped": False}
        case e.Stayed(seat, may_suggest, trapped):
            phase = Phase.SUGGEST if may_suggest else Phase.END
            return _missed(state, seat, 0) | {"phase": phase, "trapped": trapped}
        case e.Suggested():
            return _suggested(state, event)
        case e.Passed(seat):
            return _answered(state, passed=(*state.suggestions[-1].passed, seat))
        case e.Asked(seat):
            return _answered(state, disprover=seat)
        case e.Showed(seat, _, card):
            return _answered(state, disprover=seat, shown=card) | {"phase": Phase.END}
        case e.NobodyDisproved():
            return {"phase": Phase.END}
        case e.Accused(seat, cards, correct, sees_case_file):
            return {
                "accusations": (*state.accusations, Accusation(state.turn, seat, cards, correct)),
                "ghosts": state.ghosts if correct else state.ghosts | {seat},
                "saw_case_file": state.saw_case_file | ({seat} if sees_case_file else set()),
            }
        case e.TurnEnded(seat):
            return {"summoned": state.summoned - {seat}}
        case e.TimedOut(seat, missed):
            return _missed(state, seat, state.missed[seat] + missed)
        case e.Wandered(suspect, _, path):
            return _walked(state, suspect, path)
        case e.Resigned(seat):
            return {"ghosts": state.ghosts | {seat}, "resigned": state.resigned | {seat}}
        case e.SeatReissued() | e.HandedToBot(unrates=True):
            return {"rules": replace(state.rules, rated=False)}
        case e.Skipped() | e.HandedToBot():
            return {}
        case e.GameEnded(ending, winner):
            return {"phase": Phase.OVER, "ending": ending, "winner": winner}
    assert_never(event)


def _missed(state: State, seat: int, count: int) -> Changes:
    return {"missed": (*state.missed[:seat], count, *state.missed[seat + 1 :])}


def _walked(state: State, suspect: Card, path: Path) -> Changes:
    return {"tokens": {**state.tokens, suspect: path[-1]}, "walks": {**state.walks, suspect: path}}


def _suggested(state: State, event: e.Suggested) -> Changes:
    suspect, weapon, room = event.cards
    changes: Changes = {
        "phase": Phase.DISPROVE,
        "trapped": False,
        "suggestions": (*state.suggestions, Suggestion(state.turn, event.seat, event.cards)),
        "weapons": {**state.weapons, weapon: room},
    }
    if state.tokens[suspect] != room:
        changes |= _walked(state, suspect, (state.tokens[suspect], room))
        if suspect in state.suspects:
            changes["summoned"] = state.summoned | {state.suspects.index(suspect)}
    return changes


def _answered(state: State, **answer: Any) -> Changes:
    return {"suggestions": (*state.suggestions[:-1], state.suggestions[-1]._replace(**answer))}
