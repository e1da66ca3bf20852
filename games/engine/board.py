"""The mansion as a graph. A place is a room's id, or "row-column" for a corridor square."""

from collections import deque
from functools import cache

from .cards import ROOMS, Card

Place = str
Path = tuple[Place, ...]

_CORRIDORS = """\
#######.########.#######
#######..######..#######
#######..######..#######
#######..######..#######
#........######..#######
.........######..#######
######...######........#
#######.................
#######..#####.........#
#######..#####..########
######...#####..########
#........#####..########
######...#####..########
######...#####..########
######...#####..########
######.............#####
######.................#
#.......########........
........########..######
#####...########..######
######..########..######
######..########..######
######..########..######
#######...####...#######
#########.####.#########
"""

SQUARES: dict[Place, tuple[int, int]] = {
    f"{row}-{column}": (row, column)
    for row, line in enumerate(_CORRIDORS.splitlines())
    for column, mark in enumerate(line)
    if mark == "."
}

# The squares that each room's doors open onto.
DOORSTEPS: dict[Card, tuple[Place, ...]] = {
    "kitchen": ("17-19",),
    "ballroom": ("19-7", "16-9", "16-14", "19-16"),
    "conservatory": ("19-5",),
    "billiard-room": ("11-1", "15-6"),
    "library": ("8-7", "11-3"),
    "study": ("4-6",),
    "hall": ("4-8", "7-11", "7-12"),
    "lounge": ("6-17",),
    "dining-room": ("8-17", "12-15"),
}

PASSAGES: dict[Place, Card] = {
    "study": "kitchen",
    "kitchen": "study",
    "lounge": "conservatory",
    "conservatory": "lounge",
}

STARTS: dict[Card, Place] = {
    "scarlet": "0-16",
    "mustard": "7-23",
    "white": "24-14",
    "green": "24-9",
    "peacock": "18-0",
    "plum": "5-0",
}


def _beside(square: Place) -> tuple[Place, ...]:
    row, column = SQUARES[square]
    around = ((row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1))
    squares = [place for r, c in around if (place := f"{r}-{c}") in SQUARES]
    return (*squares, *(room for room in ROOMS if square in DOORSTEPS[room]))


NEIGHBOURS: dict[Place, tuple[Place, ...]] = {s: _beside(s) for s in SQUARES} | DOORSTEPS


def is_room(place: Place) -> bool:
    return place in DOORSTEPS


def shortest_paths(
    start: Place, limit: int, blocked: frozenset[Place] = frozenset()
) -> dict[Place, Path]:
    """A shortest path, `start` included, to each place within `limit` steps. Rooms end a path."""
    paths: dict[Place, Path] = {start: (start,)}
    frontier = deque([start])
    while frontier and len(path := paths[frontier[0]]) <= limit:
        for place in NEIGHBOURS[frontier.popleft()]:
            if place not in paths and place not in blocked:
                paths[place] = (*path, place)
                if place in SQUARES:
                    frontier.append(place)
    return paths


@cache
def distances(start: Place) -> dict[Place, int]:
    """Steps to every place on an empty board, without passages."""
    return {place: len(path) - 1 for place, path in shortest_paths(start, len(SQUARES)).items()}
