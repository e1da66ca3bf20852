"""The pieces on the floor plan, and the choices of a player who has rolled."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.engine.board import SQUARES, Place, distances, is_room
from games.engine.cards import NAMES, ROOMS, SUSPECTS, WEAPONS, Card
from games.engine.state import Phase
from games.engine.view import SeatView
from games.floorplan import OUTLINES, SQUARE, TOKEN_SLOTS, WEAPON_SLOTS

from .regions import Region, region


class Heading(NamedTuple):
    room: Card
    to: Place
    short: int  # Steps still to go from there.


def centre(piece: Card, place: Place) -> tuple[int, int]:
    if piece in WEAPONS:
        return WEAPON_SLOTS[place][WEAPONS.index(piece)]
    if is_room(place):
        return TOKEN_SLOTS[place][SUSPECTS.index(piece)]
    row, column = SQUARES[place]
    return column * SQUARE + SQUARE // 2, row * SQUARE + SQUARE // 2


def pieces(view: SeatView) -> list[Region]:
    """Each is a region of its own, since a move shifts few of them."""
    active = None if view.phase is Phase.OVER else view.suspects[view.active]
    paths = {weapon: (room,) for weapon, room in view.weapons.items()} | {
        suspect: view.walks.get(suspect, (place,)) for suspect, place in view.tokens.items()
    }
    return [_piece(piece, path, piece == active) for piece, path in paths.items()]


@lru_cache(maxsize=2048)
def _piece(piece: Card, path: tuple[Place, ...], active: bool) -> Region:
    x, y = centre(piece, path[-1])
    walk = " ".join("{},{}".format(*centre(piece, place)) for place in path[1:-1])
    return region(
        f"piece-{piece}", "regions/piece", piece=piece, x=str(x), y=str(y), walk=walk, active=active
    )


def headings(view: SeatView) -> list[Heading]:
    """For each other room, the destination that gets nearest to it; the nearest first."""
    squares = [place for place in view.destinations if not is_room(place)]
    found = []
    for room in ROOMS:
        if room in view.destinations:
            found.append(Heading(room, room, 0))
        elif room != view.place and squares:
            steps = distances(room)
            nearest = min(squares, key=steps.__getitem__)
            found.append(Heading(room, nearest, steps[nearest]))
    return sorted(found, key=lambda heading: heading.short)


def choices(view: SeatView) -> Region:
    if not view.destinations:
        return region("choices", "regions/choices")
    return region(
        "choices",
        "regions/choices",
        squares=_dots(place for place in view.destinations if not is_room(place)),
        headings=_dots(heading.to for heading in headings(view) if heading.short),
        rooms=tuple((room, OUTLINES[room]) for room in view.destinations if is_room(room)),
    )


def _dots(squares: Iterable[Place]) -> str:
    """Path data whose line caps draw a mark on each square."""
    return "".join("M{} {}h0".format(*centre("", square)) for square in squares)


_OPTIONS = {
    room: format_html('<option value="{}">{}</option>', room, NAMES[room]) for room in ROOMS
}
_OPTIONS |= {
    square: format_html('<option value="{}">Row {}, col {}</option>', square, row + 1, column + 1)
    for square, (row, column) in SQUARES.items()
}


def destination_options(view: SeatView) -> SafeString:
    return mark_safe("".join(html for to, html in _OPTIONS.items() if to in view.destinations))
