from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import exporting
from games.engine.events import GameEnded, PlayEvent, TurnBegan
from games.models import Game
from games.signals import progressed
from games.stats import tasks
from games.stats.models import Entrant, Rating, Result, Unrecorded


@receiver(progressed)
def note_start_and_end(game: Game, events: Sequence[PlayEvent], **kwargs: Any) -> None:
    for event in events:
        if isinstance(event, TurnBegan) and event.turn == 1 and game.rated:
            members = game.seats.filter(was_member=True).values_list("pk", "user")
            Entrant.objects.bulk_create(
                Entrant(seat_id=seat, player_id=user) for seat, user in members
            )
        elif isinstance(event, GameEnded):
            Unrecorded.objects.create(game=game)
            # Robust: if the broker is down, the sweep finds the row.
            transaction.on_commit(lambda: tasks.record.delay(game.pk), robust=True)


@receiver(exporting)
def export_stats(user: User, **kwargs: Any) -> dict[str, Any]:
    results = Result.objects.filter(seat__user=user).order_by("ended_at")
    ratings = Rating.objects.filter(player=user).order_by("games")
    return {
        "results": list(
            results.values(
                "game__code", "ended_at", "players", "against_bots", "won", "accused", "turns"
            )
        ),
        "ratings": [
            {"at": each.ended_at, "rating": each.points, "mu": each.mu, "sigma": each.sigma}
            for each in ratings
        ],
    }
