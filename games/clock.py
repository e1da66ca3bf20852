"""When the server acts for the awaited seat. Every deadline is a column, found by the sweep."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine.state import Phase, State
from games.models import Game, Heartbeat
from games.table import Table

LIVE_DISPROOF = timedelta(seconds=30)
TIME_TO_LOOK = timedelta(seconds=20)  # At the answer, however little of the turn was left.
# For a slow turn begun at the last moment, or after a restart but before `beat` has noticed it.
TIME_TO_FINISH = timedelta(minutes=10)
ENDS_ITSELF_AFTER = timedelta(minutes=10)
DOWNTIME = timedelta(minutes=1)  # A longer gap between sweeps means that the server was down.

# A bot lingers where there is most to take in. Its hand has no say in this.
_BOT_BEATS = {
    Phase.START: 0.7,
    Phase.MOVE: 0.8,
    Phase.SUGGEST: 1,
    Phase.DISPROVE: 1.5,
    Phase.END: 1.5,
}


def turn_allowance(game: Game) -> timedelta | None:
    return (timedelta(seconds=game.timer) if game.is_live else timedelta(hours=game.pace)) or None


def disproof_allowance(game: Game) -> timedelta | None:
    allowance = turn_allowance(game)
    return allowance and (LIVE_DISPROOF if game.is_live else allowance / 2)


def restart(table: Table) -> None:
    """Give the awaited seat its whole time: at the start, at a new pace or after a pause."""
    table.game.turn_left = turn_allowance(table.game)
    table.clock_reset = True
    _await(table, timezone.now())


def advance(table: Table, before: State) -> None:
    game, state, now = table.game, table.state, timezone.now()
    if state.version == before.version:
        set_deadline(table)
        return
    if state.turn != before.turn:
        game.turn_left = turn_allowance(game)
    elif game.turn_left is not None and game.awaited_since:
        if before.phase is Phase.DISPROVE:  # The suggester's clock stood still.
            game.turn_left = max(game.turn_left, TIME_TO_LOOK)
        else:
            game.turn_left -= now - game.awaited_since
        if not game.is_live:
            game.turn_left = max(game.turn_left, TIME_TO_FINISH)
    _await(table, now)


def note_answer_seen(table: Table) -> None:
    """The awaited player has the game on screen. If only its end is left, their turn winds up."""
    game = table.game
    if game.phase == Phase.END and not game.is_live and not game.answer_seen_at:
        game.answer_seen_at = timezone.now()
        set_deadline(table)


def set_deadline(table: Table) -> None:
    game, seat, since = table.game, table.awaited, table.game.awaited_since
    if seat is None or since is None or game.paused:
        game.deadline = None
    elif seat.bot:
        pause = 0 if game.fast_forward else settings.CLUE_BOT_PACE * _BOT_BEATS[Phase(game.phase)]
        game.deadline = since + timedelta(seconds=pause)
    else:
        left = disproof_allowance(game) if game.phase == Phase.DISPROVE else game.turn_left
        moments = (
            None if left is None else since + left,
            game.answer_seen_at and game.answer_seen_at + ENDS_ITSELF_AFTER,
            game.skip_at,
        )
        game.deadline = min(filter(None, moments), default=None)


def _await(table: Table, now: datetime) -> None:
    game = table.game
    game.awaited_since = now
    game.answer_seen_at = game.skip_at = game.skip_by = None
    set_deadline(table)
    if table.awaited and table.awaited.online:
        note_answer_seen(table)


@transaction.atomic
def beat() -> None:
    """Record that the server runs, and give back any time during which it did not."""
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if now - heartbeat.at > DOWNTIME:
        timed = Game.objects.filter(deadline__isnull=False)
        for game in timed.select_for_update(no_key=True).order_by("pk"):  # As `people` locks them.
            # A move may have come in since the restart, or while only the worker was down.
            lost = now - max(heartbeat.at, game.awaited_since or now)
            moments = ("awaited_since", "deadline", "answer_seen_at", "skip_at")
            Game.objects.filter(pk=game.pk).update(
                revision=F("revision") + 1, **{name: F(name) + lost for name in moments}
            )
    heartbeat.at = now
    heartbeat.save()
