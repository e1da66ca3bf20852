"""Sends one notice, or decides why not."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Device, User
from accounts.sending import Outcome
from games.models import Game
from games.notifications import mail, outbox, push, reach, relevance, timing
from games.notifications.messages import Message, compose
from games.notifications.models import Notification
from games.table import Table, read_table

Channel, Kind, Status = Notification.Channel, Notification.Kind, Notification.Status

LEASE = timedelta(minutes=3)  # If a worker dies with a notice, another has it after this.
LIVE_PUSH_LASTS = timedelta(minutes=15)
PUSH_LASTS = timedelta(days=3)


def deliver(notice_id: int) -> None:
    now = timezone.now()
    due = Notification.objects.filter(pk=notice_id, status=Status.PENDING, due_at__lte=now)
    if not due.update(due_at=now + LEASE):  # Of any number of workers, one gets past this.
        return
    notice = Notification.objects.get(pk=notice_id)
    table = read_table(pk=notice.game_id)
    user = relevance.recipient(notice, table)
    if user is None:
        _settle(notice, Status.DROPPED)
    elif relevance.was_seen(notice, table):
        _settle(notice, Status.SEEN)
    elif later := relevance.not_before(notice, table, user, now):
        _put_off(notice, later)
    elif notice.attempts > len(timing.RETRY_WAITS):  # The last attempt never came to an end.
        _settle(notice, Status.FAILED)
    else:
        _send(notice, table, user)


def _send(notice: Notification, table: Table, user: User) -> None:
    game = table.game
    may_mail = notice.kind == Kind.INVITED or not game.is_live
    address = reach.addresses_of([user.pk]).get(user.pk) if may_mail else None
    devices = []
    if notice.channel == Channel.PUSH:
        devices = list(reach.devices_of([user.pk]).exclude(pk__in=notice.devices_done))
    if address and not devices and not notice.attempts:
        notice.channel = Channel.EMAIL
    if not (devices if notice.channel == Channel.PUSH else address):
        _settle(notice, Status.FAILED if notice.attempts else Status.UNREACHABLE)
        return

    # Counted first, so that an attempt that crashes is not repeated for ever.
    notice.user, notice.attempts = user, notice.attempts + 1
    notice.save(update_fields=["user", "attempts", "channel"])
    message = compose(notice, table, user)
    if address and notice.channel == Channel.EMAIL:
        _record(notice, [mail.send(user, address, game, message)])
        return
    outcomes = _push(notice, devices, message, _shelf_life(notice, game))
    with transaction.atomic():
        hopeful = _record(notice, outcomes)
        if address:
            _back_up(notice, timing.patience(game) if hopeful else timedelta(0))


def _push(
    notice: Notification, devices: list[Device], message: Message, lasts: timedelta
) -> list[Outcome]:
    # Side by side, so that a notice takes one timeout at most, however many devices hang.
    with ThreadPoolExecutor(len(devices)) as pool:
        outcomes = list(pool.map(lambda device: push.send(device, message, lasts), devices))
    for device, outcome in zip(devices, outcomes, strict=True):
        if outcome.retry_after is None:
            notice.devices_done.append(device.pk)
        if outcome.gone:
            device.delete()
    return outcomes


def _shelf_life(notice: Notification, game: Game) -> timedelta:
    """How long the push service should keep the message for a phone that is switched off."""
    if deadline := relevance.deadline_of(notice, game):
        return max(deadline - timezone.now(), timedelta(minutes=1))
    return LIVE_PUSH_LASTS if game.is_live else PUSH_LASTS


def _record(notice: Notification, outcomes: list[Outcome]) -> bool:
    """Settle the notice or plan its retry. False if it has failed for good."""
    now = timezone.now()
    if any(not outcome.error for outcome in outcomes):
        notice.sent_at = notice.sent_at or now
    notice.error = next((outcome.error for outcome in outcomes if outcome.error), notice.error)
    notice.save(update_fields=["sent_at", "error", "devices_done"])
    asked_for = [outcome.retry_after for outcome in outcomes if outcome.retry_after is not None]
    if asked_for and notice.attempts <= len(timing.RETRY_WAITS):
        _put_off(notice, now + max(timing.RETRY_WAITS[notice.attempts - 1], *asked_for))
        return True
    _settle(notice, Status.FAILED)
    return notice.sent_at is not None


def _back_up(notice: Notification, wait: timedelta) -> None:
    """Plan the e-mail that follows a push, once."""
    same = {
        name: getattr(notice, name) for name in ("game_id", "seat_id", "user_id", "kind", "turn")
    }
    when = {"created_at": notice.created_at, "due_at": timezone.now() + wait}
    fallback, _ = Notification.objects.get_or_create(
        backs_up=notice, defaults={**same, **when, "channel": Channel.EMAIL}
    )
    if not wait:
        outbox.hand_to_worker(fallback.pk)


def _put_off(notice: Notification, until: datetime) -> None:
    Notification.objects.filter(pk=notice.pk).update(due_at=until)


def _settle(notice: Notification, status: str) -> None:
    Notification.objects.filter(pk=notice.pk).update(status=Notification.settled_as(status))
