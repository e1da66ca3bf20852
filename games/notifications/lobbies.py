"""Keeps a lobby's list of who can be notified current."""

from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import Device, User
from games.models import Game
from games.table import changing


@receiver([post_save, post_delete], sender=Device)
@receiver([post_save, post_delete], sender=EmailAddress)
def note_channel(instance: Device | EmailAddress, **kwargs: Any) -> None:
    _refresh_lobbies_of(instance.user_id)


@receiver(post_save, sender=User)
def note_preferences(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    if {"notify_by_push", "notify_by_email"} & set(update_fields or ()):
        _refresh_lobbies_of(instance.pk)


def _refresh_lobbies_of(user_id: int) -> None:
    def refresh() -> None:
        lobbies = Game.objects.filter(status=Game.Status.LOBBY, seats__user=user_id)
        for game_id in list(lobbies.exclude(pace=Game.Pace.LIVE).values_list("pk", flat=True)):
            with suppress(Game.DoesNotExist), changing(pk=game_id):
                pass

    transaction.on_commit(refresh, robust=True)
