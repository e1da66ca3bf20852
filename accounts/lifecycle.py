"""What can happen to an account: merged, suspended, reinstated, exported, erased."""

from typing import Any, cast

from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import F

from accounts import signals
from accounts.models import User

PREFERENCES = [
    "name",
    "time_zone",
    "notify_by_push",
    "notify_by_email",
    "quiet_from",
    "quiet_until",
    "wants_hints",
    "on_leaderboard",
]


@transaction.atomic
def merge(guest: User, member: User, browser: str | None = None) -> None:
    """Hand all that a guest has to the member whom they turned out to be."""
    if not _lock(guest):
        return
    signals.merging.send(User, guest=guest, member=member)
    # Any other browser of the guest's is about to be signed out.
    guest.devices.filter(browser=browser).update(user=member)
    is_new = member.last_login is None
    blanks = [field for field in ("name", "time_zone") if not getattr(member, field)]
    for field in PREFERENCES if is_new else blanks:
        if (value := getattr(guest, field)) != "":
            setattr(member, field, value)
    member.save(update_fields=PREFERENCES)
    _delete(guest)


@transaction.atomic
def erase(user: User) -> None:
    """Delete the account. Receivers of `erasing` first anonymise what others still need."""
    if _lock(user):
        signals.erasing.send(User, user=user)
        _delete(user)


@transaction.atomic
def suspend(user: User) -> None:
    """Bar the user. Their sign-ins and devices so far stay dead even after `reinstate`."""
    User.objects.filter(pk=user.pk).update(
        is_active=False, sign_in_generation=F("sign_in_generation") + 1
    )
    user.refresh_from_db(fields=["is_active", "sign_in_generation"])
    user.devices.all().delete()
    announce_revoked(user)


def reinstate(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])


def send_password_reset(user: User) -> bool:
    """Mail a reset link to the user's verified address. False if that cannot be done."""
    form = ResetPasswordForm({"email": user.verified_email()})
    if not (settings.CLUE_MAIL_ENABLED and user.is_active and form.is_valid()):
        return False
    form.save(request=None)
    return True


def export(user: User) -> dict[str, Any]:
    """All that the site holds on a user, but for the keys to their account and devices."""
    data: dict[str, Any] = {
        "account": {
            "username": None if user.is_guest else user.username,
            "joined": user.date_joined,
            "last_sign_in": user.last_login,
            "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        },
        "preferences": {field: getattr(user, field) for field in PREFERENCES},
        "devices": list(user.devices.values("label", "created")),
    }
    for _, part in signals.exporting.send(User, user=user):
        data |= cast(dict[str, Any], part)
    return data


def announce_revoked(user: User) -> None:
    # Robust: a channel layer that is down must not fail a sign-out that has already happened.
    transaction.on_commit(lambda: signals.access_revoked.send(User, user=user), robust=True)


def _lock(user: User) -> bool:
    """False if the other half of a double tap has already deleted the user."""
    # no_key: a move that holds a game's lock may still insert rows that refer to this user.
    return User.objects.select_for_update(no_key=True).filter(pk=user.pk).first() is not None


def _delete(user: User) -> None:
    User.objects.filter(pk=user.pk).delete()  # Unlike user.delete(), this leaves user.pk set.
    announce_revoked(user)
