"""What is checked before a process starts work. Each failure is one line that names the cure."""

import fcntl
import hashlib
import os

import psycopg
import redis
from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor

from clue.keys import push_key
from clue.models import KeyFingerprint


def lock_data_folder() -> None:
    """Held until the process ends, however it ends."""
    lock = os.open(settings.CLUE_DATA_DIR / "serve.lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError(
            f"A server is already running on {settings.CLUE_DATA_DIR}: "
            "stop it, or set CLUE_DATA_DIR to another folder."
        ) from None


def require_postgres() -> None:
    try:
        # Not through the pool, which would report a timeout instead of the cause.
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        reason = str(error).splitlines()[0]
        raise CommandError(f"Cannot use PostgreSQL at DATABASE_URL: {reason}") from None


def require_services() -> None:
    if settings.CLUE_EMBEDDED:
        raise CommandError(
            "This command needs DATABASE_URL and REDIS_URL. Without them, `clue serve` runs it all."
        )
    require_postgres()
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=3) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise CommandError(f"Cannot use Redis at REDIS_URL: {error}") from None


def is_migrated(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_shared_keys() -> None:
    """A process with keys of its own would sign players out and send pushes that nobody gets."""
    digest = hashlib.sha256(f"{settings.SECRET_KEY} {push_key()}".encode()).hexdigest()
    known, _ = KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": digest})
    if known.digest != digest:
        raise CommandError(
            f"The keys in {settings.CLUE_DATA_DIR} are not the ones this database was used with: "
            "give every process the same CLUE_DATA_DIR. If those keys are lost, `clue forget_keys`."
        )


def require_production() -> None:
    require_services()
    if not is_migrated():
        raise CommandError("The database is not up to date: run `clue migrate`.")
    require_shared_keys()
    connection.close()
