"""Rules 15 and 16 as the sweep enforces them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import tasks
from games.models import Event, Game
from games.notifications.models import Notification
from tests.engine.scene import SOLUTION
from tests.games.scenes import fresh, known_game, pass_turn, public_log, seat_of, state_of, suggest
from tests.games.visitor import ACCEPTED


@pytest.fixture
def timed_game(ann, bob, cy):
    return known_game(ann, bob, cy, timer=120)


def time_left(game):
    return fresh(game).deadline - timezone.now()


def miss_a_round(game, clock, **span):
    clock.wait(**span)
    pass_turn(game)
    pass_turn(game)


def test_a_live_game_without_a_timer_waits(game, clock):
    clock.wait(days=3)
    assert (fresh(game).turn, fresh(game).deadline) == (1, None)


def test_rule_15_a_turn_has_one_clock_for_all_its_moves(timed_game, ann, clock):
    clock.wait(seconds=100)
    ann.move(timed_game, "roll")
    assert time_left(timed_game) == timedelta(seconds=20)
    clock.wait(seconds=20)
    assert public_log(timed_game)[-2:] == ["Ann ran out of time.", "Turn 2: Bob"]
    assert state_of(timed_game).missed == (0, 0, 0)
    assert time_left(timed_game) == timedelta(seconds=120)


def test_rule_15_the_suggesters_clock_stops_for_the_disproof(timed_game, bob, clock):
    clock.wait(seconds=50)
    suggest(timed_game, "white", "knife")
    assert time_left(timed_game) == timedelta(seconds=30)
    clock.wait(seconds=29)
    bob.move(timed_game, "show", card="knife")
    assert time_left(timed_game) == timedelta(seconds=70)


def test_rule_15_a_disproof_that_times_out_is_answered_by_standing_order(timed_game, bob, clock):
    bob.do(timed_game, "rank", card="knife")
    clock.wait(seconds=119)
    suggest(timed_game, "white", "knife")
    clock.wait(seconds=30)
    assert state_of(timed_game).suggestions[-1].shown == "knife"
    assert seat_of(timed_game, bob).auto_answer is True
    assert time_left(timed_game) == timedelta(seconds=20)


def test_rule_15_nothing_accuses_for_an_absent_player(timed_game, clock):
    suggest(timed_game, *SOLUTION[:2])
    clock.wait(seconds=120)
    assert (state_of(timed_game).turn, state_of(timed_game).accusations) == (2, ())


def test_rule_16_three_misses_make_a_ghost_who_answers_and_sees_nothing(timed_game, ann, clock):
    for _ in range(3):
        assert state_of(timed_game).ghosts == set()
        miss_a_round(timed_game, clock, seconds=120)
    assert "Ann missed three turns in a row and is now a ghost." in public_log(timed_game)
    assert "tell nobody" not in ann.open(timed_game).html
    pass_turn(timed_game)
    assert suggest(timed_game, "plum", "wrench").state.suggestions[-1].shown == "kitchen"


def test_rule_16_any_action_starts_the_count_again(timed_game, ann, clock):
    for acts in (False, False, True, False, False):
        if acts:
            ann.move(timed_game, "stay")
        miss_a_round(timed_game, clock, seconds=120)
    assert (state_of(timed_game).missed[0], state_of(timed_game).ghosts) == (2, set())


@pytest.mark.parametrize("told", [True, False])
def test_a_player_who_could_not_be_told_loses_turns_but_is_no_ghost(slow_game, clock, told):
    for _ in range(3):
        if told:
            Notification.objects.update(sent_at=timezone.now())
        miss_a_round(slow_game, clock, hours=24)
    assert public_log(slow_game).count("Ann ran out of time.") == 3
    assert state_of(slow_game).ghosts == ({0} if told else set())


def test_time_during_which_the_server_was_down_is_given_back(slow_game, clock):
    clock.wait(hours=20)
    clock.jump(days=3)
    tasks.sweep()
    assert (fresh(slow_game).turn, time_left(slow_game)) == (1, timedelta(hours=4))
    clock.wait(hours=4)
    assert fresh(slow_game).turn == 2


def test_a_move_between_a_restart_and_the_first_sweep_does_not_cost_the_turn(slow_game, ann, clock):
    clock.wait(hours=20)
    clock.jump(days=3)
    ann.move(slow_game, "roll")
    clock.jump(seconds=3)
    tasks.sweep()
    assert (fresh(slow_game).turn, time_left(slow_game)) == (1, timedelta(minutes=10))


def test_a_turn_ends_itself_ten_minutes_after_the_answer_was_seen(slow_game, ann, bob, clock):
    bob.do(slow_game, "answering", mode="ask")
    suggest(slow_game, "white", "knife")
    assert time_left(slow_game) == timedelta(hours=12)
    clock.wait(hours=1)
    bob.move(slow_game, "show", card="knife")
    clock.wait(hours=5)
    ann.open(slow_game, "updates", hidden=1)
    ann.open(slow_game, "table-screen")
    assert time_left(slow_game) == timedelta(hours=19)

    ann.open(slow_game)
    clock.wait(minutes=9)
    ann.open(slow_game)
    assert fresh(slow_game).turn == 1
    clock.wait(minutes=1)
    assert public_log(slow_game)[-2:] == ["Bob showed Ann a card.", "Turn 2: Bob"]


def test_an_answer_that_comes_at_once_counts_as_seen(slow_game, ann):
    ann.move(slow_game, "stay")
    ann.move(slow_game, "suggest", suspect="white", weapon="knife", room="study")
    assert time_left(slow_game) == timedelta(minutes=10)


def test_a_move_that_beats_the_sweep_stands(timed_game, ann, clock):
    clock.jump(seconds=121)
    assert ann.move(timed_game, "accuse", **SOLUTION._asdict()) == ACCEPTED
    tasks.enforce_deadline(timed_game.pk)
    assert (fresh(timed_game).winner, fresh(timed_game).deadline) == (0, None)


def test_a_repeated_sweep_takes_one_turn_only(timed_game, clock):
    clock.wait(seconds=120)
    tasks.enforce_deadline(timed_game.pk)
    assert fresh(timed_game).turn == 2


def test_one_unreadable_game_does_not_stop_the_sweep(ann, bob, cy, clock, caplog):
    broken = known_game(ann, bob, cy, timer=60)
    sound = known_game(ann, bob, cy, timer=120)
    Game.objects.filter(pk=broken.pk).update(snapshot=b"")
    Event.objects.filter(game=broken, sequence=0).update(data={"rules": "plum"})
    clock.wait(seconds=120)
    assert (fresh(broken).turn, fresh(sound).turn) == (1, 2)
    assert f"failed for game {broken.pk}" in caplog.text
    assert "plum" not in caplog.text
    assert ann.get("/").status == 200
