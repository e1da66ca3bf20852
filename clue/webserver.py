"""Daphne, with the limits that its command line has no options for."""

import errno
import gc
import resource
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server  # isort: skip (it installs Twisted's reactor, so it goes first)
from autobahn.exception import Disconnected
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.core.management import CommandError
from twisted.internet import reactor as _reactor
from twisted.internet.error import CannotListenError

from clue.handler import too_large
from clue.protocol import Application

reactor: Any = _reactor

FRAME_BYTES = 4096
OPEN_FILES = 65536
IDLE_SECONDS = 150  # Longer than a proxy keeps an idle connection, so the proxy closes first.


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a long body as it arrives. Daphne would first store all of it on disk."""

    received = 0
    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._check(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self.refused:
            self.transport.loseConnection()
        else:
            super().process()

    def _check(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            self.refused = True
            response = too_large()
            response["Connection"] = "close"
            response["Content-Length"] = len(response.content)
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
            # Closing on a client that is still sending would cost it this answer.
            reactor.callLater(2, self.transport.loseConnection)


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = LimitedRequest
        protocol.timeOut = IDLE_SECONDS
        return protocol

    def log(self, request: Any) -> None:
        """No access log: paths hold game codes and sign-in tokens."""


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Limits only what comes in. Autobahn would hold our own messages to the same size."""

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        self.maxMessagePayloadSize = 0
        try:
            with suppress(Disconnected):  # The page is closing; its consumer is about to be told.
                super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = FRAME_BYTES


class WebServer(Server):  # type: ignore[misc]
    """Takes its port at once, and answers from `serve` on."""

    def __init__(self, host: str, port: int) -> None:
        super().__init__(
            application=None,
            endpoints=["taken below"],
            websocket_max_frame_size=FRAME_BYTES,
            websocket_max_message_size=FRAME_BYTES,
            websocket_timeout=-1,
            ready_callable=lambda: setattr(self.ws_factory, "protocol", LimitedSocket),
        )
        self.endpoints: list[str] = []
        try:
            listener = reactor.listenTCP(port, LimitedFactory(self), backlog=2048, interface=host)
        except CannotListenError as error:
            if error.socketError.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is taken: set PORT to another.") from None
            reason = error.socketError.strerror
            raise CommandError(
                f"Cannot listen on {host}, port {port} ({reason}): check HOST and PORT."
            ) from None
        self.port: int = listener.getHost().port

    def serve(self, application: Application, on_ready: Callable[[], None]) -> None:
        """Runs until Ctrl-C or SIGTERM."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
        gc.freeze()  # Spares every later collection a walk through all the imported code.
        gc.set_threshold(20_000)  # Nearly all that a request makes is freed without the collector.
        sys.setswitchinterval(0.001)  # A thinking bot holds up a request for this long at a time.
        self.application = application
        reactor.callWhenRunning(on_ready)
        self.run()
