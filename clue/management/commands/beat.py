from typing import Any

from django.core.management import BaseCommand

from clue.celery import app
from clue.preflight import require_production


class Command(BaseCommand):
    help = "Production: run Celery beat, which starts the sweeps. One is enough."

    def handle(self, *args: Any, **options: Any) -> None:
        require_production()
        app.Beat(quiet=True, redirect_stdouts=False).run()
