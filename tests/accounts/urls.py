"""The site, plus the least that another app would do with `accounts`."""

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import include, path
from django.utils import timezone

from accounts import devices
from accounts.guests import ensure_user
from clue.urls import handler429  # noqa: F401


def subscribe(request):
    return HttpResponse(devices.register(request, request.POST["endpoint"], "p256dh", "secret").pk)


urlpatterns = [
    path("test/token/", lambda request: HttpResponse(get_token(request))),
    path("test/play/", lambda request: HttpResponse(ensure_user(request).pk)),
    path("test/who/", lambda request: HttpResponse(request.user.pk or "")),
    path("test/zone/", lambda request: HttpResponse(timezone.get_current_timezone_name())),
    path("test/subscribe/", subscribe),
    path("", include("clue.urls")),
]
