import pytest
from django.urls import reverse

from accounts.devices import MAX_DEVICES
from accounts.models import User
from tests.accounts.visitors import (
    PASSWORD,
    become_guest,
    browser_of,
    sign_in,
    subscribe,
    subscriptions,
    who,
)

pytestmark = pytest.mark.django_db


def test_signing_out_removes_that_browsers_subscription_and_stored_data(client, member):
    subscribe(browser_of(member), "laptop")
    become_guest(client)
    subscribe(client, "phone")
    sign_in(client, "Élodie")  # This changes the session's key.
    assert subscriptions(member) == ["laptop", "phone"]
    response = client.post(reverse("account_logout"))
    assert subscriptions(member) == ["laptop"]
    assert response["Clear-Site-Data"] == '"cache", "storage"'


def test_signing_out_of_a_browser_that_never_subscribed_removes_nothing(member):
    subscribe(browser_of(member), "laptop")
    browser_of(member).post(reverse("account_logout"))
    assert subscriptions(member) == ["laptop"]


def test_a_new_password_signs_out_and_unsubscribes_the_other_browsers(member):
    phone, laptop = browser_of(member), browser_of(member)
    subscribe(phone, "phone")
    subscribe(laptop, "laptop")
    data = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}
    phone.post(reverse("account_change_password"), data)
    assert (who(phone), who(laptop)) == (member, None)
    assert subscriptions(member) == ["phone"]


def test_a_browser_has_one_subscription_and_an_endpoint_one_owner(member):
    phone, other = browser_of(member), User.objects.create(username="Bob")
    for endpoint in ["old", "new", "new"]:
        subscribe(phone, endpoint)
    assert subscriptions(member) == ["new"]
    subscribe(browser_of(other), "new")
    assert (subscriptions(member), subscriptions(other)) == ([], ["new"])


def test_the_oldest_device_gives_way_to_an_eleventh(member):
    names = [f"{number:02}" for number in range(MAX_DEVICES + 1)]
    for name in names:
        subscribe(browser_of(member), name)
    assert subscriptions(member) == names[1:]


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537", "Chrome on Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Safari/604", "Safari on iPhone"),
        ("<script>" * 50, "A browser"),
    ],
)
def test_a_device_is_labelled_in_our_words(member, user_agent, label):
    subscribe(browser_of(member), "phone", user_agent=user_agent)
    assert member.devices.get().label == label
