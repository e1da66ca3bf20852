"""Whether a player can be told that a game waits for them."""

from collections.abc import Collection, Iterable

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import Device
from games.models import Seat
from games.notifications.models import Notification


def devices_of(user_ids: Collection[int]) -> QuerySet[Device]:
    return Device.objects.filter(user__in=user_ids, user__is_active=True, user__notify_by_push=True)


def addresses_of(user_ids: Collection[int]) -> dict[int, str]:
    if not settings.CLUE_MAIL_ENABLED:
        return {}
    confirmed = EmailAddress.objects.filter(user__in=user_ids, primary=True, verified=True)
    wanted = confirmed.filter(user__is_active=True, user__notify_by_email=True)
    return dict(wanted.values_list("user_id", "email"))


def channels_of(seats: Iterable[Seat]) -> dict[int, str]:
    """By seat id, for those who can be notified: "push", "e-mail" or "push and e-mail"."""
    seat_ids = {seat.user_id: seat.pk for seat in seats if seat.user_id}
    users_by_channel: dict[str, Collection[int]] = {
        "push": set(devices_of(seat_ids).values_list("user_id", flat=True)),
        "e-mail": addresses_of(seat_ids),
    }
    return {
        seat_id: label
        for user_id, seat_id in seat_ids.items()
        if (label := " and ".join(c for c, users in users_by_channel.items() if user_id in users))
    }


def could_be_told(seat: Seat) -> bool:
    """Whether word of this turn went out, or would have had the player not seen it first."""
    notices = Notification.objects.filter(
        game=seat.game, turn=seat.game.turn, seat=seat, kind__in=Notification.SUMMONSES
    )
    if notices.filter(sent_at__isnull=False).exists():
        return True
    return notices.filter(status=Notification.Status.SEEN).exists() and bool(channels_of([seat]))
