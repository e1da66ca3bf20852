"""Who is told what, and when."""

from datetime import UTC, datetime, time, timedelta
from random import Random
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts import lifecycle
from accounts.models import User
from games import absence, lobby, play, votes
from games.engine.commands import Refusal
from games.engine.state import Phase
from games.models import Game, Proposal
from games.notifications import outbox, timing
from games.notifications.models import Notification
from games.table import changing
from tests.factories import game_of, guest, lobby_of, play_until, step, table_of

DAY = Game.Pace.DAY
TURN, REMINDER = ("push", "Your turn"), ("push", "Time is running out")


@pytest.fixture
def ann(world):
    return world.player("ann", push=True)


@pytest.fixture
def ben(world):
    return world.player("ben")


def agree(game, kind, pace=None):
    with changing(pk=game.pk) as table:
        for seat in table.people:
            votes.propose(table, seat, kind, pace)


def test_a_move_that_is_rolled_back_leaves_no_notice(ann, ben):
    game = lobby_of(ann, ben, pace=DAY)

    def start_twice():
        with changing(pk=game.pk) as table:
            lobby.start(table)
            lobby.start(table)

    with pytest.raises(Refusal):
        start_twice()
    assert not Notification.objects.exists()


def test_a_live_game_with_everyone_here_costs_no_query(world, ann, ben):
    game = game_of(ann, ben, bots=["novice"])
    world.look(game, ann)
    world.look(game, ben)
    with CaptureQueriesContext(connection) as queries:
        play_until(game, lambda table: table.game.turn == 8)
    assert len(queries) > 50
    assert [q for q in queries if "notification" in q["sql"] or "accounts_" in q["sql"]] == []


def test_a_live_player_who_is_away_gets_a_push_and_never_mail(world):
    game_of(world.player("ann", push=True, email=True), world.player("ben", email=True))
    world.wait(days=1)
    assert (world.told("ann"), world.told("ben")) == ([TURN], [])


def test_a_player_who_is_looking_is_not_told_but_is_still_reminded(world, ann, ben):
    game = game_of(ann, ben, pace=DAY)
    world.look(game, ann)
    world.wait(hours=23)
    assert world.heard == [("09 09:00", "ann", *REMINDER)]


def test_a_player_who_left_a_moment_before_is_told(world, ann, ben):
    game = game_of(ben, ann, pace=DAY)
    world.wait(minutes=1)
    world.look(game, ann)
    world.play_turn(game, ben)
    world.wait(seconds=5)
    assert table_of(game).seats[1].online
    assert TURN not in world.told("ann")
    world.wait(seconds=15)
    assert TURN in world.told("ann")


def test_a_notice_that_events_have_overtaken_is_dropped(world, ann, ben):
    game = game_of(ann, ben, pace=DAY)
    with changing(pk=game.pk) as table:
        absence.hand_to_bot(table, table.seats[0])
    world.sweep()
    assert world.heard == []


def test_a_card_is_asked_of_one_player_and_the_answer_announced_to_the_other(world):
    game = game_of(world.player("ann", push=True), world.player("ben", push=True), pace=DAY)
    with changing(pk=game.pk) as table:
        for seat in table.seats:
            play.set_answering(table, seat, automatic=False)
    table = play_until(game, lambda table: table.game.phase == Phase.DISPROVE)
    asked, suggester = table.awaited.name, table.names[table.state.active]
    world.wait(hours=10)
    step(game, Random(0))
    world.sweep()
    assert world.heard == [
        ("08 15:00", asked, "push", "Show a card"),
        ("09 00:00", asked, *REMINDER),  # Three quarters of a disproof's twelve hours.
        ("09 01:00", suggester, "push", "Your suggestion is answered"),
    ]


def test_a_pause_silences_the_reminder_and_resuming_starts_afresh(world, ann, ben):
    game = game_of(ann, ben, pace=DAY)
    world.wait(hours=1)
    agree(game, Proposal.Kind.PAUSE)
    world.wait(hours=47)
    with changing(pk=game.pk) as table:
        votes.resume(table)
    world.wait(hours=23)
    assert [(when, title) for when, _, _, title in world.heard] == [
        ("08 15:00", "Your turn"),
        ("10 15:00", "Your turn"),
        ("11 09:00", "Time is running out"),
    ]


def test_the_reminder_follows_a_change_of_pace(world, ann, ben):
    game = game_of(ann, ben, pace=Game.Pace.WEEK)
    agree(game, Proposal.Kind.PACE, Game.Pace.HALF_DAY)
    world.wait(hours=11)
    assert world.heard == [("08 15:00", "ann", *TURN), ("09 00:00", "ann", *REMINDER)]


