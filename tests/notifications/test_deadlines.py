"""A turn is lost on time, and held against a player only if they were told."""

import pytest

from games.models import Game
from games.notifications.reach import channels_of
from tests.factories import game_of, lobby_of, table_of

DAY = Game.Pace.DAY


def test_fault_10_a_deadline_is_enforced_within_a_minute_with_nobody_looking(world):
    game = game_of(world.player("ann"), world.player("ben", push=True), pace=DAY)
    world.wait(hours=23, minutes=59)
    assert table_of(game).awaited.name == "ann"
    world.wait(minutes=2)
    assert table_of(game).awaited.name == "ben"
    assert world.heard[-1] == ("09 15:00", "ben", "push", "Your turn")


def test_fault_11_a_throttled_notice_is_retried_and_a_reminder_precedes_the_deadline(world):
    game_of(world.player("ann", push=True), world.player("ben"), pace=DAY)
    world.phones["ann"].answers = [(429, {"Retry-After": "600"}), 503]
    world.wait(hours=23)
    assert world.heard == [
        ("08 15:12", "ann", "push", "Your turn"),
        ("09 09:00", "ann", "push", "Time is running out"),
    ]


def test_a_player_who_was_told_becomes_a_ghost_and_one_who_could_not_be_does_not(world):
    told, failing = world.player("told", push=True), world.player("failing", push=True)
    world.phones["failing"].answers = [403] * 20
    muted = world.player("muted", push=True, notify_by_push=False)
    game = game_of(told, failing, muted, world.player("none"), pace=Game.Pace.HALF_DAY)
    world.wait(days=6, minutes=1)
    state = table_of(game).state
    assert (state.turn, state.ghosts, state.missed) == (13, {0}, (3, 0, 0, 0))


@pytest.mark.parametrize(("push", "missed"), [(True, 1), (False, 0)])
def test_having_seen_the_turn_counts_as_told_only_for_someone_with_a_channel(world, push, missed):
    ann = world.player("ann", push=push)
    game = game_of(ann, world.player("ben"), pace=DAY)
    world.look(game, ann)
    if push:
        world.phones["ann"].answers = [403]  # The reminder.
    world.wait(hours=25)
    assert table_of(game).state.missed[0] == missed


def test_the_lobby_learns_everyones_channels_in_two_queries(world, django_assert_num_queries):
    players = [
        world.player("both", push=True, email=True),
        world.player("push", push=True, email=True, notify_by_email=False),
        world.player("mail", push=True, email=True, notify_by_push=False),
        world.player("unconfirmed", email=True),
        world.player("suspended", email=True, is_active=False),
    ]
    players[3].emailaddress_set.update(verified=False)
    seats = table_of(lobby_of(*players, bots=["novice"])).seats
    with django_assert_num_queries(2):
        channels = channels_of(seats)
    assert [channels.get(seat.pk) for seat in seats] == [
        *("push and e-mail", "push", "e-mail"),
        *(None, None, None),
    ]
