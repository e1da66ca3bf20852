"""A whole installation on loopback, in either mode."""

from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import psutil

from tests.support.cluster import Cluster
from tests.support.server import Server
from tests.support.services import Postgres, Redis

MODES = ("embedded", "production")
NO_LIMITS = {"CLUE_LIMIT_FACTOR": 10_000}  # The whole crowd comes from one address.


class Site(NamedTuple):
    runner: Server | Cluster
    webs: list[Server]
    processes: list

    @property
    def urls(self):
        return [web.url for web in self.webs]

    def cpu_seconds(self):
        return sum(map(cpu_seconds, self.processes))


def cpu_seconds(process):
    """With those of its children, such as PostgreSQL's backends."""
    parent, total = psutil.Process(process.pid), 0
    for member in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


@contextmanager
def running(mode, **variables):
    """Production is two web processes, a worker and beat, on PostgreSQL (with fsync) and Redis."""
    variables |= NO_LIMITS
    with ExitStack() as stack:
        if mode == "embedded":
            server = stack.enter_context(Server(**variables))
            site = Site(server, [server], [server])
        else:
            services = [stack.enter_context(service()) for service in (Postgres, Redis)]
            cluster = stack.enter_context(Cluster(*services, **variables))
            site = Site(cluster, cluster.webs, [*cluster.processes, *services])
        try:
            yield site
        except Exception as error:
            error.add_note(f"The end of the server's log:\n{site.runner.log[-3000:]}")
            raise
