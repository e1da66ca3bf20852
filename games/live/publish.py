"""Telling a game's sockets that it has changed.

An ordinary move or a message is rendered here, from the state that is already in hand. After any
other change, each socket works out its own screen from the database.
"""

from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import access_revoked
from games import signals
from games.engine import events as e
from games.engine.cards import CARDS
from games.engine.view import view_for
from games.models import Game, Seat
from games.narration import narrate_log
from games.table import Table

from . import actions, around, board
from .pad import sheet_of
from .regions import Region
from .screen import log_html, may_act, pad_of, public_regions

_UPHEAVAL = (e.Dealt, e.Accused, e.Resigned, e.HandedToBot, e.SeatReissued, e.GameEnded)


def group_of(game_id: int) -> str:
    return f"game.{game_id}"


@receiver(signals.committed)
def publish(table: Table, **kwargs: Any) -> None:
    game = table.game
    message: dict[str, Any] = {"type": "table.changed", "revision": game.revision}
    ordinary = not any(isinstance(event, _UPHEAVAL) for event in table.events)
    if table.private_to:
        message["only"] = table.private_to
    elif table.routine and ordinary and game.status == Game.Status.PLAYING:
        message |= _rendered(table)
    elif table.talked and game.status != Game.Status.LOBBY:
        talk = {str(s.user_id): around.conversation(table, s) for s in table.seats if s.user_id}
        message |= {"length": game.length, "own_regions": talk}
        message |= {"regions": [], "log": "", "own_logs": {}}
    _send(game.pk, message)


@receiver(access_revoked)
def recheck_sockets(user: User, **kwargs: Any) -> None:
    games = Game.objects.filter(seats__user=user.pk, status=Game.Status.PLAYING)
    try:
        for game_id in games.values_list("pk", flat=True):
            _send(game_id, {"type": "access.changed", "user": user.pk})
    except Exception:  # With the channel layer down, the sockets' own rounds will find out.
        return


def _send(game_id: int, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async_to_sync(layer.group_send)(group_of(game_id), message)


def _rendered(table: Table) -> dict[str, Any]:
    """What everyone is sent, and what replaces or adds to it for each seat's user."""
    public = table.view(None)
    shared = [*public_regions(table, public), actions.waiting(table, public), board.choices(public)]
    if table.before:
        unmoved = set(board.pieces(view_for(table.before, None)))
        shared += [piece for piece in board.pieces(public) if piece not in unmoved]
    suggested = any(isinstance(event, e.Suggested) for event in table.events)
    since = table.game.length - len(table.events)
    witnesses = {n for x in table.events if isinstance(x, e.Showed) for n in (x.seat, x.to)}

    def log_for(position: int | None) -> str:
        return log_html(narrate_log(table.events, table.names, position, since))

    return {
        "length": table.game.length,
        "regions": shared,
        "log": log_for(None),
        "own_regions": {
            str(seat.user_id): _own_regions(table, seat, learned)
            for seat in table.seats
            if seat.user_id
            and ((learned := suggested or seat.position in witnesses) or may_act(table, seat))
        },
        "own_logs": {
            str(seat.user_id): log_for(seat.position)
            for seat in table.seats
            if seat.user_id and seat.position in witnesses
        },
    }


def _own_regions(table: Table, seat: Seat, learned: bool) -> list[Region]:
    view = table.view(seat)
    pad, found = pad_of(table, seat, view), []
    if may_act(table, seat):
        found += [actions.prompt(table, pad), board.choices(view)]
    if learned and table.before:
        old = sheet_of(view_for(table.before, seat.position), table.game.notepad).rows
        found += pad.rows(card for card in CARDS if pad.sheet.rows[card] != old[card])
        found.append(pad.verdict())
        if view.suggestions[-1].disprover == seat.position:
            found.append(actions.hand(table, view))
    return found
