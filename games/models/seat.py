from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.names import MAX_NAME_LENGTH
from games.engine.cards import NAMES, SUSPECTS

from .game import Game


class Seat(models.Model):
    class Bot(models.TextChoices):
        NOVICE = "novice"
        LOGICIAN = "logician"
        MASTER = "master"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    position = models.PositiveSmallIntegerField()  # Clockwise from 0: the engine's seat number.
    suspect = models.CharField(max_length=10, choices=[(s, NAMES[s]) for s in SUSPECTS])
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # None for a bot, and for a person whose account is gone.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # The device that the seat was moved or reissued from, which may take it back.
    former_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    bot = models.CharField(max_length=10, choices=Bot, blank=True)  # Who plays it now.
    is_person = models.BooleanField(default=True)  # Stays true when a bot takes over.
    was_member = models.BooleanField(default=False)  # Registered when the game started.

    auto_answer = models.BooleanField(null=True, blank=True)  # None: as suits the game's pace.
    ranking = models.JSONField(default=list, blank=True)  # Secret: it lists the seat's hand.

    online = models.BooleanField(default=False)  # The game is on their screen.
    last_seen = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_seat_each")]
        indexes = [models.Index(fields=["last_seen"], condition=Q(online=True), name="seat_online")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_attended(self) -> bool:
        """Whether a person makes this seat's choices."""
        return self.user_id is not None and not self.bot


class Notepad(models.Model):
    """What a player wrote. It is theirs alone, and never evidence."""

    MAX_TEXT = 4000

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    marks = models.JSONField(default=dict)  # "plum.2" (card and column) -> symbols.
    undo = models.JSONField(default=list)  # Cells and what they held before, oldest first.
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Notepad {self.pk}"


class Transfer(models.Model):
    """A single-use link that moves a guest's seat to another device."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Transfer {self.pk}"
