"""Writing results. Logs are read before the lock is taken, so that no move has to wait for that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.models import Game
from games.stats.activity import read_activity, save_activity
from games.stats.models import Activity, Ledger, Result, Summary, Unrecorded
from games.stats.ratings import rate_from, rerate
from games.stats.results import read_results

BATCH = 100


@dataclass
class _Rows:
    """Everything that some games' logs say."""

    games: list[int] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    activity: list[Activity] = field(default_factory=list)

    def read(self, game: Game) -> None:
        activity = read_activity(game)
        if game.status == Game.Status.FINISHED:
            summary, results = read_results(game, list(game.seats.all()))
            self.summaries.append(summary)
            self.results += results
        self.activity += activity
        self.games.append(game.pk)

    def replace(self) -> None:
        Summary.objects.filter(game__in=self.games).delete()
        Result.objects.filter(game__in=self.games).delete()
        Activity.objects.filter(seat__game__in=self.games).delete()
        Summary.objects.bulk_create(self.summaries)
        Result.objects.bulk_create(self.results)
        save_activity(self.activity)


def record(game_id: int) -> None:
    """Record a game that has ended, unless that has been done."""
    waiting = Unrecorded.objects.filter(game=game_id)
    if not waiting.exists():
        return
    game, rows = Game.objects.get(pk=game_id), _Rows()
    rows.read(game)
    with Ledger.locked() as ledger:
        claimed, _ = waiting.delete()
        if claimed:
            rows.replace()
            if rows.results and rows.results[0].rated:
                rate_from(ledger, rows.results[0].ended_at)


def started_games() -> list[int]:
    games = Game.objects.exclude(status=Game.Status.LOBBY)
    return list(games.order_by("pk").values_list("pk", flat=True))


def rebuild(game_ids: Sequence[int]) -> Iterator[int]:
    """Work everything out again from the logs, yielding the size of each batch that is done."""
    for start in range(0, len(game_ids), BATCH):
        games = Game.objects.filter(pk__in=game_ids[start : start + BATCH])
        rows = _Rows()
        for game in games.defer("snapshot").prefetch_related("seats"):
            if game.is_over:
                rows.read(game)
            else:  # It may end, and be recorded, before this batch is written.
                save_activity(read_activity(game))
        with Ledger.locked():
            rows.replace()
        yield len(game_ids[start : start + BATCH])
    rerate()
