from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import clock, play
from games.admin.health import health
from games.admin.overview import WinRate
from games.notifications.models import Notification
from games.stats import tasks
from games.table import changing
from tests.admin.pages import GAMES, texts
from tests.factories import game_of
from tests.stats.season import finish, played


def test_the_front_page_agrees_with_a_small_season(moderator, ann, bob, cat):
    now = timezone.now().replace(hour=12)
    with time_machine.travel(now - timedelta(days=1), tick=False) as clock_face:
        for minutes, in_round in ((10, 2), (50, 6), (20, 3)):
            game = game_of(ann, bob)
            clock_face.shift(timedelta(minutes=minutes))
            tasks.record(finish(game, winner=0, in_round=in_round).pk)
    with time_machine.travel(now, tick=False):
        played(ann, cat, bots=["master"], winner=2, wrong=[0, 1], in_round=4, pace=24)
        with changing(pk=game_of(ann, bob).pk) as table:
            play.abandon(table)
        response = moderator.get("/admin/")

    page = response.context
    assert "80%" in texts(response, "main")[0]
    assert (page["rounds"], page["live_length"]) == (4, "20 min")
    assert [cells for _, cells in page["chart"].rows[-3:]] == [["0", "0"], ["3", "1"], ["1", "2"]]
    by_level, by_order = (rows for *_, rows in page["win_rates"])
    assert by_level == [
        WinRate("People", 8, 3, pytest.approx(3 + 2 / 3)),
        WinRate("Master", 1, 1, pytest.approx(1 / 3)),
    ]
    assert by_order == [
        WinRate("First", 4, 3, pytest.approx(1.5 + 1 / 3)),
        WinRate("Second", 4, 0, pytest.approx(1.5 + 1 / 3)),
        WinRate("Third", 1, 1, pytest.approx(1 / 3)),
    ]


def test_the_front_page_opens_on_a_new_site(boss):
    assert "Never" in texts(boss.get("/admin/"), "main")[0]


def test_health_counts_what_has_gone_wrong_and_links_to_it(moderator, ann, bob):
    with time_machine.travel(timezone.now() - timedelta(days=2)):
        clock.beat()
        stalled, overdue = game_of(ann, bob), game_of(ann, bob, timer=60)
        waiting = game_of(ann, bob, pace=168)
        finish(game_of(ann, bob), winner=0)
    Notification.objects.create(game=waiting, kind="turn", status="failed")
    found = health()
    assert [found[name] for name in ("stalled", "overdue", "failed", "unrecorded")] == [1] * 4
    assert not found["worker_is_up"]
    for trouble, game in (("stalled", stalled), ("overdue", overdue)):
        (row,) = texts(moderator.get(GAMES, {"trouble": trouble}), "#result_list tbody tr")
        assert game.code in row
    clock.beat()
    assert health()["worker_is_up"]
