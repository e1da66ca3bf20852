"""Getting to target rooms by the shortest way."""

from collections.abc import Collection
from random import Random

from games.engine import commands as c
from games.engine.board import PASSAGES, Place, distances, is_room
from games.engine.cards import Card
from games.engine.view import SeatView


def set_out(view: SeatView, targets: Collection[Card]) -> c.Choice:
    """Stay in a target room, else take a passage to one, else roll."""
    if "stay" in view.actions and view.place in targets:
        return c.Stay()
    if "passage" in view.actions and PASSAGES[view.place] in targets:
        return c.TakePassage()
    return c.Roll()


def walk(view: SeatView, targets: Collection[Card], rng: Random) -> c.Move:
    """Enter the reachable room nearest to a target, else walk toward the nearest target."""
    places = [place for place in view.destinations if is_room(place)] or list(view.destinations)
    gaps = [min(gap(place, target) for target in targets) for place in places]
    nearest = min(gaps)
    return c.Move(rng.choice([p for p, gap in zip(places, gaps, strict=True) if gap == nearest]))


def gap(place: Place, room: Card) -> int:
    return 1 if PASSAGES.get(place) == room else distances(room)[place]
