import pytest
from django.contrib.auth.models import Group
from django.test import Client

from tests.factories import member
from tests.stats.conftest import ann, bob, cat  # noqa: F401


def signed_in(user):
    client = Client()
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def boss(db):
    return signed_in(member("boss", is_staff=True, is_superuser=True))


@pytest.fixture
def moderator(db):
    user = member("mod", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return signed_in(user)
