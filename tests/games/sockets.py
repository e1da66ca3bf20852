"""Sockets on the real ASGI application, for tests that are otherwise synchronous."""

import asyncio
import re
import threading
from urllib.parse import urlencode

from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connections

from clue.asgi import application
from tests.games.scenes import fresh

PATIENCE = 20


class Closed(Exception):
    def __init__(self, message):
        self.code, self.reason = message.get("code"), message.get("reason")


class Sockets:
    """The server's event loop, in a thread of its own."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.opened = []

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE + 5)

    def open(self, visitor, game, origin="http://testserver", query=None, **position):
        """Raises Closed if it is refused. Its first frame is `frames[0]`."""
        cookies = "; ".join(f"{name}={c.value}" for name, c in visitor.client.cookies.items())
        headers = {"host": "testserver", "cookie": cookies, "origin": origin}
        path = f"/g/{game.code}/socket/?{query or urlencode(position)}"
        socket = Socket(self, game, path, headers, visitor.client.defaults["REMOTE_ADDR"])
        self.opened.append(socket)
        socket.connect()
        return socket

    def close_all(self):
        while self.opened:
            self.opened.pop().close()

    def stop(self):
        try:
            self.close_all()
        finally:
            self.run(sync_to_async(connections.close_all)())
            self.loop.call_soon_threadsafe(self.loop.stop)
            self.thread.join()
            self.loop.close()


class Socket:
    def __init__(self, sockets, game, path, headers, address):
        self.run, self.game, self.frames = sockets.run, game, []
        pairs = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        self.communicator = WebsocketCommunicator(application, path, pairs)
        self.communicator.scope["client"] = (address, 0)

    def connect(self):
        self.run(self.communicator.send_input({"type": "websocket.connect"}))
        assert self._next()["type"] == "websocket.accept"
        self.receive()

    def _next(self):
        message = self.run(self.communicator.receive_output(PATIENCE))
        if message["type"] == "websocket.close":
            raise Closed(message)
        return message

    def receive(self):
        text = self._next()["text"]
        if text != "pong":
            self.frames.append(text)
        return text

    def send(self, data):
        kind = "text" if isinstance(data, str) else "bytes"
        self.run(self.communicator.send_input({"type": "websocket.receive", kind: data}))

    @property
    def revision(self):
        return int(re.search(r'data-revision="(\d+)"', self.frames[-1])[1])

    def sync(self):
        """The frames that bring this socket up to the game's latest change."""
        before, latest = len(self.frames), fresh(self.game).revision
        while self.revision < latest:
            self.receive()
        return self.frames[before:]

    def close(self):
        self.run(self.communicator.disconnect(timeout=PATIENCE))
