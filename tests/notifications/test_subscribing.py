import pytest
from django.test import Client
from django.urls import reverse_lazy

from accounts.models import Device
from games.models import Game
from games.notifications.views import SUBSCRIPTIONS
from tests.factories import lobby_of, member, table_of
from tests.notifications.push_service import encode

URL = reverse_lazy("push-device")


@pytest.fixture
def ann(db, client):
    user = member("ann", notify_by_push=False)
    client.force_login(user)
    return user


@pytest.fixture
def fields(service):
    return service.subscribe().fields


def test_a_browser_subscribes_and_unsubscribes_itself_alone(client, ann, service, fields):
    tablet = Client()
    tablet.force_login(ann)
    tablet.post(URL, service.subscribe().fields)
    assert client.get(URL).json()["endpoint"] is None
    assert client.post(URL, fields).json()["endpoint"] == fields["endpoint"]
    assert client.delete(URL).json()["endpoint"] is None
    assert tablet.get(URL).json()["endpoint"] == Device.objects.get().endpoint


def test_signing_out_removes_the_subscription(client, ann, fields):
    client.post(URL, fields)
    assert Device.objects.exists()
    client.post(reverse_lazy("account_logout"))
    assert not Device.objects.exists()


def test_subscribing_needs_the_token_that_asking_gives(db, fields):
    browser = Client(enforce_csrf_checks=True)
    token = browser.get(URL).json()["csrf"]
    assert browser.post(URL, fields).status_code == 403
    assert browser.post(URL, fields, headers={"X-CSRFToken": token}).status_code == 200


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("endpoint", "", "required"),
        ("endpoint", "x" * 2001, "at most 2000"),
        ("endpoint", "a\0b", "Null characters"),
        ("p256dh", encode(b"\4" * 65), "not a P-256"),
        ("p256dh", "é", "valid value"),
        ("auth", encode(b"short"), "valid value"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_good_one_stays(
    client, ann, fields, field, value, cause
):
    client.post(URL, fields)
    response = client.post(URL, fields | {field: value})
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert Device.objects.values(*fields).get() == fields


def test_a_service_that_is_not_listed_is_refused(client, ann, fields, settings):
    settings.CLUE_PUSH_HOSTS = []
    assert "does not know" in client.post(URL, fields).json()["error"]
    assert not Device.objects.exists()


def test_subscribing_is_limited(client, ann, fields, time_machine):
    time_machine.move_to("2027-03-08 15:00Z", tick=False)
    for _ in range(SUBSCRIPTIONS.count):
        SUBSCRIPTIONS.spend(ann.pk)
    response = client.post(URL, fields)
    assert (response.status_code, response["Retry-After"]) == (429, "3600")


def test_an_open_lobby_hears_of_each_change(
    client, ann, fields, django_capture_on_commit_callbacks
):
    game = lobby_of(ann, pace=Game.Pace.DAY)
    for change in (lambda: client.post(URL, fields), lambda: client.delete(URL)):
        before = table_of(game).game.revision
        with django_capture_on_commit_callbacks(execute=True):
            change()
        assert table_of(game).game.revision > before
