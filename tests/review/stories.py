"""Finished games for the review to look at."""

from django.utils import timezone

from games.engine import commands as c
from games.engine.evolve import replay
from games.models import Event, Game, Seat
from tests.engine.scene import SCARLET, SOLUTION, WHITE, WRONG, Scene

NAMES = ("Ann", "Ben", "Cal", "Dee", "Eve", "Flo")


def missed_chance():
    """Ann could win on turn 4 but ends it, Ben accuses wrongly, and Cal wins by a guess."""
    scene = Scene(at={"scarlet": "study"})
    scene.suggest("plum", "knife")
    scene.do(c.Show("knife"))
    scene.pass_to(SCARLET)
    scene.suggest("plum", "wrench")
    scene.do(c.EndTurn(), c.Accuse(*WRONG))
    scene.do(c.Accuse(*SOLUTION), seat=WHITE)
    return scene.log


def store(log, *users):
    """The game of `log` in the database, with no review. `users` take the first seats."""
    state = replay(log)
    game = Game(status=Game.Status.FINISHED, length=len(log), ended_at=timezone.now())
    game.keep_state(state)
    game.save()
    Event.objects.bulk_create(Event.recording(game, *numbered) for numbered in enumerate(log))
    for at, suspect in enumerate(state.suspects):
        user = users[at] if at < len(users) else None
        Seat.objects.create(game=game, position=at, suspect=suspect, name=NAMES[at], user=user)
    return game
