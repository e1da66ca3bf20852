import os
import sys
from argparse import ArgumentParser
from typing import TYPE_CHECKING, Any, NoReturn

from django.core.management import BaseCommand, CommandError

from clue.settings.environment import text

if TYPE_CHECKING:
    from clue.webserver import WebServer


class WebCommand(BaseCommand):
    """What `serve` and `web` share."""

    default_host: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=text("HOST", self.default_host),
            help="The address to listen on; 127.0.0.1 keeps it to this machine (default: "
            f"HOST, or {self.default_host}).",
        )
        parser.add_argument("--port", default=text("PORT", "8000"), help="(default: PORT, or 8000)")

    def listen(self, options: dict[str, Any]) -> "WebServer":
        port = str(options["port"])
        if not (port.isdecimal() and int(port) <= 65535):
            raise CommandError(f"PORT must be a number up to 65535, not {port!r}.")
        from clue.webserver import WebServer  # Importing it installs Twisted's reactor.

        return WebServer(options["host"], int(port))

    def leave(self, status: int = 0) -> NoReturn:
        """Exits without waiting for threads: whatever they had left to do is in the database."""
        sys.stdout.flush()
        os._exit(status)
