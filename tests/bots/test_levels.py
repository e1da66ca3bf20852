from random import Random

import pytest

from games.bots.arena import BUILT_IN
from games.bots.levels import LEVELS, safe_choice
from games.bots.master import belief, player
from games.bots.match import play_game
from games.engine import commands as c
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.state import Ending, Phase, Rules
from games.engine.view import view_for
from tests.engine.random_play import random_game, redeal

from .tables import awaited_view, pauses

BOXED_SET = Rules(keep_moving=True, exact_roll=True, blocking=True)
HOUSE_RULES = {
    "keep moving": Rules(keep_moving=True),
    "exact roll": Rules(exact_roll=True),
    "blocking": Rules(blocking=True),
    "boxed set": BOXED_SET,
    "face-up dummy": Rules(open_dummy=True),
}


def assert_well_played(match):
    assert [fault for conduct in match.conduct for fault in conduct.faults] == []
    assert match.state.ending is Ending.SOLVED


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("name", BUILT_IN)
def test_bots_solve_the_case_at_every_player_count_without_an_illegal_move(name, players):
    for seed in range(1 if name == "master" else 5):
        match = play_game([BUILT_IN[name]] * players, seed)
        assert_well_played(match)
        assert name == "master" or len(match.state.accusations) == 1


@pytest.mark.parametrize("rules", HOUSE_RULES)
@pytest.mark.parametrize("name", LEVELS)
def test_a_bot_solves_the_case_on_its_own_under_each_house_rule(name, rules):
    for seed in range(2):
        match = play_game([LEVELS[name], safe_choice], seed, HOUSE_RULES[rules])
        assert_well_played(match)
        assert match.state.turn < 80


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("name", BUILT_IN)
def test_redealing_hidden_cards_never_changes_a_choice(name, players):
    bot, changed_deals = BUILT_IN[name], 0
    moments = list(pauses(play_game([LEVELS["logician"]] * players, seed=players).log))
    for number, (log, state) in enumerate(Random(0).sample(moments, 10)):
        other = replay(redeal(log, state.awaited, Random(number)))
        changed_deals += other.hands != state.hands
        choice = bot(awaited_view(state), Random(number))
        belief.belief_from.cache_clear()
        player._insight.cache_clear()
        assert bot(awaited_view(other), Random(number)) == choice
    assert changed_deals >= 5


@pytest.mark.parametrize("turns", [7, 300])
@pytest.mark.parametrize("name", LEVELS)
def test_a_bot_takes_over_a_seat_among_ghosts_after_aimless_play(name, turns):
    state, rng = replay(random_game(turns, 4, turns, wrong_on={2})), Random(0)
    heir = state.active
    for seat in set(range(4)) - state.ghosts - {heir}:
        state = decide(state, seat, c.Resign(), rng).state
    while state.phase is not Phase.OVER and state.turn < turns + 60:
        state = decide(state, state.awaited, LEVELS[name](awaited_view(state), rng), rng).state
    assert state.winner == heir


@pytest.mark.parametrize("rules", [Rules(), BOXED_SET])
def test_the_safe_choice_is_always_legal_and_never_an_accusation(rules):
    phases = set()
    for _, state in pauses(random_game(1, 6, turns=120, rules=rules, wrong_on={9})):
        choice = safe_choice(view_for(state, state.awaited), Random(0))
        assert not decide(state, state.awaited, choice, Random(0)).state.accusations[1:]
        assert not isinstance(choice, c.Accuse)
        phases.add(state.phase)
    assert phases == set(Phase) - {Phase.OVER}


@pytest.mark.parametrize(("better", "worse"), [("logician", "novice"), ("master", "logician")])
def test_each_level_beats_the_one_below(better, worse):
    games = 40
    winners = [play_game([LEVELS[better], LEVELS[worse]], n).state.winner for n in range(games)]
    assert winners.count(0) > 0.6 * games
