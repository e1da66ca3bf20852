"""What the server does by itself. Each task is safe to repeat, and the sweep repeats lost ones."""

import logging
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta
from random import Random
from typing import Any

from celery import shared_task
from django.dispatch import receiver
from django.utils import timezone

from games import clock, housekeeping, play, presence, signals, votes
from games.bots.levels import LEVELS, safe_choice
from games.engine.commands import Choice, Refusal, Skip, TimeOut
from games.models import Game, Seat
from games.notifications.reach import could_be_told
from games.table import Table, changing, read_table

logger = logging.getLogger(__name__)

OVERDUE = timedelta(seconds=2)  # Until then, a bot's own task is presumably on its way.


@receiver(signals.committed)
def wake_bot(table: Table, **kwargs: Any) -> None:
    game, seat = table.game, table.awaited
    if (table.events or table.clock_reset) and seat and seat.bot and game.deadline:
        if game.deadline > timezone.now():
            move_bot.apply_async((game.pk, table.state.version), eta=game.deadline)
        else:
            move_bot.delay(game.pk, table.state.version)


@shared_task
def move_bot(game_id: int, version: int) -> None:
    """Think without the lock. If the game moves on meanwhile, the choice is refused as stale."""
    table = read_table(pk=game_id)
    seat = table.awaited
    if not seat or not seat.bot or table.game.paused or table.state.version != version:
        return
    view = table.view(seat)
    try:
        _play_bot(game_id, seat, LEVELS[seat.bot](view, Random()), version)
    except Exception as error:
        # The error's own text could name a card.
        logger.error("A %s bot failed in game %s: %s", seat.bot, game_id, _where(error))
        _play_bot(game_id, seat, safe_choice(view, Random()), version)


def _play_bot(game_id: int, seat: Seat, choice: Choice, version: int) -> None:
    with suppress(_Overtaken), changing(pk=game_id) as table:
        if table.game.paused or table.state.version != version:
            raise _Overtaken
        table.routine = True
        play.act(table, table.seats[seat.position], choice, version)


class _Overtaken(Exception):
    """Someone else got there first. Raised to leave the game's transaction untouched."""


def _where(error: Exception) -> str:
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


@shared_task
def sweep() -> None:
    clock.beat()
    due = Game.objects.filter(deadline__lte=timezone.now()).order_by("deadline")
    _for_each(due.values_list("pk", flat=True), enforce_deadline)
    _for_each(presence.games_with_departures(), presence.note_departures)
    _for_each(presence.lobbies_without_host(), presence.replace_host)
    _for_each(votes.games_with_absent_voters(), settle_votes)


def enforce_deadline(game_id: int) -> None:
    with suppress(_Overtaken), changing(pk=game_id) as table:
        game, seat, now = table.game, table.awaited, timezone.now()
        if seat is None or game.deadline is None or game.deadline > now:
            raise _Overtaken
        if seat.bot:
            if now - game.deadline > OVERDUE:
                move_bot.delay(game_id, table.state.version)
            raise _Overtaken
        if game.skip_at and game.skip_at <= now:
            play.move_on(table, Skip(game.skip_by))
        else:
            play.move_on(table, TimeOut(excused=not game.is_live and not could_be_told(seat)))
        votes.settle(table)


def settle_votes(game_id: int) -> None:
    """Look before locking: a vote can stay open for days."""
    table = read_table(pk=game_id)
    if any(votes.is_approved(table, proposal) for proposal in table.game.proposals.all()):
        with changing(pk=game_id) as table:
            votes.settle(table)


@shared_task
def housekeep() -> None:
    housekeeping.expire_lobbies()
    _for_each(housekeeping.neglected_games(), housekeeping.abandon_if_neglected)
    housekeeping.forget_idle_guests()
    housekeeping.forget_lapsed_leases()


def _for_each(game_ids: Iterable[int], chore: Callable[[int], None]) -> None:
    for game_id in list(game_ids):
        try:
            chore(game_id)
        except (Refusal, Game.DoesNotExist):
            continue
        except Exception as error:  # One unreadable game must not hold up the others.
            logger.error("%s failed for game %s: %s", chore.__name__, game_id, _where(error))
