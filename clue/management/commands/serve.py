import shlex
import sys
import threading
import time
from collections.abc import Callable
from ipaddress import ip_address
from socket import getaddrinfo
from typing import Any

import segno
from celery.beat import Service
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from clue import preflight
from clue.celery import app
from clue.management.web_command import WebCommand
from clue.network import lan_addresses
from clue.settings.environment import text
from games.models import Heartbeat


def reachable_urls(host: str, port: int) -> list[str]:
    """Where other devices can find a server that listens on `host`."""
    address = ip_address(getaddrinfo(host, port)[0][4][0])
    if address.is_loopback:
        return []
    hosts = lan_addresses() if address.is_unspecified else [host]
    return [_url(host, port) for host in hosts]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _as_typed() -> str:
    """How to run this program on the same data from another terminal."""
    script = sys.argv[0]
    words = [sys.executable, script] if script.endswith(".py") else [script]
    if text("CLUE_DATA_DIR"):
        words = ["env", f"CLUE_DATA_DIR={settings.CLUE_DATA_DIR}", *words]
    return shlex.join(words)


class Command(WebCommand):
    help = "Run the whole game in one process: web server, Celery worker and beat."
    default_host = "0.0.0.0"

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            server = self.listen(options)
            self.prepare_data()
            urls = reachable_urls(options["host"], server.port)
            here = options["host"] if options["host"] not in ("0.0.0.0", "::") else "localhost"
            settings.CLUE_LOCAL_URL = _url(here, server.port)
            if urls and settings.CLUE_EMBEDDED:
                settings.CLUE_LAN_URL = urls[0]
            from clue.asgi import application

            self.start_celery()
            has_admin = get_user_model().objects.filter(is_superuser=True).exists()
            connection.close()
            server.serve(application, lambda: self.greet(settings.CLUE_LOCAL_URL, urls, has_admin))
        except KeyboardInterrupt:
            pass
        self.stdout.write("\nStopped. Every game is saved.")
        self.leave()

    def prepare_data(self) -> None:
        if settings.CLUE_EMBEDDED:
            preflight.lock_data_folder()
        else:
            preflight.require_services()
        try:
            call_command("migrate", verbosity=0)
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"Cannot use the database {name}: {error}") from error
        if not settings.CLUE_EMBEDDED:
            preflight.require_shared_keys()

    def start_celery(self) -> None:
        def run(start: Callable[[], object]) -> None:
            try:
                start()
            except Exception:
                sys.excepthook(*sys.exc_info())
            # Better to stop, and be restarted, than to serve games whose bots never move.
            self.stderr.write("Celery stopped, so the server does too.")
            self.leave(1)

        for part in app.WorkController(), Service(app):
            threading.Thread(target=run, args=[part.start], daemon=True).start()
        # The first visitor should find /healthz well.
        patience = time.monotonic() + 10
        while not Heartbeat.is_recent() and time.monotonic() < patience:
            time.sleep(0.05)

    def greet(self, here: str, urls: list[str], has_admin: bool) -> None:
        say = self.stdout.write
        if invitation := settings.CLUE_PUBLIC_URL or (urls[0] if urls else ""):
            if (sys.stdout.encoding or "").lower().startswith("utf"):
                segno.make_qr(invitation).terminal(compact=True, border=2)
            say(f"On phones:        {self.style.SUCCESS(invitation)}")
        for url in urls:
            if url != invitation:
                say(f"               or {url}")
        say(f"On this machine:  {here}")
        say(f"Games are kept in {settings.CLUE_DATA_DIR}")
        if not has_admin:
            say(f"For /admin/, make an administrator: {_as_typed()} createsuperuser")
        say("Ctrl-C stops the server.")
        self.stdout.flush()