def test_the_reminder_follows_a_change_of_pace_that_a_resignation_decides(world, ann, ben):
    game = game_of(ann, ben, world.player("cy"), pace=Game.Pace.WEEK)
    with changing(pk=game.pk) as table:
        for seat in table.seats[:2]:
            votes.propose(table, seat, Proposal.Kind.PACE, Game.Pace.HALF_DAY)
    with changing(pk=game.pk) as table:
        absence.resign(table, table.seats[2])
        votes.settle(table)
    world.wait(hours=11)
    assert world.heard[-1] == ("09 00:00", "ann", *REMINDER)


def test_notices_follow_a_guest_who_signs_in(world, ann, ben):
    visitor = guest("Vi")
    game_of(visitor, ben, pace=DAY)
    world.wait(hours=1)
    lifecycle.merge(visitor, ann)
    world.wait(hours=22)
    assert world.told("ann") == [REMINDER]


def test_a_declined_invitation_is_not_followed_by_mail(world, ben):
    ann = world.player("ann", push=True, email=True)
    with changing(pk=lobby_of(ben, pace=DAY).pk) as table:
        lobby.invite(table, table.seats[0], ann)
    world.wait(minutes=5)
    ann.invitations.update(declined=True)
    world.wait(days=1)
    assert world.told("ann") == [("push", "You are invited")]
    assert world.phones["ann"].messages[0]["body"].startswith("ben invites you")


def test_a_nudge_reaches_the_awaited_player_or_says_why_not(world, ann, ben):
    game = game_of(ann, ben, pace=DAY)
    world.wait(hours=1)
    outbox.nudge(table_of(game))
    outbox.nudge(table_of(game))
    world.sweep()
    assert world.told("ann") == [TURN, ("push", "The table is waiting for you")]
    world.play_turn(game, ann)
    with pytest.raises(Refusal, match="ben cannot be notified"):
        outbox.nudge(table_of(game))
    with pytest.raises(Refusal, match="not waiting"):
        outbox.nudge(table_of(lobby_of(ann)))


def test_quiet_hours_give_way_to_a_deadline(world, ben):
    ann = world.player("ann", push=True, quiet_from=time(14), quiet_until=time(4))
    game_of(ann, ben, pace=Game.Pace.HALF_DAY)
    world.sweep()
    assert world.told("ann") == [TURN]


def test_a_held_notice_goes_soon_after_quiet_hours_are_removed(world, ben):
    ann = world.player("ann", push=True, quiet_from=time(14), quiet_until=time(23))
    game_of(ann, ben, pace=DAY)
    world.wait(hours=1)
    assert world.heard == []
    User.objects.update(quiet_from=None, quiet_until=None)
    world.wait(minutes=30)
    assert world.told("ann") == [TURN]


@pytest.mark.parametrize(
    ("start", "end", "now", "ends"),
    [
        ("22:00", "07:00", "2027-01-05 21:59", None),
        ("22:00", "07:00", "2027-01-05 22:00", "2027-01-06 07:00"),
        ("22:00", "07:00", "2027-01-06 07:00", None),
        ("13:00", "15:00", "2027-07-01 12:30", "2027-07-01 14:00"),
        ("22:00", "07:00", "2027-03-27 23:00", "2027-03-28 06:00"),
        ("22:00", "07:00", "2027-10-30 22:00", "2027-10-31 07:00"),
        ("22:00", "01:30", "2027-03-28 00:30", "2027-03-28 01:30"),  # 01:30 is skipped.
        ("22:00", "01:30", "2027-10-31 00:10", "2027-10-31 00:30"),  # 01:30 comes twice.
        ("22:00", "01:30", "2027-10-31 01:10", "2027-10-31 01:30"),
    ],
)
def test_quiet_hours_follow_londons_wall_clock(start, end, now, ends):
    def utc(text):
        return text and datetime.fromisoformat(text).replace(tzinfo=UTC)

    quiet = {"quiet_from": time.fromisoformat(start), "quiet_until": time.fromisoformat(end)}
    assert timing.quiet_ends(User(time_zone="Europe/London", **quiet), utc(now)) == utc(ends)


def test_settled_notices_are_forgotten_after_a_month(world, ann, ben):
    game_of(ann, ben)
    world.wait(days=29)
    assert Notification.objects.get().sent_at < timezone.now() - timedelta(days=28)
    world.wait(days=2)
    assert not Notification.objects.exists()


def test_a_broker_that_is_down_fails_no_move_and_loses_no_notice(
    world, ann, ben, monkeypatch, django_capture_on_commit_callbacks
):
    send_task = Mock(side_effect=OperationalError)
    monkeypatch.setattr(outbox, "current_app", Mock(send_task=send_task))
    with django_capture_on_commit_callbacks(execute=True):
        game_of(ann, ben, pace=DAY)
    assert send_task.called
    world.sweep()
    assert world.told("ann") == [TURN]
