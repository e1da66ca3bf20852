"""Rules 7 to 9, and the standing order."""

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.standing_order import standing_order
from games.engine.view import event_for

from .scene import GREEN, MUSTARD, SCARLET, WHITE, WRONG, Scene


def in_the(room, players=3, **options):
    return Scene(players, at={"scarlet": room}, **options)


def test_rule_07_a_suggestion_is_made_in_a_room_and_names_that_room():
    scene = in_the("study")
    scene.do(c.Stay())
    assert "the Study" in scene.refusal(c.Suggest("plum", "rope", "hall"))
    scene = Scene()
    scene.roll(2)
    scene.do(c.Move("1-16"))
    assert scene.refusal(c.Suggest("plum", "rope", "hall")) == "You can suggest only in a room."


def test_rule_07_there_is_one_suggestion_a_turn():
    scene = in_the("study")
    scene.suggest("plum", "wrench")
    again = c.Suggest("plum", "rope", "study")
    assert scene.refusal(again) == "You have no suggestion left this turn."


def test_rule_07_a_player_may_name_their_own_cards_and_their_own_suspect():
    assert in_the("kitchen").suggest("scarlet", "candlestick")[-1] == e.NobodyDisproved(SCARLET)


def test_rule_07_each_card_must_be_of_its_kind():
    scene = in_the("study")
    scene.do(c.Stay())
    assert scene.refusal(c.Suggest("rope", "plum", "study")) == "Choose a suspect and a weapon."


@pytest.mark.parametrize("suspect", ["mustard", "plum"])
def test_rule_07_the_named_token_and_weapon_move_to_the_room_and_stay_there(suspect):
    scene = in_the("study")
    scene.suggest(suspect, "wrench")
    scene.pass_to(SCARLET)
    assert scene.state.tokens[suspect] == scene.state.weapons["wrench"] == "study"


def test_rule_08_the_others_are_asked_clockwise_and_the_first_holder_stops_the_asking():
    scene = Scene(4, first=WHITE, at={"white": "study"})
    assert scene.suggest("white", "candlestick")[1:] == [e.Passed(GREEN), e.Asked(SCARLET)]
    assert scene.do(c.Show("candlestick")) == [e.Showed(SCARLET, WHITE, "candlestick")]
    assert scene.state.awaited == WHITE


def test_rule_08_fault_3_two_passes_before_a_disproof_are_in_everybodys_log():
    scene = in_the("study", players=4)
    events = scene.suggest("peacock", "wrench") + scene.do(c.Show("peacock"))
    for viewer in (SCARLET, MUSTARD, WHITE, GREEN, None):
        witnessed = [event_for(event, viewer) for event in events]
        assert witnessed[1:3] == [e.Passed(MUSTARD), e.Passed(WHITE)]
        assert scene.view(viewer).suggestions[-1].passed == (MUSTARD, WHITE)


def test_rule_08_eliminated_players_are_asked_too():
    scene = in_the("study", first=MUSTARD)
    scene.do(c.Accuse(*WRONG))
    scene.pass_to(SCARLET)
    assert scene.suggest("plum", "knife")[-1] == e.Asked(MUSTARD)


@pytest.mark.parametrize("card", ["white", "knife", "hall"])
def test_rule_08_the_disprover_chooses_one_card_and_only_the_suggester_sees_it(card):
    scene = in_the("hall")
    scene.suggest("white", "knife")
    [showed] = scene.do(c.Show(card))
    for viewer, seen in {SCARLET: card, MUSTARD: card, WHITE: None, None: None}.items():
        assert event_for(showed, viewer) == e.Showed(MUSTARD, SCARLET, seen)
        assert scene.view(viewer).suggestions[-1][-2:] == (MUSTARD, seen)
    assert scene.refusal(c.Show("knife"), seat=MUSTARD) == "Nobody is asking you for a card."


def test_rule_08_nobody_can_lie_decline_or_answer_for_another():
    scene = in_the("hall")
    scene.suggest("green", "knife")
    assert scene.actions == {"show"}
    assert "your own cards" in scene.refusal(c.Show("green"))
    assert "suggestion names" in scene.refusal(c.Show("library"))
    assert scene.refusal(c.EndTurn()) == "It is not your turn."
    assert scene.refusal(c.Show("green"), seat=WHITE) == "Nobody is asking you for a card."


def test_rule_08_the_log_is_the_same_for_one_matching_card_as_for_three():
    one, three = in_the("study").suggest("plum", "knife"), in_the("hall").suggest("white", "knife")
    assert one[1:] == three[1:] == [e.Asked(MUSTARD)]


def test_rule_08_if_all_pass_nobody_disproves():
    events = in_the("study").suggest("plum", "candlestick")
    assert events[1:] == [e.Passed(MUSTARD), e.Passed(WHITE), e.NobodyDisproved(SCARLET)]


def test_rule_09_the_player_then_ends_the_turn_or_accuses():
    scene = in_the("study")
    scene.suggest("plum", "wrench")
    assert scene.actions == {"accuse", "end"}
    assert scene.do(c.EndTurn()) == [e.TurnEnded(SCARLET), e.TurnBegan(MUSTARD, 2)]


def test_rule_09_a_turn_may_end_without_a_suggestion_but_not_before_it_has_begun():
    scene = in_the("study")
    assert "Start your turn first" in scene.refusal(c.EndTurn())
    assert scene.do(c.Stay(), c.EndTurn())[-1] == e.TurnBegan(MUSTARD, 2)


def test_the_standing_order_prefers_a_card_this_suggester_has_seen_then_one_anybody_has():
    scene = Scene(at={"scarlet": "hall", "white": "library"})

    def ordered(ranking):
        return standing_order(scene.view(MUSTARD), ranking)

    scene.suggest("white", "knife")
    assert [ordered(()), ordered(["hall", "knife"])] == ["white", "hall"]
    scene.do(c.Show("knife"))
    scene.pass_to(WHITE)
    scene.suggest("white", "knife")
    assert ordered(["hall"]) == "knife"
    scene.do(c.Show("hall"))
    scene.pass_to(SCARLET)
    scene.suggest("white", "knife")
    assert ordered(["hall"]) == "knife"
