"""But for `Entrant`, all of these can be rebuilt from the games' logs and seats.

Rows hang on seats, not on users, so they follow a seat that is merged or vacated.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models import Q
from django.template.defaultfilters import pluralize

from games.models import Game, Seat

SETTLED_AFTER = 5  # Rated games. Until then a rating is provisional.


def points(mu: float) -> int:
    """A skill on the scale that players see, where a newcomer has 1,500."""
    return round(500 + 40 * mu)


def _outliving_its_user() -> dict[str, Any]:
    """An erased account leaves its bare number, so that nobody else's rating has to change."""
    return {"to": settings.AUTH_USER_MODEL, "on_delete": models.DO_NOTHING, "db_constraint": False}


class Entrant(models.Model):
    """The member who sat here when a rated game started."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    player = models.ForeignKey(**_outliving_its_user(), related_name="+", db_index=False)

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Unrecorded(models.Model):
    """The to-do list: written with a game's last event, and deleted with its results."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Unrecorded {self.pk}"


class Ledger(models.Model):
    """One row, locked by whoever is writing results and ratings."""

    # Games that ended at this moment or later have yet to be rated, or rated again.
    unrated_from = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return "Ledger"

    @classmethod
    @contextmanager
    def locked(cls) -> Iterator["Ledger"]:
        with transaction.atomic():
            ledger, _ = cls.objects.select_for_update().get_or_create(pk=1)
            yield ledger
            ledger.save()


class Summary(models.Model):
    """A game that was played out."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    players = models.PositiveSmallIntegerField()
    rounds = models.PositiveIntegerField(db_index=True)
    is_live = models.BooleanField()
    duration = models.DurationField()
    winner_order = models.PositiveSmallIntegerField(null=True, blank=True)  # 1: they moved first.

    class Meta:
        indexes = [
            models.Index(fields=["players", "winner_order"], name="summary_order"),
            models.Index(fields=["is_live", "duration"], name="summary_duration"),
        ]

    def __str__(self) -> str:
        return f"Summary {self.pk}"


class Result(models.Model):
    """How one seat did in a game that was played out."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    ended_at = models.DateTimeField()
    players = models.PositiveSmallIntegerField()
    bot = models.CharField(max_length=10, choices=Seat.Bot, blank=True)  # Blank for a person.
    against_bots = models.BooleanField()  # Every other seat was a bot's.
    rated = models.BooleanField()  # The game was; this seat only if it has an Entrant.
    won = models.BooleanField()
    accused = models.BooleanField()  # Rightly if they won, and otherwise wrongly.
    turns = models.PositiveIntegerField()  # Their own.

    class Meta:
        indexes = [
            models.Index(fields=["ended_at"], condition=Q(rated=True), name="result_rated"),
            models.Index(fields=["bot", "players", "won"], name="result_bot"),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def outcome(self) -> str:
        if self.won:
            return f"Solved in {self.turns} turn{pluralize(self.turns)}"
        return "Accused wrongly" if self.accused else "Did not solve it"

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.game.seats.all() if seat.pk != self.seat_id]


class Skill(models.Model):
    """Where a member stands after some number of rated games."""

    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def points(self) -> int:
        return points(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class Rating(Skill):
    """After one game."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True)
    player = models.ForeignKey(**_outliving_its_user(), related_name="+", db_index=False)
    ended_at = models.DateTimeField(db_index=True)
    change = models.IntegerField()  # In points.

    class Meta:
        indexes = [models.Index(fields=["player", "games"], name="rating_history")]

    def __str__(self) -> str:
        return str(self.points)


class Standing(Skill):
    """After their latest game."""

    player = models.OneToOneField(
        **_outliving_its_user(), primary_key=True, related_name="standing"
    )

    def __str__(self) -> str:
        return str(self.points)


class Activity(models.Model):
    """A person took a turn in this seat on this day, in the site's time zone."""

    day = models.DateField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "seat"], name="active_once")]

    def __str__(self) -> str:
        return f"{self.seat_id} on {self.day}"
