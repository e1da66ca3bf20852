"""What goes on around a game without being part of its log."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.names import MAX_NAME_LENGTH

from .game import Game
from .seat import Seat


class Message(models.Model):
    """Table talk."""

    MAX_TEXT = 500

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=MAX_TEXT)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text


class Invitation(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="invitations", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="invited_once")]

    def __str__(self) -> str:
        return f"{self.user} to {self.game}"


class Latecomer(models.Model):
    """A spectator who wants a seat in the rematch."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="latecomers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="late_once")]

    def __str__(self) -> str:
        return self.name


class Proposal(models.Model):
    """Something that happens once the table agrees. One refusal deletes it."""

    class Kind(models.TextChoices):
        PAUSE = "pause"
        END = "end"
        PACE = "pace"
        SEAT = "seat"

    game = models.ForeignKey(Game, models.CASCADE, related_name="proposals", db_index=False)
    kind = models.CharField(max_length=5, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")  # Theirs, or asked for.
    pace = models.PositiveSmallIntegerField(choices=Game.Pace, null=True, blank=True)
    approvals = models.JSONField(default=list)  # Seats' ids.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "kind"], name="proposed_once")]

    def __str__(self) -> str:
        return f"{self.kind} in {self.game_id}"
