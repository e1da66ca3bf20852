"""Rules 13 and 14."""

from random import Random

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import is_room
from games.engine.deal import deal
from games.engine.evolve import history
from games.engine.movement import destinations
from games.engine.state import DUMMY, Rules

from .scene import MUSTARD, SCARLET, THREE_HANDS, WRONG, Scene, only

UNPLAYED = ["white", "green", "peacock", "plum"]


def test_rule_13_the_cards_are_dealt_into_three_hands_of_six():
    assert list(map(len, deal(("white", "plum"), Rules(), Random(0))[0].hands)) == [6, 6, 6]


@pytest.mark.parametrize(("seat", "opponent"), [(SCARLET, MUSTARD), (MUSTARD, SCARLET)])
def test_rule_13_the_face_down_dummy_is_asked_after_the_opponent(seat, opponent):
    scene = Scene(2, first=seat, at={"scarlet": "study", "mustard": "study"})
    assert scene.suggest("plum", "rope")[1:] == [e.Passed(opponent), e.Showed(DUMMY, seat, "rope")]
    assert scene.view(opponent).suggestions[-1].shown is None
    assert scene.view(seat).dummy_hand == ()


def test_rule_13_the_dummy_is_not_asked_once_the_opponent_disproves_and_passes_in_public():
    scene = Scene(2, at={"scarlet": "study"})
    assert scene.suggest("green", "knife")[1:] == [e.Asked(MUSTARD)]
    events = Scene(2, at={"scarlet": "study"}).suggest("plum", "wrench")
    assert events[1:] == [e.Passed(MUSTARD), e.Passed(DUMMY), e.NobodyDisproved(SCARLET)]


def test_rule_13_the_dummy_shows_a_random_matching_card():
    scenes = [Scene(2, at={"scarlet": "lounge"}, seed=seed) for seed in range(30)]
    shown = {scene.suggest("green", "rope")[-1].card for scene in scenes}
    assert shown == {"green", "rope", "lounge"}


def test_rule_13_a_face_up_dummy_is_seen_from_the_start_and_never_asked():
    scene = Scene(2, at={"scarlet": "lounge"}, open_dummy=True)
    assert all(set(scene.view(seat).dummy_hand) == set(THREE_HANDS[DUMMY]) for seat in (0, 1))
    assert scene.suggest("green", "rope")[1:] == [e.Passed(MUSTARD), e.NobodyDisproved(SCARLET)]


def test_rule_13_the_face_up_switch_never_opens_a_third_players_hand():
    scene = Scene(3, at={"scarlet": "lounge"}, open_dummy=True)
    assert scene.view(SCARLET).dummy_hand == ()
    assert scene.suggest("green", "rope")[-1] == e.Asked(2)


@pytest.mark.parametrize("first", [SCARLET, MUSTARD])
def test_rule_14_after_each_round_every_unplayed_token_wanders(first):
    scene = Scene(2, first=first)
    turns = [only(e.Wandered, scene.do(c.Skip(None))) for _ in range(4)]
    assert [[walk.suspect for walk in turn] for turn in turns] == [[], UNPLAYED, [], UNPLAYED]


@pytest.mark.parametrize("ghost", [SCARLET, MUSTARD])
def test_rule_14_with_one_player_left_each_of_their_turns_is_a_round(ghost):
    scene = Scene(2)
    if ghost == MUSTARD:
        scene.pass_to(MUSTARD)
    scene.do(c.Accuse(*WRONG))
    assert [len(only(e.Wandered, scene.do(c.Skip(None)))) for _ in range(2)] == [4, 4]


def test_rule_14_a_token_goes_to_a_random_legal_destination_rooms_included_and_never_suggests():
    scene = Scene(2)
    for _ in range(30):
        scene.pass_to(SCARLET)
    ends = set()
    for before, event in zip(history(scene.log), scene.log[1:], strict=False):
        if isinstance(event, e.Wandered):
            assert event.path in destinations(before, event.suspect, sum(event.dice)).values()
            ends.add(event.path[-1])
    assert len(ends) > 40
    assert any(map(is_room, ends))
    assert scene.state.suggestions == ()


def test_rule_14_nothing_wanders_with_three_players():
    assert only(e.Wandered, Scene(3).pass_to(SCARLET)) == []
