from datetime import time

import pytest
from django.test import Client
from django.urls import reverse

from accounts import lifecycle
from accounts.forms import SignupForm
from accounts.models import User
from tests.accounts.visitors import (
    PASSWORD,
    SESSION_COOKIE,
    become_guest,
    browser_of,
    give_address,
    sign_in,
    sign_up,
    subscribe,
    subscriptions,
    who,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("username", ["Ann", "प्रिया", "สมศักดิ์", "李雷", "jean-luc.2"])
def test_a_username_may_be_in_any_script(client, username):
    sign_up(client, f" {username} ")
    assert who(client).display_name == username


@pytest.mark.parametrize(
    ("username", "cause"),
    [
        ("éLODIE", "That username is taken."),
        ("Ann Lee", "cannot hold spaces"),
        ("ann@example.com", "cannot hold “@”"),
        ("guest:1", "cannot hold “:”"),
        ("\u3164", "visible"),
        ("x" * 25, "at most 24"),
        ("ﬃ" * 9, "at most 24"),
    ],
)
def test_a_bad_username_is_refused_with_its_cause(client, member, username, cause):
    assert cause in sign_up(client, username).text
    assert User.objects.get() == member


def test_a_sign_up_that_loses_the_race_for_its_name_is_sent_to_sign_in(transactional_db):
    client = Client()
    request = client.get(reverse("account_signup")).wsgi_request
    form = SignupForm({"username": "Ann", "password1": PASSWORD, "password2": PASSWORD})
    assert form.is_valid()
    User.objects.create(username="ANN")
    user, response = form.try_save(request)
    assert (user, response.url) == (None, reverse("account_login"))


@pytest.mark.parametrize(("offered", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("../etc\0", "")])
def test_sign_up_keeps_the_browsers_time_zone_if_it_is_one(client, offered, kept):
    sign_up(client, "Ann", time_zone=offered)
    assert who(client).time_zone == kept


@pytest.mark.parametrize("typed", ["Élodie", " éLODIE ", "Elodie@Example.COM"])
def test_a_member_signs_in_by_username_or_address_in_any_case(client, member, typed):
    give_address(member, "elodie@example.com")
    sign_in(client, typed)
    assert who(client) == member


def test_sign_in_leads_on_only_within_the_site(member, settings):
    settings.ALLOWED_HOSTS = ["*"]
    for asked, reached in [("/somewhere/", "/somewhere/"), ("https://elsewhere.invalid/", "/")]:
        data = {"login": "Élodie", "password": PASSWORD, "next": asked}
        assert Client().post(reverse("account_login"), data).url == reached


def test_a_guest_who_signs_up_keeps_their_name_preferences_and_devices(client):
    guest = become_guest(client)
    User.objects.update(name="Annie", wants_hints=False, quiet_from=time(22), time_zone="UTC")
    subscribe(client, "phone")
    subscribe(browser_of(guest), "left signed out")
    sign_up(client, "Ann")
    ann = who(client)
    assert User.objects.get() == ann != guest
    assert (ann.is_guest, ann.name, ann.wants_hints) == (False, "Annie", False)
    assert (ann.quiet_from, ann.time_zone) == (time(22), "UTC")
    assert subscriptions(ann) == ["phone"]


def test_a_guest_who_signs_in_does_not_overwrite_the_members_choices(client, member):
    sign_in(Client(), "Élodie")
    User.objects.update(name="Lodie", wants_hints=False)
    User.objects.filter(pk=become_guest(client).pk).update(name="Annie")
    sign_in(client, "Élodie")
    assert (who(client).name, who(client).wants_hints) == ("Lodie", False)


def test_other_apps_hear_of_a_merge_once_while_the_guest_still_exists(client, member, listen):
    guest, heard = become_guest(client), []
    listen(
        "merging", lambda guest, member, **_: heard.append((User.objects.count(), guest, member))
    )
    sign_in(client, "Élodie")
    lifecycle.merge(guest, member)
    assert heard == [(2, guest, member)]


def test_a_merge_that_fails_leaves_the_guest_as_they_were(client, member, listen):
    guest = become_guest(client)
    listen("merging", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sign_in(client, "Élodie")
    assert who(client) == guest


def test_the_guests_old_cookie_is_no_key_to_the_member(client, member):
    become_guest(client)
    copied = Client()
    copied.cookies[SESSION_COOKIE] = client.cookies[SESSION_COOKIE].value
    sign_in(client, "Élodie")
    assert (who(client), who(copied)) == (member, None)


def test_a_guest_stays_a_guest_after_a_wrong_password_or_a_suspended_account(client, member):
    guest = become_guest(client)
    assert "do not match" in sign_in(client, "Élodie", "wrong").text
    lifecycle.suspend(member)
    assert "suspended" in client.get(sign_in(client, "Élodie").url).text
    assert who(client) == guest


def test_five_wrong_passwords_lock_a_name_however_it_is_spelled(client, member):
    for spelling in ["Élodie", "ÉLODIE", "Éｌodie", "Élｏdie", "Éloｄie"]:
        sign_in(client, spelling, "wrong")
    assert "Too many wrong passwords" in sign_in(client, "Élodｉe").text
    assert who(client) is None


def test_a_party_of_twelve_behind_one_address_meets_no_limit():
    for number in range(12):
        phone, laptop, name = Client(), Client(), f"player{number}"
        sign_up(phone, name, password2="a slip")
        sign_up(phone, name)
        sign_in(laptop, name, "a slip")
        sign_in(laptop, name, "another")
        sign_in(laptop, name)
        assert who(phone).username == who(laptop).username == name


def test_past_allauths_limit_comes_our_own_page(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(Client(), "Ann")
    refused = sign_up(client, "Bob")
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert "Back to your games" in refused.text
