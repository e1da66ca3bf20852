"""A game with its seats and state, and the lock under which they change."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial

from django.db import transaction

from games import signals
from games.engine.commands import Refusal
from games.engine.events import Event
from games.engine.state import State
from games.engine.view import SeatView, event_for, view_for
from games.models import Game, Notepad, Seat, rows


@dataclass
class Table:
    game: Game
    seats: list[Seat]  # By position.
    # What has happened under the lock, for those who pass it on after the commit.
    events: list[Event] = field(default_factory=list)
    before: State | None = None
    clock_reset: bool = False
    routine: bool = False  # Nothing changed but the play and who is online.
    talked: bool = False  # Nothing changed but the table talk.
    private_to: int | None = None  # Nothing changed but what this user sees.

    @cached_property
    def state(self) -> State:
        if self.game.status == Game.Status.LOBBY:
            raise Refusal("The game has not started yet.")
        return self.game.read_state()

    @cached_property
    def notepads(self) -> dict[int, Notepad]:
        """By seat id, for showing. `games.notepad` writes them."""
        ids = [seat.pk for seat in self.seats]
        stored = rows.select(Notepad, f"seat_id IN ({', '.join(['%s'] * len(ids))})", ids)
        return defaultdict(Notepad, {pad.pk: pad for pad in stored})

    def view(self, seat: Seat | None) -> SeatView:
        return view_for(self.state, seat.position if seat else None)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((s for s in self.seats if user_id and s.user_id == user_id), None)

    def seat_by_id(self, seat_id: int | None) -> Seat:
        if seat := next((s for s in self.seats if s.pk == seat_id), None):
            return seat
        raise Refusal("That seat is no longer at the table.")

    @property
    def awaited(self) -> Seat | None:
        return None if self.game.awaited is None else self.seats[self.game.awaited]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_attended]

    @property
    def only_bots_play(self) -> bool:
        return all(seat.position in self.state.ghosts for seat in self.people)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)


def read_table(*, pk: int | None = None, code: str | None = None) -> Table:
    """The table as it stands, for looking at. Raises Game.DoesNotExist."""
    return _load(pk, code, lock=False)


@contextmanager
def changing(*, pk: int | None = None, code: str | None = None) -> Iterator[Table]:
    """Lock a game; when the block ends, save it and tell every screen. An error undoes it all."""
    with transaction.atomic():
        table = _load(pk, code, lock=True)
        game = table.game
        loaded = dict(vars(game))
        yield table
        game.revision += 1
        rows.update(game, {name for name, old in loaded.items() if vars(game).get(name) != old})
        if table.events or table.clock_reset:
            public = [seen for event in table.events if (seen := event_for(event, None))]
            signals.progressed.send(Game, game=game, seats=table.seats, events=public)
        transaction.on_commit(partial(_announce, table))


def _load(pk: int | None, code: str | None, *, lock: bool) -> Table:
    games = rows.select(Game, "code = %s" if pk is None else "id = %s", [pk or code], lock=lock)
    if not games:
        raise Game.DoesNotExist
    seats = rows.select(Seat, "game_id = %s ORDER BY position", [games[0].pk])
    for seat in seats:
        seat.game = games[0]
    return Table(games[0], seats)


def _announce(table: Table) -> None:
    # The change is safe whatever fails here: sockets and the sweep catch up from the database.
    signals.committed.send_robust(Game, table=table)
