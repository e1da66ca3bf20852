"""Going on when a player stops: skipping them, resigning, or leaving it to the bots."""

from datetime import datetime, timedelta

from django.utils import timezone

from games import clock, lobby, play
from games.engine.commands import HandToBot, Refusal, Resign
from games.models import Seat
from games.table import Table

SKIP_WHEN_OFFLINE = timedelta(minutes=1)
SKIP_WHEN_IDLE = timedelta(minutes=3)
SKIP_WARNING = timedelta(seconds=15)


def skippable_from(table: Table) -> datetime | None:
    """When the others may skip the awaited player, if that will ever be."""
    game, seat = table.game, table.awaited
    if not game.is_live or game.paused or not seat or seat.bot or not game.awaited_since:
        return None
    idle = game.awaited_since + SKIP_WHEN_IDLE
    if seat.online:
        return idle
    return min(idle, (seat.last_seen or game.started_at or idle) + SKIP_WHEN_OFFLINE)


def warn_of_skip(table: Table, by: Seat) -> None:
    """Start the countdown that everybody sees. Any move calls it off."""
    game, now, allowed = table.game, timezone.now(), skippable_from(table)
    if allowed is None or by is table.awaited:
        raise Refusal("Only another person in a live game can be skipped.")
    if now < allowed:
        raise Refusal("A player can be skipped after a minute offline, or three minutes idle.")
    if not game.skip_at:
        game.skip_at, game.skip_by = now + SKIP_WARNING, by.position
        clock.set_deadline(table)


def resign(table: Table, seat: Seat) -> None:
    if seat.bot:
        raise Refusal("A bot is playing your seat.")
    play.act(table, seat, Resign())
    _give_up_hosting(table, seat)


def hand_to_bot(table: Table, seat: Seat, *, unrates: bool = False) -> None:
    """`unrates`: someone who plays on has seen this hand, and even a ghost's is worth knowing."""
    if seat.bot and not unrates:
        raise Refusal("A bot is already playing your seat.")
    if seat.position in table.state.ghosts and not unrates:
        raise Refusal("A ghost has no turns for a bot to take.")
    seat.bot = Seat.Bot.LOGICIAN
    seat.save(update_fields=["bot"])
    play.act(table, seat, HandToBot(unrates))
    _give_up_hosting(table, seat)


def skip_to_end(table: Table) -> None:
    if table.game.is_over or not table.only_bots_play:
        raise Refusal("You can skip to the end when only bots are still playing.")
    table.game.fast_forward, table.game.paused = True, False
    clock.restart(table)
    play.answer_if_automatic(table)


def _give_up_hosting(table: Table, seat: Seat) -> None:
    if seat.user_id == table.game.host_id:
        lobby.pass_hosting(table)
