"""Skipping, resigning, and bots that play on."""

from random import Random

import pytest

from games import tasks
from games.bots.levels import LEVELS
from games.engine import commands
from games.models import Game
from games.table import changing
from tests.engine.scene import WRONG
from tests.factories import table_of
from tests.games.scenes import fresh, known_game, pass_turn, public_log, state_of, suggest


@pytest.fixture
def queued(monkeypatch):
    """The bots' tasks, as they are handed to Celery."""
    calls = []
    monkeypatch.setattr(
        tasks.move_bot, "apply_async", lambda args, kwargs=None, eta=None: calls.append((args, eta))
    )
    return calls


@pytest.fixture
def bots_turn(ann):
    game = known_game(ann, bots=["logician", "logician"])
    pass_turn(game)
    return game


def test_a_player_offline_for_a_minute_is_skipped_after_a_warning(game, ann, bob, cy, clock):
    ann.open(game)
    clock.wait(seconds=59)
    assert "after a minute offline" in bob.refused(game, "skip")
    clock.wait(seconds=1)
    bob.do(game, "skip")
    assert "Bob is skipping Ann" in cy.open(game).text("#clock [role=alert]")
    clock.wait(seconds=14)
    cy.do(game, "skip")
    assert fresh(game).turn == 1
    clock.wait(seconds=1)
    assert public_log(game)[-2:] == ["Bob skipped Ann.", "Turn 2: Bob"]
    assert state_of(game).missed == (0, 0, 0)


def test_a_player_who_is_online_gets_three_minutes_and_a_move_calls_it_off(game, ann, bob, clock):
    clock.jump(seconds=179)
    ann.open(game)
    assert "three minutes idle" in bob.refused(game, "skip")
    clock.wait(seconds=1)
    assert "Only another person" in ann.refused(game, "skip")
    bob.do(game, "skip")
    ann.move(game, "roll")
    clock.wait(seconds=20)
    assert (fresh(game).turn, fresh(game).skip_at) == (1, None)


def test_skipping_a_disproof_shows_a_card_by_standing_order(game, ann, clock):
    suggest(game, "white", "wrench")
    clock.wait(minutes=1)
    ann.do(game, "skip")
    clock.wait(seconds=15)
    assert (fresh(game).phase, state_of(game).suggestions[-1].shown) == ("end", "white")


def test_nobody_is_skipped_in_a_slow_game(slow_game, bob, clock):
    clock.wait(hours=5)
    assert "live game" in bob.refused(slow_game, "skip")


def test_a_host_who_resigns_hands_on_the_turn_and_the_table(game, ann, bob):
    ann.do(game, "resign")
    assert (fresh(game).awaited, fresh(game).host) == (1, bob.user)
    assert "tell nobody" not in ann.open(game).html
    assert "already a ghost" in ann.refused(game, "resign")
    assert "no turns for a bot" in ann.refused(game, "hand-to-bot")


def test_resigning_while_asked_or_asking_leaves_nobody_waiting(game, ann, bob):
    suggest(game, "white", "wrench")
    ann.do(game, "resign")
    bob.do(game, "resign")
    assert state_of(game).suggestions[-1].shown == "white"
    assert (fresh(game).awaited, fresh(game).phase) == (2, "start")


def test_a_bot_takes_over_in_mid_turn_and_its_owner_only_watches(
    game, ann, queued, django_capture_on_commit_callbacks
):
    ann.move(game, "roll")
    with django_capture_on_commit_callbacks(execute=True):
        ann.do(game, "hand-to-bot")
    assert ann.open(game).actions == {}
    assert ann.move(game, "accuse", **WRONG._asdict()).refusal == "A bot is playing your seat."
    assert "A bot is playing" in ann.refused(game, "resign")

    ((args, eta),) = queued
    assert eta == fresh(game).deadline
    tasks.move_bot(*args)
    assert fresh(game).phase in ("suggest", "end")


def test_a_bots_task_is_safe_to_repeat(bots_turn):
    version = state_of(bots_turn).version
    tasks.move_bot(bots_turn.pk, version)
    after = fresh(bots_turn).length
    tasks.move_bot(bots_turn.pk, version)
    assert state_of(bots_turn).version > version
    assert fresh(bots_turn).length == after


def test_a_bot_that_is_overtaken_while_it_thinks_does_nothing(bots_turn, monkeypatch):
    def dawdler(view, rng):
        with changing(pk=bots_turn.pk) as table:
            table.game.paused = True
        return commands.Roll()

    monkeypatch.setitem(LEVELS, "logician", dawdler)
    tasks.move_bot(bots_turn.pk, state_of(bots_turn).version)
    assert fresh(bots_turn).phase == "start"


def test_the_sweep_wakes_a_bot_whose_task_was_lost(bots_turn, queued, clock):
    clock.wait(seconds=1)
    assert queued == []
    clock.wait(seconds=4)
    assert queued == [((bots_turn.pk, state_of(bots_turn).version), None)]


def crash(view, rng):
    raise KeyError(view.hand[0])


@pytest.mark.parametrize("bot", [crash, lambda view, rng: commands.Move("nowhere")])
def test_a_bot_that_fails_still_plays_and_the_log_names_no_card(
    bots_turn, monkeypatch, caplog, bot
):
    monkeypatch.setitem(LEVELS, "logician", bot)
    version = state_of(bots_turn).version
    tasks.move_bot(bots_turn.pk, version)
    assert state_of(bots_turn).version > version
    assert f"bot failed in game {bots_turn.pk}" in caplog.text
    assert state_of(bots_turn).hands[1][0] not in caplog.text


def test_a_ghost_among_bots_can_skip_to_the_end(ann, monkeypatch):
    rng = Random(0)
    monkeypatch.setattr("games.play.chance", rng)
    monkeypatch.setattr(tasks, "Random", lambda: rng)
    game = known_game(ann, bots=["logician", "logician"])
    assert "only bots" in ann.refused(game, "skip-to-end")
    ann.move(game, "accuse", **WRONG._asdict())
    assert "skip-to-end" in ann.open(game).forms()
    ann.do(game, "skip-to-end")
    while not (table := table_of(game)).game.is_over:
        assert table.awaited.bot
        assert table.game.deadline == table.game.awaited_since
        tasks.move_bot(game.pk, table.state.version)
    assert (table.game.status, table.game.winner in (1, 2)) == (Game.Status.FINISHED, True)
