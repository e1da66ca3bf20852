"""Rules 1 to 4."""

from collections import Counter
from random import Random

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import STARTS
from games.engine.cards import CARDS, KINDS, ROOMS, SUSPECTS, WEAPONS
from games.engine.deal import deal
from games.engine.evolve import replay
from games.engine.rules import decide
from games.engine.state import Rules
from games.engine.view import view_for

from .scene import only


def dealt(suspects, seed=0):
    return replay(deal(suspects, Rules(), Random(seed)))


def test_rule_01_there_are_six_suspects_six_weapons_and_nine_rooms():
    assert [len(set(kind)) for kind in KINDS.values()] == [6, 6, 9]
    assert len(set(CARDS)) == 21


@pytest.mark.parametrize("suspects", [(), ("plum",), (*SUSPECTS, "plum")])
def test_rule_01_a_game_takes_two_to_six_players(suspects):
    with pytest.raises(c.Refusal, match="two to six"):
        dealt(suspects)


@pytest.mark.parametrize("suspects", [("plum", "plum"), ("plum", "rope")])
def test_rule_01_each_player_is_a_different_suspect(suspects):
    with pytest.raises(c.Refusal, match="suspect of their own"):
        dealt(suspects)


@pytest.mark.parametrize("players", range(2, 7))
def test_rule_02_the_case_file_takes_one_of_each_kind_and_the_rest_are_all_dealt(players):
    state = dealt(SUSPECTS[:players], seed=players)
    assert all(card in kind for card, kind in zip(state.case_file, KINDS.values(), strict=True))
    held = [card for pile in (*state.hands, state.case_file) for card in pile]
    assert sorted(held) == sorted(CARDS)


def test_rule_02_any_card_may_be_in_the_case_file_and_hands_mix_the_kinds():
    states = [dealt(SUSPECTS[:3], seed) for seed in range(900)]
    filed = Counter(card for state in states for card in state.case_file)
    for kind in KINDS.values():
        assert all(0.7 < filed[card] * len(kind) / len(states) < 1.3 for card in kind)
    assert {len(set(state.hands[0]) & set(ROOMS)) for state in states} >= {0, 1, 2, 3, 4, 5}


@pytest.mark.parametrize(
    ("suspects", "sizes"),
    [
        (("scarlet", "white", "green", "plum"), (5, 5, 4, 4)),
        (("white", "green", "plum", "scarlet"), (5, 4, 4, 5)),
        (("white", "green", "peacock", "scarlet", "mustard"), (4, 3, 3, 4, 4)),
        (SUSPECTS, (3, 3, 3, 3, 3, 3)),
    ],
)
def test_rule_02_dealing_begins_with_the_first_player_and_hand_sizes_are_public(suspects, sizes):
    assert view_for(dealt(suspects), None).hand_sizes == sizes


def test_rule_02_hands_are_secret():
    state = dealt(SUSPECTS[:3])
    assert [view_for(state, seat).hand for seat in (0, 1, 2, None)] == [*state.hands, ()]
    assert view_for(state, 0).revealed_hands == ()
    assert view_for(state, 0).case_file is None


def test_rule_03_all_six_tokens_stand_on_their_start_squares_played_or_not():
    assert dealt(("green", "plum")).tokens == STARTS


def test_rule_03_the_weapons_start_in_six_different_random_rooms():
    placings = [dealt(SUSPECTS[:3], seed).weapons for seed in range(60)]
    assert all(tuple(each) == WEAPONS and len(set(each.values())) == 6 for each in placings)
    assert {each["rope"] for each in placings} == set(ROOMS)


def test_rule_04_miss_scarlet_moves_first_and_play_follows_the_seats():
    state, order = dealt(("plum", "white", "scarlet", "green")), []
    for _ in range(5):
        order.append(state.suspects[state.active])
        state, events = decide(state, state.active, c.Skip(None), Random(0))
        assert only(e.TurnBegan, events) == [e.TurnBegan(state.active, len(order) + 1)]
    assert order == ["scarlet", "green", "plum", "white", "scarlet"]


def test_rule_04_without_miss_scarlet_a_random_player_moves_first():
    assert {dealt(("white", "green", "plum"), seed).active for seed in range(30)} == {0, 1, 2}
