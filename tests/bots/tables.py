"""A three-player table with a known deal, and views of it after chosen suggestions."""

from dataclasses import replace
from random import Random

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import STARTS
from games.engine.cards import Triple
from games.engine.evolve import history
from games.engine.rules import decide
from games.engine.standing_order import matches
from games.engine.state import Phase, Rules, State
from games.engine.view import view_for

CASE_FILE = Triple("plum", "rope", "study")
HANDS = (
    ("scarlet", "mustard", "candlestick", "kitchen", "ballroom", "conservatory"),
    ("white", "green", "knife", "lead-pipe", "billiard-room", "library"),
    ("peacock", "revolver", "wrench", "hall", "lounge", "dining-room"),
)


def table(*turns, **rules):
    """The state after `turns`, which the seats take in order. Each is a suggestion, or None."""
    state = State(
        rules=Rules(**rules),
        suspects=("scarlet", "mustard", "white"),
        hands=HANDS,
        case_file=CASE_FILE,
        tokens=STARTS,
        weapons={},
        first=0,
        active=0,
        missed=(0, 0, 0),
        turn=1,
    )
    for cards in turns:
        state = suggest(state, *cards.split()) if cards else replace(state, phase=Phase.END)
        if state.phase is Phase.DISPROVE:
            state = act(state, c.Show(matches(awaited_view(state))[0]))
        state = act(state, c.EndTurn())
    return state


def act(state, choice):
    return decide(state, state.awaited, choice, Random(0)).state


def standing(state, place, **changes):
    """The state with the active player's token at `place`."""
    return replace(state, tokens={**state.tokens, state.suspects[state.active]: place}, **changes)


def suggest(state, suspect, weapon, room):
    return act(standing(state, room, phase=Phase.SUGGEST), c.Suggest(suspect, weapon, room))


def awaited_view(state):
    return view_for(state, state.awaited)


def choices(bot, state, tries=60):
    """All that the bot may choose."""
    return {bot(awaited_view(state), Random(seed)) for seed in range(tries)}


def pauses(log):
    """Each start of the log after which the game waits for someone, and the state then."""
    chosen = (e.Rolled, e.Moved, e.TookPassage, e.Suggested, e.Showed, e.TurnEnded)
    for length, (state, event) in enumerate(zip(history(log), log[1:], strict=False), 1):
        if (
            isinstance(event, chosen)
            and state.awaited == event.seat
            and awaited_view(state).actions
        ):
            yield log[:length], state
