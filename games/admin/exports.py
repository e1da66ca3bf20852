"""Spreadsheets, streamed a batch of rows at a time."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from django.contrib.auth.decorators import permission_required
from django.db.models import Case, F, QuerySet, Value, When
from django.http import HttpRequest, StreamingHttpResponse

from accounts.models import User
from games.stats.models import Result, points

BATCH = 2000
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.
FORMULA_STARTS = ("=", "+", "-", "@")


@permission_required("accounts.view_user", raise_exception=True)
def players(request: HttpRequest) -> StreamingHttpResponse:
    columns = {
        "player": "pk",
        "username": Case(When(is_guest=False, then=F("username")), default=Value("")),
        "name": "name",
        "guest": "is_guest",
        "active": "is_active",
        "joined": "date_joined",
        "rating": "standing__mu",
        "rated_games": "standing__games",
        "rated_wins": "standing__wins",
    }
    return _download("players.csv", User.objects.all(), columns)


@permission_required("games.view_game", raise_exception=True)
def results(request: HttpRequest) -> StreamingHttpResponse:
    columns = {
        "game": "game__code",
        "ended": "ended_at",
        "players": "players",
        "player": "seat__user",
        "name": "seat__name",
        "suspect": "seat__suspect",
        "bot": "bot",
        "won": "won",
        "accused": "accused",
        "turns": "turns",
        "rating": "seat__rating__mu",
        "rating_change": "seat__rating__change",
    }
    return _download("results.csv", Result.objects.all(), columns)


def _download(name: str, rows: QuerySet[Any], columns: Mapping[str, Any]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _batches(rows, columns),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _batches(rows: QuerySet[Any], columns: Mapping[str, Any]) -> Iterator[str]:
    """Each batch is a query of its own, so a slow download holds no cursor open."""
    yield BYTE_ORDER_MARK + _as_csv([columns])
    ordered, last = rows.order_by("pk").values_list(F("pk"), *columns.values()), 0
    while batch := list(ordered.filter(pk__gt=last)[:BATCH]):
        yield _as_csv(map(_cell, columns, row[1:]) for row in batch)
        last = batch[-1][0]


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


def _cell(column: str, value: Any) -> object:
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return points(value) if column == "rating" and value is not None else value


def _as_text(text: str) -> str:
    """Spreadsheets run what starts like a formula, and in many locales split at a semicolon."""
    return ";".join(f"'{part}" if _is_formula(part) else part for part in text.split(";"))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' \t\r\n"').startswith(FORMULA_STARTS)
