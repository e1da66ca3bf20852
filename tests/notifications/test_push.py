import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from django.db import connection
from django.utils import timezone

from clue.background import SLOW_THREADS
from games.models import Game
from games.notifications import delivery, push, tasks
from games.notifications.models import Notification
from tests.factories import game_of
from tests.notifications.push_service import HANG, PushService, decode
from tests.support.process import wait_until


@pytest.fixture
def ann(world):
    return world.player("ann", push=True, time_zone="Asia/Tokyo")


@pytest.fixture
def game(world, ann):
    return game_of(ann, world.player("ben", name="<b>Бен</b>"), pace=Game.Pace.DAY)


@pytest.fixture
def anns_phone(world, game):
    return world.phones["ann"]


def the_push():
    return Notification.objects.get(kind="turn", channel="push")


def deliver_in_thread(notice_id):
    try:
        tasks.deliver(notice_id)
    finally:
        connection.close()


def test_a_push_says_what_waits_and_lasts_until_the_deadline(world, ann, game, anns_phone):
    game_of(ann, bots=["novice"], pace=Game.Pace.WEEK)
    world.sweep()
    assert anns_phone.messages[0] == {
        "title": "Your turn",
        "body": "The cards are dealt, and you go first. You have until Wed 10 Mar, 00:00 JST. "
        "At the table: <b>Бен</b>.",
        "path": game.get_absolute_url(),
        "waiting": 2,
    }
    first, second = anns_phone.requests
    assert first["TTL"] == "86400"
    assert len(first["Topic"]) == 32
    assert first["Topic"] != second["Topic"]


def test_a_push_is_signed_with_the_key_that_browsers_are_given(world, anns_phone):
    world.sweep()
    token = anns_phone.requests[0]["Authorization"].removeprefix("vapid t=").partition(",")[0]
    signed, _, signature = token.rpartition(".")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(push.public_key()))
    key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    claims = json.loads(decode(signed.partition(".")[2]))
    assert claims["aud"] == f"https://{world.service.host}"
    assert claims["sub"] == "mailto:clue@localhost"


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_removed_and_mail_takes_over(world, status):
    ann = world.player("ann", push=True, email=True)
    world.phones["ann"].answers = [status]
    game_of(ann, world.player("ben"), pace=Game.Pace.DAY)
    world.wait(seconds=15)
    assert not ann.devices.exists()
    assert world.told("ann") == [("mail", "Your turn")]
    assert (the_push().status, the_push().error) == ("failed", f"HTTP {status}")


@pytest.mark.parametrize(
    ("retry_after", "sent"),
    [("300", "15:05"), ("Mon, 08 Mar 2027 16:00:00 GMT", "16:00"), ("soon", "15:00")],
)
def test_a_429_is_retried_when_the_service_asks(world, anns_phone, retry_after, sent):
    anns_phone.answers = [(429, {"Retry-After": retry_after})]
    world.wait(hours=2)
    assert world.heard == [(f"08 {sent}", "ann", "push", "Your turn")]


def test_a_500_is_retried_with_back_off_and_then_given_up(world, ann, anns_phone):
    anns_phone.answers = [500] * 10
    world.wait(minutes=3)
    assert len(anns_phone.requests) == 3
    world.wait(hours=12)
    assert (the_push().status, the_push().attempts, the_push().error) == ("failed", 7, "HTTP 500")
    assert ann.devices.exists()


def test_a_hang_times_out_and_only_that_device_is_tried_again(world, ann, anns_phone, monkeypatch):
    tablet = world.phone_for(ann)
    anns_phone.answers = [HANG]
    monkeypatch.setattr(push, "TIMEOUT", 3)
    world.sweep()
    assert (anns_phone.titles, tablet.titles) == ([], ["Your turn"])
    assert the_push().error == "ReadTimeout"
    world.wait(minutes=1)
    assert anns_phone.titles == tablet.titles == ["Your turn"]
    assert the_push().status == "sent"


