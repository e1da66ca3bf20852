"""Throwaway PostgreSQL and Redis servers: `with Postgres() as postgres, Redis() as redis: ...`"""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.support.process import Process, find_program, free_port


class Service(Process):
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="clue-service-"))
        self.port = free_port()

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)


class Redis(Service):
    """Keeps nothing on disk, so a restart loses every queued task."""

    def __init__(self):
        program = find_program("redis-server", "valkey-server", package="redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        Process.__init__(self, command, self.folder / "log", cwd=self.folder)

    def is_ready(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False


class Postgres(Service):
    """`durable=False` leaves out fsync, which only a power cut would notice."""

    def __init__(self, durable=True):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = Path(find_program("initdb", package="postgresql", folders=debian)).resolve()
        super().__init__()
        self.url = f"postgres://clue@127.0.0.1:{self.port}/postgres"
        self._numbers = itertools.count(1)
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        subprocess.run(
            [initdb, "data", "-U", "clue", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "-N"],
            check=True,
            stdout=subprocess.DEVNULL,
            **options,
        )
        command = [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", "", "-c", f"fsync={'on' if durable else 'off'}"]
        Process.__init__(self, command, self.folder / "log", **options)

    def is_ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False

    def create_database(self):
        """The URL of a new, empty database."""
        name = f"clue_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def kill(self):
        """A crash: no checkpoint, so the next start recovers from the write-ahead log.

        Unlike SIGKILL, SIGQUIT leaves no orphans or shared memory to block that start.
        """
        if self.running:
            self.send(signal.SIGQUIT)
            self.process.wait()
