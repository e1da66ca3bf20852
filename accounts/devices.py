"""Web Push subscriptions, each tied to the sign-in of the browser that made it."""

import secrets

from django.db import transaction
from django.http import HttpRequest

from accounts.guests import ensure_user
from accounts.models import Device

MAX_DEVICES = 10
SESSION_KEY = "browser"

# In order: most user agents also name the browsers and systems that they descend from.
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


@transaction.atomic
def register(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> Device:
    """Store this browser's subscription in place of its last. The caller vets the endpoint."""
    user = ensure_user(request)
    browser = request.session.setdefault(SESSION_KEY, secrets.token_hex(16))
    user.devices.filter(browser=browser).exclude(endpoint=endpoint).delete()
    label = describe(request.headers.get("User-Agent", ""))
    device, _ = Device.objects.update_or_create(
        endpoint=endpoint,
        defaults={"user": user, "p256dh": p256dh, "auth": auth, "label": label, "browser": browser},
    )
    oldest = user.devices.exclude(pk=device.pk).order_by("-pk")[MAX_DEVICES - 1 :]
    Device.objects.filter(pk__in=oldest).delete()
    return device


def browser_of(request: HttpRequest) -> str | None:
    """The `Device.browser` of this browser, once it has subscribed."""
    browser: str | None = request.session.get(SESSION_KEY)
    return browser


def describe(user_agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in SYSTEMS.items() if mark in user_agent), None)
    return f"{browser} on {system}" if system else browser
