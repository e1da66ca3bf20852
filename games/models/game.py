from typing import Self, get_args

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games import codes
from games.deduction.sheet import Level
from games.engine.events import Event as Fact
from games.engine.evolve import replay
from games.engine.state import State

EVENT_FORMAT = 1
# Change this whenever State changes: older snapshots are then rebuilt from their logs.
SNAPSHOT_FORMAT = b"\x01"

_EVENT_TYPES: dict[str, type[Fact]] = {
    event_type.__name__: event_type for event_type in get_args(Fact)
}
_STATE_DECODER = msgspec.msgpack.Decoder(State)

# What this process last wrote, by game. A state that is carried on shares its history with the
# one before it; one that is decoded costs as much as the game is long.
_LATEST_STATES: dict[int, tuple[bytes, State]] = {}
STATES_KEPT = 1000


class Game(models.Model):
    """A table and its options. Change one only inside `games.table.changing`."""

    class Status(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        FINISHED = "finished"  # Solved, or unsolved with everyone a ghost.
        ABANDONED = "abandoned"  # By agreement, by a moderator or through neglect.

    class Pace(models.IntegerChoices):
        """Hours a turn."""

        LIVE = 0, "Live"
        HALF_DAY = 12, "12 hours a turn"
        DAY = 24, "1 day a turn"
        THREE_DAYS = 72, "3 days a turn"
        WEEK = 168, "7 days a turn"

    class Timer(models.IntegerChoices):
        """Seconds a turn, in a live game."""

        OFF = 0, "No timer"
        ONE = 60, "1 minute"
        TWO = 120, "2 minutes"
        FIVE = 300, "5 minutes"

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")

    pace = models.PositiveSmallIntegerField(choices=Pace, default=Pace.LIVE)
    timer = models.PositiveSmallIntegerField(choices=Timer, default=Timer.OFF)
    notepad = models.CharField(
        max_length=10,
        choices=[(level.value, level.title()) for level in Level],
        default=Level.CLERK.value,
    )
    keep_moving = models.BooleanField(default=False)
    exact_roll = models.BooleanField(default=False)
    blocking = models.BooleanField(default=False)
    open_dummy = models.BooleanField(default=False)
    rated = models.BooleanField(default=True)  # The host's wish, and from the start the fact.
    arranged = models.BooleanField(default=False)  # The seats match chairs, not the suspects.

    revision = models.PositiveIntegerField(default=0)  # Rises with anything that a screen shows.
    length = models.PositiveIntegerField(default=0)  # Events in the log.
    snapshot = models.BinaryField(default=b"")

    # Public facts copied from the state, for lists and the sweep.
    turn = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=10, blank=True)
    awaited = models.PositiveSmallIntegerField(null=True, blank=True)  # A seat's position.
    winner = models.PositiveSmallIntegerField(null=True, blank=True)

    awaited_since = models.DateTimeField(null=True, blank=True)
    turn_left = models.DurationField(null=True, blank=True)  # As of `awaited_since`.
    answer_seen_at = models.DateTimeField(null=True, blank=True)
    skip_at = models.DateTimeField(null=True, blank=True)
    skip_by = models.PositiveSmallIntegerField(null=True, blank=True)
    # When the server acts for the awaited seat: a bot's move, a skip or a time-out.
    deadline = models.DateTimeField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    fast_forward = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    attended_at = models.DateTimeField(default=timezone.now)  # When a person last did something.

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="game_due"),
            models.Index(fields=["status", "ended_at"], name="game_status"),
            models.Index(fields=["status", "awaited_since"], name="game_moving"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.code])

    @property
    def is_live(self) -> bool:
        return self.pace == self.Pace.LIVE

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABANDONED)

    def read_log(self, since: int = 0) -> list[Fact]:
        """Events from number `since` on, secrets included: pass them through `event_for`."""
        rows = Event.objects.filter(game=self, sequence__gte=since, sequence__lt=self.length)
        return [_decode(*row) for row in rows.values_list("format", "kind", "data")]

    def read_state(self) -> State:
        """The state, secrets included: pass it through `view_for`."""
        snapshot = bytes(self.snapshot)
        written, state = _LATEST_STATES.get(self.pk, (None, None))
        if state and written == snapshot:
            return state
        if snapshot.startswith(SNAPSHOT_FORMAT):
            try:
                return _STATE_DECODER.decode(snapshot[len(SNAPSHOT_FORMAT) :])
            except msgspec.DecodeError:
                pass  # Only a cache.
        return replay(self.read_log())

    def keep_state(self, state: State) -> None:
        self.snapshot = SNAPSHOT_FORMAT + msgspec.msgpack.encode(state)
        if len(_LATEST_STATES) >= STATES_KEPT:
            _LATEST_STATES.clear()
        _LATEST_STATES[self.pk] = self.snapshot, state
        self.turn, self.phase = state.turn, state.phase.value
        self.awaited, self.winner = state.awaited, state.winner


class Event(models.Model):
    """One fact in a game's log. Only `games.play` writes them, and no fact is ever changed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=EVENT_FORMAT)
    kind = models.CharField(max_length=24)
    data = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence"]
        constraints = [models.UniqueConstraint(fields=["game", "sequence"], name="event_once")]

    def __str__(self) -> str:
        return f"{self.sequence} {self.kind}"

    @classmethod
    def recording(cls, game: Game, sequence: int, event: Fact) -> Self:
        data = msgspec.to_builtins(event)
        return cls(game_id=game.pk, sequence=sequence, kind=type(event).__name__, data=data)


def _decode(event_format: int, kind: str, data: object) -> Fact:
    if event_format != EVENT_FORMAT:
        raise ValueError(f"Event format {event_format} is from a later release than this one.")
    return msgspec.convert(data, _EVENT_TYPES[kind])
