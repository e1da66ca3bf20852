"""The small parts, in this process."""

import asyncio
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from ipaddress import ip_network

import ifaddr
import pytest
from asgiref.sync import async_to_sync
from celery.exceptions import Ignore
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from clue import layers
from clue.celery import app
from clue.guards import behind_trusted_proxies
from clue.keys import private_file
from clue.management.commands import serve
from clue.models import KeyFingerprint
from tests.clue.probe.tasks import touch


def test_racing_processes_agree_on_a_key(tmp_path):
    all_generating = threading.Barrier(4)

    def read(_):
        return private_file(tmp_path / "key", lambda: str(all_generating.wait()))

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(read, range(4)))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["key"]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("10.0.0.2", "198.51.100.7", "198.51.100.7", "https"),
        ("10.0.0.2", "192.0.2.1, 198.51.100.7, 10.0.0.3", "198.51.100.7", "https"),
        ("::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1", "https"),
        ("10.0.0.2", "192.0.2.1, unknown", "10.0.0.2", "https"),
        ("192.0.2.9", "198.51.100.7", "192.0.2.9", "http"),
    ],
)
def test_only_listed_proxies_say_who_the_client_is(settings, peer, forwarded, client, scheme):
    settings.CLUE_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    seen = {}

    async def inner(scope, receive, send):
        seen.update(scope)

    asyncio.run(behind_trusted_proxies(inner)(scope, None, None))
    assert (seen["client"][0], seen["scheme"]) == (client, scheme)


def test_phones_are_offered_the_wifi_address_first_with_a_qr_code(monkeypatch, capsys):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert serve.reachable_urls("127.0.0.1", 8000) == []
    urls = serve.reachable_urls("0.0.0.0", 8000)
    assert urls == ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]

    serve.Command().greet("http://localhost:8000", urls, has_admin=True)
    greeting = capsys.readouterr().out
    assert "█" in greeting
    assert "On phones:        http://192.168.1.20:8000" in greeting
    assert "createsuperuser" not in greeting


def test_messages_from_another_thread_arrive_in_order():
    layer = layers.LocalLayer()

    def send():
        for number in range(50):
            async_to_sync(layer.group_send)("table", {"number": number})

    async def listen():
        await layer.group_add("table", "seat")
        threading.Thread(target=send).start()
        async with asyncio.timeout(20):
            return [(await layer.receive("seat"))["number"] for _ in range(50)]

    assert asyncio.run(listen()) == list(range(50))


def test_a_channel_that_nobody_reads_is_forgotten(monkeypatch):
    monkeypatch.setattr(layers, "ABANDONED_SECONDS", -1)
    layer = layers.LocalLayer()

    async def run():
        await layer.group_add("table", "crashed")
        await layer.group_send("table", {})

    asyncio.run(run())
    assert (layer._groups, layer._mailboxes) == ({}, {})


def test_a_task_that_expired_while_waiting_for_a_thread_is_dropped():
    touch.push_request(expires=(timezone.now() - timedelta(seconds=1)).isoformat())
    try:
        with pytest.raises(Ignore):
            touch.before_start("id", (), {})
    finally:
        touch.pop_request()


def test_every_scheduled_task_exists():
    app.loader.import_default_modules()
    assert set(app.conf.beat_schedule) - set(app.tasks) == set()


@pytest.mark.django_db
def test_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", stdout=io.StringIO())


@pytest.mark.django_db(transaction=True)
def test_concurrent_transactions_all_get_their_turn_even_after_rollbacks():
    KeyFingerprint.objects.create(pk=1, digest="0")

    def add_one(number):
        with transaction.atomic():
            row = KeyFingerprint.objects.select_for_update().get()
            row.digest = str(int(row.digest) + 1)
            row.save()
            transaction.set_rollback(number % 2 == 1)

    def work(_):
        for number in range(20):
            add_one(number)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
    assert KeyFingerprint.objects.get().digest == "40"


@pytest.mark.django_db
def test_healthz_fails_without_a_worker(client):
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"database": "ok", "channel_layer": "ok", "worker": "down"}
