"""A page's socket. It only speeds things up: moves are POSTs, and a page can poll instead."""

import asyncio
import logging
from collections.abc import Collection
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, QueryDict

from accounts.limits import LimitReached, address
from games.live import admission
from games.live.frames import Position, Repeats, frame
from games.live.publish import group_of
from games.live.regions import with_csrf
from games.live.rounds import rounds
from games.live.screen import CatchUp, Screen
from games.live.viewer import Viewer
from games.models import Game
from games.table import read_table
from games.views.forms import SyncForm

logger = logging.getLogger(__name__)

DISMISSED, TOO_MANY, TRY_LATER = 4401, 4429, 4503  # Close codes.


class GameConsumer(AsyncWebsocketConsumer):
    game_id = lease_id = revision = length = 0
    seat_id: int | None = None
    sign_in: tuple[str, admission.Credentials] | None = None

    async def dispatch(self, message: Any) -> None:
        # Channels would hop to a thread before every message, to close connections that
        # database_sync_to_async closes anyway.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        try:
            query = SyncForm(QueryDict(scope["query_string"])).as_position()
        except TooManyFieldsSent:
            await self.close()
            return
        user, origin = scope["user"], dict(scope["headers"]).get(b"origin", b"").decode()
        self.viewer = Viewer.of(user, origin, table_screen=query.table_screen)
        self.csrf_token = scope["cookies"].get(settings.CSRF_COOKIE_NAME, "")
        self.visible = not query.hidden
        self.lock = asyncio.Lock()
        # Only the page's own script says what it has. Any other is sent whole forms.
        self.repeats = Repeats() if query.have else None
        if self.viewer.user_id:
            self.sign_in = scope["session"].session_key, admission.credentials_of(user)
        try:
            self.game_id, self.lease_id = await database_sync_to_async(admission.admit)(
                scope["url_route"]["kwargs"]["code"], self.viewer.user_id, _address(scope)
            )
        except Game.DoesNotExist:
            await self.close()
            return
        except LimitReached as limit:
            await self.accept()
            await self.close(TOO_MANY, limit.message)
            return
        await self.accept()
        self.digests: dict[str, str] = {}
        self.length = query.length
        rounds.add(self)
        await self.channel_layer.group_add(group_of(self.game_id), self.channel_name)
        await self.catch_up(query.have)

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:  # Unlike disconnect(), this also runs after an error.
            rounds.discard(self)
            if self.lease_id:
                await database_sync_to_async(admission.release)(self.lease_id)
                await self.channel_layer.group_discard(group_of(self.game_id), self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The page's heartbeat says whether it is in view. Anything else is ignored."""
        if self.lease_id and text_data in ("here", "away"):
            returned = text_data == "here" and not self.visible
            self.visible = text_data == "here"
            await self.send("pong")
            if returned:
                await self.catch_up()

    @property
    def present_seat(self) -> int | None:
        return self.seat_id if self.visible else None

    async def table_changed(self, message: dict[str, Any]) -> None:
        async with self.lock:
            if message["revision"] <= self.revision:
                return
            is_next = message["revision"] == self.revision + 1
            if is_next and "regions" in message:
                await self._pass_on(message)
                return
            if is_next and message.get("only", self.viewer.user_id) != self.viewer.user_id:
                self.revision += 1
                return
        await self.catch_up()

    async def access_changed(self, message: dict[str, Any]) -> None:
        check = database_sync_to_async(admission.still_signed_in)
        if (
            self.sign_in
            and message["user"] == self.viewer.user_id
            and not await check([self.sign_in])
        ):
            await self.dismiss()

    async def dismiss(self) -> None:
        rounds.discard(self)
        self.viewer = self.viewer._replace(user_id=None)
        await self.close(DISMISSED)

    async def catch_up(self, have: Collection[str] = ()) -> None:
        async with self.lock:
            try:
                screen, update = await self._read(have or set(self.digests.values()))
            except Game.DoesNotExist:
                await self.close(DISMISSED)
                return
            except Exception:  # The page polls meanwhile, and comes back.
                logger.exception("A socket of game %s could not catch up.", self.game_id)
                await self.close(TRY_LATER)
                return
            self.seat_id = screen.seat.pk if screen.seat else None
            self.revision, self.length, _ = screen.position
            self.digests = update.digests
            await self._send_frame(update.html)

    @database_sync_to_async
    def _read(self, have: Collection[str]) -> tuple[Screen, CatchUp]:
        screen = Screen.opened(read_table(pk=self.game_id), self.viewer, visible=self.visible)
        return screen, screen.catch_up(have, self.length)

    async def _pass_on(self, message: dict[str, Any]) -> None:
        user = str(self.viewer.user_id)
        regions = {r[0]: r for r in (*message["regions"], *message["own_regions"].get(user, ()))}
        changed = [r for r in regions.values() if self.digests.get(r[0]) != r[1]]
        self.digests.update((name, digest) for name, digest, _ in changed)
        self.revision, self.length = message["revision"], message["length"]
        position = Position(self.revision, self.length, self.viewer.user_id)
        log = message["own_logs"].get(user, message["log"])
        await self._send_frame(frame(position, [html for _, _, html in changed], log))

    async def _send_frame(self, html: str) -> None:
        html = self.repeats.leave_out(html) if self.repeats else html
        await self.send(with_csrf(html, self.csrf_token))


def _address(scope: dict[str, Any]) -> str:
    request = HttpRequest()
    request.META["REMOTE_ADDR"] = (scope.get("client") or [""])[0]
    return address(request)
