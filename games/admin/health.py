"""Signs that something needs looking at."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone

from games.models import Game, Heartbeat
from games.notifications.models import Notification
from games.stats.models import Unrecorded

STALLED_AFTER = timedelta(days=1)
OVERDUE_AFTER = timedelta(minutes=1)
FAILURES_WITHIN = timedelta(days=7)
UNRECORDED_AFTER = timedelta(minutes=5)


def troubles() -> dict[str, Q]:
    now, playing = timezone.now(), Q(status=Game.Status.PLAYING)
    return {
        # No clock will ever move these on.
        "stalled": playing & Q(deadline=None, awaited_since__lt=now - STALLED_AFTER),
        "overdue": playing & Q(deadline__lt=now - OVERDUE_AFTER),
    }


def health() -> dict[str, Any]:
    now, heartbeat = timezone.now(), Heartbeat.last()
    failed = Notification.objects.filter(
        status=Notification.Status.FAILED, created_at__gte=now - FAILURES_WITHIN
    )
    failures = list(failed.values_list("channel", "error").annotate(Count("pk")))
    return {
        **{name: Game.objects.filter(trouble).count() for name, trouble in troubles().items()},
        "failures": failures,
        "failed": sum(count for *_, count in failures),
        "unrecorded": Unrecorded.objects.filter(game__ended_at__lt=now - UNRECORDED_AFTER).count(),
        "heartbeat": heartbeat,
        "worker_is_up": Heartbeat.is_recent(),
    }
