"""Where a roll can take a token (rule 6, and the house rules Exact roll and Blocking)."""

from collections.abc import Mapping
from functools import lru_cache

from .board import NEIGHBOURS, SQUARES, Path, Place, distances, is_room, shortest_paths
from .cards import Card
from .state import State


def destinations(state: State, suspect: Card, steps: int) -> Mapping[Place, Path]:
    """Every place where the token may stop, with a legal path to it."""
    others = {s: place for s, place in state.tokens.items() if s != suspect and place in SQUARES}
    ghosts = {state.suspects[seat] for seat in state.ghosts}
    blocked = [place for s, place in others.items() if state.rules.blocking and s not in ghosts]
    return _destinations(
        state.tokens[suspect],
        steps,
        frozenset(others.values()),
        frozenset(blocked),
        state.rules.exact_roll,
    )


@lru_cache(maxsize=512)
def _destinations(
    start: Place, steps: int, occupied: frozenset[Place], blocked: frozenset[Place], exact: bool
) -> Mapping[Place, Path]:
    paths = {
        place: path
        for place, path in shortest_paths(start, steps, blocked).items()
        if place != start and place not in occupied
    }
    if not exact:
        return paths
    rooms = {place: path for place, path in paths.items() if is_room(place)}
    for length in range(steps, 0, -1):
        full = {
            goal: path
            for goal, shortest in paths.items()
            if _may_take(length, shortest) and (path := _wind((start,), goal, length, blocked))
        }
        if full:
            return full | rooms
    return {}


def _may_take(length: int, shortest: Path) -> bool:
    # Between two squares of a grid, every path has the same parity.
    spare = length - (len(shortest) - 1)
    return spare >= 0 and (spare % 2 == 0 or is_room(shortest[0]) or is_room(shortest[-1]))


def _wind(path: Path, goal: Place, steps: int, blocked: frozenset[Place]) -> Path | None:
    """Extend `path` by exactly `steps` to `goal`, never over the same square twice."""
    if steps == 1:
        return (*path, goal) if goal in NEIGHBOURS[path[-1]] else None
    remaining = distances(goal)
    for place in NEIGHBOURS[path[-1]]:
        free = place in SQUARES and place != goal and place not in blocked and place not in path
        if not free or remaining[place] >= steps:
            continue
        if goal in SQUARES and (steps - remaining[place]) % 2 == 0:
            continue
        if found := _wind((*path, place), goal, steps - 1, blocked):
            return found
    return None
