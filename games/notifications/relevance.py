"""Whether a notice is still news, judged when it is about to be sent."""

from datetime import datetime

from accounts.models import User
from games import presence
from games.models import Game, Seat
from games.notifications import timing
from games.notifications.models import Notification
from games.table import Table

Kind = Notification.Kind


def recipient(notice: Notification, table: Table) -> User | None:
    """Whom the notice is for now, or None if events have overtaken it."""
    if notice.kind == Kind.INVITED:
        is_open = table.game.invitations.filter(user=notice.user, declined=False).exists()
        return notice.user if is_open else None
    seat = _seat(notice, table)
    return seat.user if seat and _still_true(notice, table, seat) else None


def was_seen(notice: Notification, table: Table) -> bool:
    seat = _seat(notice, table)
    return bool(seat and seat.last_seen and seat.last_seen > _news_time(notice, table.game))


def not_before(notice: Notification, table: Table, user: User, now: datetime) -> datetime | None:
    """When to look at the notice again, if it is too early to send it."""
    game, seat = table.game, _seat(notice, table)
    if (news_time := _news_time(notice, game)) > now:  # The deadline has moved.
        return news_time
    # Someone who was just here either shows another sign of life by then, or has gone.
    if seat and seat.last_seen and (gone_at := seat.last_seen + presence.OFFLINE_AFTER) > now:
        return gone_at
    if morning := timing.held_until(user, now, deadline_of(notice, game)):
        return min(morning, now + timing.RECONSIDER_AFTER)
    return None


def deadline_of(notice: Notification, game: Game) -> datetime | None:
    return game.deadline if notice.kind in Notification.SUMMONSES else None


def _still_true(notice: Notification, table: Table, seat: Seat) -> bool:
    game = table.game
    if notice.kind not in Notification.SUMMONSES:
        return game.is_over == (notice.kind == Kind.ENDED)
    if seat is not table.awaited or seat.bot or game.paused or game.turn != notice.turn:
        return False
    return notice.kind != Kind.REMINDER or timing.reminder_time(game) is not None


def _news_time(notice: Notification, game: Game) -> datetime:
    reminder_time = timing.reminder_time(game) if notice.kind == Kind.REMINDER else None
    return reminder_time or notice.created_at


def _seat(notice: Notification, table: Table) -> Seat | None:
    return next((seat for seat in table.seats if seat.pk == notice.seat_id), None)
