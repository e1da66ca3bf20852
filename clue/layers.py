"""Channel layers for sending from any thread. Both may lose a message; neither reorders them."""

import asyncio
import threading
import time
import uuid
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import redis
from channels.layers import BaseChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer
from channels_redis.serializers import registry
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

Message = dict[str, Any]

CAPACITY = 100
ABANDONED_SECONDS = 120
SEND_SECONDS = 0.4


@dataclass(slots=True)
class _Mailbox:
    messages: deque[Message] = field(default_factory=lambda: deque(maxlen=CAPACITY))
    reader: asyncio.Future[None] | None = None
    created: float = field(default_factory=time.monotonic)


def _wake(reader: asyncio.Future[None]) -> None:
    if not reader.done():
        reader.set_result(None)


class LocalLayer(BaseChannelLayer):
    """For one process. Unlike InMemoryChannelLayer, a send never looks at idle channels.

    A group's members share one copy of a message, so none may change it.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._mailboxes: dict[str, _Mailbox] = {}  # Only those with a reader or unread messages.
        self._groups: dict[str, set[str]] = {}
        self._next_tidying = time.monotonic() + ABANDONED_SECONDS
        # Redis's format, so that a message that works here works in production.
        self._format = registry.get_serializer("msgpack")

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}.{uuid.uuid4().hex}"

    async def send(self, channel: str, message: Message) -> None:
        self._deliver([channel], message)

    async def group_send(self, group: str, message: Message) -> None:
        self.require_valid_group_name(group)
        with self._lock:
            channels = list(self._groups.get(group, ()))
        self._deliver(channels, message)

    async def receive(self, channel: str) -> Message:
        while True:
            with self._lock:
                mailbox = self._mailbox(channel)
                if mailbox.messages:
                    message = mailbox.messages.popleft()
                    del self._mailboxes[channel]
                    if mailbox.messages:
                        self._mailboxes[channel] = _Mailbox(mailbox.messages)
                    return message
                mailbox.reader = asyncio.get_running_loop().create_future()
            try:
                await mailbox.reader
            finally:
                with self._lock:
                    mailbox.reader, mailbox.created = None, time.monotonic()
                    if not mailbox.messages:
                        self._mailboxes.pop(channel, None)

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        with self._lock:
            self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            self._leave(group, {channel})

    async def flush(self) -> None:
        with self._lock:
            self._mailboxes.clear()
            self._groups.clear()

    def _mailbox(self, channel: str) -> _Mailbox:
        if channel not in self._mailboxes:
            self._mailboxes[channel] = _Mailbox()
        return self._mailboxes[channel]

    def _leave(self, group: str, channels: set[str]) -> None:
        members = self._groups.get(group, set())
        members -= channels
        if not members:
            self._groups.pop(group, None)

    def _deliver(self, channels: list[str], message: Message) -> None:
        message = self._format.deserialize(self._format.serialize(message))
        loop = asyncio.get_running_loop()
        with self._lock:
            for channel in channels:
                mailbox = self._mailbox(channel)
                mailbox.messages.append(message)
                if reader := mailbox.reader:
                    if reader.get_loop() is loop:
                        _wake(reader)
                    else:
                        reader.get_loop().call_soon_threadsafe(_wake, reader)
            if time.monotonic() > self._next_tidying:
                self._forget_abandoned()

    def _forget_abandoned(self) -> None:
        """A consumer that crashed never left its groups."""
        now = time.monotonic()
        self._next_tidying = now + ABANDONED_SECONDS
        abandoned = {
            channel
            for channel, mailbox in self._mailboxes.items()
            if not mailbox.reader and now - mailbox.created > ABANDONED_SECONDS
        }
        for channel in abandoned:
            del self._mailboxes[channel]
        for group in list(self._groups):
            self._leave(group, abandoned & self._groups[group])


class RedisLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """channels-redis's pub/sub layer: one PUBLISH a message, and nothing for an idle socket.

    It connects once for each event loop, and `async_to_sync` in a Celery thread makes a new loop
    for each call. So such calls are handed to one lasting loop.
    """

    def __init__(self, hosts: list[dict[str, Any]]) -> None:
        # A connection that was idle while Redis restarted fails once, when it is next used.
        once_more = Retry(NoBackoff(), 1, (redis.ConnectionError,))
        super().__init__(hosts=[host | {"retry": once_more} for host in hosts])

    async def group_send(self, group: str, message: Message) -> None:
        if threading.current_thread() is threading.main_thread():
            await self._publish(group, message)
        else:
            sent = asyncio.run_coroutine_threadsafe(self._publish(group, message), self._sender)
            await asyncio.wrap_future(sent)

    async def group_discard(self, group: str, channel: str) -> None:
        # A socket may close while Redis is away.
        with suppress(redis.RedisError):
            await self._get_layer().group_discard(group, channel)

    async def _publish(self, group: str, message: Message) -> None:
        async with asyncio.timeout(SEND_SECONDS):
            await self._get_layer().group_send(group, message)

    @cached_property
    def _sender(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="channel-layer", daemon=True).start()
        return loop
