import random

import pytest
from django.test import Client
from django.urls import reverse

from accounts.urls import urlpatterns
from tests.accounts.visitors import become_guest, browser_of, give_address

FIELDS = [
    *("username", "login", "email", "password", "password1", "password2", "oldpassword", "next"),
    *("name", "time_zone", "quiet_from", "quiet_until"),
    *("action_add", "action_send", "action_remove", "action_primary"),
]
JUNK = [
    "",
    " ",
    "\0",
    "a\r\nb",
    "x" * 5000,
    "\u202e",
    "{0}%s%(a)s",
    "a@b",
    "a@b.co",
    "//[",
    "İ@ß.de",
]
ARGUMENTS = {
    "account_confirm_email": ["a:b:é"],
    "account_reset_password_from_key": ["z" * 13, "set-password"],
}


@pytest.mark.parametrize("page", [pattern.name for pattern in urlpatterns])
def test_no_malformed_form_breaks_a_page(page, member, settings):
    settings.CLUE_MAIL_ENABLED = True
    settings.ACCOUNT_RATE_LIMITS = False
    give_address(member, "a@b.co", verified=False)
    guest = Client()
    become_guest(guest)
    url, rng = reverse(page, args=ARGUMENTS.get(page)), random.Random(page)
    for client in [Client(), guest, browser_of(member)]:
        assert client.get(url).status_code < 500
        for _ in range(6):
            data = {field: rng.choice(JUNK) for field in rng.sample(FIELDS, 12)}
            assert client.post(url, data).status_code < 500
