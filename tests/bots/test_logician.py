from random import Random

from games.bots.logician import bluffer, logician
from games.engine import commands as c
from games.engine.state import Phase

from .tables import CASE_FILE, awaited_view, choices, standing, suggest, table

# Seat 0 learns that it was Plum, and that it was in the Study.
PLUM = ("plum candlestick kitchen", None, None)
STUDY = ("scarlet candlestick study", None, None)


def test_it_stays_in_a_target_room():
    assert choices(logician, standing(table(), "study")) == {c.Stay()}


def test_it_takes_a_passage_to_a_target_room():
    assert choices(logician, standing(table(), "kitchen")) == {c.TakePassage()}


def test_it_rolls_to_leave_a_room_that_is_no_target():
    assert choices(logician, standing(table(), "ballroom")) == {c.Roll()}


def test_it_leaves_even_a_target_room_when_it_must_keep_moving():
    assert choices(logician, standing(table(keep_moving=True), "hall")) == {c.Roll()}


def test_it_enters_a_target_room_if_it_can():
    state = standing(table(), "ballroom", phase=Phase.MOVE, dice=(3, 4))
    assert choices(logician, state) == {c.Move("billiard-room"), c.Move("dining-room")}


def test_it_else_enters_the_room_nearest_to_a_target():
    state = standing(table(*STUDY), "lounge", phase=Phase.MOVE, dice=(4, 4))
    assert choices(logician, state) == {c.Move("hall")}


def test_it_else_walks_toward_the_nearest_target():
    state = standing(table(), "0-16", phase=Phase.MOVE, dice=(1, 2))
    assert choices(logician, state) == {c.Move("3-16")}


def test_it_names_any_suspect_and_weapon_that_may_be_in_the_case_file():
    named = choices(logician, standing(table(), "hall", phase=Phase.SUGGEST))
    assert {s.suspect for s in named} == {"white", "green", "peacock", "plum"}
    assert {s.weapon for s in named} == {"knife", "lead-pipe", "revolver", "rope", "wrench"}


def test_once_a_kind_is_solved_it_names_the_solution_or_its_own_cards():
    named = choices(logician, standing(table(*PLUM), "hall", phase=Phase.SUGGEST))
    assert {s.suspect for s in named} == {"plum", "scarlet", "mustard"}


def test_it_deduces_from_a_disproof_that_it_did_not_see():
    state = table(None, "scarlet revolver kitchen", None)
    named = choices(logician, standing(state, "hall", phase=Phase.SUGGEST))
    assert {s.weapon for s in named} == {"knife", "lead-pipe", "rope", "wrench"}


def test_it_shows_a_card_that_the_suggester_has_seen():
    state = suggest(
        table(None, None, "plum rope kitchen", None, None), "scarlet", "rope", "kitchen"
    )
    assert choices(logician, state) == {c.Show("kitchen")}


def test_it_accuses_as_soon_as_it_is_certain_and_never_before():
    assert choices(logician, suggest(table(), *CASE_FILE)) == {c.Accuse(*CASE_FILE)}
    assert choices(logician, suggest(table(), "plum", "rope", "kitchen")) == {c.EndTurn()}


def test_the_bluffer_names_its_own_card_of_each_kind_four_times_in_ten():
    view, rng = awaited_view(standing(table(), "hall", phase=Phase.SUGGEST)), Random(0)
    named = [bluffer(view, rng) for _ in range(2000)]
    assert 740 < sum(s.suspect in view.hand for s in named) < 860
    assert 740 < sum(s.weapon in view.hand for s in named) < 860
