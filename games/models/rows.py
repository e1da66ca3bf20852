"""The few statements that every move runs, as constant SQL.

The ORM takes several times longer to build each of them than the database takes to run it, which
came to a third of a move's cost. Everything else uses the ORM.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def select(model: type[M], clause: str, values: Sequence[object], *, lock: bool = False) -> list[M]:
    """`clause` is SQL, so never anything that a user sent."""
    # SQLite has no row locks: there the transaction holds the whole database.
    locks = lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {clause}{' FOR NO KEY UPDATE' * locks}"
    return list(model._base_manager.raw(sql, values))


def insert(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create`, for rows of one model whose ids nobody needs."""
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    values = [f.get_db_prep_save(vars(row)[f.attname], connection) for row in rows for f in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {meta.db_table} ({columns}) VALUES {slots}", values)


def update(row: models.Model, attnames: Collection[str]) -> None:
    """Like `save(update_fields=attnames)`."""
    connection, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields = [field for field in meta.fields if field.attname in attnames]
    slots = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(vars(row)[field.attname], connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {slots} WHERE id = %s", [*values, row.pk])
