"""The real `clue` commands, as subprocesses on loopback."""

import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path

from tests.support.environment import clean_environment
from tests.support.process import Process, free_port

CHECKOUT = Path(__file__).resolve().parents[2]
CLUE = (sys.executable, CHECKOUT / "manage.py")


def run_clue(*args, program=CLUE, check=False, **variables):
    """Run one command to its end, with `variables` as its only configuration."""
    result = subprocess.run(
        [*program, *map(str, args)],
        env=clean_environment(**variables),
        capture_output=True,
        stdin=subprocess.DEVNULL,
        text=True,
        timeout=600,
        check=False,
    )
    assert not (check and result.returncode), result.stderr
    return result


class ClueProcess(Process):
    """`clue <args>`, with its data folder and log in `folder`. Keywords are its environment."""

    def __init__(self, *args, folder=None, program=CLUE, **variables):
        if folder is None:
            self._temporary = tempfile.TemporaryDirectory(prefix="clue-")
            folder = self._temporary.name
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        self.program = program
        self.variables = {
            "CLUE_BOT_PACE": 0,
            "CLUE_DATA_DIR": folder / "data",
            "CLUE_LOG_DETAILS": 1,
            **variables,
        }
        self.data_dir = Path(self.variables["CLUE_DATA_DIR"])
        super().__init__([*program, *args], folder / "clue.log", cwd=folder)

    def launch(self):
        self.popen_options["env"] = clean_environment(**self.variables)
        super().launch()

    def manage(self, *args, **variables):
        """Run a management command on the same data, and return what it printed."""
        variables = self.variables | variables
        return run_clue(*args, program=self.program, check=True, **variables).stdout

    def python(self, code):
        """Run `code` in Django's shell on the same data, and return what it printed."""
        return self.manage("shell", "--no-imports", "--command", code).strip()


class Server(ClueProcess):
    """`with Server(CLUE_BOT_PACE=0.5) as server: ...`"""

    def __init__(self, folder=None, *, command="serve", **variables):
        self.port = int(variables.pop("PORT", 0)) or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(command, folder=folder, HOST="127.0.0.1", PORT=self.port, **variables)

    def health(self):
        """The status of /healthz, or None if nothing answers."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status
        except OSError:
            return None
        finally:
            connection.close()

    def is_ready(self):
        return self.health() is not None
