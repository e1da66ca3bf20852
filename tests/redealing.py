"""The re-deal test's tool: change all that a viewer cannot see, in the database."""

from random import Random

from games.engine.evolve import replay
from games.models import Event, Game
from tests.engine.random_play import redeal


def redeal_stored(game, seat, seed=0):
    """`seat` is a position, or None for a spectator. Gives the new state."""
    game = Game.objects.get(pk=game.pk)
    old = game.read_log()
    new = redeal(old, seat, Random(seed))
    assert new != old, "There was nothing to re-deal, so the test would prove nothing."
    for sequence, (was, event) in enumerate(zip(old, new, strict=True)):
        if was != event:
            data = Event.recording(game, sequence, event).data
            Event.objects.filter(game=game, sequence=sequence).update(data=data)
    state = replay(new)
    game.keep_state(state)
    game.save()
    return state
