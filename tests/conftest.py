import os
from random import Random

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connections

from tests.support.browser import Phones, chromium
from tests.support.cluster import Cluster
from tests.support.process import MissingProgram
from tests.support.server import Server
from tests.support.services import Postgres, Redis


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="Run only the database tests, on PostgreSQL."
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--postgres"):
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db")
            or {"db", "transactional_db"} & {*item.fixturenames}
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A missing program skips a test, and in CI a skip is a failure."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], str(call.excinfo.value))
    return _refuse_skip_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))


def _refuse_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    # Each process has a folder and servers of its own, so xdist's name suffixes are not needed.
    if request.config.getoption("--postgres"):
        from clue.settings.database import postgresql

        url = request.getfixturevalue("postgres").url
        connections.close_all()
        del connections["default"]
        settings.DATABASES["default"].update(postgresql(url), CONN_MAX_AGE=0)
        settings.DATABASES["default"]["TEST"]["NAME"] = None
        # Tests' own threads never hand connections back, which would empty a pool.
        del settings.DATABASES["default"]["OPTIONS"]["pool"]


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _same_luck_every_run(request, monkeypatch):
    """Each test has its own deals, dice, bots' whims, codes and tokens, in this process only."""
    name = request.node.nodeid
    whims = Random(f"{name} whims")
    monkeypatch.setattr("games.play.chance", Random(name))
    monkeypatch.setattr("games.tasks.Random", lambda: whims)
    monkeypatch.setattr("secrets.choice", Random(f"{name} tokens").choice)


@pytest.fixture
def server(tmp_path):
    """The real `clue serve`, with bots that do not pause."""
    with Server(tmp_path / "server") as server:
        yield server
    print(server.log)  # Shown if the test failed.


@pytest.fixture(scope="session")
def postgres():
    """Shared by all tests: start it again if you kill it."""
    with Postgres(durable=False) as postgres:
        yield postgres


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture
def cluster(postgres, redis, tmp_path):
    with Cluster(postgres, redis, tmp_path / "cluster") as cluster:
        yield cluster
    print(cluster.log)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while Playwright's event loop runs, Django refuses every query."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """`page = phone()`: see `Phones`. A console error fails the test."""
    phones = Phones(browser)
    yield phones
    phones.close()
    assert phones.errors == []
