"""Two Daphne processes, a worker and beat, on real PostgreSQL and Redis."""

import signal
from contextlib import suppress

import pytest
import requests
from websockets.exceptions import InvalidStatus

from tests.clue.games import await_turn, end_turn, finish, move_to, play_now
from tests.clue.probe import PROBE
from tests.clue.sockets import open_socket
from tests.support.cluster import Cluster
from tests.support.process import wait_until
from tests.support.server import run_clue
from tests.support.services import Redis


@pytest.fixture(scope="module")
def cluster(postgres):
    with Redis() as redis, Cluster(postgres, redis, **PROBE) as cluster:
        yield cluster


def health(web):
    return requests.get(f"{web.url}/healthz").json()


def connects(web):
    """A process may refuse a socket while it finds Redis again. A page then tries once more."""
    with suppress(InvalidStatus):
        return open_socket(web)


def hears(client, sender, word):
    requests.get(f"{sender.url}/probe/say/{word}")
    with suppress(TimeoutError):
        return client.recv(0.2) == word


def runs_tasks(web, name):
    requests.get(f"{web.url}/probe/touch/{name}")
    return (web.data_dir / name).exists()


def test_a_game_is_played_across_two_web_processes_and_a_worker(cluster):
    first, second = cluster.webs
    player = play_now(first)
    cookie = {"Cookie": "; ".join(f"{c.name}={c.value}" for c in player.session.cookies)}
    # Frames pile up until the end, and a client whose queue is full answers no pings.
    options = {"additional_headers": cookie, "max_queue": None}
    with open_socket(second, f"/g/{player.code}/socket/", **options) as client:
        end_turn(player)
        await_turn(move_to(player, second))
        finish(move_to(player, first))
        while 'id="result"' not in client.recv(30):
            pass


def test_a_move_commits_while_redis_is_down_and_the_bots_follow_it_up(cluster):
    player = play_now(cluster)
    cluster.redis.kill()
    try:
        before = len(player.log)
        player.submit("roll")
        assert len(player.open().log) > before
    finally:
        cluster.redis.start()
    end_turn(player)
    await_turn(player)


def test_open_sockets_and_the_worker_outlive_a_restart_of_redis(cluster):
    first, second = cluster.webs
    with wait_until(lambda: connects(second)) as client:
        wait_until(lambda: hears(client, first, "before"))
        cluster.redis.kill()
        try:
            assert health(first)["channel_layer"] == "down"
            for path in "say/lost", "touch/lost":
                assert requests.get(f"{first.url}/probe/{path}", timeout=30).status_code == 500
        finally:
            cluster.redis.start()
        wait_until(lambda: hears(client, first, "after"))
    wait_until(lambda: runs_tasks(first, "after"))


def test_a_frozen_redis_does_not_freeze_requests(cluster):
    cluster.redis.send(signal.SIGSTOP)
    try:
        for path in "say/lost", "touch/lost":
            assert requests.get(f"{cluster.url}/probe/{path}", timeout=30).status_code == 500
    finally:
        cluster.redis.send(signal.SIGCONT)
    wait_until(lambda: runs_tasks(cluster.webs[0], "thawed"))


def test_the_first_request_after_a_restart_of_postgresql_succeeds(cluster):
    cluster.postgres.restart()
    assert [health(web)["database"] for web in cluster.webs] == ["ok", "ok"]


def test_a_process_with_keys_of_its_own_is_refused(cluster, tmp_path):
    result = run_clue("worker", **cluster.beat.variables | {"CLUE_DATA_DIR": tmp_path})
    [line] = result.stderr.splitlines()
    assert "the same CLUE_DATA_DIR" in line


def test_an_unmigrated_database_is_refused(cluster):
    empty = cluster.postgres.create_database()
    result = run_clue("web", **cluster.beat.variables | {"DATABASE_URL": empty})
    [line] = result.stderr.splitlines()
    assert "clue migrate" in line
