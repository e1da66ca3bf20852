"""What follows from signing in, signing out and changing a password."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.devices import browser_of
from accounts.lifecycle import announce_revoked
from accounts.middleware import SIGNED_OUT, renew
from accounts.models import User


@receiver(user_logged_in)
def start_the_year(request: HttpRequest, **kwargs: Any) -> None:
    renew(request.session)


@receiver(user_logged_out)
def forget_this_browser(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user is None:
        return
    user.devices.filter(browser=browser_of(request)).delete()
    # Django sends this signal before it ends the session, and sockets must find it ended.
    request.session.flush()
    announce_revoked(user)
    rotate_token(request)  # Or the next person here could pass for this guest's double tap.
    request.META[SIGNED_OUT] = True


@receiver([password_changed, password_reset])
def forget_other_browsers(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A new password signs the other browsers out, so they must get no more pushes."""
    user.devices.exclude(browser=browser_of(request)).delete()
    announce_revoked(user)
