import pytest

from accounts import signals
from accounts.models import User
from tests.accounts.inbox import Inbox
from tests.accounts.visitors import PASSWORD


@pytest.fixture(autouse=True)
def _site(settings):
    settings.ROOT_URLCONF = "tests.accounts.urls"


@pytest.fixture
def member(db):
    return User.objects.create_user("Élodie", password=PASSWORD)


@pytest.fixture
def listen():
    """Connects a receiver to one of `accounts.signals` for the length of a test."""
    connected = []

    def connect(name, receiver):
        connected.append((getattr(signals, name), receiver))
        getattr(signals, name).connect(receiver)

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)


@pytest.fixture
def inbox():
    inbox = Inbox()
    inbox.server.start()
    yield inbox
    inbox.server.stop()
