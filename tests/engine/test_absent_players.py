"""Rules 15 and 16. The clocks, and answering for a seat, are tested with the database."""

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.state import Ending

from .scene import MUSTARD, SCARLET, WHITE, Scene, only

MISS, SKIP = (c.TimeOut(),), (c.Skip(MUSTARD),)


def after_turns(*turns):
    """Scarlet's turns go as given, and the others are skipped."""
    scene = Scene(at={"scarlet": "study"})
    for commands in turns:
        scene.do(*commands)
        scene.pass_to(WHITE)
        scene.do(c.Skip(None))
    return scene


@pytest.mark.parametrize(
    "before", [(), (c.Roll(),), (c.Stay(),), (c.Stay(), c.Suggest("plum", "wrench", "study"))]
)
def test_rule_15_a_turn_that_times_out_ends_and_nothing_accuses(before):
    scene = Scene(at={"scarlet": "study"})
    scene.do(*before)
    timed_out = e.TimedOut(SCARLET, missed=not before)
    assert scene.do(c.TimeOut()) == [timed_out, e.TurnEnded(SCARLET), e.TurnBegan(MUSTARD, 2)]


@pytest.mark.parametrize("command", [c.TimeOut(), c.Skip(WHITE)])
@pytest.mark.parametrize("seat", [SCARLET, MUSTARD])
def test_rule_15_a_turn_cannot_be_cut_short_while_a_disproof_is_awaited(command, seat):
    scene = Scene(at={"scarlet": "hall"})
    scene.suggest("plum", "wrench")
    assert scene.refusal(command, seat=seat) == "The turn is not waiting for that player."


def test_rule_16_a_player_who_resigns_is_a_ghost_who_disproves_and_is_not_shown_the_file():
    scene = Scene(at={"mustard": "kitchen"})
    assert scene.do(c.Resign())[-1] == e.TurnBegan(MUSTARD, 2)
    assert (scene.state.ghosts, scene.view(SCARLET).case_file) == ({SCARLET}, None)
    assert scene.suggest("plum", "wrench")[-1] == e.Asked(SCARLET)
    assert scene.refusal(c.Resign()) == "You are already a ghost."


def test_rule_16_resigning_out_of_turn_leaves_the_current_move_fresh():
    scene = Scene()
    version = scene.state.version
    assert scene.do(c.Resign(), seat=MUSTARD) == [e.Resigned(MUSTARD)]
    assert scene.state.version == version
    assert scene.do(c.Skip(None))[-1] == e.TurnBegan(WHITE, 2)


def test_rule_16_a_suggester_who_resigns_still_gets_their_answer_and_play_goes_on():
    scene = Scene(at={"scarlet": "hall"})
    scene.suggest("plum", "wrench")
    scene.do(c.Resign(), seat=SCARLET)
    assert scene.do(c.Show("hall"))[1:] == [e.TurnEnded(SCARLET), e.TurnBegan(MUSTARD, 2)]


def test_rule_16_the_last_resignation_ends_the_game_even_during_a_disproof():
    scene = Scene(at={"scarlet": "hall"})
    scene.suggest("plum", "wrench")
    for seat in (SCARLET, WHITE, MUSTARD):
        scene.do(c.Resign(), seat=seat)
    assert scene.state.ending is Ending.UNSOLVED


def test_rule_16_three_missed_turns_in_a_row_make_a_ghost_who_is_not_shown_the_file():
    assert after_turns(MISS, MISS).state.ghosts == set()
    scene = after_turns(MISS, MISS, MISS)
    assert only(e.Resigned, scene.log) == [e.Resigned(SCARLET, absent=True)]
    assert scene.view(SCARLET).case_file is None


@pytest.mark.parametrize("action", [c.Roll(), c.Stay(), c.TakePassage()])
def test_rule_16_any_action_breaks_the_run_even_if_the_turn_then_times_out(action):
    assert after_turns(MISS, MISS, (action, c.TimeOut()), MISS, MISS).state.ghosts == set()


@pytest.mark.parametrize("blameless", [SKIP, (c.TimeOut(excused=True),)])
def test_rule_16_a_skip_or_an_excused_time_out_never_counts(blameless):
    assert after_turns(MISS, MISS, blameless, blameless).state.missed[SCARLET] == 2
