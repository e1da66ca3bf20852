"""The package, installed outside the checkout with no development tools."""

import re
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.clue.games import finish, play_now
from tests.support.process import find_program
from tests.support.server import CHECKOUT, Server


def run(*command):
    subprocess.run(command, check=True, cwd=CHECKOUT)


def uv(*args):
    run(find_uv_bin(), "--quiet", *args)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    uv("venv", "--python", sys.executable, folder)
    uv("export", "--frozen", "--no-emit-project", "--no-hashes", "-o", folder / "pins.txt")
    return folder


def built_wheel(folder):
    uv("build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A new repository of the files as they are now, committed or not."""
    program = find_program("git", package="git")
    run(program, "init", "--quiet", "--bare", folder)
    git = [program, f"--git-dir={folder}", "--work-tree=.", "-c", "commit.gpgsign=false"]
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Test")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_clue_serves_a_whole_game(environment, source, tmp_path):
    options = ["--python", environment, "--constraint", environment / "pins.txt"]
    uv("pip", "install", *options, "--reinstall-package", "clue", source(tmp_path / "source"))
    with Server(program=[environment / "bin/clue"], PYTHONPATH="") as server:
        player = play_now(server)
        files = set(re.findall(r'/static/[^"#]+', player.html))
        assert files
        assert {player.session.get(server.url + file).status_code for file in files} == {200}
        finish(player)
        assert "Traceback" not in server.log
