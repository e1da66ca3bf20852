import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from random import Random
from unittest import mock

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection, connections
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts import lifecycle
from games.engine.commands import Roll
from games.models import Event
from games.stats import figures, ratings, tasks
from games.stats.models import Activity, Ledger, Rating, Result, Standing, Unrecorded
from tests.factories import act, game_of, guest, member
from tests.stats.season import every_figure, finish, forget_every_figure, played


def assert_a_rebuild_agrees():
    recorded = every_figure()
    assert all(recorded.values())
    call_command("rebuild_stats")
    assert every_figure() == recorded
    forget_every_figure()
    call_command("rebuild_stats")
    assert every_figure() == recorded


def test_a_result_is_recorded_once_however_often_its_task_runs(ann, bob):
    game = played(ann, bob, winner=0)
    once = every_figure()
    tasks.record(game.pk)
    tasks.sweep()
    assert every_figure() == once
    assert (len(once["Result"]), ann.standing.games) == (2, 1)


@pytest.mark.parametrize("seed", range(3))
def test_tasks_in_any_order_give_what_a_rebuild_gives(db, seed):
    rng, members = Random(seed), [member(name) for name in ("ann", "bob", "cat", "dan")]
    games = []
    for _ in range(8):
        users = rng.sample(members, rng.randint(2, 4))
        games.append(finish(game_of(*users), winner=rng.randrange(len(users))))
    for game in rng.sample(games * 2, len(games) * 2):
        tasks.record(game.pk)
    assert_a_rebuild_agrees()


def test_games_that_end_in_the_same_instant_are_rated_in_one_order(ann, bob):
    with time_machine.travel(timezone.now(), tick=False):
        games = [finish(game_of(ann, bob), winner=winner) for winner in (0, 1, 1)]
    for game in reversed(games):
        tasks.record(game.pk)
    assert_a_rebuild_agrees()


def test_workers_that_race_record_each_game_once(transactional_db, ann, bob):
    games = [finish(game_of(ann, bob), winner=n % 2).pk for n in range(4)]

    def work(game_id):
        try:
            tasks.record(game_id)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, games[::-1] * 3))
    assert ann.standing.games == 4
    assert_a_rebuild_agrees()


def test_the_end_of_a_game_queues_its_task_after_the_commit(
    ann, bob, django_capture_on_commit_callbacks
):
    with (
        mock.patch.object(tasks.record, "delay") as delay,
        django_capture_on_commit_callbacks(execute=True),
    ):
        game = finish(game_of(ann, bob), winner=0)
        delay.assert_not_called()
    delay.assert_called_once_with(game.pk)


def test_the_sweep_records_a_game_that_ended_while_the_broker_was_down(transactional_db, ann, bob):
    with mock.patch.object(tasks.record, "delay", side_effect=OperationalError):
        assert finish(game_of(ann, bob), winner=0).is_over
    assert not Result.objects.exists()
    tasks.sweep()
    assert (Result.objects.count(), Unrecorded.objects.count()) == (2, 0)


def test_an_unreadable_game_holds_up_no_other(ann, bob):
    broken, sound = (finish(game_of(ann, bob), winner=0) for _ in range(2))
    Event.objects.filter(game=broken).update(format=99)
    tasks.sweep()
    assert {result.game for result in Result.objects.all()} == {sound}
    assert Unrecorded.objects.get().game == broken


def test_a_guest_keeps_their_results_on_signing_up(ann, bob, cat):
    gus = guest("Gus")
    played(gus, ann, bob, winner=0)
    played(ann, gus, cat, winner=2)  # Cat sits here twice, as it turns out.
    unrecorded = finish(game_of(gus, ann), winner=0)
    lifecycle.merge(gus, cat)
    tasks.record(unrecorded.pk)
    record = figures.record_of(cat, against_bots=False)
    assert (record.games, record.wins, cat.standing.games) == (3, 3, 1)
    assert_a_rebuild_agrees()


