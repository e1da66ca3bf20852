from typing import Any

from django.core.management import BaseCommand

from clue.models import KeyFingerprint


class Command(BaseCommand):
    help = "Production: accept the keys of the next process that starts. Signs everybody out."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        KeyFingerprint.objects.all().delete()
        self.stdout.write("Now restart every process, all with the same CLUE_DATA_DIR.")
