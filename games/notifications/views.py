"""Turning notifications on and off."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts import devices
from accounts.guests import ensure_user
from accounts.limits import Limit, LimitReached
from accounts.models import Device
from games.notifications import mail, push
from games.notifications.forms import SubscriptionForm

SUBSCRIPTIONS = Limit(
    "subscriptions", 30, timedelta(hours=1), "Notifications were turned on too often. Try later."
)


@never_cache
@require_http_methods(["GET", "POST", "DELETE"])
def device(request: HttpRequest) -> HttpResponse:
    """This browser's push subscription. The service worker has no page to take a token from."""
    if request.method == "POST" and (refusal := _subscribe(request)):
        return refusal
    if request.method == "DELETE":
        _this_browser(request).delete()
    in_use = _this_browser(request).filter(user__notify_by_push=True)
    endpoint = in_use.values_list("endpoint", flat=True).first()
    return JsonResponse(
        {"endpoint": endpoint, "key": push.public_key(), "csrf": get_token(request)}
    )


def _subscribe(request: HttpRequest) -> HttpResponse | None:
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        causes = (f"{errors[0]} ({field})" for field, errors in form.errors.items())
        return JsonResponse({"error": " ".join(causes)}, status=400)
    try:
        user = ensure_user(request)
        SUBSCRIPTIONS.spend(user.pk)
    except LimitReached as limit:
        headers = {"Retry-After": str(limit.retry_after)}
        return JsonResponse({"error": limit.message}, status=429, headers=headers)
    devices.register(request, **form.cleaned_data)
    if not user.notify_by_push:
        user.notify_by_push = True
        user.save(update_fields=["notify_by_push"])
    return None


def _this_browser(request: HttpRequest) -> QuerySet[Device]:
    if not request.user.is_authenticated:
        return Device.objects.none()
    return request.user.devices.filter(browser=devices.browser_of(request))


@csrf_exempt  # A mail program posts here with no cookie. The token is the proof.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST acts: mail scanners open every link."""
    user = mail.recipient_of(token)
    if user and request.method == "POST":
        user.notify_by_email = False
        user.save(update_fields=["notify_by_email"])
    context = {"known": user is not None, "subscribed": user and user.notify_by_email}
    return render(request, "notifications/unsubscribe.html", context, status=200 if user else 404)
