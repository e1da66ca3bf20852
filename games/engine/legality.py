"""Which choices a seat has now, and the sentence that says why it lacks the others."""

from .board import PASSAGES, is_room
from .commands import CHOICES
from .state import Phase, State

GAME_OVER = "The game is over."
MUST_LEAVE = "House rule: you must leave this room first."


def actions(state: State, seat: int | None) -> tuple[str, ...]:
    if seat is None or seat != state.awaited:
        return ()
    return tuple(action for action in CHOICES if obstacle(state, seat, action) is None)


def obstacle(state: State, seat: int, action: str) -> str | None:
    if state.phase is Phase.OVER:
        return GAME_OVER
    if action == "show":
        asked = state.phase is Phase.DISPROVE and seat == state.awaited
        return None if asked else "Nobody is asking you for a card."
    if seat in state.ghosts:
        return "A ghost takes no turns."
    if seat != state.active:
        return "It is not your turn."
    if state.phase is Phase.DISPROVE:
        return "Your suggestion is still waiting for an answer."
    return _obstacle_in_own_turn(state, action)


def may_linger(state: State) -> bool:
    """Whether the active player may suggest without having entered their room this turn."""
    return is_room(state.place) and (not state.rules.keep_moving or state.active in state.summoned)


def _obstacle_in_own_turn(state: State, action: str) -> str | None:
    match action, state.phase:
        case ("accuse", _) | ("roll", Phase.START) | ("move", Phase.MOVE):
            return None
        case ("suggest", Phase.SUGGEST) | ("end", Phase.SUGGEST | Phase.END):
            return None
        case "passage", phase if phase is Phase.START or (state.trapped and state.rules.blocking):
            return None if state.place in PASSAGES else "There is no secret passage here."
        case "stay", Phase.START if not is_room(state.place):
            return "You can stay only in a room."
        case "stay", Phase.START:
            return None if may_linger(state) else MUST_LEAVE
        case "move", Phase.START:
            return "Roll the dice first."
        case _, Phase.START:
            return "Start your turn first: roll, take a passage or stay."
        case _, Phase.MOVE:
            return "You have rolled, so choose where to go."
        case "suggest", _ if not is_room(state.place):
            return "You can suggest only in a room."
        case "suggest", _:
            return "You have no suggestion left this turn."
        case _:
            return "You have already moved this turn."
