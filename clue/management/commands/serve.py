import os
import threading
from typing import Any

from django.core.management import BaseCommand, call_command


class Command(BaseCommand):
    help = "Run the game."

    def handle(self, *args: Any, **options: Any) -> None:
        from celery.beat import EmbeddedService
        from daphne.server import Server

        from clue.asgi import application
        from clue.celery import app

        call_command("migrate", verbosity=0)
        app.loader.import_default_modules()
        worker = app.WorkController(pool_cls="threads", concurrency=2, queues=["celery", "slow"])
        threading.Thread(target=worker.start, daemon=True).start()
        EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler").start()
        host, port = os.environ.get("HOST", "0.0.0.0"), os.environ.get("PORT", "8000")
        Server(application, endpoints=[f"tcp:port={port}:interface={host}"]).run()
        os._exit(0)
