"""A guest is a user made at their first POST, whose only key is a cookie."""

import secrets
from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.limits import Limit, address
from accounts.models import User

NEW_GUESTS = Limit(
    "guests", 300, timedelta(hours=1), "Too many new players have come from your network."
)
DOUBLE_TAP = timedelta(seconds=10)


def ensure_user(request: HttpRequest) -> User:
    """The signed-in user, or a new guest who is signed in from now on. For POSTs only."""
    if request.user.is_authenticated:
        return request.user
    NEW_GUESTS.spend(address(request))
    csrf_secret = request.META.get("CSRF_COOKIE")
    guest = _guest_for(csrf_secret or secrets.token_hex())
    login(request, guest)
    if csrf_secret:
        # login() rotated it, which would break the forms in every page that is open.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def _guest_for(browser_secret: str) -> User:
    """Both POSTs of a double tap arrive without a session, and must get the same guest."""
    # The colon keeps these apart from any username that a member can choose.
    username = "guest:" + salted_hmac("accounts.guests", browser_secret).hexdigest()[:18]
    guest, _ = User.objects.get_or_create(
        username=username, defaults={"is_guest": True, "password": make_password(None)}
    )
    if guest.is_active and timezone.now() - guest.date_joined < DOUBLE_TAP:
        return guest
    return _guest_for(secrets.token_hex())
