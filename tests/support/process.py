"""A program that a test starts, kills and starts again."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from itertools import cycle

# Below those that the system hands out, so that nothing takes one before its server has started.
PORT_BLOCKS = [range(first, first + 200) for first in range(20_000, 30_000, 200)]


class MissingProgram(Exception):
    """Skips the test that needed the program."""


def find_program(*names, package, folders=()):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgram(f"{names[0]} is missing: install it, as with `apt install {package}`.")


def _own_ports():
    """A block that is this process's for as long as it holds the first port's UDP twin."""
    with socket.socket(type=socket.SOCK_DGRAM) as claim:
        for block in PORT_BLOCKS:
            with suppress(OSError):
                claim.bind(("127.0.0.1", block[0]))
                yield from cycle(block)


_ports = _own_ports()


def free_port():
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("Every block of ports is taken.")


def wait_until(condition, seconds=30, what="a condition"):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


class Process:
    """Started by `start()` or a `with` block. All that it prints, across restarts, is in `log`."""

    stop_signal = signal.SIGINT

    def __init__(self, command, log_path, **popen_options):
        self.command = [str(word) for word in command]
        self.log_path = log_path
        self.popen_options = popen_options
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def is_ready(self):
        return True

    def launch(self):
        """Start without waiting."""
        assert not self.running
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
                **self.popen_options,
            )

    def wait_until_ready(self, seconds=120):
        try:
            wait_until(lambda: not self.running or self.is_ready(), seconds, self.command)
        except BaseException:
            self.kill()
            raise
        if not self.running:
            raise RuntimeError(f"{self.command} stopped:\n{self.log}")

    def start(self):
        self.launch()
        self.wait_until_ready()
        return self

    def send(self, signal_number):
        """Signal the program and its children, as a terminal does."""
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal_number)

    def kill(self):
        """kill -9."""
        if self.running:
            self.send(signal.SIGKILL)
            self.process.wait()

    def stop(self):
        """Ctrl-C. Returns the exit status."""
        self.send(self.stop_signal)
        try:
            return self.process and self.process.wait(20)
        finally:
            self.kill()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
