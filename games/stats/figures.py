"""One player's figures, in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet

from accounts.models import User
from games.models import Seat
from games.stats.charts import Chart, Series, line_chart
from games.stats.models import SETTLED_AFTER, Rating, Result, Standing, points
from games.stats.ratings import NEWCOMER

CHARTED_GAMES = 100
MOST_OPPONENTS = 20


class Played(NamedTuple):
    players: int
    won: bool
    accused: bool
    turns: int


@dataclass(frozen=True)
class Record:
    """Some of a player's results, oldest first."""

    played: Sequence[Played]

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.played)

    @property
    def fair_share(self) -> float:
        """The wins to expect among equals: a third of a three-player game, and so on."""
        return sum(1 / each.players for each in self.played)

    @property
    def accusations(self) -> int:
        return sum(each.accused for each in self.played)

    @property
    def turns_to_solve(self) -> float | None:
        return sum(each.turns for each in self.played if each.won) / (self.wins or 1) or None

    @property
    def fastest_solve(self) -> int | None:
        return min((each.turns for each in self.played if each.won), default=None)

    @property
    def streak(self) -> int:
        return self._runs()[-1] if self.played else 0

    @property
    def best_streak(self) -> int:
        return max(self._runs(), default=0)

    @property
    def by_players(self) -> list[tuple[int, "Record"]]:
        sizes = sorted({each.players for each in self.played})
        return [(n, Record([each for each in self.played if each.players == n])) for n in sizes]

    def _runs(self) -> list[int]:
        """The length of each run of wins, with 0 for each run of losses."""
        return [sum(run) for _, run in groupby(each.won for each in self.played)]


class Opponent(NamedTuple):
    name: str
    games: int
    wins: int  # The player's own, in those games.
    losses: int  # Those that this opponent won.


def results_of(user: User, against_bots: bool) -> QuerySet[Result]:
    results = Result.objects.filter(seat__user=user, against_bots=against_bots)
    return results.order_by("-ended_at", "-game_id")


def record_of(user: User, against_bots: bool) -> Record:
    rows = results_of(user, against_bots).reverse().values_list(*Played._fields)
    return Record([Played(*row) for row in rows])


def opponents_of(user: User, against_bots: bool, *, only_public: bool) -> list[Opponent]:
    """Those whom they have met most often. Bots of one level are one opponent."""
    own = results_of(user, against_bots).order_by()
    met = Result.objects.filter(game__in=own.values("game"))
    counts = {
        "games": Count("game", distinct=True),
        "wins": Count(
            "game", distinct=True, filter=Q(game__in=own.filter(won=True).values("game"))
        ),
        "losses": Count("game", filter=Q(won=True)),
    }
    bots = met.exclude(bot="").values("bot").annotate(**counts).values_list("bot", *counts)
    found = [Opponent(f"{Seat.Bot(level).label} bots", *figures) for level, *figures in bots]

    people = met.filter(seat__user__isnull=False).exclude(seat__user=user)
    if only_public:
        people = people.filter(**_listed("seat__user"))
    ranked = people.values("seat__user").annotate(**counts).order_by("-games", "seat__user")
    rows = list(ranked.values_list("seat__user", *counts)[:MOST_OPPONENTS])
    users = User.objects.in_bulk([row[0] for row in rows])
    found += [Opponent(public_name(users[pk]), *figures) for pk, *figures in rows if pk in users]
    return sorted(found, key=lambda opponent: (-opponent.games, opponent.name))


def public_name(user: User) -> str:
    """A member goes by their username, which nobody else can take."""
    return user.display_name if user.is_guest else user.username


def rating_chart(user: User) -> Chart | None:
    latest = Rating.objects.filter(player=user).order_by("-games")[:CHARTED_GAMES]
    history = [*latest.values_list("games", "mu")][::-1]
    if not history:
        return None
    if history[0][0] == 1:
        history.insert(0, (0, NEWCOMER.mu))
    ratings = Series("Rating", [points(mu) for _, mu in history])
    return line_chart("Rating after each game", "Rated games", [n for n, _ in history], [ratings])


def leaders() -> QuerySet[Standing]:
    """Best first, with provisional ratings after all the settled ones."""
    provisional = ExpressionWrapper(Q(games__lt=SETTLED_AFTER), BooleanField())
    return Standing.objects.filter(**_listed("player")).order_by(provisional, "-mu", "pk")


def place_of(standing: Standing) -> int:
    settled = Q(games__gte=SETTLED_AFTER)
    better = Q(mu__gt=standing.mu) | Q(mu=standing.mu, pk__lt=standing.pk)
    ahead = settled | better if standing.is_provisional else settled & better
    return leaders().filter(ahead).count() + 1


def _listed(user: str) -> dict[str, Any]:
    return {f"{user}__on_leaderboard": True, f"{user}__is_active": True, f"{user}__is_guest": False}
