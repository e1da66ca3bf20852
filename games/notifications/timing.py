"""When a notice should go."""

from datetime import UTC, datetime, timedelta

from accounts.models import User
from games import clock
from games.engine.state import Phase
from games.models import Game

TIME_TO_ACT = timedelta(minutes=30)  # Quiet hours give way if they would leave less than this.
RECONSIDER_AFTER = timedelta(minutes=30)  # A held notice follows a change of quiet hours.
SHORTEST_PATIENCE = timedelta(minutes=10)
RETRY_WAITS = tuple(timedelta(minutes=minutes) for minutes in (0.5, 2, 8, 30, 60, 120))


def reminder_time(game: Game) -> datetime | None:
    """When three quarters of the awaited player's time are gone, as the deadline now stands."""
    asked = game.phase == Phase.DISPROVE
    allowance = clock.disproof_allowance(game) if asked else clock.turn_allowance(game)
    if game.is_live or game.answer_seen_at or not (game.deadline and allowance):
        return None
    return game.deadline - allowance / 4


def patience(game: Game) -> timedelta:
    """How long a push may go unanswered before the e-mail follows it."""
    return max(timedelta(hours=game.pace) / 12, SHORTEST_PATIENCE)


def quiet_ends(user: User, now: datetime) -> datetime | None:
    """When the user's quiet hours end, if `now` is within them."""
    start, end = user.quiet_from, user.quiet_until
    if start is None or end is None:
        return None
    local = now.astimezone(user.zone)
    time = local.time()
    if not (start <= time < end if start <= end else time >= start or time < end):
        return None
    day = local.date() + timedelta(days=time >= end)
    # On the night that the clocks go back, an hour of the wall clock comes twice.
    readings = (datetime.combine(day, end.replace(fold=fold), user.zone) for fold in (0, 1))
    return next((at for each in readings if (at := each.astimezone(UTC)) > now), None)


def held_until(user: User, now: datetime, deadline: datetime | None) -> datetime | None:
    """The end of quiet hours, unless waiting for it would cost the player their move."""
    morning = quiet_ends(user, now)
    return None if morning and deadline and morning + TIME_TO_ACT > deadline else morning
