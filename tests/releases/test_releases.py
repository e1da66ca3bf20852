"""What users stored with any release opens whole. The zip files are never made again."""

import json
from pathlib import Path

import pytest

from tests.support.server import Server

BACKUPS = sorted(Path(__file__).parent.glob("*.zip"))


def in_shell(site, function):
    return site.python(f"from tests.releases import contents; contents.{function}()")


def test_the_first_release_is_kept():
    assert "1.0.0" in [backup.stem for backup in BACKUPS]


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda backup: backup.stem)
def test_a_releases_data_opens_whole_and_its_games_go_on(backup, tmp_path):
    site = Server(tmp_path)
    site.manage("restore", backup)
    site.manage("migrate")

    expected = json.loads(backup.with_suffix(".json").read_text())
    assert json.loads(in_shell(site, "describe")) == expected
    assert "Each log replays" in site.manage("verify_games")
    assert in_shell(site, "carry_on") == "0"
