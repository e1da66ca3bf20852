"""The log in plain sentences, as one seat or a spectator witnessed it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from games.engine import events as e
from games.engine.board import is_room
from games.engine.cards import NAMES, phrase, theory
from games.engine.state import Ending
from games.engine.view import event_for

DUMMY_NAME = "The dummy"

_ENDINGS = {
    Ending.UNSOLVED: "Nobody is left to accuse. The case stays unsolved.",
    Ending.AGREED: "The table agreed to end the game.",
    Ending.ABANDONED: "The game was abandoned.",
}


class Line(NamedTuple):
    sequence: int
    text: str
    style: str = ""  # "turn" for a heading, "minor" for movement, "major" for accusations.
    private: str = ""  # What only this seat and one other know.


def narrate_log(
    events: Iterable[e.Event], names: Sequence[str], seat: int | None, start: int = 0
) -> list[Line]:
    """`names` are the seats' names, and `start` is the first event's number in its log."""
    lines = []
    holders = (*names, DUMMY_NAME)
    for sequence, event in enumerate(events, start):
        witnessed = event_for(event, seat)
        if witnessed and (sentence := _sentence(witnessed, holders)):
            card = witnessed.card if isinstance(witnessed, e.Showed) else None
            private = f"It was {phrase(card)}." if card else ""
            lines.append(Line(sequence, sentence, _style(witnessed), private))
    return lines


def _style(event: e.PlayEvent) -> str:
    if isinstance(event, e.TurnBegan):
        return "turn"
    if isinstance(event, e.Rolled | e.Moved | e.TookPassage | e.Stayed | e.Wandered):
        return "minor"
    return "major" if isinstance(event, e.Accused | e.GameEnded | e.SeatReissued) else ""


def _sentence(event: e.PlayEvent, names: Sequence[str]) -> str | None:
    match event:
        case e.TurnBegan(seat, turn):
            return f"Turn {turn}: {names[seat]}"
        case e.Rolled(seat, dice):
            return f"{names[seat]} rolled {sum(dice)}."
        case e.Moved(seat, path) if is_room(path[-1]):
            return f"{names[seat]} entered {phrase(path[-1])}."
        case e.Moved(seat, path):
            steps = len(path) - 1
            return f"{names[seat]} walked {steps} step{'s' * (steps > 1)} along the corridor."
        case e.TookPassage(seat, room):
            return f"{names[seat]} took the secret passage to {phrase(room)}."
        case e.Stayed(seat, _, trapped):
            return f"{names[seat]} {'had nowhere to go' if trapped else 'stayed in the room'}."
        case e.Suggested(seat, cards):
            return f"{names[seat]} suggested {theory(cards)}."
        case e.Passed(seat):
            return f"{names[seat]} passed."
        case e.Showed(seat, to):
            return f"{names[seat]} showed {names[to]} a card."
        case e.NobodyDisproved():
            return "Nobody could disprove it."
        case e.Accused(seat, cards, correct):
            verdict = "Right!" if correct else f"Wrong! {names[seat]} is now a ghost."
            return f"{names[seat]} accused {theory(cards)}. {verdict}"
        case e.TimedOut(seat):
            return f"{names[seat]} ran out of time."
        case e.Skipped(seat, by):
            return f"{'A moderator' if by is None else names[by]} skipped {names[seat]}."
        case e.Wandered(suspect, _, path):
            where = f"into {phrase(path[-1])}" if is_room(path[-1]) else "along the corridor"
            return f"{NAMES[suspect]} wandered {where}."
        case e.Resigned(seat, absent):
            why = "missed three turns in a row" if absent else "resigned"
            return f"{names[seat]} {why} and is now a ghost."
        case e.HandedToBot(seat):
            return f"A bot now plays for {names[seat]}."
        case e.SeatReissued(seat, taken_back):
            how = "was taken back by its first device" if taken_back else "went to a new device"
            return f"The seat of {names[seat]} {how}. The game is unrated."
        case e.GameEnded(ending, winner):
            return _ENDINGS[ending] if winner is None else f"{names[winner]} solved the case."
        case e.Asked() | e.TurnEnded():
            return None
    assert_never(event)
