"""Fixed-window limits, counted in the database so that all processes share them."""

import ipaddress
import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Counter


class LimitReached(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.message = message
        self.retry_after = retry_after


@dataclass(frozen=True)
class Limit:
    """At most `count` uses by one key in each window of length `per`."""

    name: str
    count: int
    per: timedelta
    message: str

    @property
    def allowance(self) -> int:
        return math.ceil(self.count * settings.CLUE_LIMIT_FACTOR)

    def spend(self, key: object) -> None:
        """Count one use, or refuse it. A transaction that rolls back takes its use back too."""
        counter = self._counter(key)
        with_room = Counter.objects.filter(pk=counter.pk, used__lt=self.allowance)
        if with_room.update(used=F("used") + 1):
            return
        Counter.objects.bulk_create([counter], ignore_conflicts=True)
        if not with_room.update(used=F("used") + 1):
            raise self._refusal(counter)

    def check(self, key: object) -> None:
        """Refuse if nothing is left, and spend nothing."""
        counter = self._counter(key)
        if Counter.objects.filter(pk=counter.pk, used__gte=self.allowance).exists():
            raise self._refusal(counter)

    def _counter(self, key: object) -> Counter:
        length = self.per.total_seconds()
        end = (timezone.now().timestamp() // length + 1) * length
        # Hashed, so that a key may have any length and the table holds nobody's address.
        digest = salted_hmac(self.name, f"{end}:{key}", algorithm="sha256").hexdigest()
        return Counter(key=digest, expires=datetime.fromtimestamp(end, UTC))

    def _refusal(self, counter: Counter) -> LimitReached:
        wait = (counter.expires - timezone.now()).total_seconds()
        return LimitReached(self.message, retry_after=max(1, math.ceil(wait)))


def cache_key(key: str, prefix: str, version: int) -> str:
    """Hashed, as a counter's is: allauth's keys hold addresses."""
    return salted_hmac("cache", f"{prefix}:{version}:{key}", algorithm="sha256").hexdigest()


def address(request: HttpRequest) -> str:
    """Where a request comes from. One IPv6 household has a whole /64 to choose from."""
    remote: str = request.META.get("REMOTE_ADDR") or ""
    try:
        ip = ipaddress.IPv6Address(remote)
    except ValueError:
        return remote
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


def too_many_requests(request: HttpRequest, refusal: LimitReached | None = None) -> HttpResponse:
    """The 429 page. As `handler429` it also answers for allauth, which gives no details."""
    refusal = refusal or LimitReached("That has been tried too many times.", retry_after=15 * 60)
    context = {"reason": refusal.message, "minutes": math.ceil(refusal.retry_after / 60)}
    response = render(request, "accounts/limit.html", context, status=429)
    response["Retry-After"] = refusal.retry_after
    return response


class LimitMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, LimitReached):
            return too_many_requests(request, exception)
        return None
