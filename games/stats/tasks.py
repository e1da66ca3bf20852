"""Both tasks are safe to repeat, in any order."""

import logging
from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from games.models import Game
from games.stats import ratings, recording
from games.stats.activity import read_activity, save_activity
from games.stats.models import Unrecorded

logger = logging.getLogger(__name__)

# A little over the time between sweeps. A day that is missed is made up when its game ends.
LATELY = timedelta(seconds=90)


@shared_task
def record(game_id: int) -> None:
    recording.record(game_id)


@shared_task
def sweep() -> None:
    # As a join, SQLite would read every stored game.
    waiting = Game.objects.filter(pk__in=Unrecorded.objects.values("game")).order_by("ended_at")
    for game_id in list(waiting.values_list("pk", flat=True)):
        try:
            recording.record(game_id)
        except Exception:  # One unreadable game must not hold up the others.
            logger.exception("The result of game %s could not be recorded.", game_id)
    ratings.catch_up()

    moving = Game.objects.filter(
        status=Game.Status.PLAYING, awaited_since__gte=timezone.now() - LATELY
    )
    games = moving.only("pk").prefetch_related("seats")
    save_activity([row for game in games for row in read_activity(game)])
