from typing import Any

from django.conf import settings
from django.core.management.commands import migrate

from clue import preflight


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> str | None:
        """The first command of a deployment, so the one that meets a wrong DATABASE_URL."""
        if not settings.CLUE_EMBEDDED:
            preflight.require_postgres()
        return super().execute(*args, **options)
