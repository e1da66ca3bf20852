"""Keep moving, Exact roll and Blocking."""

from dataclasses import replace
from random import Random

import pytest

from games.engine import commands as c
from games.engine import events as e
from games.engine.board import NEIGHBOURS, SQUARES, STARTS, distances, is_room
from games.engine.cards import ROOMS, SUSPECTS
from games.engine.movement import destinations

from .scene import MUSTARD, SCARLET, WHITE, WRONG, Scene


def test_keep_moving_allows_one_suggestion_for_each_entry_to_a_room():
    scene = Scene(at={"scarlet": "kitchen"}, keep_moving=True)
    assert scene.refusal(c.Stay()) == "House rule: you must leave this room first."
    scene.do(c.TakePassage())
    scene.suggest("scarlet", "wrench")
    scene.pass_to(SCARLET)
    assert scene.actions == {"roll", "passage", "accuse"}


def test_keep_moving_lets_a_summoned_player_suggest_without_moving_once():
    scene = Scene(at={"scarlet": "kitchen"}, keep_moving=True)
    scene.do(c.TakePassage(), c.Suggest("mustard", "wrench", "study"), c.EndTurn())
    assert scene.suggest("plum", "wrench")[-1] == e.NobodyDisproved(MUSTARD)
    scene.pass_to(MUSTARD)
    assert "stay" not in scene.actions


def test_keep_moving_does_not_count_being_named_in_the_room_one_is_in_as_a_summons():
    scene = Scene(at={"scarlet": "kitchen", "mustard": "study"}, keep_moving=True)
    scene.do(c.TakePassage(), c.Suggest("mustard", "wrench", "study"), c.EndTurn())
    assert "stay" not in scene.actions


def test_exact_roll_uses_the_whole_roll_unless_the_move_enters_a_room():
    assert set(Scene(exact_roll=True).reach(3)) == {"3-16", "2-15"}
    assert len(Scene(exact_roll=True).reach(11)["lounge"]) == 1 + 8


def test_exact_roll_settles_for_the_longest_path_when_none_is_long_enough():
    scene = Scene(at={"mustard": "3-15", "white": "3-16"}, exact_roll=True, blocking=True)
    assert set(scene.reach(9)) == {"2-16", "1-15"}


def test_blocking_lets_a_token_close_a_door_whether_or_not_anybody_plays_it():
    assert "lounge" not in Scene(at={"plum": "6-17"}, blocking=True).reach(12)


def test_blocking_lets_a_ghost_be_walked_through_but_not_stood_on():
    scene = Scene(first=WHITE, at={"white": "6-17"}, blocking=True)
    scene.do(c.Accuse(*WRONG))
    reach = scene.reach(8)
    assert "lounge" in reach
    assert "6-17" not in reach


def shut_in_the_study(**rules):
    return Scene(at={"scarlet": "study", "mustard": "4-6"}, blocking=True, **rules)


@pytest.mark.parametrize("keep_moving", [False, True])
def test_blocking_leaves_a_trapped_player_the_passage_and_the_accusation(keep_moving):
    scene = shut_in_the_study(keep_moving=keep_moving)
    assert scene.actions >= {"passage", "accuse"}
    assert scene.roll(12)[1:] == [e.Stayed(SCARLET, may_suggest=not keep_moving, trapped=True)]
    assert scene.actions - {"suggest"} == {"passage", "accuse", "end"}
    scene.do(c.TakePassage())
    assert (scene.state.place, scene.actions) == ("kitchen", {"suggest", "accuse", "end"})


def test_blocking_does_not_give_a_trapped_player_two_suggestions():
    scene = shut_in_the_study()
    scene.roll(12)
    scene.suggest("plum", "wrench")
    assert scene.actions == {"accuse", "end"}


def every_legal_path(state, steps):
    """Scarlet's moves, found by walking every way there is."""
    start = state.tokens["scarlet"]
    taken = {state.tokens[s]: s for s in SUSPECTS[1:] if not is_room(state.tokens[s])}
    ghosts = {state.suspects[seat] for seat in state.ghosts}
    walls = {square for square in taken if state.rules.blocking and taken[square] not in ghosts}
    paths, walking = [], [(start,)]
    for _ in range(steps):
        walking = [
            (*path, place)
            for path in walking
            for place in NEIGHBOURS[path[-1]]
            if place not in path and place not in walls
        ]
        paths += [path for path in walking if path[-1] not in taken]
        walking = [path for path in walking if not is_room(path[-1])]
    if state.rules.exact_roll:
        longest = max(map(len, paths), default=0)
        paths = [path for path in paths if len(path) == longest or is_room(path[-1])]
    return set(paths)


@pytest.mark.parametrize("exact_roll", [False, True])
@pytest.mark.parametrize("blocking", [False, True])
def test_destinations_agree_with_walking_every_path_in_a_crowd(exact_roll, blocking):
    rng = Random(f"{exact_roll} {blocking}")
    for start in [*ROOMS, *STARTS.values()] * 8 + list(SQUARES):
        radius = rng.randint(3, 7)
        near = [s for s in SQUARES if 0 < distances(start)[s] <= radius]
        others = rng.sample([*near, "hall", "hall"], 5)
        tokens = dict(zip(SUSPECTS, [start, *others], strict=True))
        state = Scene(at=tokens, exact_roll=exact_roll, blocking=blocking).state
        state = replace(state, ghosts=frozenset(rng.sample([MUSTARD, WHITE], rng.randint(0, 1))))
        steps = rng.randint(2, 12)
        legal, found = every_legal_path(state, steps), destinations(state, "scarlet", steps)
        assert set(found) == {path[-1] for path in legal}, (tokens, steps)
        assert all(path in legal and path[-1] == place for place, path in found.items())
