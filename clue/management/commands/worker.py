from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from clue.celery import app
from clue.preflight import require_production


class Command(BaseCommand):
    help = "Production: run one Celery worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue",
            choices=["celery", "slow"],
            help="Only bots and deadlines (celery), or only mail, push and analysis (slow).",
        )

    def handle(self, *args: Any, queue: str | None, **options: Any) -> None:
        require_production()
        app.Worker(
            queues=queue,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
