"""The referee: a command gives events, or a refusal."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple, assert_never

from . import commands as c
from . import events as e
from .board import PASSAGES
from .cards import KINDS, SUSPECTS, Card, Triple, phrase
from .commands import Refusal
from .evolve import evolve
from .legality import GAME_OVER, may_linger, obstacle
from .movement import destinations
from .state import DUMMY, MIN_PLAYERS, Ending, Phase, State

MISSES_ALLOWED = 2
_ACTION_OF: dict[type, str] = {choice: action for action, choice in c.CHOICES.items()}


class Outcome(NamedTuple):
    state: State
    events: list[e.PlayEvent]


def decide(state: State, seat: int, command: c.Command, rng: Random) -> Outcome:
    """Carry out `command` for `seat`, with all that follows until someone must choose again."""
    if state.phase is Phase.OVER:
        raise Refusal(GAME_OVER)
    if (action := _ACTION_OF.get(type(command))) and (why := obstacle(state, seat, action)):
        raise Refusal(why)
    referee = _Referee(state, rng)
    events = []
    for event in referee.carry_out(seat, command):
        referee.state = evolve(referee.state, event)
        events.append(event)
    return Outcome(referee.state, events)


Events = Iterator[e.PlayEvent]


class _Referee:
    """Its methods yield events; after each `yield`, `state` includes that event."""

    def __init__(self, state: State, rng: Random) -> None:
        self.state = state
        self.rng = rng

    def carry_out(self, seat: int, command: c.Command) -> Events:
        match command:
            case c.Roll():
                yield from self.roll(seat)
            case c.TakePassage():
                yield e.TookPassage(seat, PASSAGES[self.state.place])
            case c.Stay():
                yield e.Stayed(seat)
            case c.Move(to):
                yield from self.move(seat, to)
            case c.Suggest(suspect, weapon, room):
                yield from self.suggest(seat, _triple(suspect, weapon, room))
            case c.Show(card):
                yield from self.show(seat, card)
            case c.Accuse(suspect, weapon, room):
                yield from self.accuse(seat, _triple(suspect, weapon, room))
            case c.EndTurn():
                yield from self.end_turn()
            case c.Resign():
                yield from self.resign(seat)
            case c.TimeOut() | c.Skip():
                yield from self.cut_short(seat, command)
            case c.HandToBot(unrates):
                yield e.HandedToBot(seat, unrates)
            case c.ReissueSeat(taken_back):
                yield e.SeatReissued(seat, taken_back)
            case c.Abandon(agreed):
                yield e.GameEnded(Ending.AGREED if agreed else Ending.ABANDONED)
            case _:
                assert_never(command)

    def throw(self) -> tuple[int, int]:
        return self.rng.randint(1, 6), self.rng.randint(1, 6)

    def roll(self, seat: int) -> Events:
        dice = self.throw()
        yield e.Rolled(seat, dice)
        if not destinations(self.state, self.state.suspects[seat], sum(dice)):
            yield e.Stayed(seat, may_suggest=may_linger(self.state), trapped=True)

    def move(self, seat: int, to: str) -> Events:
        paths = destinations(self.state, self.state.suspects[seat], sum(self.state.dice or ()))
        if to not in paths:
            raise Refusal("This roll cannot take you there.")
        yield e.Moved(seat, paths[to])

    def suggest(self, seat: int, cards: Triple) -> Events:
        state = self.state
        if cards.room != state.place:
            raise Refusal(f"You can suggest only the room you are in: {phrase(state.place)}.")
        yield e.Suggested(seat, cards)
        asked = [(seat + step) % state.players for step in range(1, state.players)]
        if state.players == MIN_PLAYERS and not state.rules.open_dummy:
            asked.append(DUMMY)
        for holder in asked:
            matches = [card for card in cards if card in state.hands[holder]]
            if not matches:
                yield e.Passed(holder)
                continue
            is_player = holder < state.players
            yield e.Asked(holder) if is_player else e.Showed(holder, seat, self.rng.choice(matches))
            return
        yield e.NobodyDisproved(seat)

    def show(self, seat: int, card: Card) -> Events:
        if card not in self.state.suggestions[-1].cards or card not in self.state.hands[seat]:
            raise Refusal("Show one of your own cards that the suggestion names.")
        yield e.Showed(seat, self.state.active, card)
        if self.state.active in self.state.ghosts:  # They resigned while waiting for the answer.
            yield from self.end_turn()

    def accuse(self, seat: int, cards: Triple) -> Events:
        correct = cards == self.state.case_file
        yield e.Accused(seat, cards, correct, sees_case_file=correct or not self.state.rules.rated)
        if correct:
            yield e.GameEnded(Ending.SOLVED, winner=seat)
        else:
            yield from self.end_turn()

    def resign(self, seat: int) -> Events:
        if seat in self.state.ghosts:
            raise Refusal("You are already a ghost.")
        yield e.Resigned(seat)
        own_turn = seat == self.state.active and self.state.phase is not Phase.DISPROVE
        if own_turn or len(self.state.ghosts) == self.state.players:
            yield from self.end_turn()

    def cut_short(self, seat: int, command: c.TimeOut | c.Skip) -> Events:
        if seat != self.state.active or self.state.phase is Phase.DISPROVE:
            raise Refusal("The turn is not waiting for that player.")
        if isinstance(command, c.Skip):
            yield e.Skipped(seat, command.by)
        else:
            yield e.TimedOut(seat, missed=self.state.phase is Phase.START and not command.excused)
        if self.state.missed[seat] > MISSES_ALLOWED:
            yield e.Resigned(seat, absent=True)
        yield from self.end_turn()

    def end_turn(self) -> Events:
        state = self.state
        yield e.TurnEnded(state.active)
        clockwise = [(state.active + step) % state.players for step in range(1, state.players + 1)]
        following = next((seat for seat in clockwise if seat not in state.ghosts), None)
        if following is None:
            yield e.GameEnded(Ending.UNSOLVED)
            return
        round_ends = clockwise.index(state.first) <= clockwise.index(following)
        if round_ends and state.players == MIN_PLAYERS:
            yield from self.wander()
        yield e.TurnBegan(following, state.turn + 1)

    def wander(self) -> Events:
        for suspect in SUSPECTS:
            if suspect not in self.state.suspects:
                dice = self.throw()
                if paths := destinations(self.state, suspect, sum(dice)):
                    yield e.Wandered(suspect, dice, self.rng.choice(list(paths.values())))


def _triple(*cards: Card) -> Triple:
    wrong = [kind for card, kind in zip(cards, KINDS, strict=True) if card not in KINDS[kind]]
    if wrong:
        raise Refusal(f"Choose a {' and a '.join(wrong)}.")
    return Triple(*cards)
