from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from clue import archive


class Command(BaseCommand):
    help = "Save the games, accounts and keys in one zip file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target", nargs="?", type=Path, default=Path(), help="A new .zip file, or a folder."
        )

    def handle(self, *args: Any, target: Path, **options: Any) -> None:
        archive.require_embedded()
        if not (archive.has_database() and connection.introspection.table_names()):
            raise CommandError(f"No games in {settings.CLUE_DATA_DIR}: check CLUE_DATA_DIR.")
        if target.suffix.lower() != ".zip":
            target /= f"clue-{timezone.now():%Y-%m-%d-%H%M%S}.zip"
        archive.write(target)
        self.stdout.write(f"Saved {target}. Keep it private: it holds every hand and sign-in.")
