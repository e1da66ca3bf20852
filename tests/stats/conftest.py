import pytest

from tests.factories import member


@pytest.fixture
def ann(db):
    return member("ann")


@pytest.fixture
def bob(db):
    return member("bob")


@pytest.fixture
def cat(db):
    return member("cat")
