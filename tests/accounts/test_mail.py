import socket
from datetime import timedelta
from unittest import mock

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts import lifecycle, outbox, sending
from accounts.links import absolute_url
from accounts.models import UnsentMail, User
from accounts.tasks import send_mail, sweep
from clue.celery import app
from tests.accounts.visitors import (
    PASSWORD,
    become_guest,
    browser_of,
    give_address,
    sign_up,
    subscribe,
    who,
)

pytestmark = pytest.mark.django_db(transaction=True)

SITE = "https://clue.example.com"
ADDRESS = "elodie@example.com"


@pytest.fixture
def work(settings, inbox):
    """Turns mail on. Call it to run what waits on the broker, and get a list of that."""
    settings.CLUE_MAIL_ENABLED = True
    settings.CLUE_PUBLIC_URL = SITE
    settings.ALLOWED_HOSTS = ["*"]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
    with app.connection() as broker, broker.SimpleQueue(app.amqp.queues["slow"], True) as queue:
        queue.clear()
        yield lambda: [send_mail(*queue.get().payload[0]) for _ in range(len(queue))]


@pytest.fixture
def later(work):
    """Time stands still. Call this to move it on, and have the sweep come round."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:

        def move_on(**span):
            traveller.shift(timedelta(**span))
            sweep()
            work()

        yield move_on


def test_the_link_mailed_at_sign_up_confirms_the_address_on_post(work, inbox):
    client = Client(headers={"Host": "forged.invalid"})
    sign_up(client, "Élodie", email="Elodie@Example.com")
    assert inbox.messages.empty()  # The page did not talk to the mail server.
    work()
    link = inbox.next_link(ADDRESS)
    assert link.startswith(f"{SITE}/")
    assert ADDRESS in Client().get(link).text
    assert who(client).verified_email() is None
    Client().post(link)
    assert who(client).verified_email() == ADDRESS
    assert "used already" in Client().get(link).text


def test_a_reset_link_works_once_and_brings_the_guests_browser_along(work, inbox, member):
    give_address(member, ADDRESS)
    stolen, phone = browser_of(member), Client(headers={"Host": "forged.invalid"})
    subscribe(stolen, "stolen")
    become_guest(phone)
    phone.post(reverse("account_reset_password"), {"email": ADDRESS.upper()})
    work()
    link = inbox.next_link(ADDRESS)
    assert link.startswith(f"{SITE}/")
    phone.post(phone.get(link).url, {"password1": "a new secret", "password2": "a new secret"})
    assert (who(phone), who(stolen), member.devices.count()) == (member, None, 0)
    assert not User.objects.filter(is_guest=True).exists()
    assert "used already" in Client().get(link).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, work):
    response = client.post(reverse("account_reset_password"), {"email": ADDRESS})
    assert (response.url, work()) == (reverse("account_reset_password_done"), [])


def test_a_new_address_needs_the_password_and_waits_to_be_confirmed(work, inbox, member):
    give_address(member, ADDRESS)
    change = {"action_add": "", "email": "new@example.com"}
    borrowed = browser_of(member).post(reverse("account_email"), change, follow=True)
    assert ("Type your password" in borrowed.text, work()) == (True, [])
    borrowed.client.post(borrowed.redirect_chain[-1][0], {"password": PASSWORD}, follow=True)
    work()
    assert member.verified_email() == ADDRESS
    Client().post(inbox.next_link("new@example.com"))
    assert member.verified_email() == "new@example.com"


def test_staff_can_send_a_reset_only_to_a_confirmed_address(client, work, inbox, member):
    give_address(member, ADDRESS, verified=False)
    assert not lifecycle.send_password_reset(member)
    member.emailaddress_set.update(verified=True)
    assert lifecycle.send_password_reset(member)
    assert len(work()) == 1
    assert "Save password" in client.get(inbox.next_link(ADDRESS), follow=True).text


def test_mail_outlives_a_broker_that_is_down(client, later, inbox, settings):
    with mock.patch.object(app, "send_task", side_effect=OperationalError):
        assert sign_up(client, "Élodie", email=ADDRESS).status_code == 302
    later(seconds=settings.CELERY_BEAT_SCHEDULE[sweep.name]["schedule"])
    Client().post(inbox.next_link(ADDRESS))
    assert (who(client).verified_email(), UnsentMail.objects.count()) == (ADDRESS, 0)


def test_mail_whose_worker_died_is_sent_by_another_and_only_once(client, work, later, inbox):
    sign_up(client, "Élodie", email=ADDRESS)
    with mock.patch.object(sending, "send_mail", side_effect=SystemExit), pytest.raises(SystemExit):
        work()
    send_mail(UnsentMail.objects.get().pk)
    assert inbox.messages.empty()  # For all that anyone knows, the first worker is still at it.
    later(seconds=outbox.LEASE.total_seconds())
    later(hours=1)
    assert inbox.messages.qsize() == 1


def test_mail_that_is_turned_away_is_tried_again_after_ever_longer_waits(client, later, inbox):
    waits = [30, 60, 120, 240, 480, 960, 1920, 3600, 3600]
    inbox.refusals = len(waits)
    sign_up(client, "Élodie", email=ADDRESS)
    later()
    for wait in waits:
        refusals = inbox.refusals
        later(seconds=wait - 1)
        assert (inbox.refusals, inbox.messages.qsize()) == (refusals, 0)
        later(seconds=1)
    assert (inbox.messages.qsize(), UnsentMail.objects.count()) == (1, 0)


def test_mail_that_is_refused_for_good_is_dropped_and_logged(client, work, inbox, caplog):
    async def refuse(*args):
        return f"550 No such person: {ADDRESS}"

    inbox.handle_RCPT = refuse
    sign_up(client, "Élodie", email=ADDRESS)
    work()
    assert not UnsentMail.objects.exists()
    assert "was not sent: SMTP 550\n" in caplog.text


def test_mail_for_a_silent_server_is_kept_until_its_link_expires(client, later, inbox, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = silent.getsockname()[1], 0.02
        assert sign_up(client, "Élodie", email=ADDRESS).status_code == 302
        later(hours=71)
    assert UnsentMail.objects.exists()
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = inbox.port, 10
    later(hours=1)
    assert (UnsentMail.objects.count(), inbox.messages.qsize()) == (0, 0)


def test_deleting_an_account_takes_its_mail_along(client, work, inbox):
    sign_up(client, "Élodie", email=ADDRESS)
    lifecycle.erase(who(client))
    assert (UnsentMail.objects.count(), len(work()), inbox.messages.qsize()) == (0, 1, 0)


def test_neither_staff_nor_a_download_shows_a_waiting_link(work, member, settings):
    settings.ROOT_URLCONF = "clue.urls"
    give_address(member, ADDRESS)
    lifecycle.send_password_reset(member)
    mail = UnsentMail.objects.get()
    key = next(word for word in mail.body.split() if word.startswith(SITE)).split("/")[-2]
    staff = browser_of(User.objects.create_superuser("boss"))
    for page in ("", "accounts/user/", f"accounts/user/{member.pk}/", "admin/logentry/"):
        response = staff.get(f"/admin/{page}")
        assert (response.status_code, key in response.text) == (200, False)
    assert staff.get(f"/admin/accounts/unsentmail/{mail.pk}/").status_code == 404
    assert key not in str(lifecycle.export(member))


def test_with_no_mail_server_nothing_asks_for_an_address_or_claims_to_send(client):
    assert 'name="email"' not in client.get(reverse("account_signup")).text
    sign_up(client, "Élodie", email=ADDRESS)
    assert who(client).email == ""
    assert "e-mail" not in client.get(reverse("preferences")).text.lower()
    for page in ["account_email", "account_reset_password", "account_reset_password_done"]:
        assert "sends no e-mail" in client.post(reverse(page), {"email": ADDRESS}).text
    give_address(who(client), ADDRESS)
    assert not lifecycle.send_password_reset(who(client))


def test_without_a_public_url_links_use_the_lan_address(settings):
    settings.CLUE_LAN_URL = "http://192.0.2.7:8000"
    assert absolute_url("/a/") == "http://192.0.2.7:8000/a/"
