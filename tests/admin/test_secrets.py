"""Whoever hosts the server usually plays too."""

import re

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Device
from games.engine.cards import CARDS
from games.models import Notepad, Seat, Transfer
from games.stats import tasks
from tests.admin.conftest import signed_in
from tests.admin.pages import GAMES, LOG, PLAYERS, url_of
from tests.factories import game_of, guest, play_until, table_of
from tests.redealing import redeal_stored
from tests.stats.season import played


def everything_seen(client, game, words):
    """Every page, order, filter and export, and a search for each of `words`."""
    people = [seat.user for seat in game.seats.all() if seat.user]
    urls = ["/admin/", LOG, "/admin/players.csv", "/admin/results.csv", url_of(game)]
    urls += ["/profile/", "/leaderboard/", *map(url_of, people)]
    urls += [f"{GAMES}?{query}" for query in ("status__exact=playing", "trouble=stalled")]
    for listing in (PLAYERS, GAMES):
        urls += [f"{listing}?o={column}" for column in range(3)]
        urls += [f"{listing}?q={word}" for word in words]
    seen = {}
    for url in urls:
        response = client.get(url)
        assert response.status_code == 200, url
        seen[url] = re.sub(r'(csrfmiddlewaretoken" value|X-CSRFToken")\W+\w+', "", body(response))
    return seen


def body(response):
    return response.getvalue().decode()


@pytest.mark.parametrize("opponents", [1, 3])
def test_a_redeal_changes_nothing_that_the_admin_shows(boss, ann, opponents):
    played(boss.user, ann, winner=0)
    game = game_of(boss.user, ann, bots=["novice"] * (opponents - 1))
    play_until(game, lambda table: sum(bool(s.shown) for s in table.state.suggestions) >= 3)
    tasks.sweep()
    before = table_of(game).state
    words = [*before.case_file, before.hands[1][0]]
    with time_machine.travel(timezone.now(), tick=False):
        seen = everything_seen(boss, game, words)
        for seed in range(2):
            redeal_stored(game, None, seed)
            Notepad.objects.update(text=f"It is {words[seed]}", marks={f"{words[seed]}.1": "x"})
            Seat.objects.update(ranking=CARDS[seed:][:3])
            assert table_of(game).state.hands != before.hands
            assert everything_seen(boss, game, words) == seen
    assert "showed" in seen[url_of(game)]


def test_the_admin_shows_no_key_to_an_account_a_device_or_a_seat(boss, ann):
    gus = guest("Gus")
    ann.set_password("right horse")
    ann.save()
    signed_in(gus)
    game = game_of(ann, gus)
    keys = {"endpoint": "https://push.invalid/k1k1", "p256dh": "k2k2k2", "auth": "k3k3k3"}
    Device.objects.create(user=gus, browser="k4k4k4", **keys)
    Transfer.objects.create(seat=gus.seats.get(), digest="k5k5k5", expires_at=timezone.now())
    secrets = [*keys.values(), "k4k4k4", "k5k5k5", ann.password, gus.username]
    secrets += Session.objects.values_list("session_key", flat=True)
    seen = "".join(everything_seen(boss, game, []).values())
    assert [secret for secret in secrets if secret in seen] == []
    for secret in secrets:
        assert boss.get(PLAYERS, {"q": secret}).context["cl"].result_count == 0
