"""Web Push: one encrypted message to one browser."""

import json
import re
from base64 import urlsafe_b64encode
from dataclasses import asdict
from datetime import UTC, timedelta
from email.utils import parseaddr, parsedate_to_datetime
from fnmatch import fnmatchcase

import requests
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from py_vapid import Vapid

from accounts.models import Device
from accounts.sending import Outcome, call
from clue.keys import push_key
from games.notifications.messages import Message

TIMEOUT = 5  # Seconds to connect, and again to answer.
LONGEST_RETRY_AFTER = timedelta(days=1)

# Too narrow for two URL parsers to disagree about the host.
_ENDPOINT = re.compile(r"https://(?P<host>[a-z0-9.-]+(:[0-9]+)?)/[!-~]*")


def is_known_service(endpoint: str) -> bool:
    return _service_of(endpoint) is not None


def _service_of(endpoint: str) -> str | None:
    """Its pattern, as one service may have many hosts."""
    match = _ENDPOINT.fullmatch(endpoint)
    patterns = settings.CLUE_PUSH_HOSTS
    return next((each for each in patterns if match and fnmatchcase(match["host"], each)), None)


def public_key() -> str:
    point = _vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).rstrip(b"=").decode()


def send(device: Device, message: Message, lasts: timedelta) -> Outcome:
    """Makes no query, so it may run in any thread."""
    if service := _service_of(device.endpoint):
        return call(service, lambda: _post(device, message, lasts))
    return Outcome("Unknown push service")


def _post(device: Device, message: Message, lasts: timedelta) -> Outcome:
    # Imported late: it brings in aiohttp, which would slow every start of the server.
    from pywebpush import WebPushException, webpush

    # The service keeps only a game's latest message, and does not learn the game's code.
    topic = salted_hmac("notifications.topic", f"{device.pk}{message.path}").hexdigest()[:32]
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {
                    "endpoint": device.endpoint,
                    "keys": {"p256dh": device.p256dh, "auth": device.auth},
                },
                json.dumps(asdict(message), ensure_ascii=False),
                vapid_private_key=_vapid(),
                vapid_claims={"sub": f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"},
                ttl=int(lasts.total_seconds()),
                headers={"Topic": topic, "Urgency": "high"},
                timeout=TIMEOUT,
                requests_session=session,
            )
    except requests.TooManyRedirects:
        return Outcome("Redirected")
    except WebPushException as error:
        return Outcome("Bad keys") if error.response is None else _refusal(error.response)
    return Outcome()


def _vapid() -> Vapid:
    vapid = Vapid.from_pem(push_key().encode())
    vapid.conf["no-strict"] = True  # Or it refuses to sign for a host name without a dot.
    return vapid


def _refusal(response: requests.Response) -> Outcome:
    status = response.status_code
    passing = status in (408, 429) or status >= 500
    wait = _retry_after(response.headers.get("Retry-After", "")) if passing else None
    return Outcome(f"HTTP {status}", retry_after=wait, gone=status in (404, 410))


def _retry_after(header: str) -> timedelta:
    """It holds seconds or a date."""
    try:
        if header.isdecimal():
            wait = timedelta(seconds=int(header))
        else:
            wait = parsedate_to_datetime(header).replace(tzinfo=UTC) - timezone.now()
    except (ValueError, OverflowError):
        return timedelta(0)
    return min(wait, LONGEST_RETRY_AFTER)
