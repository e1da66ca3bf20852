"""What a browser does, for a Django test client."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.models import User

SESSION_COOKIE = settings.SESSION_COOKIE_NAME
PASSWORD = "lamplight and brass"


def become_guest(client, **data):
    return User.objects.get(pk=client.post("/test/play/", data).text)


def who(client):
    return User.objects.filter(pk=client.get("/test/who/").text or None).first()


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def sign_up(client, username, **fields):
    data = {"username": username, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post(reverse("account_signup"), data)


def sign_in(client, login, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": login, "password": password})


def subscribe(client, name, **headers):
    client.post("/test/subscribe/", {"endpoint": f"https://push.invalid/{name}"}, headers=headers)


def subscriptions(user):
    return sorted(device.endpoint.rpartition("/")[2] for device in user.devices.all())


def give_address(user, email, verified=True):
    EmailAddress.objects.create(user=user, email=email, primary=True, verified=verified)
