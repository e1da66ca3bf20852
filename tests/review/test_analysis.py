"""The findings, on games small enough to work out by hand and against plain recounting."""

from itertools import pairwise

import msgspec
import pytest

from games.bots.levels import LEVELS
from games.bots.match import play_game
from games.deduction.count import count
from games.deduction.position import position_for
from games.engine import commands as c
from games.engine.events import Showed
from games.engine.evolve import history
from games.engine.view import view_for
from games.review.analysis import analyse
from games.review.findings import Findings
from tests.engine.scene import SCARLET, SOLUTION, WRONG, Scene
from tests.engine.unruly import RULE_SETS, unruly_game

from .stories import missed_chance


def test_solutions_are_counted_after_the_deal_and_after_every_turn():
    # Scarlet's hand leaves 4 suspects, 5 weapons and 6 rooms. She is shown a weapon on turn 1.
    assert analyse(missed_chance())[SCARLET].left == [120, 96, 96, 96, 1, 1, 1]


def test_a_player_is_certain_from_the_turn_that_settles_the_last_card():
    scarlet, mustard, _ = analyse(missed_chance())
    assert (scarlet.certain_on, scarlet.chance_on) == (4, 4)
    assert {proof.card for proof in scarlet.proofs} == set(SOLUTION)
    assert "{1} and {2} passed on Professor Plum on turn 4." in scarlet.proofs[0].sentences
    assert (mustard.certain_on, mustard.chance_on) == (None, None)


def test_suggestions_are_ranked_by_the_share_of_solutions_that_they_ruled_out():
    scarlet, mustard, _ = analyse(missed_chance())
    assert (scarlet.best.turn, scarlet.best.before, scarlet.best.after) == (4, 96, 1)
    assert (scarlet.worst.turn, scarlet.worst.before, scarlet.worst.after) == (1, 120, 96)
    assert (mustard.best, mustard.worst) == (None, None)


def test_a_suggestion_made_when_already_certain_is_not_ranked():
    scene = Scene(at={"scarlet": "study"})
    for _ in range(2):
        scene.suggest("plum", "wrench")
        scene.pass_to(SCARLET)
    scene.do(c.Accuse(*SOLUTION))
    scarlet = analyse(scene.log)[SCARLET]
    assert (scarlet.best.turn, scarlet.worst) == (1, None)


def test_the_odds_of_an_accusation_are_those_before_it_was_made():
    scene = Scene()
    scene.do(c.Accuse(*WRONG), c.Accuse(*WRONG), c.Accuse(*SOLUTION))
    scarlet, mustard, white = (found.gamble for found in analyse(scene.log))
    assert (scarlet.solutions, scarlet.deals) == (120, 120 * scarlet.winning_deals)
    assert mustard.winning_deals == 0  # He holds the Hall.
    assert (white.correct, white.solutions) == (True, 4 * 4 * 7 - 1)


def test_a_look_into_the_case_file_is_not_deduction():
    scene = Scene()
    scene.do(c.Accuse(*WRONG), c.Accuse(*SOLUTION))
    scarlet = analyse(scene.log)[SCARLET]
    assert (scarlet.left, scarlet.ghost_on, scarlet.certain_on) == ([120, 119, 119], 1, None)


def test_someone_who_resigns_before_the_deciding_answer_never_had_the_chance():
    logs = (play_game([LEVELS["logician"]] * 3, seed).log for seed in range(200))
    log = next(log for log in logs if isinstance(log[-3], Showed))
    states = list(history(log))
    scene = Scene()
    scene.log, scene.state = log[:-3], states[-4]
    suggester = scene.state.active
    scene.do(c.Resign(), seat=suggester)
    scene.do(c.Show(log[-3].card), c.Abandon())
    found = analyse(scene.log)[suggester]
    assert (found.certain_on, found.chance_on) == (states[-1].turn, None)


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_a_logician_wins_on_the_first_turn_that_anyone_could_be_sure_of_winning(players):
    match = play_game([LEVELS["logician"]] * players, seed=players)
    chances = {seat: f.chance_on for seat, f in enumerate(analyse(match.log)) if f.chance_on}
    assert chances == {match.state.winner: match.state.turn}


@pytest.mark.parametrize("players", range(2, 7))
def test_unruly_games_agree_with_a_fresh_count_at_the_end_of_each_turn(players):
    for seed in range(3):
        log, last = unruly_game(seed, players, RULE_SETS[(seed * 7 + players) % len(RULE_SETS)])
        turn_ends = {state.turn: state for state in history(log)}.values()
        findings = analyse(log)
        assert msgspec.json.decode(msgspec.json.encode(findings), type=list[Findings]) == findings
        for seat, found in enumerate(findings):
            left = [count(position_for(view_for(state, seat))).solutions for state in turn_ends]
            assert found.left == list(map(len, left))
            assert all(before >= after for before, after in pairwise(found.left))
            assert found.certain_on == (found.left.index(1) if 1 in found.left else None)
            assert {proof.card for proof in found.proofs} <= set(last.case_file)
