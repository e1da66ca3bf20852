import pytest

from tests.support.server import Server


@pytest.fixture(scope="module")
def site():
    """One real `serve` for a whole module: its tests play separate games."""
    with Server() as server:
        yield server
    assert "Traceback" not in server.log, server.log
