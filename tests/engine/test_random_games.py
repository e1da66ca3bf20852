"""What holds in every game, however it is played."""

from dataclasses import fields
from random import Random

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import SQUARES
from games.engine.cards import ROOMS, SUSPECTS
from games.engine.evolve import evolve, history, replay
from games.engine.rules import decide
from games.engine.state import Ending, Phase, Rules
from games.engine.view import event_for, view_for

from .random_play import random_choice, random_game, redeal
from .unruly import RULE_SETS, unruly_game

ACTION_OF = {choice: action for action, choice in c.CHOICES.items()}


def check_step(before, seat, command, outcome):
    action, offered = ACTION_OF.get(type(command)), view_for(before, seat).actions
    if outcome is None:
        assert not (action in offered and not fields(command)), "An offered choice was refused."
        return
    state, events = outcome
    assert action is None or action in offered
    assert action is None or state.version > before.version
    assert (state.hands, state.case_file) == (before.hands, before.case_file)
    assert state.ghosts >= before.ghosts
    assert not any(isinstance(each, e.Accused) for each in events) or action == "accuse"
    check_board(state)
    if state.phase is Phase.OVER:
        assert (state.ending is Ending.UNSOLVED) == (len(state.ghosts) == state.players)
        assert (state.ending is Ending.SOLVED) == (state.winner in {*range(6)} - state.ghosts)
    else:
        assert state.active not in state.ghosts or state.phase is Phase.DISPROVE
        way_on = random_choice(view_for(state, state.awaited), Random(0))
        assert decide(state, state.awaited, way_on, Random(0)).events


def check_board(state):
    standing = [place for place in state.tokens.values() if place not in ROOMS]
    assert tuple(state.tokens) == SUSPECTS
    assert len(standing) == len(set(standing) & set(SQUARES))
    assert set(state.weapons.values()) <= set(ROOMS)


def check_answers(state):
    assert len({s.turn for s in state.suggestions}) == len(state.suggestions)
    assert len({a.seat for a in state.accusations}) == len(state.accusations)
    for _, seat, cards, passed, disprover, shown in state.suggestions:
        assert seat not in (*passed, disprover)
        assert not any(set(cards) & set(state.hands[holder]) for holder in passed)
        assert shown is None or (shown in cards and shown in state.hands[disprover])
        if disprover is None:
            face_up = view_for(state, None).dummy_hand
            assert set(cards) <= {*state.case_file, *state.hands[seat], *face_up}


@pytest.mark.parametrize("players", range(2, 7))
def test_unruly_games_keep_their_invariants_never_get_stuck_and_replay(players):
    for seed, rules in enumerate(RULE_SETS):
        log, state = unruly_game(f"{players} {seed}", players, rules, check_step)
        check_answers(state)
        assert replay(log) == state
        assert [type(event) for event in log].index(e.GameEnded) == len(log) - 1


@pytest.mark.parametrize("players", range(2, 7))
def test_re_dealing_what_a_viewer_cannot_see_changes_nothing_that_they_are_given(players):
    rules = Rules(open_dummy=True, rated=players % 2 == 0), Rules(rated=players % 2 == 1)
    for seed, viewer in enumerate([*range(players), None]):
        log = random_game(seed, players, turns=16, rules=rules[seed % 2], wrong_on=[9])
        other = redeal(log, viewer, Random(seed))
        assert other[0] != log[0]
        assert [event_for(x, viewer) for x in other] == [event_for(x, viewer) for x in log]
        for ours, theirs in zip(history(log), history(other), strict=True):
            assert repr(view_for(ours, viewer)) == repr(view_for(theirs, viewer))


def test_the_re_deal_would_notice_a_view_of_the_wrong_seat():
    log = random_game(1, 4, turns=16)
    ours, theirs = replay(log), replay(redeal(log, 0, Random(1)))
    assert view_for(ours, 1) != view_for(theirs, 1)


def test_a_log_must_begin_with_the_deal():
    with pytest.raises(ValueError, match="begin with the deal"):
        evolve(None, e.TurnBegan(0, 1))
    with pytest.raises(ValueError, match="empty"):
        replay([])
