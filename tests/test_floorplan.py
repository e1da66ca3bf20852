"""The places for pieces, checked against the drawing that they stand on."""

import math
import re
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from games.floorplan import OUTLINES, SQUARE, TOKEN_SLOTS, WEAPON_SLOTS

BOARD = ElementTree.parse(Path(__file__).parent.parent / "static/art/board.svg").getroot()
TOKEN_RADIUS = 10.5
WEAPON_HALF_WIDTH = 8
WALL_HALF_WIDTH = 2

every_room = pytest.mark.parametrize("room", OUTLINES)


class Shape(NamedTuple):
    """A box with a margin all round it. A token is a point with a margin: a circle."""

    left: float
    top: float
    right: float
    bottom: float
    margin: float = 0

    def overlaps(self, other):
        across = max(self.left - other.right, other.left - self.right)
        down = max(self.top - other.bottom, other.top - self.bottom)
        gap = math.hypot(max(across, 0), max(down, 0))
        return max(across, down) < 0 or gap < self.margin + other.margin


def drawn(element_id):
    return BOARD.find(f".//*[@id='{element_id}']")


def plates(element_id):
    for rect in drawn(element_id).findall(".//{*}rect"):
        x, y, width, height = (float(rect.get(name)) for name in ("x", "y", "width", "height"))
        yield Shape(x, y, x + width, y + height)


def pieces(room):
    half = WEAPON_HALF_WIDTH
    tokens = [Shape(x, y, x, y, TOKEN_RADIUS) for x, y in TOKEN_SLOTS[room]]
    return tokens + [Shape(x - half, y - half, x + half, y + half) for x, y in WEAPON_SLOTS[room]]


def walls(room):
    start = x, y = tuple(map(int, re.match(r"M(\d+) (\d+)", OUTLINES[room]).groups()))
    for axis, value in re.findall(r"([HVZ])(\d*)", OUTLINES[room]):
        to_x, to_y = start if axis == "Z" else (int(value), y) if axis == "H" else (x, int(value))
        yield Shape(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y), WALL_HALF_WIDTH)
        x, y = to_x, to_y


def test_the_drawing_is_24_squares_by_25():
    assert BOARD.get("viewBox") == f"0 0 {24 * SQUARE} {25 * SQUARE}"


def test_nine_rooms_each_have_six_places_for_tokens_and_six_for_weapons():
    assert len(OUTLINES) == 9
    for slots in (TOKEN_SLOTS, WEAPON_SLOTS):
        assert {room: len(places) for room, places in slots.items()} == dict.fromkeys(OUTLINES, 6)


@every_room
def test_the_outline_is_the_wall_that_is_drawn(room):
    assert drawn(room).get("d") == OUTLINES[room]


@every_room
def test_every_piece_stands_inside_its_room(room):
    for piece in pieces(room):
        walls_to_the_left = sum(
            wall.right < piece.left and wall.top <= piece.top < wall.bottom for wall in walls(room)
        )
        assert walls_to_the_left % 2 == 1, piece


@every_room
def test_no_two_pieces_overlap(room):
    assert [(a, b) for a, b in combinations(pieces(room), 2) if a.overlaps(b)] == []


@every_room
def test_no_piece_covers_a_wall_a_name_or_a_passage(room):
    fixtures = [*walls(room), *plates(f"{room}-name"), *plates("passages")]
    assert [(a, b) for a, b in product(pieces(room), fixtures) if a.overlaps(b)] == []
