"""A review is worked out once, in the background, whatever gets lost on the way."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone
from kombu.exceptions import OperationalError

from games import play
from games.review import tasks
from games.review.models import MOST_ATTEMPTS, Review
from games.table import changing
from tests.factories import accuse, game_of, guest

from .stories import NAMES, missed_chance, store

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _time_stands_still():
    with later():
        yield


@pytest.fixture
def queued(monkeypatch):
    """The games that the broker was asked to review."""
    games = []
    monkeypatch.setattr(tasks.work_out, "delay", games.append)
    return games


def later(**delay):
    return time_machine.travel(timezone.now() + timedelta(**delay), tick=False)


def test_a_review_is_queued_when_the_ending_commits_and_not_before(
    queued, django_capture_on_commit_callbacks
):
    game = game_of(guest("Ann"), guest("Ben"))
    accuse(game, right=False)
    assert not Review.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        accuse(game, right=True)
        assert queued == []
    assert queued == [game.pk]


def test_with_the_broker_down_the_game_ends_and_the_sweep_does_the_review(
    monkeypatch, django_capture_on_commit_callbacks
):
    def refuse(game_id):
        raise OperationalError

    monkeypatch.setattr(tasks.work_out, "delay", refuse)
    game = game_of(guest("Ann"), guest("Ben"))
    with django_capture_on_commit_callbacks(execute=True), changing(pk=game.pk) as table:
        play.abandon(table)
    assert Review.objects.get().read_findings() == []
    tasks.sweep()
    assert len(Review.objects.get().read_findings()) == 2


def test_visits_queue_a_missing_or_lost_review_but_do_not_flood_the_queue(
    queued, django_capture_on_commit_callbacks
):
    game = store(missed_chance())
    for seconds, expected in ((0, 1), (1, 1), (6, 2), (7, 2)):
        with later(seconds=seconds), django_capture_on_commit_callbacks(execute=True):
            tasks.review_of(game)
        assert queued == [game.pk] * expected


def test_a_review_is_worked_out_once():
    game = store(missed_chance())
    tasks.review_of(game)
    tasks.work_out(game.pk)
    with later(days=1):
        tasks.work_out(game.pk)
        tasks.sweep()
    assert Review.objects.get().attempts == 1


def test_a_dead_workers_review_is_taken_over_once_its_lease_lapses():
    Review.objects.create(game=store(missed_chance()), claimed_at=timezone.now())
    tasks.sweep()
    assert Review.objects.get().findings is None
    with later(minutes=1):
        tasks.sweep()
    assert Review.objects.get().findings


def test_an_unreadable_game_holds_up_no_other_and_is_not_retried_for_ever(caplog):
    broken, sound = (tasks.review_of(store(missed_chance())) for _ in range(2))
    broken.game.events.update(format=99)
    for minutes in range(MOST_ATTEMPTS + 2):
        with later(minutes=minutes):
            tasks.sweep()
    assert Review.objects.get(findings__isnull=False) == sound
    assert caplog.text.count("could not be worked out") == MOST_ATTEMPTS


def test_a_running_game_is_never_analysed():
    game = game_of(guest("Ann"), guest("Ben"))
    tasks.work_out(game.pk)
    tasks.sweep()
    assert not Review.objects.exists()


def test_the_findings_hold_no_name():
    tasks.review_of(store(missed_chance()))
    tasks.sweep()
    stored = json.dumps(Review.objects.get().findings)
    assert "{1} and {2} passed" in stored
    assert not any(name in stored for name in NAMES)


def test_the_sweep_reads_an_index_of_unfinished_reviews_rather_than_every_game():
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")  # The table is tiny here.
    assert "review_to_do" in Review.objects.unclaimed().order_by("queued_at").explain()
