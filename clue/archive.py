"""A backup of embedded mode: one zip file with the database and the keys."""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError

from clue.keys import push_key

DATABASE = "clue.sqlite3"
CONTENTS = ("secret.key", "push.key", DATABASE)


def require_embedded() -> None:
    if not settings.CLUE_EMBEDDED:
        raise CommandError("In production, use pg_dump and pg_restore, and copy the keys' folder.")


def has_database() -> bool:
    return (settings.CLUE_DATA_DIR / DATABASE).exists()


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while a server is writing."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def write(target: Path) -> None:
    folder = settings.CLUE_DATA_DIR
    push_key()
    with TemporaryDirectory(dir=folder) as draft:
        copy_database(folder / DATABASE, Path(draft, DATABASE))
        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        try:
            with os.fdopen(descriptor, "wb") as file:
                with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                    for name in CONTENTS:
                        archive.write(Path(draft if name == DATABASE else folder, name), name)
                file.flush()
                os.fsync(descriptor)
        except BaseException:
            target.unlink()  # Half a backup would pass for a whole one.
            raise


def restore(source: Path) -> Path | None:
    """Returns the folder to which any earlier data was moved."""
    folder = settings.CLUE_DATA_DIR
    with TemporaryDirectory(dir=folder) as draft:
        try:
            with ZipFile(source) as archive:
                archive.extractall(draft, CONTENTS)
            with closing(sqlite3.connect(Path(draft, DATABASE))) as database:
                database.execute("SELECT count(*) FROM django_migrations")
        except OSError as error:
            raise CommandError(f"Cannot read {source}: {error.strerror}.") from None
        except (BadZipFile, KeyError, sqlite3.DatabaseError, zlib.error):
            raise CommandError(f"{source} is damaged, or not from `clue backup`.") from None

        # SQLite would replay a -wal file that has outlived its database over the restored one.
        earlier = _set_aside(folder) if any(folder.glob(f"{DATABASE}*")) else None
        for name in CONTENTS:
            Path(draft, name).chmod(0o600)
            Path(draft, name).replace(folder / name)
    return earlier


def _set_aside(folder: Path) -> Path:
    """Moved rather than archived, as it may be too damaged to read."""
    earlier = Path(mkdtemp(dir=folder, prefix="replaced-"))
    for path in [*folder.glob(f"{DATABASE}*"), *folder.glob("*.key")]:
        path.rename(earlier / path.name)
    return earlier
