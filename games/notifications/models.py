from django.conf import settings
from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils import timezone

from games.models import Game, Seat


class Notification(models.Model):
    """One notice by one channel. It is worded when it is sent, so it holds no text."""

    class Kind(models.TextChoices):
        TURN = "turn", "Your turn"
        ASKED = "asked", "Show a card"
        ANSWERED = "answered", "Your suggestion is answered"
        REMINDER = "reminder", "Time is running out"
        NUDGE = "nudge", "The table is waiting for you"
        INVITED = "invited", "You are invited"
        STARTED = "started", "The game has started"
        ENDED = "ended", "The game is over"

    class Channel(models.TextChoices):
        PUSH = "push"
        EMAIL = "email", "E-mail"

    class Status(models.TextChoices):
        PENDING = "pending"
        SENT = "sent"
        SEEN = "seen", "Seen in the game"
        DROPPED = "dropped", "No longer relevant"
        UNREACHABLE = "unreachable", "No channel"
        FAILED = "failed"

    # The kinds that hold only while the game waits for their seat.
    SUMMONSES = (Kind.TURN, Kind.ASKED, Kind.ANSWERED, Kind.REMINDER, Kind.NUDGE)

    game = models.ForeignKey(Game, models.CASCADE, related_name="notifications", db_index=False)
    # A notice follows its seat to a new owner. An invitation has only a user.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    turn = models.PositiveIntegerField(default=0)
    channel = models.CharField(max_length=5, choices=Channel, default=Channel.PUSH)
    backs_up = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="fallback"
    )

    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=60, blank=True)  # A status code or an exception's class.
    devices_done = models.JSONField(default=list, blank=True)  # Ids that a retry leaves out.

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(status="pending"), name="notification_due"),
            models.Index(fields=["game", "turn"], name="notification_turn"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} by {self.channel}"

    @classmethod
    def settled_as(cls, status: str) -> Case:
        """For an update. A push that reached one device was sent, whatever became of the rest."""
        return Case(When(sent_at=None, then=Value(status)), default=Value(cls.Status.SENT))
