"""Your games: one user's seats, those that wait for them first."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.urls import reverse

from games.engine.state import Phase
from games.models import Game, Seat

OPEN_GAMES_SHOWN = 50
PAST_GAMES_SHOWN = 3

_WAITS = Q(game__awaited=F("position"), game__paused=False, bot="")
_SOONEST = F("game__deadline").asc(nulls_last=True)


class Entry(NamedTuple):
    url: str
    suspect: str
    headline: str
    rivals: str
    waits: bool
    deadline: datetime | None


def waiting_seats(user_id: int | None) -> QuerySet[Seat]:
    """The seats whose games wait for this user, the most urgent first."""
    return Seat.objects.filter(_WAITS, user=user_id or 0).select_related("game").order_by(_SOONEST)


def your_games(user_id: int) -> list[Entry]:
    own = Seat.objects.filter(user=user_id).select_related("game").defer("game__snapshot")
    current = own.filter(game__ended_at=None).annotate(waits=_WAITS)
    current = current.order_by(F("waits").desc(nulls_last=True), _SOONEST, "-game__attended_at")
    past = own.filter(game__ended_at__isnull=False).order_by("-game__ended_at")
    seats = [*current[:OPEN_GAMES_SHOWN], *past[:PAST_GAMES_SHOWN]]

    tables: dict[int, list[tuple[str, str]]] = defaultdict(list)
    company = Seat.objects.filter(game__in=[seat.game_id for seat in seats])
    for game_id, name, bot in company.values_list("game_id", "name", "bot"):
        tables[game_id].append((name, bot))
    return [_entry(seat, tables[seat.game_id]) for seat in seats]


def _entry(seat: Seat, table: list[tuple[str, str]]) -> Entry:
    game, names = seat.game, [name for name, _ in table]
    waits = game.awaited == seat.position and not game.paused and not seat.bot
    if game.status == Game.Status.LOBBY:
        headline = f"Gathering players: {game.code}"
    elif game.winner is not None:
        won = game.winner == seat.position and not seat.bot
        headline = f"{'You' if won else names[game.winner]} won"
    elif game.awaited is None:
        headline = "Nobody won" if game.status == Game.Status.FINISHED else "Called off"
    elif game.paused:
        headline = "Paused"
    elif waits:
        headline = "Show a card" if game.phase == Phase.DISPROVE else "Your turn"
    else:
        headline = f"Waiting for {names[game.awaited]}"
    timed = game.awaited is not None and not table[game.awaited][1]
    return Entry(
        url=reverse("game", args=[game.code]),
        suspect=seat.suspect,
        headline=headline,
        rivals=", ".join(name for place, name in enumerate(names) if place != seat.position),
        waits=waits,
        deadline=game.deadline if timed else None,
    )
