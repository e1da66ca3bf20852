import threading
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_write_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    """Threads queue for their transactions.

    SQLite's own waiting is a retry after ever longer sleeps, so on a busy server the move that
    has waited longest is the least likely to go next.
    """

    _held: "threading.Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # SQLite would let every user of the machine read the hands and sign-ins.
        if not (file := Path(self.settings_dict["NAME"])).exists():
            file.touch(mode=0o600)
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        lock = _write_locks[self.settings_dict["NAME"]]
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._held = lock
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django's last step in leaving `atomic`, whether by commit or by rollback."""
        self._release()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._release()
        super()._close()  # type: ignore[misc]

    def _release(self) -> None:
        if self._held:
            self._held.release()
            self._held = None
