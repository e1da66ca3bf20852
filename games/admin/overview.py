"""The figures on the admin's front page."""

from collections import Counter
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Count, F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import dateformat, timezone

from games.admin.health import health
from games.models import Game, Seat
from games.stats.charts import Chart, Series, line_chart
from games.stats.models import Activity, Result, Summary

DAYS = 30
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


class WinRate(NamedTuple):
    name: str
    games: int
    wins: int
    fair_share: float

    @classmethod
    def of(cls, name: str, games_by_size: dict[int, int], wins: int) -> "WinRate":
        share = sum(games / players for players, games in games_by_size.items())
        return cls(name, sum(games_by_size.values()), wins, share)


def overview() -> dict[str, Any]:
    counts = Counter(dict(Game.objects.values_list("status").annotate(Count("pk"))))
    finished, abandoned = counts[Game.Status.FINISHED], counts[Game.Status.ABANDONED]
    live, slow = (Summary.objects.filter(is_live__in=[is_live]) for is_live in (True, False))
    return {
        "health": health(),
        "playing": counts[Game.Status.PLAYING],
        "finished": finished,
        "ended": finished + abandoned,
        "rounds": _median(Summary.objects.all(), "rounds"),
        "live_length": _in_words(_median(live, "duration")),
        "slow_length": _in_words(_median(slow, "duration")),
        "chart": _days_chart(),
        "win_rates": [
            ("Wins by bot level", "Seat", _by_level()),
            ("Wins by turn order", "Moves", _by_order()),
        ],
    }


def _days_chart() -> Chart:
    today = timezone.localdate(timezone=timezone.get_default_timezone())
    days = [today - timedelta(days=ago) for ago in reversed(range(DAYS))]
    person = Coalesce("seat__user", -F("seat"), output_field=BigIntegerField())  # Erased: the seat.
    rows = (
        Activity.objects.filter(day__gte=days[0])
        .values_list("day")
        .annotate(games=Count("seat__game", distinct=True), people=Count(person, distinct=True))
    )
    counts = {day: (games, people) for day, games, people in rows}
    games, people = zip(*(counts.get(day, (0, 0)) for day in days), strict=True)
    return line_chart(
        "Games and active players per day",
        "Day",
        [dateformat.format(day, "j M") for day in days],
        [Series("Games", games), Series("Active players", people)],
    )


def _median(summaries: QuerySet[Summary], field: str) -> Any:
    middle = summaries.count() // 2
    return next(iter(summaries.order_by(field).values_list(field, flat=True)[middle:][:1]), None)


def _in_words(length: timedelta | None) -> str:
    if length is None:
        return ""
    if length < timedelta(hours=2):
        return f"{length / timedelta(minutes=1):.0f} min"
    if length < timedelta(days=2):
        return f"{length / timedelta(hours=1):.0f} hours"
    return f"{length / timedelta(days=1):.0f} days"


def _by_level() -> list[WinRate]:
    rows = Result.objects.values_list("bot", "players", "won").annotate(count=Count("*"))
    games: dict[str, Counter[int]] = {level: Counter() for level in ("", *Seat.Bot.values)}
    wins: Counter[str] = Counter()
    for level, players, won, count in rows:
        games[level][players] += count
        wins[level] += count * won
    return [
        WinRate.of(level.title() or "People", sizes, wins[level])
        for level, sizes in games.items()
        if sizes
    ]


def _by_order() -> list[WinRate]:
    """Of solved games only, so that wins and fair shares add up to the same."""
    solved = Summary.objects.filter(winner_order__isnull=False)
    games: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for players, order, count in solved.values_list("players", "winner_order").annotate(
        n=Count("*")
    ):
        games[players] += count
        wins[order or 0] += count
    return [
        WinRate.of(name, sizes, wins[order])
        for order, name in enumerate(ORDINALS, 1)
        if (sizes := {players: count for players, count in games.items() if players >= order})
    ]
