from contextlib import suppress
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from .environment import CLUE_DATA_DIR, CLUE_EMBEDDED, DATABASE_URL


def sqlite(name: object) -> dict[str, Any]:
    return {
        "ENGINE": "clue.databases.sqlite",
        "NAME": str(name),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL: a commit is on the disk before a player is told that the move was made.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A transaction that takes the write lock late fails instead of waiting for it.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    database: dict[str, Any] = {}
    if url.startswith(("postgres://", "postgresql://")):
        with suppress(ValueError):
            database = environ.Env.db_url_config(url)
    if not database.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name, "
            "with punctuation in the password percent-encoded."
        )
    database["ENGINE"] = "clue.databases.postgresql"
    database["OPTIONS"] = {
        "connect_timeout": 3,
        # A process that freezes with a game locked must not take the others' threads with it.
        "options": "-c lock_timeout=5s -c idle_in_transaction_session_timeout=60s",
        "pool": {"min_size": 1, "max_size": 10, "timeout": 5, "reconnect_timeout": 5},
        **database.get("OPTIONS", {}),
    }
    return database


DATABASES = {
    "default": sqlite(CLUE_DATA_DIR / "clue.sqlite3") if CLUE_EMBEDDED else postgresql(DATABASE_URL)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
