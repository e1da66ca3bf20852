"""Ratings are a function of the rated results, taken in the order in which their games ended."""

from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.stats.models import Rating, Result, Standing, points

MODEL = PlackettLuce()
NEWCOMER = Rating(mu=MODEL.mu, sigma=MODEL.sigma, games=0, wins=0)
_SKILL = ["mu", "sigma", "games", "wins"]


class Entry(NamedTuple):
    game_id: int
    ended_at: datetime
    seat_id: int
    player_id: int
    won: bool


def rerate(since: datetime | None = None) -> None:
    """Work out every rating from `since` on. That is one game's, unless it was recorded late."""
    results = Result.objects.filter(rated=True, seat__entrant__isnull=False)
    if since:
        results = results.filter(ended_at__gte=since)
        Rating.objects.filter(ended_at__gte=since).delete()
    else:
        Rating.objects.all().delete()
        Standing.objects.all().delete()
    rows = results.order_by("ended_at", "game_id", "seat_id").values_list(
        "game_id", "ended_at", "seat_id", "seat__entrant__player_id", "won"
    )
    entries = [Entry(*row) for row in rows]

    players = {entry.player_id for entry in entries}
    latest = {player: _latest(player) if since else NEWCOMER for player in players}
    ratings = []
    for _, table in groupby(entries, attrgetter("game_id")):
        for rating in _rate(list(table), latest):
            latest[rating.player_id] = rating
            ratings.append(rating)

    Rating.objects.bulk_create(ratings, batch_size=1000)
    Standing.objects.bulk_create(
        (
            Standing(player_id=player, **{name: getattr(rating, name) for name in _SKILL})
            for player, rating in latest.items()
        ),
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=_SKILL,
    )


def _latest(player_id: int) -> Rating:
    return Rating.objects.filter(player_id=player_id).order_by("games").last() or NEWCOMER


def _rate(table: list[Entry], latest: dict[int, Rating]) -> list[Rating]:
    """The winner comes first and the rest tie. If none of them won, nothing was learnt."""
    before = [latest[entry.player_id] for entry in table]
    teams = [[MODEL.rating(old.mu, old.sigma)] for old in before]
    if len(table) > 1 and any(entry.won for entry in table):
        teams = MODEL.rate(teams, ranks=[0 if entry.won else 1 for entry in table])
    return [
        Rating(
            seat_id=entry.seat_id,
            player_id=entry.player_id,
            ended_at=entry.ended_at,
            mu=new.mu,
            sigma=new.sigma,
            games=old.games + 1,
            wins=old.wins + entry.won,
            change=points(new.mu) - points(old.mu),
        )
        for entry, old, (new,) in zip(table, before, teams, strict=True)
    ]
