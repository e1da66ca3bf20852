from random import Random

import pytest
import time_machine

from games import play
from games.notifications import tasks
from tests.accounts.conftest import inbox
from tests.notifications.push_service import PushService
from tests.notifications.world import START, World

__all__ = ["inbox"]


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as service:
        settings.CLUE_PUSH_HOSTS = [service.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(service.certificate))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service


@pytest.fixture
def world(db, service, inbox, settings, monkeypatch):
    """The sweeps run in the test's own thread. `test_real_server` has the real worker."""
    settings.CLUE_PUBLIC_URL = "https://clue.example.com"
    settings.CLUE_MAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    monkeypatch.setattr(play, "chance", Random(0))
    monkeypatch.setattr(tasks.deliver, "apply_async", lambda args, **_: tasks.deliver(*args))
    with time_machine.travel(START, tick=False) as traveller:
        yield World(traveller, service, inbox)
