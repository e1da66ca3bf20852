import struct
from pathlib import Path

from django.contrib.staticfiles import finders
from django.urls import reverse

from tests.factories import member


def test_each_icon_in_the_manifest_exists_at_its_stated_size(client):
    icons = client.get(reverse("manifest")).json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        width, height = struct.unpack_from(">16x2I", png)
        assert icon["sizes"] == f"{width}x{height}"


def test_the_offline_page_is_the_same_for_everyone(client, db):
    anonymous = client.get(reverse("offline")).content
    client.force_login(member("ann"))
    assert client.get(reverse("offline")).content == anonymous


def test_the_worker_changes_with_each_release_and_is_never_stale(client, settings):
    before = client.get(reverse("service-worker"))
    settings.STATIC_URL = "/static/next/"
    after = client.get(reverse("service-worker"))
    assert before["Cache-Control"] == "no-cache"
    assert before.text.partition(",")[0] != after.text.partition(",")[0]  # The cache's name.
