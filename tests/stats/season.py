"""Short games with known outcomes, played through the real write path."""

from games import play
from games.engine.commands import TimeOut
from games.stats import tasks
from games.stats.models import Activity, Rating, Result, Standing, Summary
from games.table import changing
from tests.factories import accuse, game_of, table_of


def pass_turn(game):
    with changing(pk=game.pk) as table:
        play.move_on(table, TimeOut(excused=True))


def finish(game, winner=None, wrong=(), in_round=1):
    """Seats in `wrong` accuse wrongly at their first turn, and `winner` rightly in `in_round`."""
    chances = 0
    while not (table := table_of(game)).game.is_over:
        active = table.state.active
        chances += active == winner
        if active in wrong or (active == winner and chances == in_round):
            accuse(game, right=active == winner)
        else:
            pass_turn(game)
    return table.game


def played(*users, winner=None, wrong=(), in_round=1, **options):
    """A game that is over and recorded."""
    game = finish(game_of(*users, **options), winner, wrong, in_round)
    tasks.record(game.pk)
    return game


def every_figure():
    rows = {
        model.__name__: list(model.objects.order_by("pk").values())
        for model in (Summary, Result, Rating, Standing)
    }
    return rows | {"Activity": sorted(Activity.objects.values_list("day", "seat"))}


def forget_every_figure():
    for model in (Summary, Result, Rating, Standing, Activity):
        model.objects.all().delete()
