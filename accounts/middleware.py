"""What every request of a signed-in browser needs."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

SIGNED_OUT = "accounts.signed_out"


def renew(session: SessionBase) -> None:
    """Keep the cookie good for a year from today, at the cost of one write a day."""
    today = timezone.now().date().isoformat()
    if session.get("renewed_on") != today:
        session["renewed_on"] = today


def is_for_members(view_name: str) -> bool:
    is_allauth = view_name.startswith("account_")
    return view_name == "admin:login" or (is_allauth and view_name != "account_logout")


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME not in request.COOKIES or not request.user.is_authenticated:
            return self.get_response(request)
        renew(request.session)
        with timezone.override(request.user.zone):
            response = self.get_response(request)
        if request.META.get(SIGNED_OUT):
            # Not "cookies": that would reach every other site under the same domain.
            response["Clear-Site-Data"] = '"cache", "storage"'
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> None:
        """To allauth a guest is nobody yet: free to sign up or in, and barred from the rest."""
        assert request.resolver_match
        if is_for_members(request.resolver_match.view_name) and getattr(
            request.user, "is_guest", False
        ):
            request.user = AnonymousUser()
