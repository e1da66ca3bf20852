"""Clearing away what nobody will come back to."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import play
from games.engine.commands import Refusal
from games.models import Game, Latecomer, OpenSocket, Proposal, Seat, Transfer
from games.table import changing

LIVE_LOBBY_LASTS = timedelta(days=2)
SLOW_LOBBY_LASTS = timedelta(days=30)
LIVE_GAME_LASTS = timedelta(days=30)
SLOW_GAME_LASTS = timedelta(days=120)  # Three missed rounds of six people at a week a turn.
GUEST_WITHOUT_GAMES_LASTS = timedelta(days=2)


def _untouched(status: str, live: timedelta, slow: timedelta) -> QuerySet[Game]:
    now = timezone.now()
    return Game.objects.filter(
        Q(pace=Game.Pace.LIVE, attended_at__lt=now - live) | Q(attended_at__lt=now - slow),
        status=status,
    )


@transaction.atomic
def expire_lobbies() -> None:
    # Locked first, so that a lobby which starts at this moment is not deleted with its deal.
    stale = _untouched(Game.Status.LOBBY, LIVE_LOBBY_LASTS, SLOW_LOBBY_LASTS)
    locked = list(stale.select_for_update(skip_locked=True).values_list("pk", flat=True))
    Game.objects.filter(pk__in=locked).delete()


def neglected_games() -> list[int]:
    games = _untouched(Game.Status.PLAYING, LIVE_GAME_LASTS, SLOW_GAME_LASTS)
    return list(games.values_list("pk", flat=True))


def abandon_if_neglected(game_id: int) -> None:
    with changing(pk=game_id) as table:
        if table.game.attended_at >= timezone.now() - LIVE_GAME_LASTS:
            raise Refusal("Someone has come back to this game.")
        play.abandon(table)


def forget_idle_guests() -> None:
    guests = User.objects.filter(
        is_guest=True, seats=None, date_joined__lt=timezone.now() - GUEST_WITHOUT_GAMES_LASTS
    )
    running = Game.objects.filter(status=Game.Status.PLAYING)
    for claims in (
        Seat.objects.filter(game__in=running, former_user__isnull=False).values("former_user"),
        Latecomer.objects.filter(game__in=running).values("user"),
        Proposal.objects.values("user"),
    ):
        guests = guests.exclude(pk__in=claims)
    guests.delete()


def forget_lapsed_leases() -> None:
    now = timezone.now()
    Transfer.objects.filter(expires_at__lt=now).delete()
    OpenSocket.objects.filter(renewed_at__lt=now - timedelta(hours=1)).delete()
