"""Phones in the system's Chromium."""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.process import find_program

expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# A name for loopback that Chromium treats as it does a LAN address: not a secure context.
INSECURE_HOST = "table.test"


@contextmanager
def chromium():
    program = find_program("chromium", "chromium-browser", "google-chrome", package="chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=[f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"],
        )
        yield browser
        browser.close()


def leave(page):
    """Closing a page that is on its way somewhere can hang for ever, so stop at a blank one."""
    for _ in range(10):
        with suppress(Error):
            page.goto("about:blank")
            return
        page.wait_for_timeout(500)  # Or this attempt would interrupt the next.
    raise AssertionError(f"Could not leave {page.url}.")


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
        errors = self.errors

        def record(text):
            if not any(allowed in text for allowed in allow_errors):
                errors.append(text)

        def on_console(message):
            if message.type == "error":
                record(f"{message.text} ({message.location['url']})")

        context = self.browser.new_context(**PHONE | options)
        context.on("console", on_console)
        context.on("weberror", lambda error: record(str(error.error)))
        self.contexts.append(context)
        return context.new_page()

    def close(self):
        self.errors = list(self.errors)  # What leaving interrupts is nobody's fault.
        for context in self.contexts:
            for page in context.pages:
                leave(page)
            context.close()
