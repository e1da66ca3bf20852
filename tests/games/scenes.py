"""Stored games whose cards are known: see tests/engine/scene.py for the hands."""

from dataclasses import replace
from unittest.mock import patch

from django.apps import apps

from games.engine import commands
from games.models import Game
from games.narration import narrate_log
from tests.engine.scene import Scene
from tests.factories import act, game_of, table_of

IN_ROOMS = {"scarlet": "study", "mustard": "lounge", "white": "kitchen", "green": "library"}


def dealing(opening):
    """Within this, a game that starts gets these opening events, under its own rules."""
    dealt, began = opening
    return patch("games.play.deal", lambda _, rules, rng: [replace(dealt, rules=rules), began])


def known_game(*visitors, bots=(), at=IN_ROOMS, **options):
    with dealing(Scene(len(visitors) + len(bots), at=at).log):
        return game_of(*(visitor.user for visitor in visitors), bots=bots, **options)


def suggest(game, suspect, weapon):
    """The active player stays in their room and suggests."""
    state = table_of(game).state
    act(game, state.active, commands.Stay())
    return act(game, state.active, commands.Suggest(suspect, weapon, state.place))


def pass_turn(game):
    active = table_of(game).state.active
    act(game, active, commands.Stay())
    return act(game, active, commands.EndTurn())


def fresh(game):
    return Game.objects.get(pk=game.pk)


def state_of(game):
    return table_of(game).state


def seat_of(game, visitor):
    return table_of(game).seat_of(visitor.user.pk)


def names_at(game):
    return list(table_of(game).names)


def public_log(game):
    table = table_of(game)
    return [line.text for line in narrate_log(table.game.read_log(), table.names, None)]


def everything_stored():
    """Every row about any game, but for who is looking."""
    looking = {"online", "last_seen", "revision"}
    return {
        model.__name__: list(
            model.objects.order_by("pk").values_list(
                *(field.attname for field in model._meta.fields if field.name not in looking)
            )
        )
        for model in apps.get_app_config("games").get_models()
        if model.__name__ != "OpenSocket"
    }
