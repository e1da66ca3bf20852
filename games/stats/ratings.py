"""Ratings are a function of the rated results, taken in the order in which their games ended.

They are worked out a batch at a time, as on SQLite every move waits while the ledger is locked.
"""

import time
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from openskill.models import PlackettLuce

from games.stats.models import Ledger, Rating, Result, Standing, points

BATCH = 300  # Results.
MODEL = PlackettLuce()
NEWCOMER = Rating(mu=MODEL.mu, sigma=MODEL.sigma, games=0, wins=0)
_SKILL = ["mu", "sigma", "games", "wins"]


class Entry(NamedTuple):
    game_id: int
    ended_at: datetime
    seat_id: int
    player_id: int
    won: bool


def rerate() -> None:
    """Work out every rating again."""
    with Ledger.locked() as ledger:
        Rating.objects.exclude(
            seat__result__rated=True, seat__result__ended_at=F("ended_at")
        ).delete()
        Standing.objects.exclude(Exists(Rating.objects.filter(player=OuterRef("pk")))).delete()
        ledger.unrated_from = datetime.min.replace(tzinfo=UTC)
    catch_up()


def catch_up() -> None:
    while Ledger.objects.filter(unrated_from__isnull=False).exists():
        with Ledger.locked() as ledger:
            began = time.monotonic()
            rate_batch(ledger)
        time.sleep(time.monotonic() - began)  # SQLite has no queue: a move needs a gap to get in.


def rate_from(ledger: Ledger, moment: datetime) -> None:
    """That is one game, unless it was recorded late. `catch_up` does what one batch leaves."""
    ledger.unrated_from = min(moment, ledger.unrated_from or moment)
    rate_batch(ledger)


def rate_batch(ledger: Ledger) -> None:
    if (since := ledger.unrated_from) is None:
        return
    results = Result.objects.filter(rated=True, ended_at__gte=since).order_by("ended_at")
    ends = results.values_list("ended_at", flat=True)
    # Games that ended in the same instant stay together.
    until = max(ends[:BATCH], default=since)
    ledger.unrated_from = ends.filter(ended_at__gt=until).first()
    results = results.filter(ended_at__lte=until, seat__entrant__isnull=False)
    rows = results.order_by("ended_at", "game_id", "seat_id").values_list(
        "game_id", "ended_at", "seat_id", "seat__entrant__player_id", "won"
    )

    latest, ratings = _ratings_before(results, since), []
    for _, table in groupby(map(Entry._make, rows), attrgetter("game_id")):
        for rating in _rate(list(table), latest):
            latest[rating.player_id] = rating
            ratings.append(rating)

    Rating.objects.filter(ended_at__range=(since, until)).delete()
    Rating.objects.bulk_create(ratings)
    _update_standings(latest, until)


def _ratings_before(results: QuerySet[Result], moment: datetime) -> dict[int, Rating]:
    earlier = Rating.objects.filter(player=OuterRef("seat__entrant__player"), ended_at__lt=moment)
    last = results.values(last=Subquery(earlier.order_by("-games").values("pk")[:1]))
    return {rating.player_id: rating for rating in Rating.objects.filter(pk__in=last)}


def _update_standings(latest: dict[int, Rating], until: datetime) -> None:
    """A player with games in a later batch waits for it, so that no page goes back in time."""
    later = Rating.objects.filter(player=OuterRef("pk"), ended_at__gt=until)
    waiting = Standing.objects.filter(Exists(later), pk__in=latest).values_list("pk", flat=True)
    Standing.objects.bulk_create(
        (
            Standing(player_id=player, **{name: getattr(latest[player], name) for name in _SKILL})
            for player in latest.keys() - waiting
        ),
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=_SKILL,
    )


def _rate(table: list[Entry], latest: dict[int, Rating]) -> list[Rating]:
    """The winner comes first and the rest tie. If none of them won, nothing was learnt."""
    before = [latest.get(entry.player_id, NEWCOMER) for entry in table]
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
