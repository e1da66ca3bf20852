"""Production on loopback."""

import tempfile
from pathlib import Path

from tests.support.process import free_port, wait_until
from tests.support.server import ClueProcess, Server


class Cluster:
    """`with Cluster(postgres, redis) as cluster: ...`, on a new database.

    Each of `webs`, `workers` and `beat` can be killed and started. Keywords are their environment.
    """

    def __init__(self, postgres, redis, folder=None, *, webs=2, workers=1, **variables):
        if folder is None:
            self._temporary = tempfile.TemporaryDirectory(prefix="clue-")
            folder = self._temporary.name
        folder = Path(folder)
        self.postgres, self.redis = postgres, redis
        ports = [free_port() for _ in range(webs)]
        variables = {
            "CLUE_DATA_DIR": folder / "data",
            "CLUE_PUBLIC_URL": f"http://127.0.0.1:{ports[0]}",
            "DATABASE_URL": postgres.create_database(),
            "REDIS_URL": redis.url,
            **variables,
        }
        self.webs = [
            Server(folder / f"web-{port}", command="web", PORT=port, **variables) for port in ports
        ]
        self.workers = [
            ClueProcess("worker", folder=folder / f"worker-{number}", **variables)
            for number in range(workers)
        ]
        self.beat = ClueProcess("beat", folder=folder / "beat", **variables)
        self.processes = [*self.webs, *self.workers, self.beat]
        self.urls = [web.url for web in self.webs]
        self.url = self.urls[0]
        self.manage, self.python = self.beat.manage, self.beat.python

    @property
    def log(self):
        return "\n".join(process.log for process in self.processes if process.process)

    def start(self):
        self.manage("migrate")
        try:
            for process in self.processes:
                process.launch()
            for process in self.processes:
                process.wait_until_ready()
            wait_until(lambda: self.webs[0].health() == 200, 90, "a healthy cluster")
        except BaseException as error:
            self.kill()
            error.add_note(self.log)
            raise
        return self

    def kill(self):
        for process in self.processes:
            process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
