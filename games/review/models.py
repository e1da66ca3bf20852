from datetime import timedelta

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game

from .findings import Findings

LEASE = timedelta(seconds=50)  # A worker that has not finished by then is taken for dead.
MOST_ATTEMPTS = 3  # After that, only a visit tries again.


class ReviewQuerySet(models.QuerySet["Review"]):
    def unclaimed(self) -> "ReviewQuerySet":
        """Those that are still to do, and that no worker is busy with."""
        lapsed = Q(claimed_at__isnull=True) | Q(claimed_at__lt=timezone.now() - LEASE)
        return self.filter(lapsed, findings__isnull=True)


class Review(models.Model):
    """Made when a game ends. Until it has its findings, it is an entry on the to-do list."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    findings = models.JSONField(null=True, blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveIntegerField(default=0)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["queued_at"], condition=Q(findings__isnull=True), name="review_to_do"
            )
        ]

    def __str__(self) -> str:
        return f"Review {self.pk}"

    @property
    def keeps_failing(self) -> bool:
        return self.attempts >= MOST_ATTEMPTS

    def read_findings(self) -> list[Findings]:
        """By seat. Empty until the review has been worked out."""
        return msgspec.convert(self.findings or [], list[Findings])
