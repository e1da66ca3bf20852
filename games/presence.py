"""Who has the game on their screen."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import clock, lobby, votes
from games.models import Game, Seat
from games.table import Table, changing

RENEW_EVERY = timedelta(seconds=5)
OFFLINE_AFTER = timedelta(seconds=15)  # Long enough to hide a reload or a dropped socket.
HOST_GONE_AFTER = timedelta(minutes=3)


def arrive(table: Table, seat: Seat) -> tuple[Table, datetime | None]:
    """Note that `seat` is looking. Gives the fresh table and, on a return, when they left."""
    now = timezone.now()
    if seat.online:
        if seat.last_seen is None or now - seat.last_seen > RENEW_EVERY:
            renew([seat.pk])
        return table, None
    with changing(pk=table.game.pk) as table:
        table.routine = True
        # The seat may have changed hands since it was read.
        current = table.seat_of(seat.user_id)
        left_at = current.last_seen if current and not current.online else None
        if current:
            current.online, current.last_seen = True, now
            current.save(update_fields=["online", "last_seen"])
            if current is table.awaited:
                clock.note_answer_seen(table)
            votes.settle(table)
    return table, left_at


def renew(seat_ids: Collection[int]) -> int:
    return Seat.objects.filter(pk__in=seat_ids, online=True).update(last_seen=timezone.now())


def games_with_departures() -> set[int]:
    gone = Seat.objects.filter(online=True, last_seen__lt=timezone.now() - OFFLINE_AFTER)
    return set(gone.order_by().values_list("game_id", flat=True))


def note_departures(game_id: int) -> None:
    with changing(pk=game_id) as table:
        table.routine = True
        cutoff = timezone.now() - OFFLINE_AFTER
        for seat in table.seats:
            if seat.online and seat.last_seen and seat.last_seen < cutoff:
                seat.online = False
                seat.save(update_fields=["online"])
                table.clock_reset |= _left_before_being_awaited(table, seat)
        votes.settle(table)


def _left_before_being_awaited(table: Table, seat: Seat) -> bool:
    """They still counted as online then, so a live game has not yet notified them."""
    since = table.game.awaited_since
    unseen = seat.last_seen is not None and since is not None and seat.last_seen < since
    return table.game.is_live and seat is table.awaited and seat.is_attended and unseen


def lobbies_without_host() -> set[int]:
    """Live lobbies where someone waits for a host who has walked away."""
    # From the few who are online. As a join, SQLite would start from every stored lobby.
    is_live_lobby = Game.objects.filter(
        pk=OuterRef("game"), status=Game.Status.LOBBY, pace=Game.Pace.LIVE
    )
    waiting = Seat.objects.filter(Exists(is_live_lobby), online=True).values("game_id")
    # Someone who was seated by a rematch, and then made host, may never have come.
    absent = Seat.objects.alias(seen=Coalesce("last_seen", "game__created_at")).filter(
        game_id__in=waiting,
        user=F("game__host"),
        seen__lt=timezone.now() - HOST_GONE_AFTER,
    )
    return set(absent.values_list("game_id", flat=True))


def replace_host(game_id: int) -> None:
    with changing(pk=game_id) as table:
        host = table.seat_of(table.game.host_id)
        if host and not host.online and any(seat.online for seat in table.people):
            lobby.pass_hosting(table)
