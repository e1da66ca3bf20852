"""The few statements that every move runs, as constant SQL.

The ORM takes several times longer to build each of them than the database takes to run it, which
came to a third of a move's cost. Everything else uses the ORM.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def select(model: type[M], clause: str, values: Sequence[Any], *, lock: bool = False) -> list[M]:
    """`clause` is SQL, so never anything that a user sent."""
    connection = connections[DEFAULT_DB_ALIAS]
    head, attnames, conversions = _reading(model, connection.vendor)
    # SQLite has no row locks: there the transaction holds the whole database.
    locks = lock and connection.features.has_select_for_update
    with connection.cursor() as cursor:
        cursor.execute(f"{head} WHERE {clause}{' FOR NO KEY UPDATE' * locks}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, column, convert in conversions:
            row[index] = convert(row[index], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, attnames, row) for row in rows]


@cache
def _reading(model: type[models.Model], vendor: str) -> tuple[str, list[str], list[Any]]:
    """What `raw()` works out anew for each query: the columns, and how to convert their values."""
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    columns = [field.get_col(meta.db_table) for field in meta.fields]
    conversions = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    names = ", ".join(f'"{field.column}"' for field in meta.fields)
    return f"SELECT {names} FROM {meta.db_table}", [f.attname for f in meta.fields], conversions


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
