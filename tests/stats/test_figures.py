"""Every expected figure here was worked out from the list of games, not by running the code."""

from math import exp, sqrt

import pytest

from accounts import lifecycle
from games import absence, play
from games.stats import figures, tasks
from games.stats.figures import Opponent
from games.stats.models import Rating, Result, Standing
from games.table import changing
from tests.factories import game_of, guest
from tests.stats.season import finish, played


@pytest.fixture
def season(ann, bob, cat):
    played(ann, bob, winner=0, in_round=2)
    played(ann, bob, cat, winner=0, wrong=[1], in_round=4)
    played(ann, bob, cat, winner=2, wrong=[0])
    played(ann, bob, wrong=[0, 1])
    played(bob, ann, guest("Gus"), bots=["novice"], winner=1, in_round=3)
    played(ann, bots=["master", "master", "novice"], winner=2)
    played(ann, bots=["novice"], winner=0)
    abandoned = game_of(ann, bob)
    with changing(pk=abandoned.pk) as table:
        play.abandon(table)
    tasks.sweep()


def test_a_record_with_people_matches_the_season(season, ann):
    record = figures.record_of(ann, against_bots=False)
    assert (record.games, record.wins, record.accusations) == (5, 3, 5)
    assert record.fair_share == pytest.approx(1 / 2 + 1 / 3 + 1 / 3 + 1 / 2 + 1 / 4)
    assert (record.turns_to_solve, record.fastest_solve) == ((2 + 4 + 3) / 3, 2)
    assert (record.streak, record.best_streak) == (1, 2)
    by_players = [(size, each.games, each.wins) for size, each in record.by_players]
    assert by_players == [(2, 2, 1), (3, 2, 1), (4, 1, 1)]


def test_someone_who_never_won_has_no_streak_and_no_solving_time(season, bob):
    record = figures.record_of(bob, against_bots=False)
    assert (record.games, record.wins, record.accusations) == (5, 0, 2)
    assert (record.turns_to_solve, record.streak, record.best_streak) == (None, 0, 0)


def test_games_against_bots_are_counted_apart(season, ann):
    record = figures.record_of(ann, against_bots=True)
    assert (record.games, record.wins, record.fair_share) == (2, 1, 0.75)
    assert figures.opponents_of(ann, True, only_public=False) == [
        Opponent("Novice bots", games=2, wins=1, losses=0),
        Opponent("Master bots", games=1, wins=0, losses=1),
    ]


def test_results_against_each_opponent(season, ann):
    assert figures.opponents_of(ann, False, only_public=False) == [
        Opponent("bob", games=5, wins=3, losses=0),
        Opponent("cat", games=2, wins=1, losses=1),
        Opponent("Gus", games=1, wins=1, losses=0),
        Opponent("Novice bots", games=1, wins=1, losses=0),
    ]


def duel(winner, loser):
    """Weng and Lin's update for two players, each a (mu, sigma), with openskill's defaults."""
    beta, tau = 25 / 6, 25 / 300
    variances = [sigma**2 + tau**2 for _, sigma in (winner, loser)]
    c = sqrt(sum(variances) + 2 * beta**2)
    upset = 1 / (1 + exp((winner[0] - loser[0]) / c))
    return [
        (mu + sign * v / c * upset, sqrt(v * (1 - (sqrt(v) / c) ** 3 * upset * (1 - upset))))
        for (mu, _), v, sign in zip((winner, loser), variances, (1, -1), strict=True)
    ]


def test_ratings_follow_the_published_formula(ann, bob):
    played(ann, bob, winner=0)
    played(ann, bob, winner=1)
    first, second = duel((25, 25 / 3), (25, 25 / 3))
    second, first = duel(second, first)
    for user, (mu, sigma) in ((ann, first), (bob, second)):
        standing = Standing.objects.get(player=user)
        assert (standing.mu, standing.sigma) == pytest.approx((mu, sigma))
        assert (standing.points, standing.games, standing.wins) == (round(500 + 40 * mu), 2, 1)
    assert sum(Rating.objects.filter(player=ann).values_list("change", flat=True)) == (
        ann.standing.points - 1500
    )


def test_only_the_members_at_a_rated_table_are_rated(ann, bob):
    played(ann, bob, guest("Gus"), bots=["master"], winner=0)
    assert {each.player for each in Standing.objects.all()} == {ann, bob}
    assert ann.standing.mu == pytest.approx(duel((25, 25 / 3), (25, 25 / 3))[0][0])


def test_a_game_that_no_member_wins_moves_no_rating(ann, bob):
    played(ann, bob, winner=0)
    game = played(ann, bob, bots=["master"], winner=2)
    assert list(Rating.objects.filter(seat__game=game).values_list("change", flat=True)) == [0, 0]


def test_a_game_is_unrated_with_one_member_or_if_the_host_says_so(ann, bob):
    played(ann, guest("Gus"), winner=0)
    played(ann, bob, winner=0, rated=False)
    assert (Result.objects.count(), Rating.objects.count()) == (4, 0)


def test_a_game_that_loses_its_rating_on_the_way_is_unrated(ann, bob):
    gus = guest("Gus")
    game = game_of(ann, bob, gus)
    lifecycle.merge(gus, bob)  # Bob has seen two hands.
    tasks.record(finish(game, winner=0).pk)
    assert (Result.objects.count(), Rating.objects.count()) == (3, 0)


def test_a_bots_win_is_not_the_win_of_the_person_who_left_it_the_seat(ann, bob):
    game = game_of(ann, bob)
    with changing(pk=game.pk) as table:
        absence.hand_to_bot(table, table.seats[1])
    tasks.record(finish(game, winner=1).pk)
    record = figures.record_of(bob, against_bots=False)
    assert (record.games, record.wins, record.accusations) == (1, 0, 0)
    assert not Result.objects.exclude(bot="").exists()
    assert bob.standing.points == 1500
