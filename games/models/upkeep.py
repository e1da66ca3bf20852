"""What the server's processes tell each other."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """One row: when the sweep last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)

    @classmethod
    def last(cls) -> datetime | None:
        return cls.objects.values_list("at", flat=True).first()

    @classmethod
    def is_recent(cls) -> bool:
        """If so, beat, the broker and a worker are all running."""
        return cls.objects.filter(at__gt=timezone.now() - timedelta(seconds=30)).exists()


class OpenSocket(models.Model):
    """Counts towards its owner's limit for as long as its process keeps renewing it."""

    owner = models.CharField(max_length=64, db_index=True)
    process = models.UUIDField(db_index=True)
    renewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Socket {self.pk}"
