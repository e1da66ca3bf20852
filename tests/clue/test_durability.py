"""Games outlive a crash, a restore and a move to PostgreSQL."""

import json

import pytest

from tests.clue.games import await_turn, end_turn, move_to, play_now
from tests.support.cluster import Cluster
from tests.support.server import Server, run_clue

EVERY_ROW = """
import json
from django.apps import apps
print(json.dumps({
    model._meta.label: sorted(json.dumps(row, default=str, sort_keys=True)
                              for row in model._base_manager.values())
    for model in apps.get_models(include_auto_created=True)
}))
"""


def keys(folder):
    return {path.name: path.read_text() for path in folder.glob("*.key")}


def test_after_kill_9_a_bots_turn_resumes_with_every_move_in_place():
    with Server() as server:
        player = play_now(server)
        server.variables["CLUE_BOT_PACE"] = 2  # So that the kill comes during a bot's pause.
        server.restart()
        end_turn(player)
        acknowledged = player.log
        server.kill()

        server.variables["CLUE_BOT_PACE"] = 0
        server.start()
        await_turn(player)
        assert len(player.log) > len(acknowledged)
        assert set(acknowledged) <= set(player.log)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup taken while the server ran, and the player and keys of that server."""
    folder = tmp_path_factory.mktemp("backup") / "not yet made"
    with Server() as server:
        player = play_now(server)
        server.manage("backup", folder)
        [backup] = folder.iterdir()
        return backup, player, player.log, keys(server.data_dir)


def test_a_restored_backup_has_the_game_the_sign_in_and_the_keys(saved):
    backup, player, log, saved_keys = saved
    assert backup.stat().st_mode & 0o777 == 0o600
    server = Server()
    server.manage("restore", backup)
    with server:
        assert keys(server.data_dir) == saved_keys
        assert set(saved_keys) == {"push.key", "secret.key"}
        assert move_to(player, server).log == log
        end_turn(player)
        refusal = run_clue("restore", "--replace", backup, **server.variables)
        assert "already running" in refusal.stderr


def test_restoring_never_destroys_what_is_there(saved, tmp_path):
    backup, data, damaged = saved[0], tmp_path / "data", tmp_path / "damaged.zip"
    data.mkdir()
    (data / "clue.sqlite3").write_text("earlier")
    damaged.write_bytes(backup.read_bytes()[:-100])

    assert "--replace" in run_clue("restore", backup, CLUE_DATA_DIR=data).stderr
    assert "damaged" in run_clue("restore", "--replace", damaged, CLUE_DATA_DIR=data).stderr
    assert (data / "clue.sqlite3").read_text() == "earlier"

    run_clue("restore", "--replace", backup, CLUE_DATA_DIR=data, check=True)
    assert [path.read_text() for path in data.glob("replaced-*/clue.sqlite3")] == ["earlier"]


def test_what_a_deleted_database_left_behind_is_not_replayed_over_a_restored_one(saved):
    backup, player, *_ = saved
    with Server() as server:
        play_now(server)
    assert (server.data_dir / "clue.sqlite3-wal").stat().st_size
    (server.data_dir / "clue.sqlite3").unlink()
    server.manage("restore", backup)
    codes = server.python("from games.models import Game; print(*Game.objects.all())")
    assert codes == player.code


def test_a_move_to_postgresql_keeps_every_row_and_the_game_goes_on(saved, postgres, redis):
    backup, player, log, _ = saved
    embedded = Server()
    embedded.manage("restore", backup)
    cluster = Cluster(postgres, redis, webs=1, CLUE_DATA_DIR=embedded.data_dir)
    cluster.manage("move_to_postgres")
    assert json.loads(cluster.python(EVERY_ROW)) == json.loads(embedded.python(EVERY_ROW))

    with cluster:
        assert move_to(player, cluster).log == log
        end_turn(player)
        await_turn(player)
        assert play_now(cluster).code != player.code
        assert (
            "already has players" in run_clue("move_to_postgres", **cluster.beat.variables).stderr
        )
