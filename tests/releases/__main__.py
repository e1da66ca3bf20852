"""`python -m tests.releases 1.2.0` keeps a small data folder from this release, for later ones."""

import sys
from pathlib import Path

from tests.releases.test_releases import in_shell
from tests.support.server import Server

backup = Path(__file__).with_name(f"{sys.argv[1]}.zip")
site = Server()
site.manage("migrate")
in_shell(site, "fill")
site.manage("backup", backup)
backup.with_suffix(".json").write_text(in_shell(site, "describe") + "\n")
