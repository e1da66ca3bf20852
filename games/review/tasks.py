"""Working a review out, once. Every task here is safe to repeat."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import msgspec
from celery import shared_task
from django.db import transaction
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from games.engine.events import GameEnded, PlayEvent
from games.models import Game
from games.signals import progressed

from .analysis import analyse
from .models import MOST_ATTEMPTS, Review

logger = logging.getLogger(__name__)

PRESUMED_LOST = timedelta(seconds=5)
SWEEP_SIZE = 100  # Few enough to finish before the next sweep.


@receiver(progressed)
def note_ending(game: Game, events: Sequence[PlayEvent], **kwargs: Any) -> None:
    if any(isinstance(event, GameEnded) for event in events):
        review_of(game)


def review_of(game: Game) -> Review:
    """The review of a game that is over. If nobody is working it out, somebody is asked to."""
    review, is_new = Review.objects.get_or_create(game=game)
    if is_new or (review.findings is None and _take_if_lost(review)):
        # Robust: with the broker down, the row waits for the sweep or for a visit.
        transaction.on_commit(lambda: work_out.delay(game.pk), robust=True)
    return review


def _take_if_lost(review: Review) -> bool:
    now = timezone.now()
    lost = Review.objects.unclaimed().filter(pk=review.pk, queued_at__lt=now - PRESUMED_LOST)
    return bool(lost.update(queued_at=now))


@shared_task
def work_out(game_id: int) -> None:
    review = Review.objects.filter(pk=game_id)
    if review.unclaimed().update(claimed_at=timezone.now(), attempts=F("attempts") + 1):
        findings = analyse(Game.objects.get(pk=game_id).read_log())
        review.update(findings=msgspec.to_builtins(findings))


@shared_task
def sweep() -> None:
    waiting = Review.objects.unclaimed().filter(attempts__lt=MOST_ATTEMPTS).order_by("queued_at")
    for game_id in list(waiting.values_list("pk", flat=True)[:SWEEP_SIZE]):
        try:
            work_out(game_id)
        except Exception:  # One unreadable game must not hold up the others.
            logger.exception("The review of game %s could not be worked out.", game_id)
