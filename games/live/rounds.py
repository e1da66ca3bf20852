"""One task in each process looks after all of its sockets, in a fixed number of queries.

It keeps their seats online, closes those whose sign-in has ended, and catches up those that
missed a message, so that nothing depends on the channel layer.
"""

import asyncio
import logging
from collections.abc import Collection
from functools import partial
from typing import NamedTuple, Protocol

from channels.db import database_sync_to_async

from games import presence
from games.models import Game, Seat

from . import admission

logger = logging.getLogger(__name__)

IN_FLIGHT = 1  # Seconds for a message about a change to arrive by itself.


class Watcher(Protocol):
    game_id: int
    lease_id: int
    revision: int
    sign_in: tuple[str, admission.Credentials] | None

    @property
    def present_seat(self) -> int | None: ...
    async def catch_up(self) -> None: ...
    async def dismiss(self) -> None: ...


class Findings(NamedTuple):
    revisions: dict[int, int]
    offline: set[int]
    signed_in: set[tuple[str, admission.Credentials]]


class Rounds:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self.task: asyncio.Task[None] | None = None
        self.following_up: asyncio.Task[None] | None = None

    def add(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self.task = self.task or asyncio.create_task(self.run())

    def discard(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        if self.task and not self.watchers:
            self.task.cancel()
            self.task = None

    async def run(self) -> None:
        while True:
            await asyncio.sleep(presence.RENEW_EVERY.total_seconds())
            try:
                await self.visit_all()
            except Exception:  # The database is away; the next round tries again.
                logger.exception("A round of the sockets failed.")

    async def visit_all(self) -> asyncio.Task[None]:
        """A backlog must not delay the renewals: everyone would go offline, and add to it."""
        watchers = list(self.watchers)
        found = await _inspect(watchers)
        if self.following_up is None or self.following_up.done():
            self.following_up = asyncio.create_task(self.follow_up(watchers, found))
        return self.following_up

    async def follow_up(self, watchers: Collection[Watcher], found: Findings) -> None:
        await asyncio.sleep(IN_FLIGHT)
        for watcher in watchers:
            if watcher not in self.watchers:
                continue
            revision = found.revisions.get(watcher.game_id)
            if revision is None or (watcher.sign_in and watcher.sign_in not in found.signed_in):
                await watcher.dismiss()
            elif watcher.revision < revision or watcher.present_seat in found.offline:
                await watcher.catch_up()


@partial(database_sync_to_async, thread_sensitive=False)  # Not in the queue of catch-ups.
def _inspect(watchers: Collection[Watcher]) -> Findings:
    seats = {seat for watcher in watchers if (seat := watcher.present_seat)}
    offline = Seat.objects.filter(pk__in=seats, online=False).order_by()
    games = Game.objects.filter(pk__in={watcher.game_id for watcher in watchers})
    all_online = presence.renew(seats) == len(seats)
    admission.renew_leases([watcher.lease_id for watcher in watchers])
    return Findings(
        revisions=dict(games.values_list("pk", "revision")),
        offline=set() if all_online else set(offline.values_list("pk", flat=True)),
        signed_in=admission.still_signed_in({w.sign_in for w in watchers if w.sign_in}),
    )


rounds = Rounds()
