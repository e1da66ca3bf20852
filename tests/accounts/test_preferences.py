from datetime import time

import pytest
from django.urls import reverse

from accounts.models import User
from tests.accounts.visitors import become_guest, browser_of, who

pytestmark = pytest.mark.django_db


def save(client, **fields):
    return client.post(reverse("preferences"), fields, follow=True)


def test_preferences_are_saved_and_the_time_zone_takes_effect(client, member):
    phone = browser_of(member)
    page = save(
        phone, name="<b>É", time_zone="Europe/Paris", quiet_from="22:00", quiet_until="7:30"
    )
    member.refresh_from_db()
    assert (member.quiet_from, member.quiet_until) == (time(22), time(7, 30))
    assert (member.name, member.wants_hints, member.on_leaderboard) == ("<b>É", False, False)
    assert "&lt;b&gt;É" in page.text
    assert "<b>É" not in page.text
    assert phone.get("/test/zone/").text == "Europe/Paris"
    assert client.get("/test/zone/").text == "UTC"


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("new york", "America/New_York"), (" EUROPE/london", "Europe/London"), ("utc", "UTC")],
)
def test_a_time_zone_is_found_by_its_city_in_any_case(client, typed, zone):
    become_guest(client)
    save(client, time_zone=typed)
    assert who(client).time_zone == zone


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"time_zone": "Atlantis"}, "No time zone is called “Atlantis”"),
        ({"time_zone": "GMT+2"}, "No time zone is called"),
        ({"quiet_from": "22:00"}, "both a start and an end"),
        ({"quiet_from": "22:00", "quiet_until": "22:00"}, "cannot end at the time they start"),
        ({"quiet_from": "22:00", "quiet_until": "00:00"}, "need your time zone"),
        ({"quiet_from": "25:00"}, "valid time"),
    ],
)
def test_a_bad_preference_saves_nothing_and_keeps_what_was_typed(member, fields, cause):
    page = save(browser_of(member), name="Lodie", **fields).text
    assert cause in page
    assert 'value="Lodie"' in page
    assert User.objects.get().name == ""


def test_fields_that_are_not_offered_stay_as_they_were(client):
    become_guest(client)
    save(client, name="Ann", is_staff="on", is_guest="", username="ann")
    ann = who(client)
    assert (ann.name, ann.is_guest, ann.is_staff) == ("Ann", True, False)
    assert (ann.on_leaderboard, ann.notify_by_email) == (True, True)


@pytest.mark.parametrize("page", ["preferences", "export_data", "delete_account"])
def test_a_stranger_is_asked_to_sign_in(client, page):
    assert client.get(reverse(page)).url.startswith(reverse("account_login"))
    assert not User.objects.exists()
