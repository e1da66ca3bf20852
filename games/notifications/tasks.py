"""These run on the `slow` queue, and each is safe to repeat."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games import clock
from games.models import Game, Heartbeat
from games.notifications import delivery
from games.notifications.models import Notification

KEPT_FOR = timedelta(days=30)
BATCH = 500
STALE_AFTER = 15  # Seconds. The next sweep queues it again, so a slow lane cannot pile up.


@shared_task
def deliver(notice_id: int) -> None:
    with suppress(Game.DoesNotExist, Notification.DoesNotExist):  # Deleted meanwhile.
        delivery.deliver(notice_id)


@shared_task
def sweep() -> None:
    now = timezone.now()
    if now - (Heartbeat.last() or now) > clock.DOWNTIME:
        return  # Deadlines are about to move, by the time that the server was down.
    due = Notification.objects.filter(status=Notification.Status.PENDING, due_at__lte=now)
    for notice_id in list(due.order_by("due_at", "pk").values_list("pk", flat=True)[:BATCH]):
        deliver.apply_async((notice_id,), expires=STALE_AFTER)
    old = Notification.objects.filter(created_at__lt=now - KEPT_FOR)
    old.exclude(status=Notification.Status.PENDING).delete()
