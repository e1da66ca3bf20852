"""/healthz: 200 if games can be played, 503 if not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat


def _database() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return cursor.fetchone() is not None


@async_to_sync
async def _channel_layer() -> bool:
    """Whether a message gets from a sender to a listener."""
    layer = get_channel_layer()
    assert layer
    heard = asyncio.Event()

    async def listen() -> None:
        while True:
            await layer.receive(channel)
            heard.set()

    async with asyncio.timeout(2):
        channel = await layer.new_channel()
        listener = asyncio.create_task(listen())  # Cancelling it is what frees the channel.
        try:
            while not heard.is_set():  # The first may overtake the subscription.
                await layer.send(channel, {"type": "health"})
                await asyncio.sleep(0.01)
        finally:
            listener.cancel()
    return True


def _passes(check: Callable[[], bool]) -> bool:
    with suppress(Exception):
        return check()
    return False


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    database = _passes(_database)
    parts = {
        "database": database,
        "channel_layer": _passes(_channel_layer),
        "worker": database and _passes(Heartbeat.is_recent),
    }
    return JsonResponse(
        {part: "ok" if passed else "down" for part, passed in parts.items()},
        status=200 if all(parts.values()) else 503,
    )