@pytest.mark.django_db(transaction=True)
def test_a_service_that_hangs_gets_one_thread_while_the_others_carry_on(
    world, settings, tmp_path, monkeypatch
):
    def turn_of(name, **channels):
        player = world.player(name, **channels)
        game_of(player, bots=["novice"], pace=Game.Pace.DAY)
        return Notification.objects.get(user=player, kind="turn").pk

    stuck = [turn_of(f"stuck{n}", push=True) for n in range(2 * SLOW_THREADS)]
    phones = list(world.phones.values())
    hung, recovered, accept = world.service, threading.Event(), world.service.get_request
    hung.get_request = lambda: (recovered.wait(60), accept())[1]
    monkeypatch.setattr(push, "TIMEOUT", 0.1)
    tasks.deliver(stuck[0])
    monkeypatch.setattr(push, "TIMEOUT", 60)

    (tmp_path / "other").mkdir()
    with PushService(tmp_path / "other") as world.service, ThreadPoolExecutor(SLOW_THREADS) as lane:
        settings.CLUE_PUSH_HOSTS += [world.service.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(world.service.certificate))
        sound = [turn_of("ann", push=True), turn_of("ben", email=True)]
        jobs = [lane.submit(deliver_in_thread, notice) for notice in stuck[1:] + sound]
        try:
            wait_until(lambda: sum(not job.done() for job in jobs) == 1)
            assert (world.phones["ann"].titles, world.inbox.messages.qsize()) == (["Your turn"], 1)
        finally:
            recovered.set()

    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(hung.certificate))
    world.wait(minutes=1)
    assert [phone.titles for phone in phones] == [["Your turn"]] * len(phones)


def test_a_redirect_is_not_followed(world, anns_phone):
    elsewhere = world.service.subscribe()
    anns_phone.answers = [(307, {"Location": elsewhere.fields["endpoint"]})]
    world.wait(hours=1)
    assert elsewhere.requests == []
    assert (the_push().status, the_push().error) == ("failed", "Redirected")


def test_a_service_taken_off_the_list_is_called_no_more(world, anns_phone, settings):
    settings.CLUE_PUSH_HOSTS = []
    world.sweep()
    assert anns_phone.requests == []
    assert the_push().error == "Unknown push service"


def test_a_service_with_a_bad_certificate_is_told_nothing(world, anns_phone, tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    with PushService(tmp_path / "other") as other:
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(other.certificate))
    world.sweep()
    assert (anns_phone.requests, the_push().error) == ([], "SSLError")


def test_a_notice_whose_worker_died_is_sent_by_another(world, anns_phone, monkeypatch):
    def die(*args):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(push, "send", die)
        tasks.sweep()
    world.wait(seconds=delivery.LEASE.total_seconds())
    assert anns_phone.titles == ["Your turn"]


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_for_a_notice_send_it_once(world, anns_phone):
    with ThreadPoolExecutor(6) as workers:
        list(workers.map(deliver_in_thread, [the_push().pk] * 12))
    world.wait_until(timezone.now() + timedelta(hours=1))
    assert anns_phone.titles == ["Your turn"]


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://push.example/send/a:b-c", True),
        ("https://eu.relay.example/w/?token=a%2b", True),
        ("http://push.example/send/1", False),
        ("https://push.example:8443/send/1", False),
        ("https://push.example.other.example/1", False),
        ("https://push.example@other.example/1", False),
        ("https://other.example\\.relay.example/1", False),
        ("https://other.example/.relay.example/1", False),
        ("https://other.example#.relay.example/1", False),
        ("https://push.example/1\n", False),
    ],
)
def test_only_a_listed_host_over_https_is_a_known_service(settings, endpoint, known):
    settings.CLUE_PUSH_HOSTS = ["push.example", "*.relay.example"]
    assert push.is_known_service(endpoint) is known
