"""The choice that is made for a bot that has failed."""

from random import Random

from games.engine import commands as c
from games.engine.standing_order import standing_order
from games.engine.view import SeatView


def safe_choice(view: SeatView, rng: Random) -> c.Choice:
    """A legal choice for the awaited seat that brings its turn nearer the end. It never accuses."""
    if "show" in view.actions:
        return c.Show(standing_order(view))
    if "move" in view.actions:
        return c.Move(rng.choice(list(view.destinations)))
    return c.EndTurn() if "end" in view.actions else c.Roll()
