"""Who may open a socket, and keep it."""

import math
from collections.abc import Collection
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.limits import LimitReached
from accounts.models import User
from games import limits
from games.models import Game, OpenSocket

PROCESS = uuid4()
LEASE = timedelta(minutes=1)  # A killed process's sockets stop counting after this.

Credentials = tuple[int, str, int]


def admit(code: str, user_id: int | None, address: str) -> tuple[int, int]:
    """The ids of the game and of the socket's lease. Raises LimitReached or Game.DoesNotExist."""
    games = Game.objects.filter(code=code).values_list("pk", flat=True)
    game_id = user_id and games.filter(seats__user=user_id).first()
    if not game_id:
        limits.WRONG_CODES.check(address)
        if not (game_id := games.first()):
            limits.WRONG_CODES.spend(address)
            raise Game.DoesNotExist

    owner = f"user {user_id}" if user_id else address
    most = limits.SOCKETS_A_USER if user_id else limits.SOCKETS_AN_ADDRESS
    lease = OpenSocket.objects.create(owner=owner, process=PROCESS)
    held = OpenSocket.objects.filter(owner=owner, renewed_at__gt=timezone.now() - LEASE)
    if held.count() > math.ceil(most * settings.CLUE_LIMIT_FACTOR):
        lease.delete()
        raise LimitReached("Too many pages are open.", int(LEASE.total_seconds()))
    return game_id, lease.pk


def release(lease_id: int) -> None:
    OpenSocket.objects.filter(pk=lease_id).delete()


def renew_leases(lease_ids: Collection[int]) -> None:
    now = timezone.now()
    due = OpenSocket.objects.filter(process=PROCESS, renewed_at__lt=now - LEASE / 2)
    held = set(due.values_list("pk", flat=True)).intersection(lease_ids)
    OpenSocket.objects.filter(pk__in=held).update(renewed_at=now)


def credentials_of(user: User) -> Credentials:
    """What changes when a user's sign-ins are ended."""
    return user.pk, user.password, user.sign_in_generation


def still_signed_in(sign_ins: Collection[tuple[str, Credentials]]) -> set[tuple[str, Credentials]]:
    """Those of the (session key, credentials) pairs that still hold."""
    sessions = Session.objects.filter(
        pk__in={key for key, _ in sign_ins}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={held[0] for _, held in sign_ins}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    current = set(users.values_list("pk", "password", "sign_in_generation"))
    return {(key, held) for key, held in sign_ins if key in keys and held in current}
