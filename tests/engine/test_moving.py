"""Rules 5 and 6."""

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import PASSAGES

from .scene import MUSTARD, SCARLET, WHITE, Scene


@pytest.mark.parametrize(
    ("place", "ways"),
    [("7-10", {"roll"}), ("hall", {"roll", "stay"}), ("study", {"roll", "stay", "passage"})],
)
def test_rule_05_a_turn_begins_with_a_roll_a_passage_or_staying(place, ways):
    assert Scene(at={"scarlet": place}).actions == ways | {"accuse"}


def test_rule_05_two_dice_are_rolled():
    throws = {Scene(seed=seed).do(c.Roll())[0].dice for seed in range(300)}
    assert throws == {(one, other) for one in range(1, 7) for other in range(1, 7)}


@pytest.mark.parametrize(("room", "other"), PASSAGES.items())
def test_rule_05_a_passage_needs_no_roll_and_allows_a_suggestion(room, other):
    scene = Scene(at={"scarlet": room})
    assert scene.do(c.TakePassage()) == [e.TookPassage(SCARLET, other)]
    assert scene.state.place == other
    assert scene.actions == {"suggest", "accuse", "end"}


def test_rule_05_a_passage_starts_only_from_the_room_where_the_turn_began():
    scene = Scene(at={"scarlet": "4-6"})
    assert scene.refusal(c.TakePassage()) == "There is no secret passage here."
    scene.roll(2)
    scene.do(c.Move("study"))
    assert scene.refusal(c.TakePassage()) == "You have already moved this turn."


@pytest.mark.parametrize("first", [c.Roll(), c.Stay(), c.TakePassage()])
@pytest.mark.parametrize("second", [c.Roll(), c.Stay(), c.TakePassage()])
def test_rule_05_a_player_does_only_one_of_the_three(first, second):
    scene = Scene(at={"scarlet": "study"})
    scene.do(first)
    assert scene.refusal(second)


def test_rule_05_nobody_stays_in_a_corridor_or_moves_out_of_turn():
    scene = Scene()
    assert scene.refusal(c.Stay()) == "You can stay only in a room."
    assert scene.refusal(c.Roll(), seat=MUSTARD) == "It is not your turn."
    assert scene.view(MUSTARD).actions == ()


def test_rule_05_a_player_may_stay_and_suggest_turn_after_turn_even_when_summoned():
    scene = Scene(at={"scarlet": "study"})
    for _ in range(3):
        scene.suggest("mustard", "wrench")
        scene.do(c.EndTurn())
        scene.suggest("plum", "wrench")
        scene.pass_to(SCARLET)
    assert [s.seat for s in scene.state.suggestions] == [SCARLET, MUSTARD] * 3


def test_rule_06_a_move_is_one_step_up_to_the_roll_and_never_diagonal_or_through_a_wall():
    assert set(Scene().reach(4)) == {"1-16", "2-16", "3-16", "4-16", "1-15", "2-15", "3-15"}


def test_rule_06_a_door_is_one_step():
    assert "lounge" not in Scene().reach(7)
    assert len(Scene().reach(8)["lounge"]) == 1 + 8
    assert Scene(at={"scarlet": "lounge"}).reach(2)["6-17"] == ("lounge", "6-17")


def test_rule_06_tokens_block_neither_doors_nor_corridors_but_their_squares_are_taken():
    scene = Scene(at={"scarlet": "6-19", "mustard": "6-18", "plum": "6-17"})
    reach = scene.reach(3)
    assert reach["lounge"] == ("6-19", "6-18", "6-17", "lounge")
    assert not {"6-18", "6-17"} & set(reach)
    assert scene.refusal(c.Move("6-18")) == "This roll cannot take you there."


def test_rule_06_a_room_holds_any_number_of_tokens():
    assert "lounge" in Scene(at={"mustard": "lounge", "white": "lounge"}).reach(8)


def test_rule_06_having_rolled_a_player_moves_at_least_one_step():
    scene = Scene()
    scene.roll(5)
    assert scene.actions == {"move", "accuse"}
    assert scene.refusal(c.Move("0-16")) == "This roll cannot take you there."
    assert scene.refusal(c.EndTurn()) == "You have rolled, so choose where to go."


def test_rule_06_entering_a_room_ends_the_move():
    scene = Scene(at={"scarlet": "19-7"})
    assert "19-16" not in scene.reach(6)  # Two steps away, straight across the Ballroom.
    scene.do(c.Move("ballroom"))
    assert scene.refusal(c.Move("19-16")) == "You have already moved this turn."


def test_rule_06_a_move_cannot_re_enter_the_room_it_left():
    assert "hall" not in Scene(at={"scarlet": "hall"}).reach(12)


@pytest.mark.parametrize("place", ["", "cellar", "10-10", "99-99", "kitchen", "plum"])
def test_rule_06_a_place_out_of_reach_or_off_the_board_is_refused(place):
    scene = Scene()
    scene.roll(12)
    assert scene.refusal(c.Move(place)) == "This roll cannot take you there."


def test_rule_06_a_player_with_no_legal_destination_stays_where_they_are():
    scene = Scene(first=WHITE, at={"green": "23-14", "plum": "23-15"})
    assert scene.roll(2)[1:] == [e.Stayed(WHITE, may_suggest=False, trapped=True)]
    assert scene.state.place == "24-14"
    assert scene.actions == {"accuse", "end"}
