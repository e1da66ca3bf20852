from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from accounts.limits import Limit, LimitReached, address
from accounts.models import Counter
from accounts.tasks import housekeep
from tests.accounts.visitors import become_guest, who

KNOCKS = Limit("knocks", 3, timedelta(minutes=10), "Stop knocking.")


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel("2030-01-01 12:04Z", tick=False) as traveller:
        yield traveller


def granted(limit, key):
    try:
        limit.spend(key)
    except LimitReached:
        return False
    return True


def test_a_limit_refuses_until_its_window_ends(db, clock):
    assert [granted(KNOCKS, "ann") for _ in range(4)] == [True, True, True, False]
    with pytest.raises(LimitReached, match="Stop knocking") as refusal:
        KNOCKS.check("ann")
    assert refusal.value.retry_after == 360
    clock.shift(360)
    assert granted(KNOCKS, "ann")


def test_checking_spends_nothing(db):
    for _ in range(3):
        KNOCKS.check("ann")
        assert granted(KNOCKS, "ann")


def test_each_key_and_each_limit_counts_alone(db):
    for _ in range(3):
        KNOCKS.spend("ann")
    assert granted(KNOCKS, "bob")
    assert granted(Limit("rings", 1, KNOCKS.per, ""), "ann")


def test_the_factor_multiplies_every_count(db, settings):
    settings.CLUE_LIMIT_FACTOR = 2
    assert sum(granted(KNOCKS, "ann") for _ in range(9)) == 6


def test_connections_that_race_get_no_more_than_the_count(transactional_db):
    def knock(_):
        try:
            return granted(KNOCKS, "ann")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(knock, range(24))) == 3


@pytest.mark.parametrize(
    ("remote", "key"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("", ""),
    ],
)
def test_an_address_is_the_household_and_never_a_header(rf, remote, key):
    assert address(rf.get("/", REMOTE_ADDR=remote, HTTP_X_FORWARDED_FOR="192.0.2.9")) == key


def test_housekeeping_clears_only_what_has_expired(db, client, clock):
    become_guest(Client())
    clock.shift(timedelta(days=366))
    guest = become_guest(client)
    housekeep()
    assert (Session.objects.count(), Counter.objects.count()) == (1, 1)
    assert who(client) == guest
