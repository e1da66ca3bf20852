"""The mansion against the classic board's known measurements."""

import pytest

from games.engine.board import DOORSTEPS, NEIGHBOURS, PASSAGES, SQUARES, STARTS, distances
from games.engine.cards import ROOMS

STEPS_BETWEEN_ROOMS = {
    "study": (0, 4, 17, 7, 15, 17, 20, 17, 28),
    "hall": (4, 0, 8, 7, 15, 8, 20, 13, 19),
    "lounge": (17, 8, 0, 14, 22, 4, 27, 15, 19),
    "library": (7, 7, 14, 0, 4, 14, 14, 12, 23),
    "billiard-room": (15, 15, 22, 4, 0, 14, 7, 6, 17),
    "dining-room": (17, 8, 4, 14, 14, 0, 19, 7, 11),
    "conservatory": (20, 20, 27, 14, 7, 19, 0, 4, 20),
    "ballroom": (17, 13, 15, 12, 6, 7, 4, 0, 7),
    "kitchen": (28, 19, 19, 23, 17, 11, 20, 7, 0),
}


def test_there_are_188_squares_and_17_doors():
    assert len(SQUARES) == 188
    assert sum(map(len, DOORSTEPS.values())) == 17


def test_every_step_can_be_taken_back_and_every_place_reached():
    assert all(place in NEIGHBOURS[other] for place in NEIGHBOURS for other in NEIGHBOURS[place])
    assert set(distances("hall")) == {*SQUARES, *ROOMS}


@pytest.mark.parametrize("room", STEPS_BETWEEN_ROOMS)
def test_the_steps_between_rooms_are_those_of_the_classic_board(room):
    steps = tuple(distances(room)[other] for other in STEPS_BETWEEN_ROOMS)
    assert steps == STEPS_BETWEEN_ROOMS[room]


@pytest.mark.parametrize(
    ("suspect", "square", "nearest", "steps"),
    [
        ("scarlet", (0, 16), "lounge", 8),
        ("mustard", (7, 23), "dining-room", 8),
        ("white", (24, 14), "ballroom", 8),
        ("green", (24, 9), "ballroom", 8),
        ("peacock", (18, 0), "conservatory", 7),
        ("plum", (5, 0), "study", 8),
    ],
)
def test_each_suspect_starts_the_known_distance_from_a_room(suspect, square, nearest, steps):
    away = distances(STARTS[suspect])
    assert SQUARES[STARTS[suspect]] == square
    assert away[nearest] == steps == min(away[room] for room in ROOMS)


@pytest.mark.parametrize(
    ("room", "square"), [("study", "3-7"), ("lounge", "5-16"), ("conservatory", "18-4")]
)
def test_a_corner_door_opens_onto_only_one_of_the_squares_that_it_touches(room, square):
    assert room not in NEIGHBOURS[square]


def test_passages_join_opposite_corners():
    pairs = {frozenset(pair) for pair in PASSAGES.items()}
    assert pairs == {frozenset({"study", "kitchen"}), frozenset({"lounge", "conservatory"})}
    assert len(PASSAGES) == 4
