"""Decides who is to be told what, and writes it down in the transaction of the change."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games import signals
from games.engine import events as e
from games.engine.commands import Refusal
from games.engine.state import Phase
from games.models import Game, Invitation, Seat
from games.notifications import reach, timing
from games.notifications.models import Notification
from games.table import Table

Kind, Status = Notification.Kind, Notification.Status


@receiver(signals.progressed)
def note_progress(game: Game, seats: list[Seat], events: Sequence[e.Event], **kwargs: Any) -> None:
    happened = {type(event) for event in events}
    if e.GameEnded in happened:
        _tell_of_end(game, seats, events)
        return
    awaited = None if game.awaited is None or game.paused else seats[game.awaited]
    if e.TurnBegan in happened and game.turn == 1:
        others = [s for s in seats if s is not awaited]
        _tell(
            game, Kind.STARTED, [s for s in others if not (s.online and s.user_id == game.host_id)]
        )
    if awaited is None or not awaited.is_attended:
        return
    if kind := _summons(game, happened):
        _summon(game, kind, awaited)
    elif happened & {e.Resigned, e.HandedToBot} and (due_at := timing.reminder_time(game)):
        # A leaver may have been the last voice against a change of pace.
        _pending(game).filter(kind=Kind.REMINDER, attempts=0).update(due_at=due_at)


@receiver(signals.invited)
def note_invitation(invitation: Invitation, **kwargs: Any) -> None:
    _post([Notification(game=invitation.game, user=invitation.user, kind=Kind.INVITED)])


def nudge(table: Table) -> None:
    """Remind the awaited player now. Raises Refusal if nobody is awaited or can be reached."""
    seat = table.awaited
    if seat is None or not seat.is_attended or table.game.paused:
        raise Refusal("The game is not waiting for a person.")
    channels = reach.channels_of([seat]).get(seat.pk, "")
    if not channels or (table.game.is_live and "push" not in channels):
        raise Refusal(f"{seat.name} cannot be notified.")
    _withdraw(table.game, Q(kind=Kind.NUDGE))
    _post([_notice(table.game, Kind.NUDGE, seat)])


def _summons(game: Game, happened: set[type[e.Event]]) -> str | None:
    """What the awaited seat is newly wanted for. No events means that its clock was restarted."""
    if game.phase == Phase.DISPROVE:
        return Kind.ASKED if not happened or e.Asked in happened else None
    if not happened or e.TurnBegan in happened:
        return Kind.TURN
    return Kind.ANSWERED if e.Showed in happened and e.Suggested not in happened else None


def _summon(game: Game, kind: str, seat: Seat) -> None:
    if not _worth_telling(game, [seat]):
        return
    _withdraw(game, Q(kind__in=Notification.SUMMONSES) | Q(kind=Kind.STARTED, seat=seat))
    notices = [_notice(game, kind, seat)]
    if (due_at := timing.reminder_time(game)) and due_at > timezone.now():
        notices.append(_notice(game, Kind.REMINDER, seat, due_at))
    _post(notices)


def _tell_of_end(game: Game, seats: list[Seat], events: Sequence[e.Event]) -> None:
    if game.is_live and game.status == Game.Status.ABANDONED:
        return
    accusers = {event.seat for event in events if isinstance(event, e.Accused)}
    _tell(game, Kind.ENDED, [seat for seat in seats if seat.position not in accusers])


def _tell(game: Game, kind: str, seats: list[Seat]) -> None:
    _post([_notice(game, kind, seat) for seat in _worth_telling(game, seats)])


def _worth_telling(game: Game, seats: list[Seat]) -> list[Seat]:
    """A live game with everyone at the table must cost no query."""
    people = [seat for seat in seats if seat.user_id]
    if not game.is_live:
        return people
    away = {seat.user_id: seat for seat in people if seat.user_id and not seat.online}
    if not away:
        return []
    return [away[pk] for pk in set(reach.devices_of(away).values_list("user_id", flat=True))]


def _notice(game: Game, kind: str, seat: Seat, due_at: datetime | None = None) -> Notification:
    due_at = due_at or timezone.now()
    return Notification(
        game=game, seat=seat, user_id=seat.user_id, kind=kind, turn=game.turn, due_at=due_at
    )


def _pending(game: Game) -> QuerySet[Notification]:
    return Notification.objects.filter(game=game, status=Status.PENDING)


def _withdraw(game: Game, which: Q) -> None:
    _pending(game).filter(which).update(status=Notification.settled_as(Status.DROPPED))


def _post(notices: list[Notification]) -> None:
    for notice in Notification.objects.bulk_create(notices):
        if notice.kind != Kind.REMINDER:
            hand_to_worker(notice.pk)


def hand_to_worker(notice_id: int) -> None:
    def send() -> None:
        current_app.send_task("games.notifications.tasks.deliver", [notice_id])

    transaction.on_commit(send, robust=True)  # If the broker is down, the sweep finds the row.
