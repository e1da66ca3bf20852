"""Django's synchronous request handling, as an ASGI application.

Django's own ASGI handler gives each request a new thread, and with it a new database connection,
and crosses between that thread and the event loop twice for every middleware. Every view here is
synchronous, so a request crosses once, to one of a few lasting threads.
"""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase

from clue.protocol import Receive, Scope, Send


def too_large() -> HttpResponse:
    kilobytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return HttpResponse(
        f"That is too much to send: the limit is {kilobytes} KB.",
        content_type="text/plain; charset=utf-8",
        status=413,
    )


def _start(response: HttpResponseBase) -> dict[str, Any]:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
    headers += [(b"Set-Cookie", c.OutputString().encode()) for c in response.cookies.values()]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _body(content: bytes, more: bool = False) -> dict[str, Any]:
    return {"type": "http.response.body", "body": content, "more_body": more}


class ThreadPoolHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        threads = ThreadPoolExecutor(settings.CLUE_WEB_THREADS, thread_name_prefix="request")
        self._in_thread = sync_to_async(self._respond, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = b""
        response: HttpResponse | None = None
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                response = too_large()
                break
            if not message.get("more_body"):
                response = await self._in_thread(scope, body, send)
                break
        if response is not None:
            await send(_start(response))
            await send(_body(response.content))

    def _respond(self, scope: Scope, body: bytes, send: Send) -> HttpResponse | None:
        """The response to send, unless it was a stream and has been sent from here."""
        try:
            request = ASGIRequest(scope, BytesIO(body))
        except ValueError:
            return HttpResponseBadRequest()
        signals.request_started.send(sender=type(self), scope=scope)
        response: Any = self.get_response(request)
        try:
            if isinstance(response, HttpResponse):
                return response
            # A stream may read from a database cursor, which belongs to this thread.
            send_now = async_to_sync(send)
            send_now(_start(response))
            for chunk in response:
                send_now(_body(chunk, more=True))
            send_now(_body(b""))
            return None
        finally:
            response.close()
