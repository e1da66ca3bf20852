import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.urls import reverse

from accounts import lifecycle
from accounts.models import Device, User
from tests.accounts.visitors import (
    PASSWORD,
    become_guest,
    browser_of,
    give_address,
    sign_in,
    subscribe,
    who,
)

pytestmark = pytest.mark.django_db


def test_suspension_ends_sign_ins_and_devices_for_good(client, member):
    asleep = browser_of(member)
    subscribe(asleep, "phone")
    lifecycle.suspend(member)
    lifecycle.reinstate(member)
    assert who(asleep) is None
    assert not Device.objects.exists()
    sign_in(client, "Élodie")
    assert who(client) == member


@pytest.mark.parametrize("operation", [lifecycle.suspend, lifecycle.erase])
def test_lost_access_is_announced_only_after_the_commit(
    member, listen, operation, django_capture_on_commit_callbacks
):
    pk, heard = member.pk, []
    listen("access_revoked", lambda user, **_: heard.append(user.pk))
    with django_capture_on_commit_callbacks(execute=True):
        operation(member)
        assert heard == []
    assert heard == [pk]


def test_a_sign_out_is_announced_once_its_session_is_gone(transactional_db, member, listen):
    heard = []
    listen("access_revoked", lambda user, **_: heard.append((user, Session.objects.count())))
    browser_of(member).post(reverse("account_logout"))
    assert heard == [(member, 0)]


def test_a_receiver_that_fails_does_not_fail_a_sign_out(transactional_db, member, listen):
    client = browser_of(member)
    listen("access_revoked", lambda **_: 1 / 0)
    assert client.post(reverse("account_logout")).status_code == 302
    assert who(client) is None


def test_a_member_deletes_their_account_with_their_password(member, listen):
    client, heard = browser_of(member), []
    listen("erasing", lambda user, **_: heard.append(User.objects.get(pk=user.pk)))
    subscribe(client, "phone")
    for data in [{}, {"password": "wrong"}]:
        assert client.post(reverse("delete_account"), data).context["form"].errors
    assert who(client) == member
    response = client.post(reverse("delete_account"), {"password": PASSWORD})
    assert heard == [member]
    assert (User.objects.count(), Device.objects.count()) == (0, 0)
    assert "Clear-Site-Data" in response


def test_a_guest_deletes_their_account_by_post_alone(client):
    guest = become_guest(client)
    client.get(reverse("delete_account"))
    assert who(client) == guest
    client.post(reverse("delete_account"))
    assert not User.objects.exists()


def test_staff_can_delete_themselves_but_not_the_record_of_what_they_did(member):
    User.objects.update(is_staff=True)
    LogEntry.objects.create(user=member, action_flag=CHANGE, change_message="Suspended")
    browser_of(member).post(reverse("delete_account"), {"password": PASSWORD})
    assert not User.objects.filter(pk=member.pk).exists()
    assert LogEntry.objects.get().change_message == "Suspended"


def test_the_download_has_every_apps_part_and_no_keys(member, listen):
    client = browser_of(member)
    give_address(member, "elodie@example.com")
    subscribe(client, "phone")
    listen("exporting", lambda user, **_: {"greeting": f"Hello, {user}"})
    response = client.get(reverse("export_data"))
    data = response.json()
    assert data["account"]["emails"] == [{"email": "elodie@example.com", "verified": True}]
    assert (data["greeting"], len(data["devices"])) == ("Hello, Élodie", 1)
    assert "no-store" in response["Cache-Control"]
    for secret in [member.password, "push.invalid", "p256dh", client.session.session_key]:
        assert secret not in response.text
