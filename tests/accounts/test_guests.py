from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.guests import NEW_GUESTS
from accounts.models import User
from tests.accounts.visitors import SESSION_COOKIE, become_guest, who

pytestmark = pytest.mark.django_db

YEAR = 365 * 24 * 60 * 60


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def with_open_page():
    client = Client(enforce_csrf_checks=True)
    return client, {"csrfmiddlewaretoken": client.get("/test/token/").text}


def test_the_first_post_makes_a_guest_whose_cookie_lasts_a_year(client):
    guest = become_guest(client)
    assert (guest.is_guest, guest.display_name) == (True, "Guest")
    assert not guest.has_usable_password()
    assert client.cookies[SESSION_COOKIE]["max-age"] == YEAR
    assert become_guest(client) == guest


def test_pages_that_were_open_before_the_guest_was_made_still_post():
    client, form = with_open_page()
    assert become_guest(client, **form) == become_guest(client, **form)


def test_a_double_tap_whose_first_answer_is_lost_makes_one_guest():
    client, form = with_open_page()
    first = become_guest(client, **form)
    del client.cookies[SESSION_COOKIE]
    assert become_guest(client, **form) == first


def test_the_csrf_cookie_is_no_key_to_a_guest_once_the_moment_has_passed():
    client, form = with_open_page()
    first = become_guest(client, **form)
    del client.cookies[SESSION_COOKIE]
    with later(seconds=11):
        assert become_guest(client, **form) != first


def test_whoever_plays_next_after_a_sign_out_is_another_guest():
    client, form = with_open_page()
    first = become_guest(client, **form)
    client.post(reverse("account_logout"), form)
    assert become_guest(client, csrfmiddlewaretoken=client.get("/test/token/").text) != first


def test_use_renews_the_cookie_but_only_once_a_day(client):
    guest = become_guest(client)
    with later(days=300):
        assert client.get("/test/who/").cookies[SESSION_COOKIE]["max-age"] == YEAR
        assert SESSION_COOKIE not in client.get("/test/who/").cookies
    with later(days=600):
        assert who(client) == guest
    with later(days=970):
        assert who(client) is None


@time_machine.travel("2030-01-01 12:30Z", tick=False)
def test_one_address_makes_300_guests_an_hour_and_those_made_play_on(client):
    for _ in range(299):
        NEW_GUESTS.spend("127.0.0.1")
    guest = become_guest(client)
    refused = Client().post("/test/play/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "1800")
    assert "Too many new players" in refused.text
    assert "30 minutes" in refused.text
    assert User.objects.get() == become_guest(client) == guest


@pytest.mark.parametrize(
    "page", ["account_change_password", "account_set_password", "account_email", "admin:index"]
)
def test_a_guest_is_asked_to_sign_in_at_a_page_for_members(client, settings, page):
    settings.CLUE_MAIL_ENABLED = True
    guest = become_guest(client)
    client.post(reverse(page), {"password1": "a long secret", "password2": "a long secret"})
    response = client.get(reverse(page), follow=True)
    assert response.status_code == 200
    assert response.resolver_match.url_name in {"account_login", "login"}
    assert who(client) == guest
    assert not who(client).has_usable_password()


def test_a_guest_is_warned_before_signing_out(client):
    guest = become_guest(client)
    assert "You will lose your games" in client.get(reverse("account_logout")).text
    assert who(client) == guest
