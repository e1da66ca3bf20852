"""Phones in the system's Chromium."""

import asyncio
import inspect
from contextlib import ExitStack, contextmanager
from unittest import mock

import greenlet
from playwright._impl._sync_base import EventContextManager
from playwright.sync_api import BrowserContext, Frame, Page, WebSocket, sync_playwright

from tests.support.process import find_program

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# A name for loopback that Chromium treats as it does a LAN address: not a secure context.
INSECURE_HOST = "table.test"


@contextmanager
def _playwright_with_its_loop_hidden():
    """Playwright's event loop counts as running only inside Playwright's own greenlets.

    It would otherwise stay marked as running in this thread, where Django then refuses every
    query and `async_to_sync` every call, for the rest of the session.
    """
    tests = greenlet.getcurrent()

    def on_switch(event, greenlets):
        asyncio.events._set_running_loop(None if greenlets[1] is tests else loop)

    def with_loop_showing(method):
        def call(*args, **kwargs):
            before = asyncio.events._get_running_loop()
            asyncio.events._set_running_loop(loop)
            try:
                return method(*args, **kwargs)
            finally:
                asyncio.events._set_running_loop(before)

        return call

    with sync_playwright() as playwright, ExitStack() as undo:
        loop = asyncio.get_running_loop()
        asyncio.events._set_running_loop(None)
        undo.callback(asyncio.events._set_running_loop, loop)
        undo.callback(greenlet.settrace, greenlet.settrace(on_switch))
        undo.enter_context(mock.patch("asyncio._set_running_loop"))
        # These alone make their futures in the caller's greenlet.
        for owner in BrowserContext, EventContextManager, Frame, Page, WebSocket:
            for name, method in inspect.getmembers(owner, inspect.isfunction):
                if name.startswith("expect_") or (owner, name) == (
                    EventContextManager,
                    "__enter__",
                ):
                    undo.enter_context(mock.patch.object(owner, name, with_loop_showing(method)))
        yield playwright


@contextmanager
def chromium():
    program = find_program("chromium", "chromium-browser", "google-chrome", package="chromium")
    with _playwright_with_its_loop_hidden() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=[f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"],
        )
        yield browser
        browser.close()


class Phones:
    """Call it for a page on a new phone, which has its own cookies.

    Options are those of Playwright's `new_context`. Console errors collect in `errors`, but for
    those that contain one of the strings in `allow_errors`.
    """

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def __call__(self, *, allow_errors=(), **options):
        def record(text):
            if not any(allowed in text for allowed in allow_errors):
                self.errors.append(text)

        def on_console(message):
            if message.type == "error":
                record(f"{message.text} ({message.location['url']})")

        context = self.browser.new_context(**PHONE | options)
        context.on("console", on_console)
        context.on("weberror", lambda error: record(str(error.error)))
        self.contexts.append(context)
        return context.new_page()

    def close(self):
        for context in self.contexts:
            context.close()
