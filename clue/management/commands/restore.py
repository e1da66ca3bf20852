from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from clue import archive
from clue.preflight import lock_data_folder


class Command(BaseCommand):
    help = "Put a file from `clue backup` into the data folder. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Set aside the games that are there now."
        )

    def handle(self, *args: Any, source: Path, replace: bool, **options: Any) -> None:
        archive.require_embedded()
        lock_data_folder()
        if archive.has_database() and not replace:
            raise CommandError(
                f"{settings.CLUE_DATA_DIR} already has a database: add --replace to set it aside."
            )
        if earlier := archive.restore(source):
            self.stdout.write(f"The earlier data is now in {earlier}.")
        self.stdout.write(f"Restored into {settings.CLUE_DATA_DIR}.")
