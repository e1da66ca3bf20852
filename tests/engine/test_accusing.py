"""Rules 10 to 12."""

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.state import Ending
from games.engine.view import event_for

from .scene import MUSTARD, SCARLET, SOLUTION, WHITE, WRONG, Scene, only


@pytest.mark.parametrize(
    "before",
    [(), (c.Roll(),), (c.Stay(),), (c.Stay(), c.Suggest("plum", "knife", "hall"), c.Show("hall"))],
)
def test_rule_10_a_player_may_accuse_at_any_moment_of_their_turn(before):
    scene = Scene(at={"scarlet": "hall"})
    scene.do(*before, c.Accuse(*SOLUTION))
    assert scene.state.winner == SCARLET


def test_rule_10_an_accusation_is_made_from_anywhere_and_moves_no_token():
    scene = Scene()
    before = scene.state
    scene.do(c.Accuse(*WRONG))
    assert (scene.state.tokens, scene.state.weapons) == (before.tokens, before.weapons)


def test_rule_10_nobody_accuses_out_of_turn_or_twice():
    scene = Scene()
    assert scene.refusal(c.Accuse(*SOLUTION), seat=WHITE) == "It is not your turn."
    scene.do(c.Accuse(*WRONG))
    assert scene.refusal(c.Accuse(*SOLUTION), seat=SCARLET) == "A ghost takes no turns."


def test_rule_10_nobody_accuses_while_a_suggestion_awaits_its_answer():
    scene = Scene(at={"scarlet": "hall"})
    scene.suggest("plum", "knife")
    assert "waiting for an answer" in scene.refusal(c.Accuse(*SOLUTION), seat=SCARLET)
    assert scene.refusal(c.Accuse(*SOLUTION), seat=MUSTARD) == "It is not your turn."


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (("", "", ""), "Choose a suspect and a weapon and a room."),
        (("plum", "wrench", ""), "Choose a room."),
        (("rope", "wrench", "study"), "Choose a suspect."),
    ],
)
def test_rule_10_an_incomplete_accusation_is_refused_rather_than_wrong(cards, message):
    assert Scene().refusal(c.Accuse(*cards)) == message


def test_rule_11_a_right_accusation_wins_and_reveals_the_case_file():
    scene = Scene()
    assert scene.do(c.Accuse(*SOLUTION))[-1] == e.GameEnded(Ending.SOLVED, SCARLET)
    assert {scene.view(seat).case_file for seat in (SCARLET, WHITE, None)} == {SOLUTION}
    for command in (c.Roll(), c.Resign(), c.TimeOut(), c.Abandon()):
        assert scene.refusal(command, seat=MUSTARD) == "The game is over."


@pytest.mark.parametrize("slip", [{"suspect": "green"}, {"weapon": "rope"}, {"room": "hall"}])
def test_rule_11_a_wrong_accusation_is_public_and_the_accuser_alone_sees_the_case_file(slip):
    scene, cards = Scene(), SOLUTION._replace(**slip)
    accused = scene.do(c.Accuse(*cards))[0]
    assert event_for(accused, None) == e.Accused(SCARLET, cards, False, sees_case_file=True)
    assert [scene.view(seat).case_file for seat in (SCARLET, WHITE, None)] == [SOLUTION, None, None]
    assert scene.view(None).ghosts == {SCARLET}


def test_rule_11_a_ghost_takes_no_turns_but_disproves_and_can_be_summoned():
    scene = Scene(at={"mustard": "study"})
    scene.do(c.Accuse(*WRONG))
    assert scene.suggest("scarlet", "wrench")[-1] == e.Asked(SCARLET)
    assert scene.state.tokens["scarlet"] == "study"
    scene.do(c.Show("scarlet"))
    assert [began.seat for began in only(e.TurnBegan, scene.pass_to(MUSTARD))] == [WHITE, MUSTARD]


def test_rule_11_in_a_rated_game_the_accuser_learns_only_that_they_were_wrong_until_it_ends():
    scene = Scene(rated=True)
    scene.do(c.Accuse(*WRONG), c.ReissueSeat())
    assert scene.view(SCARLET).case_file is None
    scene.do(c.Accuse(*SOLUTION))
    assert scene.view(SCARLET).case_file == SOLUTION


def test_rule_12_the_last_player_standing_still_has_to_accuse_correctly():
    scene = Scene()
    scene.do(c.Accuse(*WRONG), c.Accuse(*WRONG))
    assert scene.pass_to(WHITE)[-1] == e.TurnBegan(WHITE, 4)
    assert scene.do(c.Accuse(*SOLUTION))[-1] == e.GameEnded(Ending.SOLVED, WHITE)


def test_rule_12_fault_1_when_one_of_two_accuses_wrongly_the_other_plays_on():
    scene = Scene(2, at={"mustard": "kitchen"})
    scene.do(c.Accuse(*WRONG))
    for _ in range(2):
        assert scene.suggest("plum", "wrench")[-1] == e.Asked(SCARLET)
        scene.do(c.Show("kitchen"), c.EndTurn())
    assert (scene.state.awaited, scene.state.ending) == (MUSTARD, None)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_rule_12_fault_4_when_all_are_ghosts_the_game_ends_unsolved_with_the_file_shown(players):
    scene = Scene(players, rated=True)
    assert scene.do(*[c.Accuse(*WRONG)] * players)[-1] == e.GameEnded(Ending.UNSOLVED, None)
    assert (scene.view(None).case_file, scene.state.awaited) == (SOLUTION, None)