def test_erasing_an_account_changes_nobody_elses_rating(ann, bob, cat):
    played(ann, bob, winner=1)
    played(bob, cat, ann, winner=0)
    played(ann, bob, winner=0)
    running = game_of(ann, bob, cat)
    ratings = every_figure()["Rating"]
    lifecycle.erase(bob)
    assert every_figure()["Rating"] == ratings

    tasks.record(finish(running, winner=2).pk)
    assert [standing.player for standing in figures.leaders()] in ([ann, cat], [cat, ann])
    assert Rating.objects.filter(seat__game=running).count() == 3
    assert [each.name for each in figures.opponents_of(ann, False, only_public=False)] == ["cat"]
    assert_a_rebuild_agrees()


def test_a_rebuild_mends_wrong_figures(ann, bob):
    played(ann, bob, winner=0)
    right = every_figure()
    Result.objects.update(won=False, turns=99)
    Standing.objects.update(mu=99)
    call_command("rebuild_stats")
    assert every_figure() == right


def test_a_rebuild_drops_ratings_that_no_game_accounts_for(ann, bob, cat):
    played(ann, bob, winner=0)
    seat = played(cat, ann, winner=0, rated=False).seats.get(user=cat)
    right = every_figure()
    skill = {"player": cat, "mu": 30, "sigma": 5, "games": 1, "wins": 1}
    Rating.objects.create(seat=seat, ended_at=timezone.now(), change=9, **skill)
    Standing.objects.create(**skill)
    call_command("rebuild_stats")
    assert every_figure() == right


@pytest.fixture
def between_batches(monkeypatch):
    """Each game is a batch. Takes what to do in the gaps."""
    monkeypatch.setattr(ratings, "BATCH", 1)
    return lambda step: monkeypatch.setattr(ratings, "time", mock.Mock(monotonic=float, sleep=step))


def assert_one_batch_agrees():
    with mock.patch.object(ratings, "BATCH", 1000), mock.patch.object(ratings, "time", time):
        assert_a_rebuild_agrees()


def test_a_rebuild_lets_go_of_the_lock_and_no_standing_goes_back_in_time(
    transactional_db, ann, bob, cat, between_batches
):
    for users in (ann, bob), (bob, cat), (ann, bob, cat):
        played(*users, winner=0)
    right, gaps = every_figure(), []
    between_batches(lambda _: gaps.append((connection.in_atomic_block, every_figure())))
    call_command("rebuild_stats")
    assert gaps == [(False, right)] * 3


@pytest.mark.parametrize("gap", range(3))
@pytest.mark.parametrize("late", [0, 2, 4])
def test_a_game_that_is_recorded_during_a_rebuild_counts(ann, bob, cat, between_batches, gap, late):
    tables = [(ann, bob), (bob, cat), (cat, ann, bob), (bob, ann), (ann, cat)]
    games = [finish(game_of(*users), winner=0) for users in tables]
    for game in games[:late] + games[late + 1 :]:
        tasks.record(game.pk)
    Rating.objects.update(mu=99)
    gaps = count()
    between_batches(lambda _: next(gaps) == gap and tasks.record(games[late].pk))
    ratings.rerate()
    assert Rating.objects.count() == 11
    assert_one_batch_agrees()


def test_a_late_result_rates_one_batch_and_leaves_the_rest_to_the_sweep(ann, bob, between_batches):
    late = finish(game_of(ann, bob), winner=0)
    played(ann, bob, winner=1)
    tasks.record(late.pk)
    assert Ledger.objects.get().unrated_from > late.ended_at
    tasks.sweep()
    assert ann.standing.games == 2
    assert_one_batch_agrees()


def test_a_player_is_active_on_each_day_that_they_take_a_turn(ann, bob):
    today = timezone.now()
    with time_machine.travel(today - timedelta(days=2)):
        game = game_of(ann, bob, pace=72)
        act(game, 0, Roll())
        tasks.sweep()
    assert list(Activity.objects.values_list("seat__user", flat=True)) == [ann.pk]
    tasks.record(finish(game, winner=1).pk)
    assert set(Activity.objects.values_list("day", "seat__user")) == {
        ((today - timedelta(days=2)).date(), ann.pk),
        (today.date(), bob.pk),
    }
    assert_a_rebuild_agrees()


def test_a_download_holds_the_players_results_and_ratings(ann, bob):
    game = played(ann, bob, winner=0)
    data = lifecycle.export(ann)
    assert [(each["game__code"], each["won"]) for each in data["results"]] == [(game.code, True)]
    assert [each["rating"] for each in data["ratings"]] == [ann.standing.points]
