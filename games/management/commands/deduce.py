import json
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.deduction.lines import answer


class Command(BaseCommand):
    help = "Read one notepad position a line, as JSON, and write the exact counts for each."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        malformed = 0
        for number, raw in enumerate(sys.stdin.buffer, 1):
            try:
                if not (line := raw.decode("utf-8-sig").strip()):
                    continue
                reply = answer(line)
            except ValueError as error:
                malformed += 1
                # The answers stay in step with the positions, even where only they are read.
                reply = {"error": f"Line {number}: {error}"}
                self.stderr.write(f"Line {number}: {error}")
            self.stdout.write(json.dumps(reply))
            self.stdout.flush()
        if malformed:
            raise CommandError(
                f"Lines that could not be read: {malformed}. Each must be a whole JSON position."
            )
