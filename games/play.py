"""The only writer of game events. Everything here runs inside `table.changing`."""

from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom

from django.utils import timezone

from games import clock
from games.engine import commands
from games.engine.commands import Choice, Command, Refusal
from games.engine.deal import deal
from games.engine.events import Event as Fact
from games.engine.evolve import replay
from games.engine.legality import GAME_OVER
from games.engine.rules import decide
from games.engine.standing_order import standing_order
from games.engine.state import Ending, Phase, Rules, State
from games.models import Event, Game, Seat, rows
from games.table import Table

chance = SystemRandom()


def begin(table: Table) -> None:
    game = table.game
    rules = Rules(game.keep_moving, game.exact_roll, game.blocking, game.open_dummy, game.rated)
    events = deal([seat.suspect for seat in table.seats], rules, chance)
    game.status, game.started_at = Game.Status.PLAYING, timezone.now()
    _record(table, replay(events), events)
    clock.restart(table)


def act(table: Table, seat: Seat, command: Command, version: int | None = None) -> None:
    """Carry out a seat's command, or refuse it. `version` is the one that the sender last saw."""
    state = table.state
    if state.phase is Phase.OVER:
        raise Refusal(GAME_OVER)
    if version is not None and version != state.version:
        raise Refusal("The game has moved on since then, so nothing changed. This is the latest.")
    if table.game.paused and isinstance(command, Choice):
        raise Refusal("The game is paused.")
    after, events = decide(state, seat.position, command, chance)
    table.before = table.before or state
    _record(table, after, events)
    clock.advance(table, state)
    answer_if_automatic(table)


def answers_automatically(table: Table, seat: Seat) -> bool:
    if seat.bot:
        return False
    if seat.user_id is None or seat.position in table.state.resigned or table.game.fast_forward:
        return True
    return not table.game.is_live if seat.auto_answer is None else seat.auto_answer


def answer_if_automatic(table: Table) -> None:
    """Show a card for the asked seat, if it is one that is never asked."""
    seat, game = table.awaited, table.game
    asked = game.phase == Phase.DISPROVE and not game.paused
    if seat and asked and answers_automatically(table, seat):
        act(table, seat, commands.Show(standing_order(table.view(seat), seat.ranking)))


def set_answering(table: Table, seat: Seat, automatic: bool) -> None:
    seat.auto_answer = automatic
    seat.save(update_fields=["auto_answer"])
    answer_if_automatic(table)


def move_on(table: Table, command: commands.TimeOut | commands.Skip) -> None:
    """Go on without the awaited seat (rule 15)."""
    seat = table.awaited
    if seat is None or table.game.paused:
        raise Refusal("The game is not waiting for anyone.")
    if table.state.phase is not Phase.DISPROVE:
        ends_itself = table.state.phase is Phase.END and isinstance(command, commands.TimeOut)
        act(table, seat, commands.EndTurn() if ends_itself else command)
    elif seat.bot:
        act(table, seat, commands.Show(standing_order(table.view(seat))))
    else:
        set_answering(table, seat, automatic=True)


def abandon(table: Table, *, agreed: bool = False) -> None:
    act(table, table.seats[0], commands.Abandon(agreed))


def backdate(table: Table, started_at: datetime, ended_at: datetime) -> None:
    """For `demo`: move a game that is over into the past."""
    game = table.game
    game.created_at = game.started_at = started_at
    game.ended_at = game.attended_at = ended_at
    game.events.update(created_at=started_at)


def _record(table: Table, state: State, events: Sequence[Fact]) -> None:
    game = table.game
    rows.insert([Event.recording(game, n, event) for n, event in enumerate(events, game.length)])
    table.state = state
    table.events += events
    game.length += len(events)
    game.keep_state(state)
    game.rated = state.rules.rated
    if state.ending:
        played_out = state.ending in (Ending.SOLVED, Ending.UNSOLVED)
        game.status = Game.Status.FINISHED if played_out else Game.Status.ABANDONED
        game.ended_at, game.paused = timezone.now(), False
        game.proposals.all().delete()
