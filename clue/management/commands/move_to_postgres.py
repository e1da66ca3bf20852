"""Copies rows as they are. dumpdata and loaddata would round times to the millisecond, fire
signals, and clash with the rows that migrations create."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction

from clue import archive, preflight
from clue.settings.database import sqlite

SOURCE = "embedded"


def _copy_rows(model: type[models.Model]) -> int:
    quote = connection.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    table = quote(model._meta.db_table)
    with connection.cursor() as cursor, cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator():
            copy.write_row(
                [
                    f.get_db_prep_save(value, connection)
                    for f, value in zip(fields, row, strict=True)
                ]
            )
    return rows.count()


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty one at DATABASE_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        preflight.require_services()
        preflight.lock_data_folder()
        if not archive.has_database():
            raise CommandError(f"No games in {settings.CLUE_DATA_DIR}: check CLUE_DATA_DIR.")
        call_command("migrate", verbosity=0)
        if get_user_model().objects.exists():
            raise CommandError("The database at DATABASE_URL already has players: use a new one.")

        tables = [
            model
            for model in apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy
        ]
        source = sqlite(settings.CLUE_DATA_DIR / archive.DATABASE)
        connections.settings[SOURCE] = connections.settings["default"] | source
        with transaction.atomic():
            if not preflight.is_migrated(SOURCE):
                raise CommandError(
                    "The SQLite database is from an older release: "
                    "run `clue migrate` without DATABASE_URL and REDIS_URL first."
                )
            names = [model._meta.db_table for model in tables]
            connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
            copied = sum(_copy_rows(model) for model in tables)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                    cursor.execute(statement)
        self.stdout.write(f"Copied {copied} rows. Keep this CLUE_DATA_DIR: it holds the keys.")
